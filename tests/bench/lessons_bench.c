/* The processor time that each lesson of the course takes to its first screen, and for the keys that go on and back. */
#include <time.h>

#include "cli/wiring.h"
#include "debugger/window/window.h"
#include "lesson/course.h"
#include "lesson/player.h"

static double milliseconds(void) {
    return 1000.0 * (double)clock() / CLOCKS_PER_SEC;
}

static double time_stop(LessonPlayer *player, int index) {
    size_t mark = text_mark();
    double began = milliseconds();
    player_go(player, index);
    window_draw(player->session);
    text_release(mark);
    return milliseconds() - began;
}

static void time_lesson(const Lesson *lesson, const Options *options) {
    Error error;
    double began = milliseconds();
    LessonPlayer *player = player_open(lesson, options, &error);
    if (!player) {
        printf("%s\n", error.message);
        error_free(&error);
        return;
    }
    double first = milliseconds() - began + time_stop(player, 0);
    double slowest[2] = {0};
    int slow = 0;
    for (int i = 1; i < 2 * lesson->stop_count - 1; i++) {
        bool is_back = i >= lesson->stop_count;
        double taken = time_stop(player, is_back ? 2 * lesson->stop_count - 2 - i : i);
        slowest[is_back] = MAX(slowest[is_back], taken);
        slow += taken > 16;
    }
    printf("%-24s %8.1f %10.1f %12.1f %7d/%d\n", lesson->name, first, slowest[0], slowest[1], slow,
           2 * lesson->stop_count - 2);
    player_close(player);
}

int main(void) {
    Options options;
    Error error = {0};
    options_init(&options);
    wiring_install();
    if (display_open_headless(80, 24))
        return 1;
    double began = milliseconds();
    g_autoptr(GPtrArray) lessons = course_list(&error);
    printf("The menu is read in %.1f ms.\n", milliseconds() - began);
    printf("%-24s %8s %10s %12s %10s\n", "ms", "first", "slowest on", "slowest back", "over 16");
    for (guint i = 0; i < lessons->len; i++)
        time_lesson(lessons->pdata[i], &options);
    error_free(&error);
    options_free(&options);
    display_close();
    return 0;
}
