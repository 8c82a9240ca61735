#include "invariants.h"

#include "debugger/describe.h"
#include "support/desk.h"

static void check_equal(const char *subject, const char *expected, const char *actual) {
    if (g_str_equal(expected, actual))
        return;
    fprintf(stderr, "%s depends on the path to the position.\nexpected: %s\nactual: %s\n", subject, expected, actual);
    abort();
}

static void check_selection(const Session *session) {
    const Selection *selection = &session->view_state.selection;
    bool is_thread_live = !selection->thread, is_frame_live = !selection->frame;
    for (const Thread *thread = nullptr; (thread = inspect_next_thread(session->run.vm, thread));) {
        is_thread_live |= thread == selection->thread;
        for (const Frame *frame = inspect_thread(session->run.vm, thread).top; frame && !is_frame_live;
             frame = inspect_frame(session->run.vm, frame).caller)
            is_frame_live = frame == selection->frame;
    }
    g_assert_true(is_thread_live);
    g_assert_true(is_frame_live);
}

void invariants_check_position(const Session *session, GHashTable *visits) {
    Position position = session->run.position;
    g_assert_cmpuint(position.position_index, ==, timeline_position(session->run.timeline).position_index);
    check_selection(session);
    const char *key = text_format("%" G_GUINT64_FORMAT " %" G_GUINT64_FORMAT " %d", session->run.history_number,
                                  position.position_index, position.stop);
    const char *state = text_format("step %s, hash %" G_GINT64_MODIFIER "x", describe_position(position.name),
                                    inspect_state_hash(session->run.vm));
    const char *expected = g_hash_table_lookup(visits, key);
    if (expected)
        check_equal("The state", expected, state);
    else
        g_hash_table_insert(visits, g_strdup(key), g_strdup(state));
}

void invariants_check_revisit(Session *session, uint64_t position_index) {
    Position origin = session->run.position;
    uint64_t history_number = session->run.history_number;
    /* A move from there consumes queued input, after which the program does not wait at that position. */
    if (origin.stop == VM_NEEDS_INPUT)
        return;
    notice_clear(&session->notice);
    ViewState view_state = session->view_state;
    g_autofree char *expected = desk_picture(session);
    session_goto_position_index(session, position_index);
    if (session_goto(session, origin.name) == MOVE_INTERRUPTED || session->run.history_number != history_number)
        return;
    g_assert_cmpuint(session->run.position.position_index, ==, origin.position_index);
    notice_clear(&session->notice);
    session->view_state = view_state;
    g_autofree char *actual = desk_picture(session);
    check_equal("The screen", expected, actual);
}
