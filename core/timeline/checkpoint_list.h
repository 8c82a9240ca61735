/* The checkpoints of a run, in order, and the choice of those that are worth their memory.
 *
 * The first is where the run began, and is never dropped. Each stands before a tick, so that the VM can go on from it.
 * Distances are the processor time that a replay takes, since one tick may be an addition and the next a collection. */
#pragma once

#include "timeline/snapshot.h"

#define MILLISECOND INT64_C(1000000)

typedef struct Checkpoint {
    VmProgress progress;
    Snapshot snapshot;
    int64_t gap;    /* nanoseconds from the checkpoint before */
    uint64_t bytes; /* that taking it added */
} Checkpoint;

typedef struct CheckpointList {
    PagePool *pool;
    Checkpoint *items;
    size_t count, capacity;
} CheckpointList;

static inline uint64_t progress_position_index(VmProgress progress) {
    return progress.clock + progress.stop_event_count;
}

static inline VmLimit limit_position_index(uint64_t position_index) {
    return (VmLimit){position_index, VM_NEVER, VM_NEVER};
}

static inline VmLimit limit_clock(uint64_t clock) {
    return (VmLimit){VM_NEVER, clock, VM_NEVER};
}

static inline VmLimit limit_step(uint64_t step) {
    return (VmLimit){VM_NEVER, VM_NEVER, step};
}

/* Whether a VM that stands before a tick with this progress has yet to pass the limit. */
static inline bool progress_is_within(VmProgress progress, VmLimit limit) {
    return progress_position_index(progress) <= limit.position_index && progress.clock <= limit.clock &&
           progress.steps <= limit.step;
}

void checkpoint_list_create(CheckpointList *list);
void checkpoint_list_destroy(CheckpointList *list);

/* The index of the last checkpoint that is within the limit, or 0. */
size_t checkpoint_list_find(const CheckpointList *list, VmLimit limit);

/* Adds a checkpoint of the VM, which has run for `gap` since the one before, and thins out the others. */
void checkpoint_list_add(CheckpointList *list, const Vm *vm, int64_t gap);

/* Drops the checkpoints from this position index on. */
void checkpoint_list_truncate(CheckpointList *list, uint64_t position_index);
