#include "gc/shared/reference_processor.h"

#include "gc/collector.h"

constexpr int64_t NANOS_PER_MILLI = 1'000'000;

static int64_t *get_soft_clock(const Heap *heap) {
    const ReferenceLayout *offsets = &heap->references;
    if (!offsets->soft_mirror)
        return nullptr;
    Ref mirror = heap_follow(heap, *offsets->soft_mirror);
    return (int64_t *)object_field_address(object_at(heap->arena, mirror), offsets->soft_clock);
}

/* A pause takes no virtual time, but counts as a millisecond here. */
void reference_processor_advance_clock(CollectedHeap *collected, int64_t now) {
    int64_t *clock = get_soft_clock(&collected->heap), uptime = (now - collected->start_time) / NANOS_PER_MILLI;
    if (clock)
        *clock = uptime > *clock ? uptime : *clock + 1;
}

/* HotSpot's LRUMaxHeapPolicy: a soft reference may be unused for SoftRefLRUPolicyMSPerMB for each megabyte that the
 * last collection left free. */
static bool should_clear_soft(const CollectedHeap *collected, const Object *reference) {
    const Heap *heap = &collected->heap;
    const int64_t *clock = get_soft_clock(heap);
    int64_t interval = clock ? *clock - *(int64_t *)object_field_address(reference, heap->references.timestamp) : 0;
    uint64_t free_megabytes =
        ((uint64_t)(heap->reserved_end - heap->reserved_start) - collected->history.last_used) / MB;
    return interval > 0 && (double)interval > (double)free_megabytes * (double)collected->options.soft_ms_per_mb;
}

static void report_reference(const ReferenceProcessor *processor, const Object *reference, Ref referent,
                             GcReferenceOutcome outcome) {
    CollectedHeap *collected = processor->collected;
    bool is_tracked = (reference->mark & MARK_TAGGED) || heap_is_tagged(&collected->heap, referent);
    if (!is_tracked || !gc_tracer_take_quota(collected, QUOTA_REFERENCES, referent))
        return;
    const Ref *slot = object_field_address(reference, collected->heap.references.referent);
    gc_tracer_emit(collected, processor->host,
                   (GcEvent){.kind = GC_REFERENCE,
                             .object = gc_tracer_describe_object(collected, referent),
                             .source = gc_tracer_describe_source(collected, nullptr, reference, slot),
                             .reference = {outcome}});
}

uint32_t reference_processor_discover(ReferenceProcessor *processor, Object *reference) {
    CollectedHeap *collected = processor->collected;
    const ReferenceLayout *offsets = &collected->heap.references;
    Strength strength = object_get_layout(collected->heap.arena, reference)->strength;
    Ref referent = *object_field_address(reference, offsets->referent);
    if (!processor->is_discovering || strength == STRENGTH_STRONG || processor->is_alive(processor, &referent))
        return 0;
    if (strength == STRENGTH_FINAL && *object_field_address(reference, offsets->next))
        return 0;
    if (strength == STRENGTH_SOFT && !processor->clears_all_soft && !should_clear_soft(collected, reference)) {
        report_reference(processor, reference, referent, REFERENCE_SOFT_RETAINED);
        return 0;
    }
    collected->discovered[processor->discovered_count++] = object_ref(collected->heap.arena, reference);
    return offsets->referent;
}

static void enqueue_pending(Heap *heap, Object *reference) {
    access_store_reference(heap, object_field_address(reference, heap->references.discovered), heap->pending);
    heap->pending = object_ref(heap->arena, reference);
}

/* NULL unless the discovered reference at `index` has that strength. */
static Object *get_discovered(const ReferenceProcessor *processor, size_t index, Strength strength) {
    const Arena *arena = processor->collected->heap.arena;
    Object *reference = object_at(arena, processor->collected->discovered[index]);
    return object_get_layout(arena, reference)->strength == strength ? reference : nullptr;
}

static void clear_dead_referents(ReferenceProcessor *processor, Strength strength, GcReferenceOutcome outcome) {
    Heap *heap = &processor->collected->heap;
    for (size_t i = 0; i < processor->discovered_count; i++) {
        Object *reference = get_discovered(processor, i, strength);
        if (!reference)
            continue;
        Ref *slot = object_field_address(reference, heap->references.referent), referent = *slot;
        if (processor->is_alive(processor, slot))
            continue;
        *slot = 0;
        enqueue_pending(heap, reference);
        report_reference(processor, reference, referent, outcome);
    }
}

/* All dead finalizable objects are found before any is kept alive, since one may refer to another. A final reference
 * whose `next` is itself is inactive. */
static void process_final_references(ReferenceProcessor *processor) {
    Heap *heap = &processor->collected->heap;
    for (size_t i = 0; i < processor->discovered_count; i++) {
        Object *reference = get_discovered(processor, i, STRENGTH_FINAL);
        Ref *slot = reference ? object_field_address(reference, heap->references.referent) : nullptr;
        if (!slot || processor->is_alive(processor, slot))
            continue;
        access_store_reference(heap, object_field_address(reference, heap->references.next),
                               object_ref(heap->arena, reference));
        enqueue_pending(heap, reference);
        report_reference(processor, reference, *slot, REFERENCE_FINALIZED);
    }
    for (size_t i = 0; i < processor->discovered_count; i++) {
        Object *reference = get_discovered(processor, i, STRENGTH_FINAL);
        if (reference)
            processor->keep_alive(processor, reference, object_field_address(reference, heap->references.referent));
    }
    processor->drain(processor);
}

void reference_processor_process(ReferenceProcessor *processor) {
    processor->is_discovering = false;
    clear_dead_referents(processor, STRENGTH_SOFT, REFERENCE_SOFT_CLEARED);
    clear_dead_referents(processor, STRENGTH_WEAK, REFERENCE_WEAK_CLEARED);
    process_final_references(processor);
    clear_dead_referents(processor, STRENGTH_PHANTOM, REFERENCE_PHANTOM_CLEARED);
}
