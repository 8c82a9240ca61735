/* The Serial collector, with HotSpot 17's policy: a copying young generation (DefNew) and a compacting old one
 * (Tenured).
 *
 * Between collections the To space is empty, unless a promotion has failed, and every reference from Old to a young
 * object lies in a dirty card. */
#pragma once

#include "gc/shared/card_table.h"
#include "gc/shared/pause.h"

enum : SpaceId { SERIAL_EDEN, SERIAL_S0, SERIAL_S1, SERIAL_OLD, SERIAL_SPACE_COUNT };

/* The bounds between which the generations grow and shrink. */
typedef struct GenerationSizes {
    uint64_t initial_young, max_young, initial_old, max_old;
} GenerationSizes;

/* HotSpot's AdaptivePaddedNoZeroDevAverage of the bytes that a young collection promotes. */
typedef struct PromotionAverage {
    float average, deviation;
    uint32_t sample_count;
} PromotionAverage;

typedef struct SerialHeap {
    union {
        CollectedHeap collected;
        Heap heap; /* the first member of `collected` */
    };
    GenerationSizes sizes;
    Ref old_start;
    SpaceId from, to;
    PromotionAverage promotion;
    uint32_t shrink_percent;
    bool incremental_collection_failed; /* the last full collection left a heap in which a young one would fail */
    bool has_been_exhausted;            /* an allocation has ended in an OutOfMemoryError */
    Ref *block_offsets; /* biased as the cards are: for each card of Old, the object that covers its first byte */

    /* Working memory of a full collection. */
    Ref *forwarding;    /* biased: the new address of an object is forwarding[ref >> 1] */
    Ref last_compacted; /* in GC_PHASE_COMPACT, the object of the latest GC_COMPACT; 0 once all have moved */
} SerialHeap;

extern const CollectorOps serial_collector;

static inline SerialHeap *as_serial_heap(const CollectedHeap *collected) {
    return (SerialHeap *)collected;
}

/* False for null. */
static inline bool serial_is_young(const SerialHeap *serial, Ref ref) {
    return ref - 1 < serial->old_start - 1;
}

/* Eden and From. */
static inline uint64_t serial_get_young_used(const SerialHeap *serial) {
    return space_get_used(&serial->heap.spaces[SERIAL_EDEN]) + space_get_used(&serial->heap.spaces[serial->from]);
}

/* ---- sizing.c ---- */

[[nodiscard]] bool serial_compute_sizes(const HeapOptions *options, GenerationSizes *sizes, VmError *error);
uint64_t serial_compute_survivor_size(const SerialHeap *serial, uint64_t young_size);
uint64_t serial_get_young_size(const SerialHeap *serial);

/* Divides `size` bytes among Eden and the survivor spaces, which must be empty. */
void serial_lay_out_young(SerialHeap *serial, uint64_t size);
void serial_resize_young(SerialHeap *serial);

/* Expands Old by at least `bytes`, or as far as it can. */
void serial_expand_old(SerialHeap *serial, uint64_t bytes);

/* After a full collection. `capacity_before` is Old's at the start of the pause. */
void serial_resize_old(SerialHeap *serial, uint64_t capacity_before);

/* ---- allocation.c ---- */

Object *serial_allocate(CollectedHeap *collected, Tlab *tlab, uint64_t size, int attempt);
Object *serial_allocate_permanent(CollectedHeap *collected, uint64_t size);
bool serial_is_pretenured(const SerialHeap *serial, uint64_t size);

/* Memory at the top of Old, not cleared; or NULL. */
Object *serial_allocate_old(SerialHeap *serial, uint64_t size, bool may_expand);

/* For the object at the top of Old: the cards that begin inside it become clean, and lead to it. */
static inline void serial_update_block_offsets(SerialHeap *serial, const char *start, uint64_t size) {
    Heap *heap = &serial->heap;
    for (uint64_t card = card_get_index(start - 1) + 1; card <= card_get_index(start + size - 1); card++) {
        serial->block_offsets[card] = object_ref(heap->arena, start);
        heap->barriers.cards[card] = CARD_CLEAN;
    }
}

/* ---- collection_policy.c ---- */

bool serial_collect_for(CollectedHeap *collected, const HeapClient *client, uint64_t size, int attempt);
void serial_collect_full(CollectedHeap *collected, const HeapClient *client, GcCause cause, GcTrigger trigger);
void serial_collect_unreported(CollectedHeap *collected, const HeapClient *client, bool is_stress);

/* ---- young_collection.c ---- */

/* False if a promotion failed. */
bool serial_scavenge(SerialHeap *serial, const HeapClient *client);

/* ---- mark_compact.c ---- */

void serial_mark_compact(SerialHeap *serial, const HeapClient *client, bool clears_all_soft);
bool serial_is_compacted(const CollectedHeap *collected, Ref ref);

/* ---- serial_log.c ---- */

/* `from_before` is the space that was From at the start of `pause`. */
void serial_log_heap_change(SerialHeap *serial, const Pause *pause, SpaceId from_before);
void serial_log_exit(CollectedHeap *collected, Host *host);
