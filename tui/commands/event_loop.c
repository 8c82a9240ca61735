#include "commands/event_loop.h"

#include "commands/motion.h"
#include "debugger/session.h"

/* While it plays, a key that moves or opens something pauses it first. */
static bool keeps_playing(const ViewState *view_state, Key key) {
    const Command *command = command_find_by_key(view_state->view, key);
    return !command || g_str_has_prefix(command->name, "pace") || g_str_equal(command->name, "play") ||
           g_str_equal(command->name, "zoom");
}

void event_loop_run(Session *session) {
    while (!session->quit) {
        size_t mark = text_mark();
        Key key;
        if (prompt_read_key(session, &key, session->playback.is_playing ? session->playback.pace : WAIT_FOREVER)) {
            session->playback.is_playing &= keeps_playing(&session->view_state, key);
            command_press(session, key);
        } else if (session->playback.is_playing) {
            notice_clear(&session->notice);
            motion_play(session);
        } else {
            session->quit = true;
        }
        session_notify_recorder(session, NULL, NULL);
        if (session->attachments.recorder.context && session->quit)
            session->quit = session->attachments.recorder.confirm_quit(session);
        text_release(mark);
    }
}
