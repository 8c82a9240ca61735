/* Moving a session's timeline, with progress, interruption and the program's input. */
#pragma once

#include "jvmscope/timeline.h"

typedef struct Session Session;

/* With no terminal, nobody can interrupt a lesson's or a recording's move that never ends. */
#define SCRIPT_TIMEOUT_SECONDS 120

/* The move that is under way, or was last. */
typedef struct MoveState {
    MoveResult result;
    int64_t start_time;    /* monotonic, in microseconds */
    bool is_scripted;      /* a lesson or a recording is on its way to a stop; only Escape interrupts it */
    bool in_brief_command; /* see Command.is_brief */
    bool is_brief;
    bool waits_for_native_code;
} MoveState;

/* Creates the timeline of a run that has just been loaded, and goes to step 0. */
void session_start_timeline(Session *session);

typedef MoveResult Mover(Session *session, void *context);

/* Every move of the timeline goes through here. It shows progress, lets a key interrupt, and brings the session up to
 * date. When the program wants input it gets some and calls `mover` again, which must then go on to the same goal.
 * A `brief` move is one that is expected to end at once, so keys that are typed ahead do not interrupt it.
 * Handles do not survive a move, and `context` must hold none: see identity.h. */
MoveResult session_move(Session *session, Mover *mover, void *context, bool brief);

/* For a command that makes many moves, and began at the monotonic `start_time`: shows progress, and says whether a key
 * has interrupted it. */
bool session_poll(Session *session, int64_t start_time);

MoveResult session_goto(Session *session, PositionName name);
MoveResult session_goto_position_index(Session *session, uint64_t position_index);
MoveResult session_find(Session *session, Direction direction, const Observer *condition);
