/* The commands that lessons add to the language. Those that need no stop work in any script, and at the prompt. */
#include <string.h>

#include "debugger/arguments.h"
#include "debugger/command.h"
#include "debugger/session.h"
#include "debugger/window/window.h"
#include "lesson/player.h"
#include "lesson/quiz.h"
#include "lesson/script_text.h"

/* The player whose script is running this command, or NULL having failed. */
static LessonPlayer *scripted(Session *session) {
    if (player_from_session(session) && player_from_session(session)->running)
        return player_from_session(session);
    notice_fail(&session->notice, "%s", _("That command belongs in the script of a lesson."));
    return NULL;
}

static LessonPlayer *playing(Session *session) {
    if (player_from_session(session) && !player_from_session(session)->running)
        return player_from_session(session);
    notice_fail(&session->notice, "%s", _("That command is for whoever takes a lesson; jvmscope lesson opens one."));
    return NULL;
}

static bool fill_in(Session *session, const char *text, char **location) {
    const char *filled = expression_fill(session, script_text_normalize_prose(text));
    if (filled) {
        g_free(*location);
        *location = g_strdup(filled);
    }
    return filled;
}

/* ---- Text ---- */

static bool run_say(Session *session, const char *text) {
    if (player_from_session(session) && player_from_session(session)->running)
        return fill_in(session, text, &player_from_session(session)->draft->text);
    const char *filled = expression_fill(session, text);
    if (filled)
        notice_print(&session->notice, "%s", filled);
    return filled;
}

static bool run_section(Session *session, const char *text) {
    LessonPlayer *player = scripted(session);
    return player && fill_in(session, text, &player->draft->section);
}

static bool run_pause(Session *session, const char *seconds) {
    LessonPlayer *player = scripted(session);
    return player && lesson_read_seconds(seconds, &player->draft->seconds);
}

/* The script's reader turns it into steps and pauses. */
static bool run_walk(Session *session, G_GNUC_UNUSED const char *count) {
    return scripted(session);
}

/* ---- Questions ---- */

static bool run_ask(Session *session, const char *text) {
    LessonPlayer *player = scripted(session);
    if (player)
        player->draft->question = question_create(NULL);
    return player && fill_in(session, text, &player->draft->question->text);
}

static bool run_choice(Session *session, const char *choice_text) {
    LessonPlayer *player = scripted(session);
    ExpressionValue value;
    if (!player || !expression_evaluate(session, player->running->value, &value))
        return false;
    Question *question = player->draft->question;
    int index = question->count++;
    g_free(player->values[index]);
    player->values[index] = expression_value_save(value);
    player->choice_statements[index] = player->running;
    question->choices[index].label = g_strdup(expression_value_format(value));
    return !*choice_text || fill_in(session, choice_text, &question->choices[index].label);
}

static bool run_why(Session *session, const char *text) {
    LessonPlayer *player = scripted(session);
    Question *question = player ? player->draft->question : NULL;
    return player && fill_in(session, text, &question->choices[question->count - 1].why);
}

static bool run_answer(Session *session, const char *expression) {
    LessonPlayer *player = scripted(session);
    ExpressionValue answer;
    if (!player || !expression_evaluate(session, expression, &answer))
        return false;
    const Statement *statement = player->running;
    Question *question = player_get_stop(player, (int)player->stops->len - 1)->question;
    int unexplained = NO_CHOICE;
    for (int i = 0; i < question->count; i++) {
        bool equal = false;
        player->running = player->choice_statements[i];
        if (!expression_value_equals(&session->run, &session->notice, answer,
                                     expression_value_restore(&session->run, player->values[i]), &equal))
            return false;
        if (equal && question->right != NO_CHOICE)
            return notice_fail(&session->notice, _("Two choices are right: the answer is %s."),
                               expression_value_format(answer));
        if (equal)
            question->right = i;
        else if (!question->choices[i].why)
            unexplained = i;
    }
    player->running =
        question->right == NO_CHOICE || unexplained == NO_CHOICE ? statement : player->choice_statements[unexplained];
    if (question->right == NO_CHOICE)
        return notice_fail(&session->notice, _("No choice is right: the answer is %s."),
                           expression_value_format(answer));
    return unexplained == NO_CHOICE ||
           notice_fail(&session->notice, _("This choice is wrong, since the answer is %s, and has no why."),
                       expression_value_format(answer));
}

/* ---- Claims and values ---- */

static bool run_let(Session *session, const char *arguments) {
    const char *equals = strchr(arguments, '=');
    if (!equals)
        return notice_fail(&session->notice, "%s", _("Write it as: let NAME = EXPRESSION"));
    ExpressionValue value;
    return expression_evaluate(session, equals + 1, &value) &&
           expression_remember(session, g_strchomp(text_format("%.*s", (int)(equals - arguments), arguments)), value);
}

/* ---- Pointing ---- */

static bool point_in_panel(Session *session, Placement placement, const char *expression) {
    ExpressionValue item = {0};
    if (*expression && !expression_evaluate(session, expression, &item))
        return false;
    session->view_state.selection = (Selection){0};
    session->view_state.focus = placement.panel;
    if (!*expression)
        return true;
    view_state_select(&session->view_state, &session->run, item.target);
    RowBuffer buffer = panel_measure(&session->scene, placement);
    return row_buffer_find(&buffer, item.target) >= 0 ||
           notice_fail(&session->notice, _("This view does not show %s."), expression);
}

