/* Moves a VM to any position of its run: forwards by running, backwards by restoring a checkpoint and replaying.
 *
 * It runs in slices of a few milliseconds. Between two it may take a checkpoint, and lets its client interrupt. */
#pragma once

#include "timeline/checkpoint_list.h"
#include "timeline/choices.h"
#include "timeline/marks.h"

typedef struct Replayer {
    Vm *vm;
    Listener listener;
    CheckpointList checkpoints;
    Choices choices;
    VmStop stop; /* why the VM stands where it does */

    VmProgress furthest;
    bool is_complete;
    MarkList marks[MARK_KIND_COUNT];
    Observer marker;

    /* Times are in nanoseconds. */
    uint64_t slice;                /* in ticks */
    VmProgress last_checkpoint;    /* the checkpoint that the VM passed last */
    int64_t time_since_checkpoint; /* since `last_checkpoint` */
    int64_t run_time;              /* in this move */
    int64_t checkpoint_cost;       /* a moving average */
    bool has_collected;            /* in the last slice */
    bool is_checkpoint_due;        /* as soon as the next collection is over */
    bool suspends_checkpoints;     /* during a backward search */
    uint64_t restores;

    bool may_interrupt, interrupted;
    bool halted;      /* by its client's observer: the run ends with this slice */
    bool stalled;     /* the move was interrupted in a wait, and stands before the tick that waits */
    bool is_settling; /* it runs on a little after an interruption, but not into a wait */
    int64_t next_poll;
    double fraction; /* of the move, if the client knows it; else negative */
} Replayer;

/* The replayer must stay where it is. */
void replayer_create(Replayer *replayer, Vm *vm, const Listener *listener);
void replayer_destroy(Replayer *replayer);

/* Whether nothing can follow the position at which the VM stands. */
static inline bool replayer_has_ended(const Replayer *replayer) {
    return replayer->stop == VM_EXITED || replayer->stop == VM_DEADLOCKED || replayer->stop == VM_FAILED;
}

/* Starts a move, which can be interrupted until `may_interrupt` is cleared. */
void replayer_begin_move(Replayer *replayer);

/* Runs on from here to the limit, unless the run ends, waits for input, is halted or is interrupted first. `observer`
 * may be NULL. The VM must not stand at a stop event. */
void replayer_run(Replayer *replayer, VmLimit limit, const Observer *observer);

/* The same from anywhere, by the shortest path, and unobserved. */
void replayer_seek(Replayer *replayer, VmLimit limit);

/* From a stop event, goes back to before the tick that led to it. */
void replayer_rewind_tick(Replayer *replayer);

void replayer_forget_future(Replayer *replayer);
