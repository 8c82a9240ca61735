/* The commands that bring a script to where a session stands.
 *
 * They say where the user has come to, not how, so a key, a click and a run that was interrupted are all alike, and
 * most do not depend on the size of the screen. */
#pragma once

#include "debugger/view_state.h"

/* Where the script so far leaves a session. */
typedef struct ScriptState {
    Position position;
    uint64_t history_number;
    uint64_t last_thread_choice; /* the history number of the last choice of a thread that it has made */
    guint inputs;                /* how much of the session's input it has typed */
    ViewState view_state;
} ScriptState;

/* That of a script that has just started. */
ScriptState transcript_start(void);

/* Each adds lines, and brings `script_state` up to date. `may_step` says that the script stands there exactly. */
void transcript_move(GString *lines, ScriptState *script_state, Session *session, bool may_step);
void transcript_look(GString *lines, ScriptState *script_state, const Session *session);

/* The commands `event`, `pick` and `type`, which are there for these scripts. */
bool transcript_event(Session *session, const char *arguments);
bool transcript_pick(Session *session, const char *arguments);
bool transcript_type(Session *session, const char *arguments);
