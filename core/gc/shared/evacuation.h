/* Evacuation: copying a live object out of a space that is being collected, and leaving a forwarding pointer in the
 * original's mark word. The collector decides where the copy goes. */
#pragma once

#include "gc/shared/reference_processor.h"

typedef struct Evacuation {
    ReferenceProcessor processor;
    Arena *arena;
    Space *survivor;             /* that is being filled */
    const Root *root;            /* that is being visited */
    size_t self_forwarded_count; /* on the heap's work stack, and yet to be scanned */
    bool has_failed;
} Evacuation;

/* Records the move of the tracked object `original`, whose new address is in `slot`. Returns whether it got an event.
 */
bool evacuation_report_move(Evacuation *evacuation, const Object *holder, const Ref *slot, Ref original,
                            GcMoveReason reason);

/* Leaves the object in `slot`, for which no space has memory, where it is. A full collection must follow. */
void evacuation_handle_failure(Evacuation *evacuation, const Object *holder, const Ref *slot);

ALWAYS_INLINE void evacuation_copy_words(Object *destination, const Object *source, uint64_t size) {
    if (size > 32) {
        memcpy(destination, source, size);
        return;
    }
    /* Most objects are this small: two copies that may overlap cover 16, 24 and 32 bytes. */
    memcpy(destination, source, 16);
    memcpy((char *)destination + size - 16, (const char *)source + size - 16, 16);
}

/* Copies the object in `slot` to `copy`, forwards it, and updates `slot`. For MOVE_COPIED the copy is one age older. */
ALWAYS_INLINE void evacuation_copy_object(Evacuation *evacuation, const Object *holder, Ref *slot, Object *copy,
                                          uint64_t size, GcMoveReason reason) {
    CollectedHeap *collected = evacuation->processor.collected;
    Ref original = *slot, forwardee = object_ref(evacuation->arena, copy);
    Object *object = object_at(evacuation->arena, original);
    uint64_t mark = object->mark;
    evacuation_copy_words(copy, object, size);
    if (reason == MOVE_COPIED) {
        uint32_t age = mark_get_age(mark);
        age += age < GC_AGES - 1;
        collected->age_table.sizes[age] += size;
        copy->mark = mark_with_age(mark, age);
    }
    object->mark = mark_make_forwarded(mark, forwardee);
    *slot = forwardee;
    if (mark & MARK_TAGGED) {
        collected->heap.tags[forwardee >> 1] = collected->heap.tags[original >> 1];
        if (evacuation_report_move(evacuation, holder, slot, original, reason))
            return;
    }
    gc_cycle_summarize(collected->cycle, mark & MARK_TAGGED, size);
    if (reason != MOVE_COPIED)
        collected->cycle->summarized_promoted += size;
}
