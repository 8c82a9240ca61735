/* The young collection: Cheney's copying algorithm.
 *
 * What the roots and the dirty cards refer to is copied out of Eden and From, to To or to Old. The copies are then
 * scanned in order, which copies more behind them, until the scan catches up. Garbage is never visited. */
#include "gc/serial/serial_heap.h"
#include "gc/shared/evacuation.h"
#include "gc/shared/gc_log.h"

typedef struct Scavenger {
    Evacuation evacuation;
    SerialHeap *serial;
    Space *old;
    char *to_scanned, *old_scanned;    /* how far the copies have been scanned */
    const char *card_start, *card_end; /* of the card that is being scanned */
} Scavenger;

/* Copies the young object in `slot`, which has not been reached before. */
static void copy_to_survivor_space(Scavenger *scavenger, const Object *holder, Ref *slot) {
    Evacuation *evacuation = &scavenger->evacuation;
    const Object *object = object_at(evacuation->arena, *slot);
    uint64_t size = object_size(evacuation->arena, object);
    bool is_below_threshold = mark_get_age(object->mark) < scavenger->serial->collected.age_table.tenuring_threshold;
    Object *copy = is_below_threshold ? space_allocate(evacuation->survivor, size) : nullptr;
    if (copy) {
        evacuation_copy_object(evacuation, holder, slot, copy, size, MOVE_COPIED);
        return;
    }
    copy = serial_allocate_old(scavenger->serial, size, true);
    if (copy)
        evacuation_copy_object(evacuation, holder, slot, copy, size, is_below_threshold ? MOVE_OVERFLOW : MOVE_TENURED);
    else
        evacuation_handle_failure(evacuation, holder, slot);
}

ALWAYS_INLINE void scan_slot(void *context, Object *holder, Ref *slot) {
    Scavenger *scavenger = context;
    if (!serial_is_young(scavenger->serial, *slot))
        return;
    uint64_t mark = object_at(scavenger->evacuation.arena, *slot)->mark;
    if (mark & MARK_FORWARDED)
        *slot = mark_get_forwardee(mark);
    else if (!(mark & MARK_SELF_FORWARDED))
        copy_to_survivor_space(scavenger, holder, slot);
}

/* A slot of Old that still refers to a young object must be found again by the next collection. */
ALWAYS_INLINE void scan_old_slot(void *context, Object *holder, Ref *slot) {
    SerialHeap *serial = ((Scavenger *)context)->serial;
    scan_slot(context, holder, slot);
    if (serial_is_young(serial, *slot))
        barrier_post_write(&serial->heap, slot);
}

static bool is_alive(void *context, Ref *slot) {
    const SerialHeap *serial = ((Scavenger *)context)->serial;
    if (!serial_is_young(serial, *slot))
        return true;
    uint64_t mark = object_at(serial->heap.arena, *slot)->mark;
    if (mark & MARK_FORWARDED)
        *slot = mark_get_forwardee(mark);
    return (mark & (MARK_FORWARDED | MARK_SELF_FORWARDED)) ||
           heap_find_containing_space(&serial->heap, *slot) == serial->to;
}

static void keep_alive(void *context, Object *holder, Ref *slot) {
    if (!is_alive(context, slot))
        copy_to_survivor_space(context, holder, slot);
}

static void scan_root(void *context, Ref *slot, const Root *root) {
    Scavenger *scavenger = context;
    SerialHeap *serial = scavenger->serial;
    scavenger->evacuation.root = root;
    Ref before = *slot;
    if (!is_alive(scavenger, slot))
        copy_to_survivor_space(scavenger, nullptr, slot);
    else if (root->frame && before && (*slot != before || !serial_is_young(serial, before)))
        gc_tracer_report_root(&serial->collected, scavenger->evacuation.processor.host, root, *slot, *slot != before);
}

