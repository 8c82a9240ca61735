#include "lesson/menu.h"

#include "base/report.h"
#include "commands/event_loop.h"
#include "debugger/dialog.h"
#include "debugger/session.h"
#include "lesson/course.h"
#include "lesson/player.h"
#include "lesson/progress.h"
#include "screen/startup.h"

#define TITLE_COLUMNS 52

/* What lasts from one showing of the menu to the next. */
typedef struct Menu {
    GPtrArray *lessons;
    const Lesson *latest; /* that was chosen; until one has been, NULL, and the saved progress tells */
    bool is_latest_over;
    Error error; /* to be shown */
} Menu;

static void save_progress(LessonPlayer *player) {
    const char *error_message = player->presenting ? NULL : progress_save(player->lesson, player->current);
    if (error_message && !player->is_unsaved)
        notice_add(&player->session->notice, "%s", error_message);
    player->is_unsaved |= error_message != NULL;
}

/* Returns whether the learner wants the menu next. If the lesson cannot start, the menu's error says why. */
static bool play_lesson(Menu *menu, const Lesson *lesson, const Options *options, int stop) {
    LessonPlayer *player = player_open(lesson, options, &menu->error);
    if (!player)
        return true;
    player->presenting = options->present;
    player->arrived = lesson->is_in_course ? save_progress : NULL;
    player_go(player, stop);
    event_loop_run(player->session);
    if (lesson->is_in_course) {
        menu->latest = lesson;
        menu->is_latest_over = player->current == lesson->stop_count - 1;
    }
    bool returns_to_menu = player->returns_to_menu;
    player_close(player);
    return returns_to_menu;
}

static Line menu_row(const Lesson *lesson, Progress progress) {
    Line line = line_of(STYLE_GOOD, progress.is_done ? " ✓ " : "   ");
    line_format(&line, STYLE_QUIET, "%-4s ", phrase_text(&lesson->number));
    line_add_marked(&line, STYLE_PLAIN, STYLE_PLAIN, phrase_text(&lesson->title));
    line_pad(&line, TITLE_COLUMNS + 8);
    if (progress.stop > 0)
        line_format(&line, STYLE_WARNING, _(" resume at %d/%d"), progress.stop + 1, lesson->stop_count);
    return line;
}

/* Returns the lesson of each row. The cursor starts at the lesson that was taken last or, if that is over, the next. */
static const Lesson **fill_menu(Dialog *dialog, const Menu *menu, GKeyFile *file) {
    const GPtrArray *lessons = menu->lessons;
    const Lesson **rows = text_alloc(2 * lessons->len * sizeof *rows);
    const char *chapter = NULL;
    bool is_next = true;
    for (guint i = 0; i < lessons->len; i++) {
        const Lesson *lesson = lessons->pdata[i];
        Progress progress = progress_get(file, lesson);
        if (g_strcmp0(chapter, phrase_text(&lesson->chapter)) != 0) {
            chapter = phrase_text(&lesson->chapter);
            *lines_add(&dialog->choices) = line_of(STYLE_TITLE, chapter);
        }
        bool is_latest =
            menu->latest ? g_str_equal(menu->latest->name, lesson->name) : progress_is_latest(file, lesson);
        if (is_next || is_latest)
            dialog->chosen = dialog->choices.count;
        is_next = is_latest && (menu->latest ? menu->is_latest_over : progress.is_done && progress.stop == 0);
        rows[dialog->choices.count] = lesson;
        *lines_add(&dialog->choices) = menu_row(lesson, progress);
    }
    return rows;
}

/* Returns whether to show it again. */
static bool show_menu(Menu *menu, Options *options) {
    Error *error = &menu->error;
    const char *error_message = NULL;
    g_autoptr(GKeyFile) file = progress_load(&error_message);
    Dialog dialog = {
        .title = _("Lessons"),
        .text = _("Each lesson steps through a small Java program on a real JVM, and takes a few minutes. "
                  "For a program of your own, run: jvmscope Foo.java"),
        .hints = _("`↑↓` choose  `Enter` take it  `r` from the start  `P` present it  `F2` 中文  `q` quit"),
        .keys = "q r P F2",
    };
    if (error->message || error_message)
        dialog.text = text_format("%s", error->message ? error->message : error_message);
    error_free(error);
    const Lesson **rows = fill_menu(&dialog, menu, file);
    Session *session = session_create(options, INPUT_EMPTY);
    Key key = dialog_show(session, &dialog);
    session_destroy(session);
    const Lesson *lesson = menu->latest = menu->lessons->len > 0 ? rows[dialog.chosen] : NULL;
    menu->is_latest_over = false;
    if (key_is(key, "F2")) {
        translate_set_language(translate_language() == LANGUAGE_ENGLISH ? LANGUAGE_CHINESE : LANGUAGE_ENGLISH);
        return true;
    }
    if (!lesson || !(key_is(key, "Enter") || key_is(key, "r") || key_is(key, "P")))
        return false;
    options->present |= key_is(key, "P");
    return play_lesson(menu, lesson, options, key_is(key, "Enter") ? progress_get(file, lesson).stop : 0);
}

int menu_run(const Options *options, const Lesson *first) {
    if (!startup_open_display(options, false))
        return EXIT_CANNOT_START;
    Menu menu = {0};
    bool goes_on = !first || play_lesson(&menu, first, options, 0);
    if (menu.error.message) {
        display_close();
        report_message(0, "%s", menu.error.message);
        error_free(&menu.error);
        return EXIT_CANNOT_START;
    }
    g_autoptr(GPtrArray) lessons = goes_on ? course_list(&menu.error) : NULL;
    menu.lessons = lessons;
    while (goes_on) {
        size_t mark = text_mark();
        Options own = options_copy(options);
        goes_on = show_menu(&menu, &own);
        options_free(&own);
        text_release(mark);
    }
    error_free(&menu.error);
    display_close();
    return 0;
}
