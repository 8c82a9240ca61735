#include "gc/shared/collected_heap.h"

#include "gc/collector.h"
#include "gc/shared/card_table.h"

/* The offset of each table in the region beside the heap. */
typedef struct SideTables {
    size_t records, moves, cycle, cards, tags, mark_bitmap, work_stack, discovered, size;
} SideTables;

static size_t add_table(SideTables *tables, size_t size) {
    size_t offset = tables->size;
    tables->size += align_up(size, ARENA_PAGE);
    return offset;
}

/* Each table has its worst-case size, since pages that are never touched cost nothing. */
static SideTables lay_out_tables(uint64_t covered_size, size_t state_size) {
    uint64_t max_object_count = covered_size / MIN_OBJECT_SIZE;
    SideTables tables = {};
    add_table(&tables, state_size);
    tables.records = add_table(&tables, GC_HISTORY_RECORDS * sizeof(GcRecord));
    tables.moves = add_table(&tables, GC_HISTORY_MOVES * sizeof(GcMove));
    tables.cycle = add_table(&tables, sizeof(GcCycle));
    tables.cards = add_table(&tables, covered_size / CARD_SIZE);
    tables.tags = add_table(&tables, max_object_count * sizeof(ObjectTag));
    tables.mark_bitmap = add_table(&tables, covered_size / 64 + sizeof(uint64_t));
    tables.work_stack = add_table(&tables, max_object_count * sizeof(Ref));
    tables.discovered = add_table(&tables, max_object_count * sizeof(Ref));
    return tables;
}

size_t collected_heap_get_reservation(uint64_t heap_size, size_t state_size) {
    uint64_t covered_size = STACK_OBJECT_SPACE_SIZE + heap_size;
    return covered_size + align_up(lay_out_tables(covered_size, state_size).size, 2 * MB);
}

CollectedHeap *collected_heap_create(Host *host, const CollectorOps *ops, uint64_t heap_size, size_t state_size) {
    uint64_t stack_space_size = host->options->escape_analysis ? STACK_OBJECT_SPACE_SIZE : 0;
    SideTables tables = lay_out_tables(stack_space_size + heap_size, state_size);
    char *stack_space = arena_add_region(host->arena, stack_space_size);
    char *start = arena_add_region(host->arena, heap_size);
    char *side = arena_add_region(host->arena, tables.size);
    if (!start || !side || arena_offset(host->arena, start + heap_size) >> 3 > UINT32_MAX) {
        vm_error_set(&host->failure, "Could not reserve enough space for object heap");
        return nullptr;
    }
    arena_request_large_pages(start, heap_size);
    uint64_t bias = arena_offset(host->arena, stack_space);
    CollectedHeap *collected = (CollectedHeap *)side;
    *collected = (CollectedHeap){
        .heap.arena = host->arena,
        .heap.reserved_start = start,
        .heap.reserved_end = start + heap_size,
        .heap.stack_objects = {stack_space, stack_space, stack_space + stack_space_size},
        .heap.barriers.cards = (uint8_t *)(side + tables.cards) - card_get_index(stack_space),
        .heap.tags = (ObjectTag *)(side + tables.tags) - bias / MIN_OBJECT_SIZE,
        .ops = ops,
        .options = host->options->heap,
        .age_table.tenuring_threshold = (uint32_t)host->options->heap.max_tenuring_threshold,
        .has_object_ids = host->options->object_ids,
        .history.first_incomplete = UINT64_MAX,
        .history.records = (GcRecord *)(side + tables.records),
        .history.moves = (GcMove *)(side + tables.moves),
        .cycle = (GcCycle *)(side + tables.cycle),
        .mark_bitmap = (uint64_t *)(side + tables.mark_bitmap) - bias / 8 / 64,
        .work_stack = (Ref *)(side + tables.work_stack),
        .discovered = (Ref *)(side + tables.discovered),
    };
    return collected;
}

void collected_heap_visit_live_ranges(const CollectedHeap *collected, RangeVisitor *visit, void *context) {
    const Heap *heap = &collected->heap;
    const GcHistory *history = &collected->history;
    if (history->collections)
        visit(context, history->records, min_size(history->collections, GC_HISTORY_RECORDS) * sizeof(GcRecord));
    if (history->move_count)
        visit(context, history->moves, min_size(history->move_count, GC_HISTORY_MOVES) * sizeof(GcMove));
    for (SpaceId id = 0; id <= heap->space_count; id++) {
        const Space *space = id < heap->space_count ? &heap->spaces[id] : &heap->stack_objects;
        uint64_t used = space_get_used(space);
        if (used)
            visit(context, space->bottom, used);
        if (used && collected->has_object_ids)
            visit(context, &heap->tags[object_ref(heap->arena, space->bottom) >> 1],
                  used / MIN_OBJECT_SIZE * sizeof(ObjectTag));
    }
}

void collected_heap_visit_roots(CollectedHeap *collected, const HeapClient *client, RootVisitor *visit, void *context) {
    heap_visit_handles(&collected->heap, false, visit, context);
    client->visit_roots(client->host->vm, visit, context);
}
