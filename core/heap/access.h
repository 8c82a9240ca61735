/* The access API. Every load and store of a field or an element passes through it, in every tier and native, so this
 * is the one place that has the collector's barriers:
 *
 * - the pre-write barrier reports a reference before it is overwritten;
 * - the post-write barrier dirties the card of the slot;
 * - the bulk barriers do the same for a range of slots;
 * - the referent barrier reports an object that the program has read out of a java.lang.ref.Reference.
 *
 * The contents of a primitive array need no barrier, so natives pass them to C functions in place. */
#pragma once

#include <string.h>

#include "heap/heap.h"
#include "heap/slot.h"

static inline void barrier_enqueue(Heap *heap, Ref object) {
    if (__builtin_expect(heap->barriers.enqueue != nullptr, false) && object)
        heap->barriers.enqueue(heap, object);
}

static inline void barrier_post_write(Heap *heap, const Ref *slot) {
    heap->barriers.cards[(uintptr_t)slot >> CARD_SHIFT] = CARD_DIRTY;
}

static inline void barrier_post_write_range(Heap *heap, const void *start, size_t size) {
    if (size == 0 || (const char *)start < heap->barriers.first_scanned_card)
        return;
    uintptr_t first_card = (uintptr_t)start >> CARD_SHIFT, last_card = ((uintptr_t)start + size - 1) >> CARD_SHIFT;
    memset(&heap->barriers.cards[first_card], CARD_DIRTY, last_card - first_card + 1);
}

static inline Ref access_load_reference(const Ref *slot) {
    return *slot;
}

/* For Reference.referent. The program makes the referent strongly reachable, which marking might otherwise miss. */
static inline Ref access_load_referent(Heap *heap, const Ref *slot) {
    barrier_enqueue(heap, *slot);
    return *slot;
}

static inline void access_store_reference(Heap *heap, Ref *slot, Ref value) {
    barrier_enqueue(heap, *slot);
    *slot = value;
    barrier_post_write(heap, slot);
}

/* Loads a value whose descriptor starts with `type`, and widens it as the JVM does. */
static inline Slot access_load(const void *address, char type) {
    switch (type) {
    case 'Z':
    case 'B': return slot_int(*(const int8_t *)address);
    case 'C': return slot_int(*(const uint16_t *)address);
    case 'S': return slot_int(*(const int16_t *)address);
    case 'J':
    case 'D': return slot_long(*(const int64_t *)address);
    default: return slot_int(*(const int32_t *)address);
    }
}

/* Stores a value whose descriptor starts with `type`, and narrows it as the JVM does. */
static inline void access_store(Heap *heap, void *address, char type, Slot value) {
    switch (type) {
    case 'Z': *(int8_t *)address = (int8_t)(value.i & 1); break;
    case 'B': *(int8_t *)address = (int8_t)value.i; break;
    case 'C':
    case 'S': *(int16_t *)address = (int16_t)value.i; break;
    case 'J':
    case 'D': *(int64_t *)address = value.j; break;
    case 'L':
    case '[': access_store_reference(heap, address, value.ref); break;
    default: *(int32_t *)address = value.i;
    }
}

/* Copies `count` elements between arrays of `layout`'s element type. The ranges may overlap. */
static inline void access_copy_elements(Heap *heap, const ObjectLayout *layout, void *destination, const void *source,
                                        size_t count) {
    bool are_references = layout->kind == LAYOUT_REFERENCE_ARRAY;
    for (size_t i = 0; are_references && heap->barriers.enqueue && i < count; i++)
        barrier_enqueue(heap, ((const Ref *)destination)[i]);
    memmove(destination, source, count << layout->element_shift);
    if (are_references)
        barrier_post_write_range(heap, destination, count * sizeof(Ref));
}

/* Copies all but the header of `original` to `copy`, which is new and so has no references to overwrite. */
static inline void access_clone(Heap *heap, Object *copy, const Object *original, uint64_t size) {
    memcpy((char *)copy + INSTANCE_HEADER, (const char *)original + INSTANCE_HEADER, size - INSTANCE_HEADER);
    if (object_get_layout(heap->arena, original)->kind != LAYOUT_PRIMITIVE_ARRAY)
        barrier_post_write_range(heap, copy, size);
}
