/* The card table: a byte for each 512 bytes of the heap, which the post-write barrier dirties. It tells a young
 * collection where an old object may refer to a young one, so that the old generation need not be traced. */
#pragma once

#include "heap/heap.h"

constexpr uint64_t CARD_SIZE = 1 << CARD_SHIFT;

static inline uint64_t card_get_index(const void *address) {
    return (uintptr_t)address >> CARD_SHIFT;
}

static inline bool card_is_dirty(const Heap *heap, const void *address) {
    return heap->barriers.cards[card_get_index(address)] == CARD_DIRTY;
}
