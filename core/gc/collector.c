#include "gc/collector.h"

#include "gc/serial/serial_heap.h"
#include "gc/shared/gc_log.h"
#include "host/io.h"

static const CollectorOps *const collectors[] = {[COLLECTOR_SERIAL] = &serial_collector};

size_t heap_get_reservation(const HeapOptions *options, VmError *error) {
    return collectors[options->collector]->get_reservation(options, error);
}

Heap *heap_create(Host *host) {
    CollectedHeap *collected = collectors[host->options->heap.collector]->create(host);
    return collected ? &collected->heap : nullptr;
}

void heap_live_ranges(const Heap *heap, RangeVisitor *visit, void *context) {
    const CollectedHeap *collected = as_collected_heap(heap);
    collected->ops->visit_live_ranges(collected, visit, context);
    collected_heap_visit_live_ranges(collected, visit, context);
}

Object *heap_allocate_permanent(Heap *heap, uint64_t size) {
    return as_collected_heap(heap)->ops->allocate_permanent(as_collected_heap(heap), size);
}

bool heap_collect_for(Heap *heap, const HeapClient *client, uint64_t size, int attempt) {
    return as_collected_heap(heap)->ops->collect_for(as_collected_heap(heap), client, size, attempt);
}

/* What the program allocates is counted from here. */
static void begin_program(CollectedHeap *collected, const HeapClient *client) {
    GcHistory *history = &collected->history;
    if (!collected->options.startup_in_eden)
        collected->ops->collect_unreported(collected, client, false);
    history->allocated = 0;
    history->last_used = heap_used_memory(&collected->heap);
    history->boot_collections = history->collections;
    for (SpaceId id = 0; id < collected->heap.space_count; id++)
        history->boot_used[id] = space_get_used(&collected->heap.spaces[id]);
}

void heap_collect(Heap *heap, const HeapClient *client, CollectionRequest request) {
    CollectedHeap *collected = as_collected_heap(heap);
    const CollectorOps *ops = collected->ops;
    bool has_permgen = client->host->options->model != MODEL_JDK8;
    switch (request) {
    case COLLECT_EXPLICIT:
        if (!collected->options.disable_explicit_gc)
            ops->collect_full(collected, client, GC_SYSTEM, TRIGGER_REQUEST);
        break;
    case COLLECT_STARTUP: begin_program(collected, client); break;
    case COLLECT_STRESS: ops->collect_unreported(collected, client, true); break;
    case COLLECT_METADATA:
        ops->collect_full(collected, client, has_permgen ? GC_PERMGEN : GC_METADATA, TRIGGER_REQUEST);
        break;
    case COLLECT_METADATA_LAST_RESORT:
        ops->collect_full(collected, client, has_permgen ? GC_PERMGEN_LAST_RESORT : GC_METADATA_LAST_RESORT,
                          TRIGGER_LAST_RESORT);
        break;
    }
}

void heap_log_start(Heap *heap, Host *host) {
    CollectedHeap *collected = as_collected_heap(heap);
    collected->start_time = io_now(host);
    if (collected->options.log_gc || collected->options.print_details)
        gc_log_write(collected, host, "info", "gc", "Using %s", collected->ops->name);
}

void heap_log_exit(Heap *heap, Host *host) {
    CollectedHeap *collected = as_collected_heap(heap);
    if (collected->options.print_details)
        collected->ops->log_exit(collected, host);
}

SpaceId heap_find_space(const Heap *heap, SpaceKind kind) {
    return as_collected_heap(heap)->ops->find_space(as_collected_heap(heap), kind);
}

bool heap_is_to_space(const Heap *heap, SpaceId space) {
    return heap_describe_space(heap, space)->kind == SPACE_KIND_SURVIVOR &&
           space != heap_find_space(heap, SPACE_KIND_SURVIVOR);
}

typedef struct HeapTotals {
    uint64_t used, capacity, max_capacity;
} HeapTotals;

static HeapTotals sum_spaces(const Heap *heap) {
    HeapTotals totals = {};
    for (SpaceId id = 0; id < heap->space_count; id++) {
        if (heap_is_to_space(heap, id))
            continue;
        totals.used += space_get_used(&heap->spaces[id]);
        totals.capacity += space_get_capacity(&heap->spaces[id]);
        totals.max_capacity += as_collected_heap(heap)->max_capacities[id];
    }
    return totals;
}

uint64_t heap_max_memory(const Heap *heap) {
    return sum_spaces(heap).max_capacity;
}

uint64_t heap_total_memory(const Heap *heap) {
    return sum_spaces(heap).capacity;
}

uint64_t heap_used_memory(const Heap *heap) {
    return sum_spaces(heap).used;
}

uint64_t heap_initial_size(const Heap *heap) {
    uint64_t size = 0;
    for (SpaceId id = 0; id < heap->space_count; id++)
        size += as_collected_heap(heap)->initial_capacities[id];
    return size;
}

Ref heap_follow(const Heap *heap, Ref ref) {
    const CollectedHeap *collected = as_collected_heap(heap);
    return collected->is_collecting && ref ? collected->ops->get_forwardee(collected, ref) : ref;
}

Ref heap_shown_address(const Heap *heap, Ref ref) {
    const CollectedHeap *collected = as_collected_heap(heap);
    return collected->is_collecting && ref ? collected->ops->get_shown_address(collected, ref) : ref;
}

SpaceId heap_space_of(const Heap *heap, Ref ref) {
    return heap_find_containing_space(heap, heap_shown_address(heap, ref));
}

bool heap_is_compacted(const Heap *heap, Ref ref) {
    return as_collected_heap(heap)->ops->is_compacted(as_collected_heap(heap), ref);
}
