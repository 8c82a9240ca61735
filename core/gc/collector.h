/* The collector interface: all that the rest of the VM knows of allocation and garbage collection.
 *
 * Allocation never collects. It fails, the tick is aborted, heap_collect_for runs between two ticks, where every frame
 * is exact, and the tick is attempted again.
 *
 * A collector is a directory beside gc/shared that defines a CollectorOps, and a row of `collectors` in collector.c. */
#pragma once

#include "gc/shared/collected_heap.h"

/* What the collector needs from the runtime. */
struct HeapClient {
    Host *host;
    /* All roots but the handle groups and the pending list. */
    void (*visit_roots)(Vm *vm, RootVisitor *visit, void *context);
    void (*visit_weak)(Vm *vm, WeakVisitor *visit, void *context);
    void (*empty_tlabs)(Vm *vm);
    /* Called at the end of a full collection for each group that died in it, and that has been unlinked. */
    void (*unload)(Vm *vm, HandleGroup *group);
    void (*after_full)(Vm *vm); /* optional; called after that */
};

typedef struct SpaceDescriptor {
    const char *name; /* as the views show it */
    SpaceKind kind;
    const char *pool_name; /* of its MemoryPoolMXBean */
} SpaceDescriptor;

struct CollectorOps {
    const char *name; /* as in "Using Serial" */
    const char *young_bean_name, *full_bean_name;
    SpaceDescriptor spaces[MAX_SPACE_COUNT];

    /* Each of these has the contract of the heap_ function of the same name, below. */
    size_t (*get_reservation)(const HeapOptions *options, VmError *error);
    CollectedHeap *(*create)(Host *host);
    Object *(*allocate)(CollectedHeap *heap, Tlab *tlab, uint64_t size, int attempt);
    Object *(*allocate_permanent)(CollectedHeap *heap, uint64_t size);
    bool (*collect_for)(CollectedHeap *heap, const HeapClient *client, uint64_t size, int attempt);
    void (*log_exit)(CollectedHeap *heap, Host *host);
    SpaceId (*find_space)(const CollectedHeap *heap, SpaceKind kind);
    bool (*is_compacted)(const CollectedHeap *heap, Ref ref);

    void (*collect_full)(CollectedHeap *heap, const HeapClient *client, GcCause cause, GcTrigger trigger);
    /* A collection with no events, log or history: a full one, or for `is_stress` mostly a young one. */
    void (*collect_unreported)(CollectedHeap *heap, const HeapClient *client, bool is_stress);
    /* heap_follow and heap_shown_address of a non-null `ref` during a collection. */
    Ref (*get_forwardee)(const CollectedHeap *heap, Ref ref);
    Ref (*get_shown_address)(const CollectedHeap *heap, Ref ref);
    /* Visits the collector's own state and side tables, for a checkpoint. */
    void (*visit_live_ranges)(const CollectedHeap *heap, RangeVisitor *visit, void *context);
    /* The collector's own invariant that `object` breaks, or NULL. */
    const char *(*verify_object)(const CollectedHeap *heap, Object *object);
};

typedef enum CollectionRequest : uint8_t {
    COLLECT_EXPLICIT,             /* System.gc() */
    COLLECT_STARTUP,              /* before the user's first bytecode; unreported */
    COLLECT_STRESS,               /* -XX:+CollectAtEveryAllocation; unreported */
    COLLECT_METADATA,             /* Metadata GC Threshold */
    COLLECT_METADATA_LAST_RESORT, /* Metadata GC Clear Soft References */
} CollectionRequest;

/* The address space that heap_create will take, or 0 with HotSpot's message if `options` are not valid. */
[[nodiscard]] size_t heap_get_reservation(const HeapOptions *options, VmError *error);

/* NULL on failure, with the cause in host->failure. */
[[nodiscard]] Heap *heap_create(Host *host);

/* Visits the memory that a checkpoint must save. */
void heap_live_ranges(const Heap *heap, RangeVisitor *visit, void *context);

/* Cleared memory for an object, or NULL. `attempt` is how many times heap_collect_for has run for this tick. */
static inline Object *heap_allocate(Heap *heap, Tlab *tlab, uint64_t size, int attempt) {
    return as_collected_heap(heap)->ops->allocate(as_collected_heap(heap), tlab, size, attempt);
}

/* The same for an object of JDK 6's PermGen, which only a full collection reclaims. */
Object *heap_allocate_permanent(Heap *heap, uint64_t size);

/* Collects after an allocation of `size` bytes has failed. False, with nothing done, when nothing is left to try. */
[[nodiscard]] bool heap_collect_for(Heap *heap, const HeapClient *client, uint64_t size, int attempt);

/* Only between ticks, or in a native that holds no reference in a C variable. */
void heap_collect(Heap *heap, const HeapClient *client, CollectionRequest request);

/* Starts the clock of the log and of soft references, and writes the log's first line. Once, in a tick. */
void heap_log_start(Heap *heap, Host *host);

/* Writes what -XX:+PrintGCDetails prints as the VM exits. */
void heap_log_exit(Heap *heap, Host *host);

/* ---- Queries. They change nothing, and may be made at any event of a collection. ---- */

/* As java.lang.Runtime gives them: without the survivor space that is empty. */
uint64_t heap_max_memory(const Heap *heap);
uint64_t heap_total_memory(const Heap *heap);
uint64_t heap_used_memory(const Heap *heap);

/* -XX:InitialHeapSize, as it was rounded. */
uint64_t heap_initial_size(const Heap *heap);

static inline const SpaceDescriptor *heap_describe_space(const Heap *heap, SpaceId space) {
    return &as_collected_heap(heap)->ops->spaces[space];
}

/* The space of that kind which holds objects between collections: of the two survivor spaces, From. */
SpaceId heap_find_space(const Heap *heap, SpaceKind kind);

/* Whether `space` is the survivor space that the next young collection copies into. */
bool heap_is_to_space(const Heap *heap, SpaceId space);

/* Where an object's contents are: at `ref`, unless the collection under way has copied them. Null gives null. */
Ref heap_follow(const Heap *heap, Ref ref);

/* The address and the space to show for an object. They are those of heap_follow, except inside a compaction. */
Ref heap_shown_address(const Heap *heap, Ref ref);
SpaceId heap_space_of(const Heap *heap, Ref ref);

/* Whether the compaction under way has been reported as far as `ref`, so that the object has moved or is gone. */
bool heap_is_compacted(const Heap *heap, Ref ref);

/* Checks the heap's invariants between collections. Slow; for tests. */
[[nodiscard]] bool heap_check(const Heap *heap, const HeapClient *client, VmError *error);