static void scan_card_slot(void *context, Object *holder, Ref *slot) {
    Scavenger *scavenger = context;
    CollectedHeap *collected = &scavenger->serial->collected;
    const Heap *heap = &collected->heap;
    if ((char *)slot < scavenger->card_start || (char *)slot >= scavenger->card_end ||
        !serial_is_young(scavenger->serial, *slot))
        return;
    if (heap_is_tagged(heap, *slot) && gc_tracer_take_quota(collected, QUOTA_CARDS, *slot)) {
        gc_tracer_emit(collected, scavenger->evacuation.processor.host,
                       (GcEvent){.kind = GC_CARD,
                                 .object = gc_tracer_describe_object(collected, heap_follow(heap, *slot)),
                                 .source = gc_tracer_describe_source(collected, nullptr, holder, slot),
                                 .card = {(uint32_t)(card_get_index(slot) - card_get_index(scavenger->old->bottom))}});
    }
    scan_old_slot(scavenger, holder, slot);
}

static void scan_card(Scavenger *scavenger, uint64_t card, const char *limit) {
    const Arena *arena = scavenger->evacuation.arena;
    char *start = (char *)(uintptr_t)(card << CARD_SHIFT);
    scavenger->card_start = start;
    scavenger->card_end = start + CARD_SIZE < limit ? start + CARD_SIZE : limit;
    char *address = (char *)object_at(arena, scavenger->serial->block_offsets[card]);
    while (address < scavenger->card_end) {
        Object *object = (Object *)address;
        address += object_size(arena, object);
        if (object_get_layout(arena, object)->kind != LAYOUT_REFERENCE_ARRAY) {
            object_iterate(arena, object, 0, scan_card_slot, scavenger);
            continue;
        }
        /* An array may span thousands of cards, so only its elements in this one are visited. */
        Ref *slot = object_field_address(object, ARRAY_HEADER), *end = slot + object->length;
        for (slot = (char *)slot < start ? (Ref *)start : slot; slot < end && (char *)slot < start + CARD_SIZE; slot++)
            scan_card_slot(scavenger, object, slot);
    }
}

/* HotSpot takes the last run of dirty cards first, and the order decides which objects still fit in To. */
static void scan_dirty_cards(Scavenger *scavenger) {
    const Heap *heap = &scavenger->serial->heap;
    uint8_t *cards = heap->barriers.cards, *first = cards + card_get_index(scavenger->old->bottom);
    uint8_t *run_start = cards + card_get_index(scavenger->old_scanned - 1) + 1;
    for (uint8_t *last; (last = memrchr(first, CARD_DIRTY, (size_t)(run_start - first)));) {
        for (run_start = last; run_start > first && run_start[-1] == CARD_DIRTY;)
            run_start--;
        for (uint8_t *card = run_start; card <= last; card++) {
            *card = CARD_CLEAN;
            scan_card(scavenger, (uint64_t)(card - cards), scavenger->old_scanned);
        }
    }
}

ALWAYS_INLINE void scan_young_object(Scavenger *scavenger, Object *object) {
    Evacuation *evacuation = &scavenger->evacuation;
    bool is_reference = object_get_layout(evacuation->arena, object)->kind == LAYOUT_REFERENCE;
    uint32_t skipped_offset = is_reference ? reference_processor_discover(&evacuation->processor, object) : 0;
    object_iterate(evacuation->arena, object, skipped_offset, scan_slot, scavenger);
}

/* A Reference that has been promoted is not discovered: until a full collection it holds its referent strongly. */
static void evacuate_followers(void *context) {
    Scavenger *scavenger = context;
    Evacuation *evacuation = &scavenger->evacuation;
    const Arena *arena = evacuation->arena;
    const Space *to = evacuation->survivor, *old = scavenger->old;
    do {
        while (scavenger->to_scanned < to->top) {
            Object *object = (Object *)scavenger->to_scanned;
            scavenger->to_scanned += object_size(arena, object);
            scan_young_object(scavenger, object);
        }
        while (scavenger->old_scanned < old->top) {
            Object *object = (Object *)scavenger->old_scanned;
            scavenger->old_scanned += object_size(arena, object);
            object_iterate(arena, object, 0, scan_old_slot, scavenger);
        }
        if (evacuation->self_forwarded_count) {
            Ref ref = scavenger->serial->collected.work_stack[--evacuation->self_forwarded_count];
            scan_young_object(scavenger, object_at(arena, ref));
        }
    } while (scavenger->to_scanned < to->top || scavenger->old_scanned < old->top || evacuation->self_forwarded_count);
}

