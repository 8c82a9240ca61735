/* Moving through a run, forwards and backwards.
 *
 * A timeline drives one VM, on which its client must not call vm_run. Going back is restoring a checkpoint and
 * replaying from it, so a handle (a Frame, a Ref) that was taken before a move must not be used after it. Every move
 * ends at a position that can be inspected, even one that is interrupted. */
#pragma once

#include "jvmscope/observer.h"
#include "jvmscope/vm.h"

typedef struct Timeline Timeline;

/* The loading and linking of the main class, which come before step 0. Its positions are written start.k */
#define STEP_START (-1)

/* What users call a position: step N, or N.k for the k-th position after it. The end of a run of N steps is step N. */
typedef struct PositionName {
    int64_t step;
    uint64_t offset;
} PositionName;

typedef struct Position {
    uint64_t position_index;
    PositionName name;
    VmStop stop; /* VM_PAUSED, VM_AT_STOP_EVENT, or why the run does not go on from here */
} Position;

typedef enum MoveResult {
    MOVE_ARRIVED,     /* at its target */
    MOVE_HIT_START,   /* there is no such position before this one: it stands at step 0, or at start.0 */
    MOVE_HIT_END,     /* there is none after: it stands where the run ends or waits, and Position.stop says why */
    MOVE_INTERRUPTED, /* by Listener.poll: it stands at the last position that it reached */
} MoveResult;

typedef enum Direction { FORWARDS, BACKWARDS } Direction;

typedef struct MoveProgress {
    uint64_t steps;      /* the step that the move has come to */
    uint64_t clock;      /* and the tick */
    double fraction;     /* of the way, from 0 to 1; negative if that is not known */
    bool in_native_code; /* the move waits for the user's C; an interruption pauses that until a move needs it again */
} MoveProgress;

/* The step trace to a position is what its screen explains. For step N it begins at step N-1, and for N.k before the
 * last tick. Of a longer step trace than this, the step observer receives only the beginning. */
#define TIMELINE_STEP_TRACE_TICKS 4000000

/* The timeline's client. Each member is optional. */
typedef struct Listener {
    /* Every move ends with one call of `begin`, the VM standing where the step trace begins, after which
     * `step_observer` receives exactly the events from there to the position; the last is the stop event, if the
     * position is one. If `begin` is called again, the earlier events are to be discarded. So the step observer's state
     * does not depend on how the position was reached. The result of its `notify` is ignored. At the very first
     * position the step trace is empty. */
    void (*begin)(void *context, Vm *vm);
    const Observer *step_observer;

    /* Called about every 20 ms during a move. Returns true to interrupt it. Must not inspect the VM. */
    bool (*poll)(void *context, const MoveProgress *progress);
    void *context;
} Listener;

/* For a VM that has just been created, with VmOptions.history. It stands at start.0 */
Timeline *timeline_create(Vm *vm, const Listener *listener);

/* Leaves the VM to its owner. */
void timeline_destroy(Timeline *timeline);

Position timeline_position(const Timeline *timeline);

/* ---- Moving ---- */

MoveResult timeline_goto_position_index(Timeline *timeline, uint64_t position_index);

/* An offset that reaches beyond its step goes to the next step. */
MoveResult timeline_goto(Timeline *timeline, PositionName name);

/* Gives MOVE_HIT_END unless it is interrupted. */
MoveResult timeline_goto_end(Timeline *timeline);

/* From N.k, one step forwards is N+1 and one back is N. Back from step 0 is start.0 */
MoveResult timeline_step(Timeline *timeline, uint64_t count);
MoveResult timeline_back(Timeline *timeline, uint64_t count);

/* Goes to the nearest position after or before this one at which `condition` returns true (see Observer.notify).
 *
 * Forwards, the condition receives each event once and in order, starting with those of the present position, so it may
 * count them. Backwards, it receives the past in intervals, the latest first: its result must depend only on the event
 * and the state of the VM. */
MoveResult timeline_find(Timeline *timeline, Direction direction, const Observer *condition);

/* Replays to `observer` the events between two position indexes that the run has reached, and returns to the current
 * position. It receives those of `from` but no instruction at `to`. The result of its `notify` is ignored. The step
 * observer receives its step trace again. */
MoveResult timeline_review(Timeline *timeline, uint64_t from, uint64_t to, const Observer *observer);

typedef enum ChoiceResult {
    CHOICE_MADE,
    CHOICE_CANNOT_RUN, /* the thread waits, or there is none with that id */
    /* The run has already gone on from here, and has had an irreversible effect. */
    CHOICE_AFTER_FILES,
    CHOICE_AFTER_STREAM, /* it used a pipe, a directory or a watcher that is open here */
    CHOICE_AFTER_NATIVE_CODE,
} ChoiceResult;

/* Has the thread with this id run next, from this position or, at a stop event, from the end of its tick. The recorded
 * future is discarded, except for input. It then stands before that thread's next tick; on a failure, where it stood.
 */
ChoiceResult timeline_choose_thread(Timeline *timeline, uint32_t id);

/* To be called once the run has been given another future from this position on. */
void timeline_forget_future(Timeline *timeline);

/* ---- What is known of the run ---- */

typedef enum MarkKind { MARK_COLLECTION, MARK_EXCEPTION, MARK_SWITCH, MARK_KIND_COUNT } MarkKind;

typedef struct TimelineMark {
    uint64_t position_index; /* of the stop event; for a collection, its first */
    uint64_t steps;          /* VmProgress.steps there */
} TimelineMark;

/* In order. Of very many, an even sample is retained. Valid until the next move. */
typedef struct TimelineMarks {
    const TimelineMark *items;
    size_t count;
} TimelineMarks;

TimelineMarks timeline_marks(const Timeline *timeline, MarkKind kind);

typedef struct TimelineExtent {
    uint64_t first_position_index;
    VmProgress furthest; /* that any move has reached */
    bool is_complete;    /* the run ends there */
    size_t checkpoints;
    uint64_t history_bytes; /* what they take */
    uint64_t restores;      /* how often one has been restored */
} TimelineExtent;

TimelineExtent timeline_extent(const Timeline *timeline);

/* ---- Names as text: "24", "24.3", "start", "start.3" ---- */

#define POSITION_NAME_SIZE 48

void position_name_format(PositionName name, char out[POSITION_NAME_SIZE]);
bool position_name_parse(const char *text, PositionName *name);
