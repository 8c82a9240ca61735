#include "export/exporter.h"

#include "commands/motion.h"
#include "debugger/command.h"
#include "debugger/describe.h"
#include "debugger/session.h"
#include "debugger/stepping.h"
#include "explain/explain.h"
#include "export/destination.h"
#include "export/meter.h"
#include "export/redaction.h"
#include "export/still.h"

/* In milliseconds. People read some 200 words, or 300 Chinese characters, in a minute. */
#define WORD_TIME 300
#define CHINESE_CHARACTER_TIME 200
#define THINKING_TIME 4000
#define VERDICT_TIME 1500

static int compare(PositionName a, PositionName b) {
    return a.step != b.step ? (a.step > b.step) - (a.step < b.step) : (a.offset > b.offset) - (a.offset < b.offset);
}

static int pace_of(const Exporter *exporter) {
    return exporter->options->pace ? (int)exporter->options->pace : EXPORTER_DEFAULT_PACE;
}

static bool run(Exporter *exporter, Session *session, const char *line) {
    return command_run(session, line) || export_file_fail(exporter->export_file, session->notice.text->str);
}

/* Called before the run, so that a long export is not made in vain, and after it, when the files it reads are known. */
static bool check_destination(Exporter *exporter, const Session *session) {
    const char *failure = destination_check(exporter->options->output, session, exporter->options);
    return !failure || export_file_fail(exporter->export_file, failure);
}

/* `notes` has all of a snapshot but its picture. */
static bool capture(Exporter *exporter, Session *session, ScreenSnapshot notes) {
    ViewState view_state = session->view_state;
    const char *view = exporter->options->view;
    notice_clear(&session->notice);
    if (view && !g_str_equal(view, view_state.view->name) && !run(exporter, session, text_format("view %s", view)))
        return false;
    /* A script may have resized the screen, and an export file cannot follow. */
    if (!exporter->is_still)
        display_resize(exporter->options->columns, exporter->options->rows);
    ScreenSnapshot snapshot = notes;
    if (!still_take(session, exporter->options->panel, &snapshot))
        return export_file_fail(exporter->export_file, session->notice.text->str);
    session->view_state = view_state;
    bool added = export_file_add(exporter->export_file, &snapshot);
    screen_snapshot_free(&snapshot);
    return added;
}

static bool came_in_time(Exporter *exporter, const Session *session) {
    return session->move.result != MOVE_INTERRUPTED ||
           export_file_fail(exporter->export_file,
                            text_format(_("The program is still running after %d seconds."), SCRIPT_TIMEOUT_SECONDS));
}

static bool go_to(Exporter *exporter, Session *session, PositionName position) {
    bool is_end = compare(position, EXPORTER_END) == 0;
    if (!run(exporter, session, text_format("goto %s", is_end ? "end" : describe_position(position))) ||
        !came_in_time(exporter, session))
        return false;
    return is_end || compare(session->run.position.name, position) == 0 ||
           export_file_fail(exporter->export_file,
                            text_format(_("The run has no step %s. It comes as far as %s."),
                                        describe_position(position), describe_position(session->run.position.name)));
}

/* ---- A lesson ---- */

static int reading_time(const char *text) {
    int time = 0;
    bool in_word = false;
    for (; *text; text = g_utf8_next_char(text)) {
        gunichar code = g_utf8_get_char(text);
        bool is_letter = !g_unichar_isspace(code) && !g_unichar_iswide(code);
        time += g_unichar_iswide(code) ? CHINESE_CHARACTER_TIME : is_letter && !in_word ? WORD_TIME : 0;
        in_word = is_letter;
    }
    return time;
}

static const char *get_stop_text(const LessonPlayer *player, const Stop *stop) {
    if (!stop->question)
        return stop->text && !player->presenting ? still_plain_text(stop->text) : NULL;
    const char *text_of_stop = still_plain_text(stop->question->text);
    for (int i = 0; i < stop->question->count; i++)
        text_of_stop =
            text_format("%s\n%c) %s", text_of_stop, 'a' + i, still_plain_text(stop->question->choices[i].label));
    return text_of_stop;
}

