/* Stop-the-world marking of the whole heap into the mark bitmap, and the class unloading that follows from it. */
#pragma once

#include "gc/shared/reference_processor.h"

constexpr uint32_t MAX_TRACKED_SLOTS = 256;

/* A slot that refers to a tracked object. A compaction reports its adjustment. */
typedef struct TrackedSlot {
    Root root;
    const Object *holder;
    const Ref *slot;
} TrackedSlot;

typedef struct Marker {
    ReferenceProcessor processor;
    Arena *arena;
    size_t stack_depth; /* of the heap's work stack */
    const Root *root;   /* that is being visited */
    uint64_t live_bytes;
    bool is_tracking_slots;
    uint32_t tracked_slot_count;
    TrackedSlot tracked_slots[MAX_TRACKED_SLOTS];
} Marker;

static inline bool mark_bitmap_test(const CollectedHeap *collected, Ref ref) {
    return (collected->mark_bitmap[ref >> 6] >> (ref & 63)) & 1;
}

/* Visits the marked objects of `space` in order of address. Inlined, so that `visit` is too. */
ALWAYS_INLINE void mark_bitmap_iterate(const CollectedHeap *collected, const Space *space,
                                       void (*visit)(void *context, Ref ref), void *context) {
    const uint64_t *bitmap = collected->mark_bitmap;
    uint64_t end = align_up(arena_offset(collected->heap.arena, space->top), 512) / 512;
    for (uint64_t word = arena_offset(collected->heap.arena, space->bottom) / 512; word < end; word++) {
        for (uint64_t bits = bitmap[word]; bits; bits &= bits - 1)
            visit(context, (Ref)(word * 64 + (uint64_t)__builtin_ctzll(bits)));
    }
}

/* Initialises `marker`, marks all that is reachable, and processes the references. */
void marker_mark_heap(Marker *marker, CollectedHeap *collected, const HeapClient *client, bool clears_all_soft);

/* Unlinks the handle groups that marking did not reach, and returns them as a list. */
HandleGroup *marking_unlink_dead_groups(Heap *heap);

/* Has the runtime unload their classes, once the heap is consistent again. */
void marking_unload_groups(HandleGroup *dead_groups, const HeapClient *client);
