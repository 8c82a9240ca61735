#include "timeline/checkpoint_list.h"

#include <math.h>
#include <string.h>

#include "host/memory.h"

/* The documented bound is 256 MB and four times the committed heap. The difference is headroom for a checkpoint that is
 * being added. */
#define BUDGET_BASE ((uint64_t)240 << 20)
#define BUDGET_HEAPS 2.5

/* Few of a checkpoint's bytes may be new, and yet it comes to be the last holder of older ones. */
#define MIN_CHECKPOINT_BYTES (1 << 20)

/* The target gap next to the cursor, and far from it. In between it grows with the distance. */
#define NEAREST_GAP (4 * MILLISECOND)
#define FURTHEST_GAP (200 * MILLISECOND)

void checkpoint_list_create(CheckpointList *list) {
    *list = (CheckpointList){.pool = page_pool_create()};
}

static void remove_checkpoint(CheckpointList *list, size_t index) {
    Checkpoint *checkpoint = &list->items[index];
    snapshot_free(list->pool, checkpoint->snapshot);
    list->count--;
    if (index < list->count) {
        checkpoint[1].gap += checkpoint->gap;
        memmove(checkpoint, checkpoint + 1, (list->count - index) * sizeof *checkpoint);
    }
}

void checkpoint_list_destroy(CheckpointList *list) {
    while (list->count > 0)
        remove_checkpoint(list, list->count - 1);
    free(list->items);
    page_pool_destroy(list->pool);
}

size_t checkpoint_list_find(const CheckpointList *list, VmLimit limit) {
    size_t low = 0, high = list->count;
    while (high - low > 1) {
        size_t middle = low + (high - low) / 2;
        if (progress_is_within(list->items[middle].progress, limit))
            low = middle;
        else
            high = middle;
    }
    return low;
}

typedef struct Victim {
    size_t index;         /* 0 if there is none */
    double eviction_cost; /* the gap that dropping it would leave, as a multiple of the target gap there */
} Victim;

/* When memory is short, a large checkpoint has to be worth more than a small one. */
static Victim select_victim(const CheckpointList *list, size_t cursor, bool is_over_budget) {
    const Checkpoint *checkpoints = list->items;
    int64_t to_cursor = 0;
    for (size_t i = 1; i <= cursor; i++)
        to_cursor += checkpoints[i].gap;

    Victim victim = {0};
    for (size_t i = 1; i < list->count; i++) {
        to_cursor -= checkpoints[i].gap;
        if (i == cursor)
            continue;
        /* The length of the run after the last checkpoint is unknown, so that one counts as far from the end. */
        int64_t merged = checkpoints[i].gap + (i + 1 < list->count ? checkpoints[i + 1].gap : FURTHEST_GAP);
        int64_t target_gap = NEAREST_GAP + llabs(to_cursor) / 2;
        double eviction_cost = (double)merged / (double)(target_gap < FURTHEST_GAP ? target_gap : FURTHEST_GAP);
        if (is_over_budget)
            eviction_cost /= sqrt((double)checkpoints[i].bytes + MIN_CHECKPOINT_BYTES);
        if (victim.index == 0 || eviction_cost < victim.eviction_cost)
            victim = (Victim){i, eviction_cost};
    }
    return victim;
}

static void evict_checkpoints(CheckpointList *list, size_t cursor, uint64_t budget) {
    for (;;) {
        bool is_over_budget = page_pool_bytes(list->pool) > budget;
        Victim victim = select_victim(list, cursor, is_over_budget);
        if (victim.index == 0 || (victim.eviction_cost >= 1 && !is_over_budget))
            return;
        remove_checkpoint(list, victim.index);
        cursor -= victim.index < cursor;
    }
}

void checkpoint_list_add(CheckpointList *list, const Vm *vm, int64_t gap) {
    size_t index = 0;
    Snapshot similar = {0};
    if (list->count > 0) {
        index = checkpoint_list_find(list, limit_position_index(vm_position_index(vm))) + 1;
        similar = list->items[index - 1].snapshot;
    }
    list->items = memory_reserve(list->items, &list->capacity, list->count + 1, sizeof(Checkpoint));
    Checkpoint *added = &list->items[index];
    if (index < list->count) {
        memmove(added + 1, added, (list->count - index) * sizeof *added);
        added[1].gap = added[1].gap > gap ? added[1].gap - gap : 0;
    }
    uint64_t before = page_pool_bytes(list->pool);
    Snapshot snapshot = snapshot_take(list->pool, vm, similar);
    *added = (Checkpoint){vm_progress(vm), snapshot, gap, page_pool_bytes(list->pool) - before};
    list->count++;
    evict_checkpoints(list, index, BUDGET_BASE + (uint64_t)(BUDGET_HEAPS * (double)heap_total_memory(vm->heap)));
}

void checkpoint_list_truncate(CheckpointList *list, uint64_t position_index) {
    while (list->count > 1 && progress_position_index(list->items[list->count - 1].progress) >= position_index)
        remove_checkpoint(list, list->count - 1);
}
