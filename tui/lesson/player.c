#include "lesson/player.h"

#include <string.h>

#include "debugger/breakpoints.h"
#include "debugger/command.h"
#include "debugger/describe.h"
#include "debugger/registry.h"
#include "debugger/session.h"
#include "lesson/course.h"

static void stop_free(void *item) {
    Stop *stop = item;
    g_clear_pointer(&stop->question, question_destroy);
    g_clear_pointer(&stop->covered, g_ptr_array_unref);
    g_free(stop->text);
    g_free(stop->section);
    g_free(stop);
}

const Stop *player_get_stop(const LessonPlayer *player, int index) {
    return index >= 0 && (guint)index < player->stops->len ? player->stops->pdata[index] : NULL;
}

static bool can_jump_to(const LessonPlayer *player, const Stop *stop) {
    return stop && stop->history_number == player->session->run.history_number &&
           player->language == translate_language();
}

bool player_is_on_path(const LessonPlayer *player) {
    const Stop *stop = player_get_stop(player, player->current);
    const Session *session = player->session;
    return !player->failure && stop && stop->history_number == session->run.history_number &&
           stop->position_index == session->run.position.position_index;
}

/* ---- Running the script ---- */

static bool fail_at(LessonPlayer *player, int line) {
    Session *session = player->session;
    const char *position = describe_position(session->run.position.name);
    player->failure =
        g_strdup_printf(_("%s:%d: at step %s: %s"), player->lesson->path, line, position, session->notice.text->str);
    const char *recorded = player->lesson->recorded_on.plain;
    const char *jdk = text_format("%d", (int)inspect_jdk_version(session->run.vm));
    if (recorded && !g_str_equal(recorded, jdk)) {
        g_autofree char *failure = player->failure;
        player->failure = g_strdup_printf(_("%s It was recorded on JDK %s, and on JDK %s the run goes another way."),
                                          failure, recorded, jdk);
    }
    notice_clear(&session->notice);
    return false;
}

static void swap_breakpoints(LessonPlayer *player) {
    GArray *others = player->session->markers.breakpoints;
    player->session->markers.breakpoints = player->breakpoints;
    player->breakpoints = others;
}

/* At the prompt it is no failure that the run ends before an event comes. A lesson counts on the event. */
static bool has_arrived(Session *session, const Statement *statement) {
    const char *text = phrase_text(&statement->text);
    bool seeks =
        statement_is(statement, "until") || (statement_is(statement, "reverse") && g_str_has_prefix(text, "until"));
    if (session->move.result == MOVE_INTERRUPTED && !display_is_terminal())
        return notice_fail(&session->notice, _("The program is still running after %d seconds."),
                           SCRIPT_TIMEOUT_SECONDS);
    if (session->move.result == MOVE_ARRIVED || session->move.result == MOVE_INTERRUPTED)
        return session->move.result == MOVE_ARRIVED;
    if (session->run.position.stop == VM_NEEDS_INPUT && seeks)
        return notice_fail(&session->notice, "%s",
                           _("The program waits for input. Give it some, with an input line before this."));
    return !seeks;
}

static bool run_statement(LessonPlayer *player) {
    static const char *const only_looks[] = {"point", "show", "cover", NULL};
    Session *session = player->session;
    const Statement *statement = lesson_statement(player->lesson, player->next++);
    size_t mark = text_mark();
    const char *text = phrase_text(&statement->text);
    player->running = statement;
    session->move.result = MOVE_ARRIVED;
    swap_breakpoints(player);
    bool done = command_run(session, text_format("%s %s", statement->command, text));
    swap_breakpoints(player);
    /* A small terminal may have no space for a panel, and the lesson can do without it. */
    done |= !player->checking && g_strv_contains(only_looks, statement->command);
    int line = player->running->line; /* an answer may lay the blame on one of its choices */
    player->running = NULL;
    done = (done && has_arrived(session, statement)) || fail_at(player, line);
    text_release(mark);
    return done;
}

static bool belongs_to_last_stop(const Statement *statement) {
    return statement_is(statement, "choice") || statement_is(statement, "why") ||
           (statement_is(statement, "pause") && !statement->makes_stop);
}

/* Whether the next stop is a question that is asked where this one stands, as far as the script shows. */
static bool question_follows(const LessonPlayer *player) {
    static const char *const stay[] = {"expect", "let",     "point", "view", "zoom",
                                       "focus",  "section", "cover", "show", NULL};
    const Statement *statement = NULL;
    for (guint i = player->next; (statement = lesson_statement(player->lesson, i)); i++)
        if (!g_strv_contains(stay, statement->command))
            break;
    return statement_is(statement, "ask");
}

