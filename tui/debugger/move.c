#include "debugger/move.h"

#include "base/translate.h"
#include "debugger/gc_trace.h"
#include "debugger/session.h"
#include "screen/status_line.h"

/* A move shows its progress, and reads the keyboard, once it has taken this long. */
constexpr int64_t PROGRESS_DELAY = 50 * G_TIME_SPAN_MILLISECOND;
constexpr int64_t BRIEF_TIMEOUT = G_TIME_SPAN_SECOND;

static void begin_step_trace(void *context, Vm *vm) {
    step_trace_begin(&((Session *)context)->run.step_trace, vm);
}

/* Until BRIEF_TIMEOUT of a brief move, a key that is not a plain "stop" is the next command, typed ahead. */
static bool is_interrupt(Session *session, Key key) {
    if (key_is(key, "Escape") || key_is(key, "C-c"))
        return true;
    if (key_is(key, "Resize") || session->move.is_scripted)
        return false;
    if (!session->move.is_brief || g_get_monotonic_time() - session->move.start_time > BRIEF_TIMEOUT)
        return true;
    prompt_queue_key(&session->prompt, key);
    return false;
}

static bool poll_keyboard(void *context, const MoveProgress *progress) {
    Session *session = context;
    int64_t waited = g_get_monotonic_time() - session->move.start_time;
    session->move.waits_for_native_code = progress->in_native_code;
    if (!display_is_terminal())
        return session->move.is_scripted && waited > SCRIPT_TIMEOUT_SECONDS * G_TIME_SPAN_SECOND;
    if (waited < PROGRESS_DELAY)
        return false;
    size_t mark = text_mark();
    status_line_draw_progress(progress->steps, progress->fraction);
    display_flush(false);
    Key key;
    bool interrupted = false;
    while (!interrupted && keyboard_read(&key, 0))
        interrupted = is_interrupt(session, key);
    if (interrupted)
        prompt_clear_keys(&session->prompt);
    text_release(mark);
    return interrupted;
}

void session_start_timeline(Session *session) {
    session->move.start_time = g_get_monotonic_time();
    session->move.is_brief = true;
    Listener listener = {begin_step_trace, &session->run.step_trace.step_observer, poll_keyboard, session};
    session->run.timeline = timeline_create(session->run.vm, &listener);
    session_goto(session, (PositionName){0, 0});
}

static void update_after_move(Session *session) {
    if (gc_trace_is_stale(&session->run)) {
        session->move.start_time = INT64_MAX; /* so that no key interrupts the way there and back */
        gc_trace_read_ahead(&session->run);
    }
    run_update_position(&session->run);
    view_state_reset_after_move(&session->view_state, &session->run);
}

static bool feed_input(Session *session) {
    bool is_learners =
        g_queue_is_empty(&session->input.pending) && scene_is_in_lesson(&session->scene) && !session->move.is_scripted;
    if (g_queue_is_empty(&session->input.pending) && !prompt_for_input(session))
        return false;
    /* The lesson's script has other input in mind. */
    session->run.history_number += is_learners;
    program_input_feed(&session->input, session->run.vm);
    return true;
}

static void widen_horizon(Session *session) {
    if (!session->move.in_brief_command && !session->playback.is_playing &&
        session->run.position.position_index > session->playback.horizon.position_index)
        session->playback.horizon = session->run.position;
}

/* A run that is interrupted deep in the JDK shows the user's instruction that called it, unless it set out in there. */
static void leave_library(Session *session, PositionName from) {
    PositionName now = session->run.position.name;
    if (now.offset == 0 || now.step == STEP_START || session->run.options.library ||
        (from.step == now.step && from.offset > 0))
        return;
    session->move.start_time = g_get_monotonic_time();
    timeline_goto(session->run.timeline, (PositionName){now.step, 0});
    update_after_move(session);
}

MoveResult session_move(Session *session, Mover *mover, void *context, bool brief) {
    PositionName from = session->run.position.name;
    MoveResult result;
    widen_horizon(session);
    do {
        session->move.start_time = g_get_monotonic_time();
        session->move.is_brief = brief || session->move.in_brief_command;
        result = session->move.result = mover(session, context);
        update_after_move(session);
    } while (result == MOVE_HIT_END && session->run.position.stop == VM_NEEDS_INPUT && feed_input(session));
    widen_horizon(session);
    if (result == MOVE_INTERRUPTED) {
        notice_add(&session->notice, "%s",
                   session->move.waits_for_native_code
                       ? _("Interrupted in native code, which has not returned. It is paused until you go on.")
                       : _("Interrupted."));
        leave_library(session, from);
    }
    if (result != MOVE_ARRIVED)
        session->playback.is_playing = false;
    return result;
}

bool session_poll(Session *session, int64_t start_time) {
    session->move.start_time = start_time;
    return poll_keyboard(session, &(MoveProgress){(uint64_t)MAX(session->run.position.name.step, 0), 0, -1, false});
}

static MoveResult move_to_name(Session *session, void *name) {
    return timeline_goto(session->run.timeline, *(PositionName *)name);
}

MoveResult session_goto(Session *session, PositionName name) {
    return session_move(session, move_to_name, &name, llabs(name.step - session->run.position.name.step) <= 1);
}

static MoveResult move_to_position_index(Session *session, void *position_index) {
    return timeline_goto_position_index(session->run.timeline, *(uint64_t *)position_index);
}

MoveResult session_goto_position_index(Session *session, uint64_t position_index) {
    return session_move(session, move_to_position_index, &position_index, true);
}

typedef struct Search {
    Direction direction;
    const Observer *condition;
} Search;

static MoveResult move_by_search(Session *session, void *context) {
    const Search *search = context;
    return timeline_find(session->run.timeline, search->direction, search->condition);
}

MoveResult session_find(Session *session, Direction direction, const Observer *condition) {
    return session_move(session, move_by_search, &(Search){direction, condition}, false);
}
