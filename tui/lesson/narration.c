/* What the player says under the panels, and what keys do while it plays. */
#include "commands/motion.h"
#include "debugger/command.h"
#include "debugger/session.h"
#include "debugger/window/window.h"
#include "lesson/player.h"

static const Question *answered_question(const LessonPlayer *player) {
    const Stop *before = player_get_stop(player, player->current - 1);
    return before ? before->question : NULL;
}

static void add_stop_text(const LessonPlayer *player, int chosen, Lines *lines, int width) {
    const Stop *stop = player_get_stop(player, player->current);
    const char *caption = player->presenting ? NULL : stop->text;
    if (stop->question)
        question_show(stop->question, player->cursor, lines, width);
    else if (answered_question(player))
        question_show_verdict(answered_question(player), chosen, caption ? caption : "", lines, width);
    else if (caption)
        prose_add(lines, NULL, caption, width);
    else
        window_add_explanation(&player->session->scene, !player->presenting && !stop->hides_next, lines, width);
}

static void add_lines(void *context, const Session *session, Lines *lines, int width) {
    const LessonPlayer *player = context;
    if (player->failure) {
        Line lead = line_of(STYLE_ERROR, _("The lesson cannot go on. "));
        line_add(&lead, STYLE_PLAIN, player->failure);
        lines_wrap(lines, &lead, width, 0);
    } else if (player_is_on_path(player) && !session->playback.is_playing) {
        add_stop_text(player, player->current > 0 ? player->choices[player->current - 1] : NO_CHOICE, lines, width);
    } else {
        window_add_explanation(&session->scene, true, lines, width);
    }
    prose_pad(lines);
}

static bool is_browsing(const LessonPlayer *player) {
    return player->browsing && player->session->view_state.focus;
}

static bool is_at_end(const LessonPlayer *player) {
    return player->current == player->lesson->stop_count - 1;
}

static const char *score(const LessonPlayer *player) {
    int answered = 0;
    int right = 0;
    for (int i = 0; i < player->current; i++) {
        const Question *question = player_get_stop(player, i)->question;
        answered += question && player->choices[i] != NO_CHOICE;
        right += question && player->choices[i] == question->right;
    }
    return answered ? text_format(_("%d of %d right  "), right, answered) : "";
}

static const char *get_hints(void *context, const Session *session) {
    const LessonPlayer *player = context;
    const Stop *stop = player_get_stop(player, player->current);
    if (session->playback.is_playing)
        return NULL;
    if (is_browsing(player))
        return _("`↑↓` select  `Enter` follow  `Tab` panel  `z` zoom  `Esc` done  `?` help");
    if (!player_is_on_path(player))
        return _(
            "`Enter` rejoin the lesson  `→` step  `←` back  `l` line  `n` next  `c` continue  `Tab` select  `?` help");
    const char *keys = stop->question      ? question_hints(stop->question)
                       : is_at_end(player) ? _("`Enter` lessons  `←` back  `s` `b` step on your own  `q` quit")
                       : player->presenting
                           ? _("`→` go on  `←` back  `P` show the narration  `s` `b` step  `M` lessons")
                           : _("`→` go on  `←` back  `s` `b` step on your own  `M` lessons  `q` quit");
    return text_format("%d/%d  %s%s  %s", player->current + 1, player->lesson->stop_count,
                       is_at_end(player) ? score(player) : "", keys, _("`?` help"));
}

/* With the captions hidden, a stop that differs from the one before it only in its caption would waste a click. */
static bool shows_nothing_new(const LessonPlayer *player) {
    const Stop *stop = player_get_stop(player, player->current);
    const Stop *before = player_get_stop(player, player->current - 1);
    if (!before || before->question || stop->question || is_at_end(player))
        return false;
    return before->position_index == stop->position_index && before->history_number == stop->history_number &&
           before->view_state.view == stop->view_state.view && before->view_state.zoomed == stop->view_state.zoomed &&
           before->view_state.focus == stop->view_state.focus &&
           target_equals(before->view_state.selection.target, stop->view_state.selection.target);
}

bool narration_skips_stop(const LessonPlayer *player) {
    return player->presenting && shows_nothing_new(player);
}

