#include "debugger/session.h"

#include "debugger/registry.h"

constexpr int DEFAULT_PACE_MS = 600;

Session *session_create(const Options *options, InputSource input) {
    Session *session = g_new(Session, 1);
    *session = (Session){
        .view_state = {.view = registry_get_default_view()},
        .scene = {&session->run, &session->view_state, &session->markers, &session->attachments, &session->prompt},
        .playback = {.pace = DEFAULT_PACE_MS, .shows_future = display_is_terminal()},
        .input = {.source = input},
        .variables = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free),
    };
    run_init(&session->run, options);
    markers_init(&session->markers);
    prompt_init(&session->prompt);
    notice_init(&session->notice);
    return session;
}

void session_destroy(Session *session) {
    const Narrator *narrator = session->view_state.narrator;
    if (narrator && narrator->release)
        narrator->release(narrator->context);
    if (session->attachments.recorder.context)
        session->attachments.recorder.detach(session);
    run_free(&session->run);
    markers_free(&session->markers);
    program_input_clear(&session->input);
    prompt_free(&session->prompt);
    notice_free(&session->notice);
    g_hash_table_unref(session->variables);
    g_free(session->last_run.flags);
    g_free(session);
}

bool session_load(Session *session, const Options *options, Error *error) {
    if (!run_load(&session->run, options, session->input.source, error))
        return false;
    g_array_set_size(session->markers.bookmarks, 0);
    program_input_clear_consumed(&session->input);
    session->playback.horizon = (Position){};
    session->view_state.selection = (Selection){};
    session_start_timeline(session);
    return true;
}

void session_notify_recorder(Session *session, const Command *command, const char *arguments) {
    if (session->attachments.recorder.context)
        session->attachments.recorder.observe(session, command, arguments);
}
