/* Times a step and its picture in the Objects view, with a million live objects. The times are the processor's. */
#include <time.h>

#include "cli/wiring.h"
#include "debugger/session.h"
#include "debugger/window/window.h"
#include "support/desk.h"

#define STEPS 400
#define TARGET 16.0

static int compare_times(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static void measure(Session *session, const char *what, const char *command) {
    double times[STEPS];
    for (int i = 0; i < STEPS; i++) {
        size_t mark = text_mark();
        clock_t began = clock();
        desk_run(session, "%s", command);
        window_draw(session);
        times[i] = 1e3 * (double)(clock() - began) / CLOCKS_PER_SEC;
        text_release(mark);
    }
    qsort(times, STEPS, sizeof *times, compare_times);
    double slow = times[STEPS * 99 / 100];
    printf("%3dx%d %-26s median %5.1f ms, 99th percentile %5.1f ms  %s\n", display_area().width, display_area().height,
           what, times[STEPS / 2], slow, slow < TARGET ? "met" : "MISSED");
}

int main(void) {
    wiring_install();
    if (display_open_headless(80, 24))
        return 1;
    Session *session = desk_open("%s/tests/bench/Crowd.java");
    desk_run(session, "break Crowd.ready");
    desk_run(session, "continue");
    desk_run(session, "view objects");
    for (int size = 1; size <= 2; size++) {
        display_resize(80 * size, 24 * size);
        measure(session, "step", "step");
        measure(session, "back", "back");
        desk_run(session, "object #1000");
        measure(session, "step, one object selected", "step");
        measure(session, "the cursor", "down");
        desk_run(session, "escape");
    }
    session_destroy(session);
    display_close();
    return 0;
}
