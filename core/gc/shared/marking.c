#include "gc/shared/marking.h"

#include "gc/collector.h"

static void track_slot(Marker *marker, const Object *holder, const Ref *slot) {
    marker->tracked_slots[marker->tracked_slot_count++] =
        (TrackedSlot){holder ? (Root){} : *marker->root, holder, slot};
    marker->is_tracking_slots = marker->tracked_slot_count < MAX_TRACKED_SLOTS;
}

static void report_mark(Marker *marker, const Object *holder, const Ref *slot) {
    CollectedHeap *collected = marker->processor.collected;
    gc_tracer_emit(collected, marker->processor.host,
                   (GcEvent){.kind = GC_MARK,
                             .object = gc_tracer_describe_object(collected, *slot),
                             .source = gc_tracer_describe_source(collected, marker->root, holder, slot)});
}

ALWAYS_INLINE void mark_and_push(void *context, Object *holder, Ref *slot) {
    Marker *marker = context;
    CollectedHeap *collected = marker->processor.collected;
    Ref ref = *slot;
    if (!ref)
        return;
    if (marker->is_tracking_slots && heap_is_tagged(&collected->heap, ref))
        track_slot(marker, holder, slot);
    if (mark_bitmap_test(collected, ref))
        return;
    collected->mark_bitmap[ref >> 6] |= UINT64_C(1) << (ref & 63);
    collected->work_stack[marker->stack_depth++] = ref;
    uint64_t size = object_size(marker->arena, object_at(marker->arena, ref));
    bool is_tracked = heap_is_tagged(&collected->heap, ref);
    marker->live_bytes += size;
    if (is_tracked && gc_tracer_take_reached_quota(collected, holder, ref, size))
        report_mark(marker, holder, slot);
    else
        gc_cycle_summarize(collected->cycle, is_tracked, size);
}

static void keep_alive(void *context, Object *holder, Ref *slot) {
    mark_and_push(context, holder, slot);
}

static void mark_handle(void *context, Ref *slot, const Root *root) {
    ((Marker *)context)->root = root;
    keep_alive(context, nullptr, slot);
}

ALWAYS_INLINE void mark_group(Marker *marker, HandleGroup *group) {
    if (group->reached)
        return;
    group->reached = true;
    handle_group_visit(group, mark_handle, marker);
}

static void drain_stack(Marker *marker) {
    const Arena *arena = marker->arena;
    while (marker->stack_depth) {
        Object *object = object_at(arena, marker->processor.collected->work_stack[--marker->stack_depth]);
        const ObjectLayout *layout = object_get_layout(arena, object);
        mark_group(marker, layout->group);
        if (layout->kind == LAYOUT_MIRROR)
            mark_group(marker, ((const ObjectLayout *)arena_at(arena, ((const Mirror *)object)->mirrored))->group);
        uint32_t skipped_offset =
            layout->kind == LAYOUT_REFERENCE ? reference_processor_discover(&marker->processor, object) : 0;
        object_iterate(arena, object, skipped_offset, mark_and_push, marker);
    }
}

/* A live loader keeps its classes alive, and they may lead to another loader. */
static void drain_stack_and_groups(void *context) {
    Marker *marker = context;
    const CollectedHeap *collected = marker->processor.collected;
    do {
        drain_stack(marker);
        for (HandleGroup *group = collected->heap.groups; group; group = group->next) {
            if (!group->owner || (*group->owner && mark_bitmap_test(collected, *group->owner)))
                mark_group(marker, group);
        }
    } while (marker->stack_depth);
}

static bool is_alive(void *context, Ref *slot) {
    return !*slot || mark_bitmap_test(((Marker *)context)->processor.collected, *slot);
}

static void mark_root(void *context, Ref *slot, const Root *root) {
    Marker *marker = context;
    if (root->frame && *slot && is_alive(marker, slot))
        gc_tracer_report_root(marker->processor.collected, marker->processor.host, root, *slot, false);
    mark_handle(marker, slot, root);
}

void marker_mark_heap(Marker *marker, CollectedHeap *collected, const HeapClient *client, bool clears_all_soft) {
    Heap *heap = &collected->heap;
    *marker = (Marker){
        .processor = {collected, client->host, clears_all_soft, true, 0, is_alive, keep_alive, drain_stack_and_groups},
        .arena = heap->arena,
        .is_tracking_slots = collected->has_object_ids && !collected->cycle->is_unreported,
    };
    for (const Space *space = heap->spaces; space < heap->spaces + heap->space_count; space++)
        memset(&collected->mark_bitmap[object_ref(heap->arena, space->bottom) >> 6], 0,
               align_up(space_get_used(space), 512) / 64);
    for (HandleGroup *group = heap->groups; group; group = group->next)
        group->reached = false;
    gc_tracer_start_phase(collected, client->host, GC_PHASE_MARK);
    client->visit_roots(client->host->vm, mark_root, marker);
    mark_handle(marker, &heap->pending, &(Root){.kind = ROOT_VM, .index = ROOT_PENDING_LIST});
    drain_stack_and_groups(marker);
    gc_tracer_start_phase(collected, client->host, GC_PHASE_REFERENCES);
    reference_processor_process(&marker->processor);
}

HandleGroup *marking_unlink_dead_groups(Heap *heap) {
    HandleGroup *dead_groups = nullptr;
    for (HandleGroup **link = &heap->groups; *link;) {
        HandleGroup *group = *link;
        if (group->reached) {
            link = &group->next;
        } else {
            *link = group->next;
            group->next = dead_groups;
            dead_groups = group;
        }
    }
    return dead_groups;
}

void marking_unload_groups(HandleGroup *dead_groups, const HeapClient *client) {
    /* The run can stop as each group is unloaded, so first no handle may lead to a dead object. */
    for (HandleGroup *group = dead_groups; group; group = group->next)
        handle_group_clear(group);
    while (dead_groups) {
        HandleGroup *group = dead_groups;
        dead_groups = group->next;
        client->unload(client->host->vm, group);
    }
    if (client->after_full)
        client->after_full(client->host->vm);
}