void narration_advance(LessonPlayer *player, int direction) {
    if (direction > 0 && is_at_end(player)) {
        notice_add(&player->session->notice, "%s", _("That was the last stop. Enter goes to the lessons."));
        return;
    }
    bool done = false;
    do
        done = player_go(player, MAX(player->current + direction, 0));
    while (done && direction != 0 && narration_skips_stop(player));
    if (done && player->arrived)
        player->arrived(player);
}

static bool moves_program(const Command *command) {
    for (size_t i = 0; i < motion_commands.count; i++)
        if (command == &motion_commands.commands[i])
            return true;
    return false;
}

/* The key is left to the command table. */
static bool pass_on(LessonPlayer *player, Key key) {
    static const char *const takes_cursor[] = {"focus next", "focus previous", "up", "down", NULL};
    ViewState *view_state = &player->session->view_state;
    const Command *command = command_find_by_key(view_state->view, key);
    player->browsing =
        is_browsing(player) || key_is(key, "Click") || (command && g_strv_contains(takes_cursor, command->name));
    if (moves_program(command) && player_is_on_path(player) && player_get_stop(player, player->current)->is_zoomed)
        view_state->zoomed = NULL;
    return false;
}

static bool handle_key(void *context, Session *session, Key key) {
    LessonPlayer *player = context;
    if (is_browsing(player) && (key_is(key, "Enter") || key_is(key, "Up") || key_is(key, "Down")))
        return false;
    /* Some clickers send these. */
    if (player->presenting && (key_is(key, "Down") || key_is(key, "Up")))
        g_strlcpy(key.name, key_is(key, "Down") ? "PageDown" : "PageUp", sizeof key.name);
    if (!player_is_on_path(player)) {
        bool rejoins = key_is(key, "Enter") || key_is(key, "PageDown") || key_is(key, "PageUp");
        if (rejoins)
            narration_advance(player, 0);
        return rejoins || pass_on(player, key);
    }
    const Question *question = player_get_stop(player, player->current)->question;
    bool is_click = player->presenting && key_is(key, "Right");
    QuestionKey effect = question && !is_click ? question_key(question, key, &player->cursor) : QUESTION_IGNORES;
    if (effect == QUESTION_STAYS_OPEN)
        return true;
    if (is_at_end(player) && key_is(key, "Enter")) {
        player->returns_to_menu = session->quit = true;
    } else if (effect == QUESTION_CLOSES || key_is_forward(key)) {
        player->choices[player->current] = (int8_t)player->cursor;
        narration_advance(player, 1);
    } else if (key_is_backward(key)) {
        narration_advance(player, -1);
    } else {
        return pass_on(player, key);
    }
    return true;
}

static bool covers(void *context, const Panel *panel) {
    const LessonPlayer *player = context;
    const Stop *stop = player_get_stop(player, player->current);
    return !player->running && player_is_on_path(player) && stop->covered &&
           g_ptr_array_find(stop->covered, panel, NULL);
}

static void on_language_change(void *context) {
    if (player_is_on_path(context))
        narration_advance(context, 0);
}

Narrator narration_create(LessonPlayer *player) {
    return (Narrator){
        add_lines,       handle_key, get_hints, .context = player, .on_language_change = on_language_change,
        .covers = covers};
}

static bool shows_what_is_pointed_at(const Session *session) {
    Layout layout = window_get_layout(session);
    for (int i = 0; i < layout.count; i++) {
        if (layout.items[i].panel == session->view_state.focus) {
            RowBuffer buffer = panel_measure(&session->scene, layout.items[i]);
            Target target = session->view_state.selection.target;
            return target.kind == TARGET_NONE || row_buffer_find(&buffer, target) >= 0;
        }
    }
    return false;
}

bool narration_check(LessonPlayer *player) {
    Session *session = player->session;
    const Question *question = answered_question(player);
    /* More than this squeezes the panels until they show one at a time. */
    int max_rows = MAX(display_area().height / 3 + 2, 3);
    for (int chosen = NO_CHOICE; chosen < (question ? question->count : 0); chosen++) {
        Lines lines = {0};
        add_stop_text(player, chosen, &lines, display_area().width - 2);
        if (lines.count > max_rows)
            return notice_fail(&session->notice, _("These words take %d lines, and there is room for %d. Split them."),
                               lines.count, max_rows);
    }
    return !player->pointing || shows_what_is_pointed_at(session) ||
           notice_fail(&session->notice, "%s", _("These words leave no room for what they point at."));
}
