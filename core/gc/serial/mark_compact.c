/* The full collection, in HotSpot's four phases: mark, compute new addresses, adjust pointers, and compact.
 *
 * Each live object gets the next free address, in the order Old, Eden, From, To. Marks and new addresses are kept in
 * tables beside the heap. A heap whose pointers are half adjusted cannot be inspected, so the last two phases are first
 * reported from the finished forwarding table, and then done in one pass with no event in it. */
#include "gc/serial/serial_heap.h"
#include "gc/shared/marking.h"

typedef struct Compactor {
    SerialHeap *serial;
    Host *host;
    Arena *arena;
    const SpaceId *destination; /* the space that is being filled; the next ones follow it */
    char *new_tops[SERIAL_SPACE_COUNT];
    Ref first_moved; /* in Old; nothing between its bottom and this moves */
    uint64_t moved_count;
} Compactor;

/* ---- Computing new addresses ---- */

static GcEvent make_move_event(const SerialHeap *serial, GcEventKind kind, Ref ref) {
    Ref address = serial->forwarding[ref >> 1];
    return (GcEvent){.kind = kind,
                     .object = gc_tracer_describe_object(&serial->collected, ref),
                     .move = {.reason = MOVE_COMPACTED,
                              .to = heap_find_containing_space(&serial->heap, address),
                              .address = address}};
}

/* Once an object does not fit in a space, no later one goes there. */
ALWAYS_INLINE void compute_new_address(void *context, Ref ref) {
    Compactor *compactor = context;
    SerialHeap *serial = compactor->serial;
    uint64_t size = object_size(compactor->arena, object_at(compactor->arena, ref));
    while (size >
           (uint64_t)(serial->heap.spaces[*compactor->destination].end - compactor->new_tops[*compactor->destination]))
        compactor->destination++;
    Ref address = object_ref(compactor->arena, compactor->new_tops[*compactor->destination]);
    compactor->new_tops[*compactor->destination] += size;
    serial->forwarding[ref >> 1] = address;
    if (address == ref)
        return;
    if (!compactor->moved_count++ && !serial_is_young(serial, ref))
        compactor->first_moved = ref;
    bool is_tracked = heap_is_tagged(&serial->heap, ref);
    if (is_tracked) {
        gc_tracer_record_move(&serial->collected, ref, address, MOVE_COMPACTED);
        if (gc_tracer_take_sized_quota(&serial->collected, QUOTA_ADDRESSES, ref, size)) {
            gc_tracer_emit(&serial->collected, compactor->host, make_move_event(serial, GC_ADDRESS, ref));
            return;
        }
    }
    gc_cycle_summarize(serial->collected.cycle, is_tracked, size);
}

/* ---- Reporting the last two phases ---- */

static int get_compaction_rank(const SerialHeap *serial, Ref ref) {
    SpaceId space = heap_find_containing_space(&serial->heap, ref);
    return space == SERIAL_OLD ? 0 : space == SERIAL_EDEN ? 1 : space == serial->from ? 2 : 3;
}

bool serial_is_compacted(const CollectedHeap *collected, Ref ref) {
    const SerialHeap *serial = as_serial_heap(collected);
    if (!collected->is_collecting || collected->cycle->phase != GC_PHASE_COMPACT)
        return false;
    if (!serial->last_compacted)
        return true;
    int rank = get_compaction_rank(serial, ref), last_rank = get_compaction_rank(serial, serial->last_compacted);
    return rank < last_rank || (rank == last_rank && ref <= serial->last_compacted);
}

static void report_adjusted_pointers(const Compactor *compactor, const Marker *marker) {
    SerialHeap *serial = compactor->serial;
    CollectedHeap *collected = &serial->collected;
    for (const TrackedSlot *tracked = marker->tracked_slots;
         tracked < marker->tracked_slots + marker->tracked_slot_count; tracked++) {
        Ref ref = *tracked->slot;
        bool is_hidden = !tracked->holder && tracked->root.kind == ROOT_NATIVE;
        if (is_hidden || serial->forwarding[ref >> 1] == ref ||
            !gc_tracer_take_quota(collected, QUOTA_POINTER_ADJUSTMENTS, ref))
            continue;
        GcEvent event = make_move_event(serial, GC_ADJUST_POINTER, ref);
        event.source = gc_tracer_describe_source(collected, &tracked->root, tracked->holder, tracked->slot);
        gc_tracer_emit(collected, compactor->host, event);
    }
    if (compactor->moved_count)
        gc_tracer_emit(collected, compactor->host, (GcEvent){.kind = GC_OTHERS});
}