static void update_slot(void *context, Object *, Ref *slot) {
    is_alive(context, slot);
}

/* After a failed promotion Eden and From keep their contents. The originals of the copies become plain garbage, and
 * their fields are updated first, so that no reference leads to an original. */
static void remove_forwarding_pointers(Scavenger *scavenger) {
    const Heap *heap = &scavenger->serial->heap;
    const SpaceId spaces[] = {SERIAL_EDEN, scavenger->serial->from};
    for (int pass = 0; pass < 2; pass++) {
        for (int i = 0; i < 2; i++) {
            for (Ref ref = heap_first_object(heap, spaces[i]); ref; ref = heap_next_object(heap, spaces[i], ref)) {
                Object *object = object_at(heap->arena, ref);
                if (pass == 0)
                    object_iterate(heap->arena, object, 0, update_slot, scavenger);
                else
                    object->mark = object->mark & MARK_FORWARDED ? 0 : object->mark & ~MARK_SELF_FORWARDED;
            }
        }
    }
}

static void swap_survivor_spaces(SerialHeap *serial) {
    SpaceId filled = serial->to;
    serial->to = serial->from;
    serial->from = filled;
}

bool serial_scavenge(SerialHeap *serial, const HeapClient *client) {
    CollectedHeap *collected = &serial->collected;
    Host *host = client->host;
    Space *spaces = serial->heap.spaces, *to = &spaces[serial->to], *old = &spaces[SERIAL_OLD];
    Scavenger scavenger = {
        .evacuation = {.processor = {collected, host, false, true, 0, is_alive, keep_alive, evacuate_followers},
                       .arena = serial->heap.arena,
                       .survivor = to},
        .serial = serial,
        .old = old,
        .to_scanned = to->top,
        .old_scanned = old->top,
    };
    memset(collected->age_table.sizes, 0, sizeof collected->age_table.sizes);
    gc_tracer_start_phase(collected, host, GC_PHASE_ROOTS);
    collected_heap_visit_roots(collected, client, scan_root, &scavenger);
    gc_tracer_start_phase(collected, host, GC_PHASE_CARDS);
    scan_dirty_cards(&scavenger);
    gc_tracer_start_phase(collected, host, GC_PHASE_FIELDS);
    evacuate_followers(&scavenger);
    gc_tracer_start_phase(collected, host, GC_PHASE_REFERENCES);
    reference_processor_process(&scavenger.evacuation.processor);
    client->visit_weak(host->vm, is_alive, &scavenger);
    if (scavenger.evacuation.has_failed) {
        gc_tracer_start_phase(collected, host, GC_PHASE_FINISH);
        remove_forwarding_pointers(&scavenger);
        swap_survivor_spaces(serial);
        if (gc_log_is_enabled(collected, false))
            gc_log_write(collected, host, "info", "gc,promotion", "GC(%u) Promotion failed",
                         collected->cycle->record.id);
        return false;
    }
    gc_tracer_start_phase(collected, host, GC_PHASE_GARBAGE);
    uint64_t survived = space_get_used(to) + space_get_used(old) - collected->cycle->record.before[SERIAL_OLD];
    gc_tracer_emit(collected, host,
                   (GcEvent){.kind = GC_GARBAGE, .garbage = {serial_get_young_used(serial) - survived}});
    spaces[SERIAL_EDEN].top = spaces[SERIAL_EDEN].bottom;
    spaces[serial->from].top = spaces[serial->from].bottom;
    swap_survivor_spaces(serial);
    gc_tracer_start_phase(collected, host, GC_PHASE_FINISH);
    gc_tracer_emit(collected, host, (GcEvent){.kind = GC_SWAP, .swap = {.from = serial->from, .to = serial->to}});
    age_table_update_threshold(collected, host);
    return true;
}
