/* Creating the Serial heap, and its CollectorOps. */
#include "gc/serial/serial_heap.h"

#include "gc/shared/marking.h"

/* The block offset table and the forwarding table follow the SerialHeap, each on pages of its own. */
constexpr size_t STATE_SIZE = (sizeof(SerialHeap) + ARENA_PAGE - 1) / ARENA_PAGE * ARENA_PAGE;

static size_t get_block_table_size(uint64_t heap_size) {
    return align_up(heap_size / CARD_SIZE * sizeof(Ref), ARENA_PAGE);
}

static size_t get_state_size(uint64_t heap_size) {
    return STATE_SIZE + get_block_table_size(heap_size) + heap_size / MIN_OBJECT_SIZE * sizeof(Ref);
}

static size_t get_reservation(const HeapOptions *options, VmError *error) {
    GenerationSizes sizes;
    if (!serial_compute_sizes(options, &sizes, error))
        return 0;
    uint64_t heap_size = sizes.max_young + sizes.max_old;
    return collected_heap_get_reservation(heap_size, get_state_size(heap_size));
}

static void set_capacities(const SerialHeap *serial, uint64_t *capacities, uint64_t young_size, uint64_t old_size) {
    capacities[SERIAL_S0] = capacities[SERIAL_S1] = serial_compute_survivor_size(serial, young_size);
    capacities[SERIAL_EDEN] = young_size - 2 * capacities[SERIAL_S0];
    capacities[SERIAL_OLD] = old_size;
}

static CollectedHeap *create_heap(Host *host) {
    GenerationSizes sizes;
    if (!serial_compute_sizes(&host->options->heap, &sizes, &host->failure))
        return nullptr;
    uint64_t heap_size = sizes.max_young + sizes.max_old;
    CollectedHeap *collected = collected_heap_create(host, &serial_collector, heap_size, get_state_size(heap_size));
    if (!collected)
        return nullptr;
    SerialHeap *serial = as_serial_heap(collected);
    Heap *heap = &serial->heap;
    char *young = heap->reserved_start, *old = young + sizes.max_young, *tables = (char *)serial + STATE_SIZE;
    uint64_t bias = arena_offset(heap->arena, young);
    serial->sizes = sizes;
    serial->old_start = object_ref(heap->arena, old);
    serial->from = SERIAL_S0;
    serial->to = SERIAL_S1;
    serial->block_offsets = (Ref *)tables - card_get_index(young);
    serial->forwarding = (Ref *)(tables + get_block_table_size(heap_size)) - bias / MIN_OBJECT_SIZE;

    heap->space_count = SERIAL_SPACE_COUNT;
    heap->spaces[SERIAL_EDEN] = (Space){young, young, young};
    heap->spaces[SERIAL_OLD] = (Space){old, old, old + sizes.initial_old};
    heap->barriers.first_scanned_card = old;
    serial_lay_out_young(serial, sizes.initial_young);
    set_capacities(serial, collected->initial_capacities, sizes.initial_young, sizes.initial_old);
    set_capacities(serial, collected->max_capacities, sizes.max_young, sizes.max_old);

    /* HotSpot compares sizes in words. */
    uint64_t pretenure_threshold = collected->options.pretenure_threshold &= ~UINT64_C(7);
    if (!collected->options.use_tlab)
        heap->fast_allocation_limit = pretenure_threshold ? pretenure_threshold : UINT64_MAX;
    return collected;
}

static void visit_live_ranges(const CollectedHeap *collected, RangeVisitor *visit, void *context) {
    const SerialHeap *serial = as_serial_heap(collected);
    const Space *old = &serial->heap.spaces[SERIAL_OLD];
    uint64_t first_card = card_get_index(old->bottom);
    uint64_t card_count = align_up(space_get_used(old), CARD_SIZE) / CARD_SIZE;
    visit(context, serial, sizeof *serial);
    if (card_count) {
        visit(context, &serial->heap.barriers.cards[first_card], card_count);
        visit(context, &serial->block_offsets[first_card], card_count * sizeof(Ref));
    }
}

static SpaceId find_space(const CollectedHeap *collected, SpaceKind kind) {
    return kind == SPACE_KIND_EDEN  ? SERIAL_EDEN
           : kind == SPACE_KIND_OLD ? SERIAL_OLD
                                    : as_serial_heap(collected)->from;
}

static Ref get_forwardee(const CollectedHeap *collected, Ref ref) {
    if (!serial_is_young(as_serial_heap(collected), ref))
        return ref;
    uint64_t mark = object_at(collected->heap.arena, ref)->mark;
    return mark & MARK_FORWARDED ? mark_get_forwardee(mark) : ref;
}

static Ref get_shown_address(const CollectedHeap *collected, Ref ref) {
    bool has_moved = serial_is_compacted(collected, ref) && mark_bitmap_test(collected, ref);
    return has_moved ? as_serial_heap(collected)->forwarding[ref >> 1] : get_forwardee(collected, ref);
}

typedef struct CardCheck {
    const SerialHeap *serial;
    bool is_valid;
} CardCheck;

static void verify_card(void *context, Object *, Ref *slot) {
    CardCheck *check = context;
    check->is_valid &= !serial_is_young(check->serial, *slot) || card_is_dirty(&check->serial->heap, slot);
}

static const char *verify_object(const CollectedHeap *collected, Object *object) {
    const SerialHeap *serial = as_serial_heap(collected);
    const Heap *heap = &serial->heap;
    Ref ref = object_ref(heap->arena, object);
    if (serial_is_young(serial, ref))
        return nullptr;
    const char *start = (const char *)object, *end = start + object_size(heap->arena, object);
    for (uint64_t card = card_get_index(start - 1) + 1; card <= card_get_index(end - 1); card++) {
        if (serial->block_offsets[card] != ref)
            return "a card does not lead to the object that covers it";
    }
    CardCheck check = {serial, true};
    object_iterate(heap->arena, object, 0, verify_card, &check);
    return check.is_valid ? nullptr : "Old holds a young object in a clean card";
}

const CollectorOps serial_collector = {
    .name = "Serial",
    .young_bean_name = "Copy",
    .full_bean_name = "MarkSweepCompact",
    .spaces = {[SERIAL_EDEN] = {"Eden", SPACE_KIND_EDEN, "Eden Space"},
               [SERIAL_S0] = {"S0", SPACE_KIND_SURVIVOR, "Survivor Space"},
               [SERIAL_S1] = {"S1", SPACE_KIND_SURVIVOR, "Survivor Space"},
               [SERIAL_OLD] = {"Old", SPACE_KIND_OLD, "Tenured Gen"}},
    .get_reservation = get_reservation,
    .create = create_heap,
    .allocate = serial_allocate,
    .allocate_permanent = serial_allocate_permanent,
    .collect_for = serial_collect_for,
    .log_exit = serial_log_exit,
    .find_space = find_space,
    .is_compacted = serial_is_compacted,
    .collect_full = serial_collect_full,
    .collect_unreported = serial_collect_unreported,
    .get_forwardee = get_forwardee,
    .get_shown_address = get_shown_address,
    .visit_live_ranges = visit_live_ranges,
    .verify_object = verify_object,
};