static bool run_cover(Session *session, const char *name) {
    LessonPlayer *player = scripted(session);
    Placement placement;
    if (!player)
        return false;
    if (!layout_find(window_get_panels(session), name, &placement))
        return notice_fail(&session->notice, _("This view does not show %s."), name);
    if (!player->draft->covered)
        player->draft->covered = g_ptr_array_new();
    g_ptr_array_add(player->draft->covered, (void *)placement.panel);
    return true;
}

static bool run_point(Session *session, const char *arguments) {
    if (player_from_session(session) && player_from_session(session)->running)
        player_from_session(session)->pointing = true;
    const char *rest = arguments;
    Placement placement;
    if (layout_find(window_get_panels(session), argument_take(&rest), &placement))
        return point_in_panel(session, placement, rest);
    ExpressionValue item;
    return expression_evaluate(session, arguments, &item) &&
           ((item.target.kind != TARGET_NONE && window_reveal(session, item.target)) ||
            notice_fail(&session->notice, _("This view does not show %s."), arguments));
}

static bool run_show(Session *session, const char *arguments) {
    LessonPlayer *player = scripted(session);
    Placement placement;
    const char *name = argument_take(&arguments);
    if (!player)
        return false;
    if (!layout_find(window_get_panels(session), name, &placement))
        return notice_fail(&session->notice, _("This view does not show %s."), name);
    player->pointing = player->draft->is_zoomed = true;
    session->view_state.focus = session->view_state.zoomed = placement.panel;
    /* The zoomed panel has other bounds, or none on a very small terminal. */
    Layout layout = window_get_layout(session);
    return !*arguments || point_in_panel(session, layout.count > 0 ? layout.items[0] : placement, arguments);
}

/* ---- Taking a lesson ---- */

static bool run_rejoin(Session *session, G_GNUC_UNUSED const char *arguments) {
    LessonPlayer *player = playing(session);
    if (player)
        narration_advance(player, 0);
    return player;
}

static bool run_stop(Session *session, const char *number) {
    LessonPlayer *player = playing(session);
    uint64_t stop = 0;
    if (!player || !argument_parse_number(&session->notice, number, &stop))
        return false;
    if (stop < 1 || stop > (uint64_t)player->lesson->stop_count)
        return notice_fail(&session->notice, _("This lesson has the stops 1 to %d."), player->lesson->stop_count);
    player->current = (int)stop - 1;
    narration_advance(player, 0);
    return true;
}

static bool run_present(Session *session, G_GNUC_UNUSED const char *arguments) {
    LessonPlayer *player = playing(session);
    if (player)
        player->presenting = !player->presenting;
    return player;
}

static bool run_lessons(Session *session, G_GNUC_UNUSED const char *arguments) {
    LessonPlayer *player = playing(session);
    if (player)
        player->returns_to_menu = session->quit = true;
    return player;
}

static const Command taking[] = {
    {"rejoin", NULL, NULL, N_("go back to where you left the lesson"), .run = run_rejoin},
    {"stop", "N", NULL, N_("go to a stop of the lesson"), .run = run_stop},
    {"present", NULL, "P", N_("hide or show the narration, for teaching at a projector"), .run = run_present},
    {"lessons", NULL, "M", N_("leave this lesson for the menu"), .run = run_lessons},
    {"quiz", NULL, "Q", N_("start or end being asked what each step will do"), .run = quiz_toggle},
};
COMMAND_GROUP(lesson, N_("Lessons"), taking);

static const Command writing[] = {
    {"say", "TEXT", NULL, N_("stop and show this text, with each {EXPRESSION} filled in"), run_say, .takes_text = true},
    {"expect", "EXPRESSION", NULL, N_("fail unless this is true"), .run = expression_expect},
    {"let", "NAME = EXPRESSION", NULL, N_("remember a value as $NAME"), .run = run_let},
    {"point", "[PANEL] [EXPRESSION]", NULL, N_("point at a panel, or at an item in one"), .run = run_point},
    {"show", "PANEL [EXPRESSION]", NULL, N_("point, and show that panel alone at the next stop"), .run = run_show},
    {"cover", "PANEL", NULL, N_("hide a panel at the next stop, where it would give the answer away"),
     .run = run_cover},
    {"ask", "TEXT", NULL, N_("stop and ask for a prediction"), run_ask, .takes_text = true},
    {"choice", "VALUE[: TEXT]", NULL, N_("a choice of that question"), run_choice, .takes_text = true},
    {"why", "TEXT", NULL, N_("why that choice is wrong"), run_why, .takes_text = true},
    {"answer", "EXPRESSION", NULL, N_("read the right answer from the VM"), .run = run_answer},
    {"pause", "[SECONDS]", NULL, N_("stop with no text; or say how long a recording shows a stop"), .run = run_pause},
    {"walk", "[N]", NULL, N_("take steps, and stop after each"), .run = run_walk},
    {"section", "TEXT", NULL, N_("start a chapter of a recording"), run_section, .takes_text = true},
};
COMMAND_GROUP(authoring, N_("Writing a lesson"), writing);
