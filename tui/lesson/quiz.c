/* What the quiz says under the panels, and what keys do while it lasts. */
#include "lesson/quiz.h"

#include "debugger/command.h"
#include "debugger/session.h"
#include "debugger/window/window.h"

#define MAX_EMPTIED 2

typedef struct Quiz {
    Narrator narrator;
    Question *question; /* the last one, or NULL */
    uint64_t history_number, asked_at, answered_at;
    int cursor;
    int answered, right;
    int emptied; /* questions so far whose answer was an empty operand stack */
    bool showed_future;
} Quiz;

static bool stands_at(const Quiz *quiz, const Run *run, uint64_t position_index) {
    return quiz->question && quiz->history_number == run->history_number &&
           run->position.position_index == position_index;
}

static bool is_open(const Quiz *quiz, const Run *run) {
    return stands_at(quiz, run, quiz->asked_at) && quiz->answered_at == VM_NEVER;
}

static void add_lines(void *context, const Session *session, Lines *lines, int width) {
    const Quiz *quiz = context;
    if (stands_at(quiz, &session->run, quiz->answered_at))
        question_show_verdict(quiz->question, quiz->cursor, "", lines, width);
    if (is_open(quiz, &session->run))
        question_show(quiz->question, quiz->cursor, lines, width);
    else
        window_add_explanation(&session->scene, false, lines, width);
    prose_pad(lines);
}

static const char *get_hints(void *context, const Session *session) {
    const Quiz *quiz = context;
    const char *keys = is_open(quiz, &session->run) ? question_hints(quiz->question)
                                                    : _("`→` go on  `←` back  `n` next  `c` continue");
    return text_format(_("Quiz: %d of %d right  %s  `Q` end the quiz"), quiz->right, quiz->answered, keys);
}

static void close_question(Quiz *quiz, Session *session) {
    quiz->answered += quiz->cursor != NO_CHOICE;
    quiz->right += quiz->cursor == quiz->question->right;
    command_run(session, "step");
    quiz->answered_at = session->run.position.position_index;
}

static void ask_or_step(Quiz *quiz, Session *session) {
    g_clear_pointer(&quiz->question, question_destroy);
    quiz->question = quiz_question(session);
    /* Most statements end so, and the point is soon taken. */
    const Question *question = quiz->question;
    if (question && g_str_equal(question->choices[question->right].label, _("nothing")) &&
        ++quiz->emptied > MAX_EMPTIED)
        g_clear_pointer(&quiz->question, question_destroy);
    quiz->history_number = session->run.history_number;
    quiz->asked_at = session->run.position.position_index;
    quiz->answered_at = VM_NEVER;
    quiz->cursor = NO_CHOICE;
    if (!quiz->question)
        command_run(session, "step");
}

static bool handle_key(void *context, Session *session, Key key) {
    Quiz *quiz = context;
    if (is_open(quiz, &session->run)) {
        QuestionKey effect = question_key(quiz->question, key, &quiz->cursor);
        if (effect == QUESTION_CLOSES)
            close_question(quiz, session);
        return effect != QUESTION_IGNORES;
    }
    if (!key_is_forward(key) || (key_is(key, "Enter") && session->view_state.focus))
        return false;
    ask_or_step(quiz, session);
    return true;
}

static void forget_question(void *context) {
    Quiz *quiz = context;
    g_clear_pointer(&quiz->question, question_destroy);
}

static void release(void *context) {
    forget_question(context);
    g_free(context);
}

bool quiz_toggle(Session *session, G_GNUC_UNUSED const char *arguments) {
    const Narrator *narrator = session->view_state.narrator;
    if (narrator && narrator->add_lines != add_lines)
        return notice_fail(&session->notice, "%s",
                           _("A lesson asks its own questions. The quiz is for any other program."));
    if (narrator) {
        Quiz *quiz = narrator->context;
        notice_print(&session->notice, _("The quiz is over: %d of %d right."), quiz->right, quiz->answered);
        session->playback.shows_future = quiz->showed_future;
        session->view_state.narrator = NULL;
        release(quiz);
        return true;
    }
    Quiz *quiz = g_new(Quiz, 1);
    *quiz = (Quiz){.narrator = {add_lines, handle_key, get_hints, quiz, release, .on_language_change = forget_question},
                   .showed_future = session->playback.shows_future};
    session->playback.shows_future = false;
    session->view_state.narrator = &quiz->narrator;
    return true;
}