/* The objects that had a GC_ADDRESS get a GC_COMPACT, and the others the same summary as they had there. */
static void report_adjustment_and_compaction(const Compactor *compactor, const Marker *marker) {
    SerialHeap *serial = compactor->serial;
    CollectedHeap *collected = &serial->collected;
    GcCycle *cycle = collected->cycle;
    const GcTally summarized[2] = {cycle->summarized[0], cycle->summarized[1]};
    gc_tracer_start_phase(collected, compactor->host, GC_PHASE_ADJUST_POINTERS);
    report_adjusted_pointers(compactor, marker);
    gc_tracer_start_phase(collected, compactor->host, GC_PHASE_COMPACT);
    for (uint32_t i = 0, count = cycle->event_count; i < count; i++) {
        if (cycle->events[i].kind == GC_ADDRESS) {
            serial->last_compacted = cycle->events[i].object.ref;
            gc_tracer_emit(collected, compactor->host, make_move_event(serial, GC_COMPACT, serial->last_compacted));
        }
    }
    serial->last_compacted = 0;
    memcpy(cycle->summarized, summarized, sizeof summarized);
    gc_tracer_start_phase(collected, compactor->host, GC_PHASE_FINISH);
}

/* ---- Adjusting pointers and compacting ---- */

ALWAYS_INLINE Ref get_new_address(const Compactor *compactor, Ref ref) {
    const SerialHeap *serial = compactor->serial;
    return !ref || (ref >= serial->old_start && ref < compactor->first_moved) ? ref : serial->forwarding[ref >> 1];
}

ALWAYS_INLINE void adjust_pointer(void *context, Object *, Ref *slot) {
    *slot = get_new_address(context, *slot);
}

static void adjust_root(void *context, Ref *slot, const Root *) {
    *slot = get_new_address(context, *slot);
}

static bool adjust_weak_root(void *context, Ref *slot) {
    const Compactor *compactor = context;
    if (*slot && !mark_bitmap_test(&compactor->serial->collected, *slot))
        return false;
    *slot = get_new_address(compactor, *slot);
    return true;
}

ALWAYS_INLINE void compact_object(void *context, Ref ref) {
    Compactor *compactor = context;
    SerialHeap *serial = compactor->serial;
    Ref address = get_new_address(compactor, ref);
    Object *object = object_at(compactor->arena, ref), *moved = object_at(compactor->arena, address);
    uint64_t size = object_size(compactor->arena, object);
    if (address != ref) {
        memmove(moved, object, size);
        if (moved->mark & MARK_TAGGED)
            serial->heap.tags[address >> 1] = serial->heap.tags[ref >> 1];
    }
    /* HotSpot marks in the header, and preserves only the headers that hold a hash or a lock: the rest lose their age.
     */
    if ((moved->mark & MARK_AGE) && !(moved->mark >> MARK_HASH_SHIFT) && !(moved->mark & MARK_LOCKED))
        moved->mark &= ~MARK_AGE;
    if (!serial_is_young(serial, address))
        serial_update_block_offsets(serial, (char *)moved, size);
    object_iterate(compactor->arena, moved, 0, adjust_pointer, compactor);
}

void serial_mark_compact(SerialHeap *serial, const HeapClient *client, bool clears_all_soft) {
    CollectedHeap *collected = &serial->collected;
    Heap *heap = &serial->heap;
    Host *host = client->host;
    Space *spaces = heap->spaces, *old = &spaces[SERIAL_OLD];
    Marker marker;
    marker_mark_heap(&marker, collected, client, clears_all_soft);
    gc_tracer_start_phase(collected, host, GC_PHASE_GARBAGE);
    uint64_t used = heap_used_memory(heap) + space_get_used(&spaces[serial->to]);
    gc_tracer_emit(collected, host, (GcEvent){.kind = GC_GARBAGE, .garbage = {used - marker.live_bytes}});

    gc_tracer_start_phase(collected, host, GC_PHASE_COMPUTE_ADDRESSES);
    const SpaceId order[SERIAL_SPACE_COUNT] = {SERIAL_OLD, SERIAL_EDEN, serial->from, serial->to};
    Compactor compactor = {serial, host, heap->arena, order, .first_moved = object_ref(heap->arena, old->top)};
    for (SpaceId id = 0; id < SERIAL_SPACE_COUNT; id++)
        compactor.new_tops[id] = spaces[id].bottom;
    for (int i = 0; i < SERIAL_SPACE_COUNT; i++)
        mark_bitmap_iterate(collected, &spaces[order[i]], compute_new_address, &compactor);
    report_adjustment_and_compaction(&compactor, &marker);

    HandleGroup *dead_groups = marking_unlink_dead_groups(heap);
    for (int i = 0; i < SERIAL_SPACE_COUNT; i++)
        mark_bitmap_iterate(collected, &spaces[order[i]], compact_object, &compactor);
    for (SpaceId id = 0; id < SERIAL_SPACE_COUNT; id++)
        spaces[id].top = compactor.new_tops[id];
    /* If Old could not take every object, any part of it may refer to one that is still young. */
    if (serial_get_young_used(serial) || space_get_used(&spaces[serial->to]))
        barrier_post_write_range(heap, old->bottom, space_get_used(old));
    collected_heap_visit_roots(collected, client, adjust_root, &compactor);
    client->visit_weak(host->vm, adjust_weak_root, &compactor);
    memset(collected->age_table.sizes, 0, sizeof collected->age_table.sizes);
    marking_unload_groups(dead_groups, client);
}