static const char *done_line(const Scene *scene) {
    Line line = {0};
    line_conceal_directory(g_get_home_dir());
    explain_done(scene, &line);
    line_conceal_directory(NULL);
    return line_text(&line);
}

static ScreenSnapshot notes_of(const Exporter *exporter, const LessonPlayer *player) {
    const Stop *stop = player_get_stop(player, player->current);
    const Stop *before = player_get_stop(player, player->current - 1);
    const Question *answered = before ? before->question : NULL;
    const char *text_of_stop = get_stop_text(player, stop);
    ScreenSnapshot notes = {.milliseconds = pace_of(exporter) + reading_time(text_of_stop ? text_of_stop : ""),
                            .chapter = stop->section ? still_plain_text(stop->section) : NULL,
                            .caption = text_of_stop || answered ? text_of_stop : done_line(&player->session->scene)};
    notes.milliseconds += stop->question ? THINKING_TIME : answered ? VERDICT_TIME : 0;
    if (stop->seconds > 0)
        notes.milliseconds = MAX((int)(stop->seconds * 1000 + 0.5), 20);
    if (answered)
        notes.caption =
            text_format("✓ %c) %s\n%s", 'a' + answered->right,
                        still_plain_text(answered->choices[answered->right].label), text_of_stop ? text_of_stop : "");
    return notes;
}

/* Nobody can press the keys of a recording, so its last line says where it is. */
static const char *lesson_footer(void *context, G_GNUC_UNUSED const Session *session) {
    const LessonPlayer *player = context;
    int start = player->current;
    while (start > 0 && !player_get_stop(player, start)->section)
        start--;
    const char *section = player_get_stop(player, start)->section;
    return text_format("`%d/%d` %s%s%s", player->current + 1, player->lesson->stop_count,
                       still_plain_text(phrase_text(&player->lesson->title)), section ? " · " : "",
                       section ? still_plain_text(section) : "");
}

static bool go_to_stop(Exporter *exporter, LessonPlayer *player, int index) {
    return player_go(player, index) || export_file_fail(exporter->export_file, player->failure);
}

/* The first stop that stands there; or else that position, as it looks from the stop before it. */
static void capture_position(Exporter *exporter, LessonPlayer *player) {
    bool is_end = compare(exporter->from, EXPORTER_END) == 0;
    int before = 0;
    for (int i = 0; i < player->lesson->stop_count && go_to_stop(exporter, player, i); i++) {
        int order = compare(player->session->run.position.name, exporter->from);
        if (order == 0) {
            capture(exporter, player->session, notes_of(exporter, player));
            return;
        }
        before = order < 0 ? i : before;
    }
    if (!export_file_has_failed(exporter->export_file) && go_to_stop(exporter, player, before) &&
        (is_end || go_to(exporter, player->session, exporter->from)))
        capture(exporter, player->session, (ScreenSnapshot){.milliseconds = pace_of(exporter)});
}

static void capture_stops(Exporter *exporter, LessonPlayer *player) {
    const Lesson *lesson = player->lesson;
    bool is_first = true;
    for (int i = 0; i < lesson->stop_count && !export_file_has_failed(exporter->export_file); i++) {
        size_t mark = text_mark();
        if (go_to_stop(exporter, player, i) &&
            (is_first || !narration_skips_stop(player) || player_get_stop(player, i)->section) &&
            compare(player->session->run.position.name, exporter->from) >= 0 &&
            compare(player->session->run.position.name, exporter->to) <= 0) {
            ScreenSnapshot notes = notes_of(exporter, player);
            if (is_first && exporter->names_lessons)
                notes.lesson =
                    text_format("%s %s", phrase_text(&lesson->number), still_plain_text(phrase_text(&lesson->title)));
            is_first = false;
            capture(exporter, player->session, notes);
        }
        meter_show(lesson->name, i + 1, lesson->stop_count);
        text_release(mark);
        if (exporter->is_still && !is_first)
            break;
    }
}

