/* One program under the debugger. Each concern is a part with a header of its own.
 *
 * Data goes one way: a key or a script's line runs a command, the command moves the timeline or changes the view state,
 * and the window is drawn afresh. Commands receive the session. Panels receive only its `scene`. */
#pragma once

#include "debugger/attachments.h"
#include "debugger/move.h"
#include "debugger/notice.h"
#include "debugger/playback.h"
#include "debugger/program_input.h"
#include "debugger/prompt.h"
#include "debugger/scene.h"

/* How far a run came, for comparison after `restart`. */
typedef struct RunStatistics {
    char *flags; /* NULL if there has been no such run */
    uint64_t steps, collections, heap_used, heap_capacity;
    uint32_t depth;
} RunStatistics;

struct Session {
    Run run;
    ViewState view_state;
    Markers markers;
    Scene scene;

    MoveState move;
    Playback playback;
    ProgramInput input;
    Prompt prompt;
    Notice notice;
    Attachments attachments;

    RunStatistics last_run;
    GHashTable *variables; /* the values that `let` has named, by name; each is freed with g_free */
    bool quit;
};

/* With no program yet. Takes a copy of `options`. The display is opened separately (screen/startup.h). */
Session *session_create(const Options *options, InputSource input);
void session_destroy(Session *session);

/* Prepares the program that `options` names and stands at its step 0. `options` replace the run's. On failure the
 * session is unchanged, and `error` must be freed. */
[[nodiscard]] bool session_load(Session *session, const Options *options, Error *error);

/* Calls RecorderAttachment.observe, if a recorder is attached. */
void session_notify_recorder(Session *session, const Command *command, const char *arguments);
