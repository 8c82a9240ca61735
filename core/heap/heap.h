/* The heap as the running program sees it, whichever collector manages it (gc/collector.h).
 *
 * Objects move only between ticks, so a Ref in a C variable stays valid for the rest of the tick. Fields and elements
 * are read and written through heap/access.h. */
#pragma once

#include "heap/handles.h"
#include "heap/space.h"

constexpr int CARD_SHIFT = 9;
constexpr uint8_t CARD_CLEAN = 0;
constexpr uint8_t CARD_DIRTY = 1;

/* Stack-allocated objects lie just below the heap, so that they too have cards and tags. */
constexpr uint64_t STACK_OBJECT_SPACE_SIZE = 8 << 20;

/* What the views know of a tracked object. It lies in a table beside the heap, and moves with the object. */
typedef struct ObjectTag {
    uint32_t object_id;
    uint32_t site; /* the offset in the arena of the user's instruction that allocated or first held it; or 0 */
} ObjectTag;

/* The field offsets of java.lang.ref. The runtime fills them in before any Reference is allocated. */
typedef struct ReferenceLayout {
    uint32_t referent, next, discovered; /* in Reference */
    uint32_t timestamp;                  /* in SoftReference */
    Ref *soft_mirror;                    /* a handle to SoftReference.class, or NULL before it is loaded */
    uint32_t soft_clock;                 /* the offset of the static `clock` in that mirror */
} ReferenceLayout;

typedef struct Heap Heap;

/* The collector's side of the barriers in heap/access.h. */
typedef struct BarrierSet {
    uint8_t *cards;                 /* biased: the card of an address is cards[address >> CARD_SHIFT] */
    const char *first_scanned_card; /* the collector reads no card of a lower address */
    /* The slow path of the pre-write and referent barriers, which a collector sets while it marks concurrently. It gets
     * each non-null reference that is overwritten, or read out of a Reference. NULL turns both barriers off. */
    void (*enqueue)(Heap *heap, Ref object);
} BarrierSet;

struct Heap {
    Arena *arena;
    Space spaces[MAX_SPACE_COUNT]; /* in order of address; new objects go to the first */
    SpaceId space_count;
    char *reserved_start, *reserved_end; /* the range in which the spaces can lie */
    Space stack_objects;                 /* outside that range: see runtime/stack_allocation.h */
    uint64_t fast_allocation_limit;      /* heap_allocate_fast takes objects smaller than this */
    BarrierSet barriers;
    ObjectTag *tags; /* biased: the tag of an object is tags[ref >> 1] */
    HandleGroup *groups;
    ReferenceLayout references;
    Ref pending; /* cleared references for the Reference Handler, linked through `discovered`; a root */
};

/* The inline path of heap_allocate. The memory is not cleared. NULL if the collector must decide. */
static inline Object *heap_allocate_fast(Heap *heap, uint64_t size) {
    return size < heap->fast_allocation_limit ? space_allocate(&heap->spaces[0], size) : nullptr;
}

static inline bool heap_is_tagged(const Heap *heap, Ref ref) {
    return (object_at(heap->arena, ref)->mark & MARK_TAGGED) != 0;
}

static inline void heap_set_tag(Heap *heap, Ref ref, ObjectTag tag) {
    object_at(heap->arena, ref)->mark |= MARK_TAGGED;
    heap->tags[ref >> 1] = tag;
}

void heap_add_group(Heap *heap, HandleGroup *group);

/* Visits the handles of all groups, or only of the permanent ones, and then the pending list. */
void heap_visit_handles(const Heap *heap, bool only_permanent, RootVisitor *visit, void *context);

/* The space whose addresses include `ref`. */
SpaceId heap_find_containing_space(const Heap *heap, Ref ref);

/* The first object of a space, and the one after `object`; 0 at the end. Dead objects are among them, and inside a
 * copying collection so are the forwarded originals. */
Ref heap_first_object(const Heap *heap, SpaceId space);
Ref heap_next_object(const Heap *heap, SpaceId space, Ref object);

/* The address that HotSpot would have for `location`, which lies in the heap or in the stack-allocation space. */
uint64_t heap_get_address(const Heap *heap, const void *location);

/* The 32 bits that HotSpot would store for `ref`: its address, divided by 8 only if the heap does not fit below 4G. */
uint32_t heap_compress_reference(const Heap *heap, Ref ref);