static void capture_lesson(Exporter *exporter, LessonPlayer *player) {
    const Lesson *lesson = player->lesson;
    player->presenting = exporter->options->present;
    uint64_t stop = exporter->options->stop;
    if (!exporter->is_still)
        player->narrator.get_hints = lesson_footer;
    if (stop > (uint64_t)lesson->stop_count)
        export_file_fail(exporter->export_file,
                         text_format(_("This lesson has the stops 1 to %d."), lesson->stop_count));
    else if (stop && go_to_stop(exporter, player, (int)stop - 1))
        capture(exporter, player->session, notes_of(exporter, player));
    else if (!stop && exporter->options->at)
        capture_position(exporter, player);
    else if (!stop)
        capture_stops(exporter, player);
}

void exporter_play_lesson(Exporter *exporter, const Lesson *lesson) {
    Error error;
    LessonPlayer *player = player_open(lesson, exporter->options, &error);
    if (!player) {
        export_file_fail(exporter->export_file, error.message);
        error_free(&error);
        return;
    }
    if (check_destination(exporter, player->session))
        capture_lesson(exporter, player);
    check_destination(exporter, player->session);
    player_close(player);
}

/* ---- A plain program ---- */

static const char *program_footer(G_GNUC_UNUSED void *context, const Session *session) {
    return still_title(session->run.vm);
}

/* Looks ahead, so that progress can be shown and an endless run refused at once. */
static bool find_last_step(Exporter *exporter, Session *session, int64_t *last) {
    PositionName from = session->run.position.name;
    bool is_open = compare(exporter->to, EXPORTER_END) == 0;
    bool is_cut = session_goto(session, is_open ? (PositionName){from.step + EXPORTER_MAX_STEPS + 1, 0}
                                                : exporter->to) == MOVE_ARRIVED;
    *last = session->run.position.name.step;
    if (!came_in_time(exporter, session))
        return false;
    if (is_open && is_cut && *last - from.step > EXPORTER_MAX_STEPS)
        return export_file_fail(exporter->export_file,
                                text_format(_("This program takes more than %s steps. Choose a part of it with "
                                              "--from and --to."),
                                            text_number(EXPORTER_MAX_STEPS)));
    session_goto(session, from);
    return true;
}

/* The first call of each method begins a chapter. */
static const char *new_method(const Scene *scene, GHashTable *seen) {
    const Method *method = scene_get_method(scene);
    const char *name = method ? still_plain_text(describe_method(method)) : NULL;
    return name && g_hash_table_add(seen, g_strdup(name)) ? name : NULL;
}

static void capture_program(Exporter *exporter, Session *session) {
    static const Narrator narrator = {.get_hints = program_footer};
    session->move.is_scripted = true;
    bool has_start = exporter->options->from || exporter->options->at || (exporter->is_still && exporter->options->to);
    if (has_start && !go_to(exporter, session, exporter->from))
        return;
    if (!exporter->is_still)
        session->view_state.narrator = &narrator;
    bool is_single = exporter->is_still || exporter->options->at;
    int64_t first = session->run.position.name.step;
    int64_t last = first;
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    bool goes_on = is_single || find_last_step(exporter, session, &last);
    while (goes_on) {
        size_t mark = text_mark();
        uint64_t position_index = session->run.position.position_index;
        ScreenSnapshot notes = {.milliseconds = pace_of(exporter),
                                .chapter = new_method(&session->scene, seen),
                                .caption = done_line(&session->scene)};
        goes_on =
            capture(exporter, session, notes) && !is_single && compare(session->run.position.name, exporter->to) < 0;
        meter_show(still_title(session->run.vm), session->run.position.name.step - first, last - first);
        if (goes_on)
            step_by_position(session, FORWARDS);
        goes_on &= session->run.position.position_index > position_index &&
                   compare(session->run.position.name, exporter->to) <= 0;
        text_release(mark);
    }
}

void exporter_play_program(Exporter *exporter, Session *session) {
    line_set_redactions(redaction_collect(&session->run));
    if (check_destination(exporter, session))
        capture_program(exporter, session);
    line_set_redactions((Redactions){});
    check_destination(exporter, session);
}
