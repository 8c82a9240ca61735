/* The state that every collector has. A collector's own heap struct begins with a CollectedHeap.
 *
 * A run may stop at any event of a collection. At each of them, heap_follow must lead from any reference to the
 * object's contents, and every space must be walkable. */
#pragma once

#include "gc/shared/age_table.h"
#include "gc/shared/gc_tracer.h"
#include "gc/shared/tlab.h"
#include "heap/access.h"

constexpr uint64_t KB = 1024;
constexpr uint64_t MB = KB * KB;
constexpr uint64_t MIN_OBJECT_SIZE = 16;

typedef struct CollectorOps CollectorOps;
typedef struct HeapClient HeapClient;

struct CollectedHeap {
    Heap heap;
    const CollectorOps *ops;
    HeapOptions options;
    uint64_t initial_capacities[MAX_SPACE_COUNT], max_capacities[MAX_SPACE_COUNT];
    AgeTable age_table;
    bool is_collecting;
    bool has_object_ids;
    uint64_t epoch;        /* how many collections have begun, with the unreported ones */
    int64_t start_time;    /* of the log's uptime, in nanoseconds */
    uint8_t log_widths[2]; /* of the level and the tags */
    GcHistory history;

    /* Working memory, whose contents mean nothing between collections. */
    GcCycle *cycle;
    uint64_t *mark_bitmap; /* biased: a bit for each Ref, set if marking has reached the object there */
    Ref *work_stack;       /* the objects whose fields are yet to be visited */
    Ref *discovered;       /* the Reference objects that are yet to be processed */
};

static inline CollectedHeap *as_collected_heap(const Heap *heap) {
    return (CollectedHeap *)heap;
}

static inline uint64_t min_size(uint64_t a, uint64_t b) {
    return a < b ? a : b;
}

static inline uint64_t max_size(uint64_t a, uint64_t b) {
    return a > b ? a : b;
}

/* The address space for a heap of `heap_size` bytes, whose collector has `state_size` bytes of state and tables. */
size_t collected_heap_get_reservation(uint64_t heap_size, size_t state_size);

/* Reserves the heap and its side tables. The result is the start of `state_size` bytes, which are zero after the
 * CollectedHeap; the collector lays out the spaces. NULL on failure, with the cause in host->failure. */
CollectedHeap *collected_heap_create(Host *host, const CollectorOps *ops, uint64_t heap_size, size_t state_size);

/* Visits the objects, their tags and the history. */
void collected_heap_visit_live_ranges(const CollectedHeap *collected, RangeVisitor *visit, void *context);

/* Visits the handles of every group, the pending list and the runtime's roots. */
void collected_heap_visit_roots(CollectedHeap *collected, const HeapClient *client, RootVisitor *visit, void *context);
