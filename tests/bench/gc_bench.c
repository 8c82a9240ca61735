/* Times the GC view with a million live objects: steps of the program, and each step of a young and a full collection.
 * The times are the processor's, and include drawing at 160x48. */
#include <time.h>

#include "cli/wiring.h"
#include "debugger/gc_trace.h"
#include "debugger/session.h"
#include "debugger/window/window.h"
#include "support/desk.h"

#define PROGRAM_STEPS 200

/* Steps until the collection ends, or else PROGRAM_STEPS times. */
static void measure(Session *session, const char *what) {
    double total = 0, worst = 0;
    int steps = 0;
    do {
        clock_t began = clock();
        desk_run(session, "advance");
        window_draw(session);
        double time = 1e3 * (double)(clock() - began) / CLOCKS_PER_SEC;
        total += time;
        worst = MAX(worst, time);
        steps++;
    } while (gc_trace_get_latest_event(session->run.vm) ? gc_trace_get_next_event(&session->run) != NULL
                                                        : steps < PROGRAM_STEPS);
    printf("%-20s %3d steps, mean %5.1f ms, worst %5.1f ms\n", what, steps, total / steps, worst);
}

int main(void) {
    wiring_install();
    if (display_open_headless(160, 48))
        return 1;
    Session *session = desk_open("%s/tests/bench/Million.java");
    desk_run(session, "view gc");
    desk_run(session, "until Million.ready");
    window_draw(session);
    measure(session, "the program");
    desk_run(session, "until gc");
    measure(session, "a young collection");
    desk_run(session, "goto end");
    desk_run(session, "reverse until gc");
    measure(session, "a full collection");
    session_destroy(session);
    display_close();
    return 0;
}