static bool run_to_next_stop(LessonPlayer *player) {
    Session *session = player->session;
    const Stop *last = player_get_stop(player, (int)player->stops->len - 1);
    if (last && last->is_zoomed)
        session->view_state.zoomed = NULL;
    if (player->pointing) {
        session->view_state.focus = NULL;
        session->view_state.selection = (Selection){0};
        player->pointing = false;
    }
    Stop *stop = player->draft = g_new0(Stop, 1);
    bool done = true;
    while (done && (!stop->line || belongs_to_last_stop(lesson_statement(player->lesson, player->next)))) {
        const Statement *statement = lesson_statement(player->lesson, player->next);
        if (statement->makes_stop)
            stop->line = statement->line;
        done = run_statement(player);
    }
    player->draft = NULL;
    if (!done) {
        stop_free(stop);
        return false;
    }
    stop->hides_next = question_follows(player);
    stop->position_index = session->run.position.position_index;
    stop->history_number = session->run.history_number;
    stop->view_state = session->view_state;
    player->current = (int)player->stops->len;
    g_ptr_array_add(player->stops, stop);
    notice_clear(&session->notice);
    return !player->checking || narration_check(player) || fail_at(player, stop->line);
}

/* ---- Going to a stop ---- */

static bool load(LessonPlayer *player, Error *error) {
    Session *session = player->session;
    program_input_clear(&session->input);
    if (!session_load(session, &player->options, error))
        return false;
    session->view_state = (ViewState){.view = registry_get_default_view(), .narrator = &player->narrator};
    g_clear_pointer(&session->last_run.flags, g_free);
    g_hash_table_remove_all(session->variables);
    g_array_set_size(player->breakpoints, 0);
    g_ptr_array_set_size(player->stops, 0);
    player->next = 0;
    player->language = translate_language();
    player->pointing = false;
    return true;
}

static bool start_again(LessonPlayer *player) {
    Error error;
    if (load(player, &error))
        return true;
    player->failure = g_steal_pointer(&error.message);
    error_free(&error);
    return false;
}

static void jump(LessonPlayer *player, int index) {
    const Stop *stop = player_get_stop(player, index);
    Session *session = player->session;
    if (session->run.position.position_index != stop->position_index)
        session_goto_position_index(session, stop->position_index);
    if (session->run.position.position_index == stop->position_index)
        session->view_state = stop->view_state;
    player->current = index;
}

bool player_go(LessonPlayer *player, int index) {
    Session *session = player->session;
    int nearest = MIN(index, (int)player->stops->len - 1);
    bool is_fresh = player->next == 0 && player->language == translate_language();
    g_clear_pointer(&player->failure, g_free);
    session->playback.is_playing = false;
    session->move.is_scripted = true;
    bool done = true;
    if (can_jump_to(player, player_get_stop(player, nearest)))
        jump(player, nearest);
    else if (!is_fresh)
        done = start_again(player);
    while (done && (int)player->stops->len <= index)
        done = run_to_next_stop(player);
    session->move.is_scripted = false;
    /* A script that has failed stands half-way to its next stop, and can only start again. */
    if (!done)
        g_ptr_array_set_size(player->stops, 0);
    player->cursor = NO_CHOICE;
    player->browsing = false;
    return done;
}

/* ---- The attachment to the session ---- */

static bool is_running_script(const void *context) {
    const LessonPlayer *player = context;
    return player->running;
}

static bool add_options(const void *context, Options *options, const char *line, VmError *error) {
    const LessonPlayer *player = context;
    return course_add_options(player->lesson, &player->compiled, options, line, error);
}

LessonPlayer *player_from_session(const Session *session) {
    return session->attachments.lesson.context;
}

LessonPlayer *player_open(const Lesson *lesson, const Options *given, Error *error) {
    LessonPlayer *player = g_new(LessonPlayer, 1);
    *player = (LessonPlayer){
        .lesson = lesson,
        .session = session_create(given, INPUT_FED),
        .current = -1,
        .choices = memset(g_malloc((size_t)lesson->stop_count), NO_CHOICE, (size_t)lesson->stop_count),
        .stops = g_ptr_array_new_with_free_func(stop_free),
        .breakpoints = breakpoints_create(),
        .narrator = narration_create(player),
    };
    player->session->attachments.lesson = (LessonAttachment){player, is_running_script, add_options};
    /* The marks of what lies ahead would give answers away. */
    player->session->playback.shows_future = false;
    if (course_options(lesson, given, &player->options, &player->compiled, error) && load(player, error))
        return player;
    player_close(player);
    return NULL;
}

void player_close(LessonPlayer *player) {
    session_destroy(player->session);
    options_free(&player->options);
    compiled_close(&player->compiled);
    g_ptr_array_unref(player->stops);
    g_array_unref(player->breakpoints);
    for (int i = 0; i < LESSON_MAX_CHOICES; i++)
        g_free(player->values[i]);
    g_free(player->choices);
    g_free(player->failure);
    g_free(player);
}
