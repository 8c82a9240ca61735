/* The map of the spaces. Its size is fixed, so adjacent ranges are merged in pairs whenever they run out. */
#include "jvmscope/inspect_gc.h"

#include <stdlib.h>

#include "gc/collector.h"
#include "gc/shared/card_table.h"
#include "gc/shared/marking.h"
#include "inspect/gc_blocks.h"
#include "inspect/slots.h"

#define LARGE_FRACTION 32

/* With more tracked objects than this, those of a block are added as one range. */
#define MAX_INDIVIDUAL_OBJECTS 4096

typedef struct SpaceMapBuilder {
    SpaceMap *map;
    Ref bottom;
    uint64_t slice_size;
    uint32_t objects_per_range; /* the most objects in a new range */
    /* The run of bytes of one occupancy that has not been added to the slices yet. */
    uint64_t run_start;
    OccupancyKind run_occupancy;
} SpaceMapBuilder;

typedef struct HeapMapBuilder {
    const CollectedHeap *heap;
    SpaceId eden, old;
    CollectionView collection;
    const Ref *selected;
    size_t selected_count;
    uint64_t selected_filter[64]; /* a bit for each selected object, by the low bits of its address */
    BlockSummaryCache *block_cache;
    bool summarizes_tracked;
    SpaceMapBuilder space_builders[MAX_SPACE_COUNT];
} HeapMapBuilder;

void object_range_merge(ObjectRange *range, const ObjectRange *next) {
    range->bytes += next->bytes;
    range->count += next->count;
    for (MarkState mark_state = 0; mark_state < MARK_STATE_COUNT; mark_state++)
        range->mark_state_counts[mark_state] += next->mark_state_counts[mark_state];
    if (range->first.type != next->first.type)
        range->first.type = NULL;
    range->is_unmergeable = false;
}

static void merge_range_pairs(SpaceMapBuilder *space_builder, bool skips_unmergeable) {
    SpaceMap *map = space_builder->map;
    uint32_t count = 0;
    for (const ObjectRange *range = map->ranges, *end = range + map->range_count; range < end; range++) {
        map->ranges[count++] = *range;
        if (range + 1 < end && !(skips_unmergeable && (range->is_unmergeable || range[1].is_unmergeable)))
            object_range_merge(&map->ranges[count - 1], ++range);
    }
    map->range_count = count;
}

static void end_run(SpaceMapBuilder *space_builder) {
    SpaceMap *map = space_builder->map;
    while (space_builder->run_start < map->used) {
        uint64_t slice = space_builder->run_start / space_builder->slice_size;
        uint64_t end = min_size((slice + 1) * space_builder->slice_size, map->used);
        map->slices[slice][space_builder->run_occupancy] += end - space_builder->run_start;
        space_builder->run_start = end;
    }
}

static inline void fill_to(SpaceMapBuilder *space_builder, uint64_t end, OccupancyKind occupancy) {
    if (occupancy != space_builder->run_occupancy) {
        end_run(space_builder);
        space_builder->run_occupancy = occupancy;
    }
    space_builder->map->used = end;
}

static int compare_refs(const void *a, const void *b) {
    return (*(const Ref *)a > *(const Ref *)b) - (*(const Ref *)a < *(const Ref *)b);
}

static inline bool is_selected(const HeapMapBuilder *builder, Ref ref) {
    return (builder->selected_filter[ref / 64 % 64] >> ref % 64 & 1) &&
           bsearch(&ref, builder->selected, builder->selected_count, sizeof ref, compare_refs);
}

/* The range that `contents` begins or joins. The map is filled up to where the object lies. */
static inline ObjectRange *get_range(const HeapMapBuilder *builder, SpaceMapBuilder *space_builder, Ref contents,
                                     uint64_t mark, bool is_unmergeable) {
    SpaceMap *map = space_builder->map;
    const Arena *arena = builder->heap->heap.arena;
    ObjectRange *range = &map->ranges[map->range_count ? map->range_count - 1 : 0];
    if (map->range_count && !is_unmergeable && !range->is_unmergeable &&
        range->count < space_builder->objects_per_range) {
        if (range->first.type != (const Class *)object_get_layout(arena, object_at(arena, contents)))
            range->first.type = NULL;
        return range;
    }
    if (map->range_count == MAP_RANGES) {
        merge_range_pairs(space_builder, true);
        if (map->range_count > MAP_RANGES * 7 / 8)
            merge_range_pairs(space_builder, false);
        space_builder->objects_per_range *= 2;
    }
    range = &map->ranges[map->range_count++];
    *range =
        (ObjectRange){gc_tracer_describe_object(builder->heap, contents), map->used, .is_unmergeable = is_unmergeable};
    range->first.age = (uint8_t)mark_get_age(mark);
    return range;
}

static inline void add_to_range(ObjectRange *range, GcTally tally, MarkState mark_state) {
    range->bytes += tally.bytes;
    range->count += (uint32_t)tally.objects;
    range->mark_state_counts[mark_state] += (uint32_t)tally.objects;
}

static inline void add_bytes(SpaceMapBuilder *space_builder, uint64_t bytes, OccupancyKind occupancy,
                             MarkState mark_state) {
    fill_to(space_builder, space_builder->map->used + bytes,
            mark_state == MARK_STATE_FORWARDED ? OCCUPANCY_VACATED
            : mark_state == MARK_STATE_DEAD    ? OCCUPANCY_GARBAGE
                                               : occupancy);
}

static inline void add_library(SpaceMapBuilder *space_builder, GcTally tally, MarkState mark_state) {
    space_builder->map->library.objects += tally.objects;
    space_builder->map->library.bytes += tally.bytes;
    add_bytes(space_builder, tally.bytes, OCCUPANCY_LIBRARY, mark_state);
}

static MarkState get_full_gc_mark_state(const HeapMapBuilder *builder, Ref ref) {
    GcPhase phase = builder->collection.phase;
    if (phase == GC_PHASE_START || phase == GC_PHASE_FINISH)
        return MARK_STATE_UNKNOWN;
    if (mark_bitmap_test(builder->heap, ref))
        return heap_shown_address(&builder->heap->heap, ref) == ref ? MARK_STATE_LIVE : MARK_STATE_MOVED;
    return phase >= GC_PHASE_GARBAGE ? MARK_STATE_DEAD : MARK_STATE_UNKNOWN;
}

static MarkState get_young_gc_mark_state(const HeapMapBuilder *builder, SpaceId space, Ref ref, uint64_t mark) {
    const GcRecord *record = builder->collection.record;
    if (mark & (MARK_FORWARDED | MARK_SELF_FORWARDED))
        return mark & MARK_SELF_FORWARDED ? MARK_STATE_LIVE : MARK_STATE_FORWARDED;
    if ((uint64_t)(ref - builder->space_builders[space].bottom) * 8 >= record->before[space])
        return MARK_STATE_MOVED;
    return space != builder->old && builder->collection.phase == GC_PHASE_GARBAGE ? MARK_STATE_DEAD
                                                                                  : MARK_STATE_UNKNOWN;
}

static inline void add_object(HeapMapBuilder *builder, SpaceId space, Ref ref, uint64_t size) {
    const CollectedHeap *heap = builder->heap;
    uint64_t mark = object_at(heap->heap.arena, ref)->mark;
    Ref shown = ref, contents = ref;
    MarkState mark_state = MARK_STATE_UNKNOWN;
    if (builder->collection.record && builder->collection.record->is_full) {
        mark_state = get_full_gc_mark_state(builder, ref);
        if (mark_state == MARK_STATE_DEAD && heap_is_compacted(&heap->heap, ref))
            return;
        shown = heap_shown_address(&heap->heap, ref);
        space = heap_find_containing_space(&heap->heap, shown);
    } else if (builder->collection.record) {
        mark_state = get_young_gc_mark_state(builder, space, ref, mark);
        contents = heap_follow(&heap->heap, ref);
    }
    SpaceMapBuilder *space_builder = &builder->space_builders[space];
    uint64_t offset = (uint64_t)(shown - space_builder->bottom) * 8;
    /* What lies between objects is the rest of a TLAB or, inside a compaction, what has been vacated. */
    if (offset > space_builder->map->used)
        fill_to(space_builder, offset,
                builder->collection.phase == GC_PHASE_COMPACT ? OCCUPANCY_VACATED : OCCUPANCY_TLAB);
    if (!(mark & MARK_TAGGED)) {
        add_library(space_builder, (GcTally){1, size}, mark_state);
        return;
    }
    bool is_unmergeable = size >= space_builder->map->capacity / LARGE_FRACTION || is_selected(builder, contents);
    add_to_range(get_range(builder, space_builder, contents, mark, is_unmergeable), (GcTally){1, size}, mark_state);
    add_bytes(space_builder, size, OCCUPANCY_TRACKED, mark_state);
}

/* ---- Whole blocks ---- */

/* How much of a space, from its bottom, may be added from block summaries. */
static uint64_t get_summarizable_size(const HeapMapBuilder *builder, SpaceId space) {
    const GcRecord *record = builder->collection.record;
    if (space == builder->eden && builder->heap->options.use_tlab)
        return 0;
    if (!record || builder->collection.phase == GC_PHASE_FINISH)
        return space_get_used(&builder->heap->heap.spaces[space]);
    if (record->is_full)
        return builder->collection.phase == GC_PHASE_COMPACT ? 0 : record->before[space];
    return space == builder->old || builder->collection.phase == GC_PHASE_START ? record->before[space] : 0;
}

static bool contains_selected(const HeapMapBuilder *builder, const BlockSummary *block) {
    for (size_t i = 0; i < builder->selected_count && builder->selected[i] < block->end; i++) {
        if (builder->selected[i] >= block->start)
            return true;
    }
    return false;
}

static uint64_t count_marked(const CollectedHeap *heap, Ref start, Ref end) {
    uint64_t count = 0;
    for (Ref word = start / 64; word <= (end - 1) / 64; word++) {
        uint64_t bits = heap->mark_bitmap[word];
        if (word == start / 64)
            bits &= UINT64_MAX << start % 64;
        if (word == (end - 1) / 64)
            bits &= UINT64_MAX >> (63 - (end - 1) % 64);
        count += (uint64_t)__builtin_popcountll(bits);
    }
    return count;
}

/* The mark state that all the objects of a block share, or MARK_STATE_COUNT. */
static MarkState get_block_mark_state(const HeapMapBuilder *builder, SpaceId space, const BlockSummary *block) {
    const GcRecord *record = builder->collection.record;
    GcPhase phase = builder->collection.phase;
    if (!record || phase == GC_PHASE_START || (record->is_full && phase == GC_PHASE_FINISH))
        return MARK_STATE_UNKNOWN;
    if (!record->is_full) {
        MarkState first = get_young_gc_mark_state(builder, space, block->start, 0);
        return first == get_young_gc_mark_state(builder, space, block->end - 1, 0) ? first : MARK_STATE_COUNT;
    }
    uint64_t marked = count_marked(builder->heap, block->start, block->end);
    bool is_uniform = marked == 0 || marked == block->library.objects + block->tracked.objects;
    return is_uniform ? get_full_gc_mark_state(builder, block->start) : MARK_STATE_COUNT;
}

/* Adds the summary of the block whose first object is `start`, and returns the object after it; or 0 if it has to be
 * walked. */
static Ref add_block(HeapMapBuilder *builder, SpaceId space, Ref start) {
    const Heap *heap = &builder->heap->heap;
    SpaceMapBuilder *space_builder = &builder->space_builders[space];
    const BlockSummary *block = block_cache_get_summary(builder->block_cache, heap, space, start);
    if (block->tracked.objects &&
        (!builder->summarizes_tracked || block->max_object_size >= space_builder->map->capacity / LARGE_FRACTION ||
         contains_selected(builder, block)))
        return 0;
    MarkState mark_state = get_block_mark_state(builder, space, block);
    if (mark_state == MARK_STATE_COUNT)
        return 0;
    add_library(space_builder, block->library, mark_state);
    if (block->tracked.objects) {
        Ref first = block->first_tracked;
        ObjectRange *range = get_range(builder, space_builder, first, object_at(heap->arena, first)->mark, false);
        add_to_range(range, block->tracked, mark_state);
        add_bytes(space_builder, block->tracked.bytes, OCCUPANCY_TRACKED, mark_state);
        range->first.type = block->is_mixed ? NULL : range->first.type;
    }
    return block->end;
}

/* ---- Spaces ---- */

static void add_space(HeapMapBuilder *builder, SpaceId id) {
    const Heap *heap = &builder->heap->heap;
    const Space *space = &heap->spaces[id];
    const char *summarizable_end = space->bottom + get_summarizable_size(builder, id);
    for (const char *at = space->bottom; at < space->top;) {
        const char *end = space->bottom + ((uint64_t)(at - space->bottom) / BLOCK_SIZE + 1) * BLOCK_SIZE;
        Ref next = end <= summarizable_end ? add_block(builder, id, object_ref(heap->arena, at)) : 0;
        at = next ? (const char *)object_at(heap->arena, next) : at;
        while (at < end && at < space->top) {
            const Object *object = (const Object *)at;
            bool is_gap = object->mark & MARK_FILLER;
            uint64_t size = is_gap ? mark_get_filler_size(object->mark) : object_size(heap->arena, object);
            if (!is_gap)
                add_object(builder, id, object_ref(heap->arena, object), size);
            at += size;
        }
    }
}

/* The card that is being scanned has been cleaned already, but is shown as it was found. */
static void add_dirty_cards(const HeapMapBuilder *builder, SpaceMap *map) {
    const CollectedHeap *heap = builder->heap;
    const CollectionView *collection = &builder->collection;
    if (collection->record && collection->record->is_full && collection->phase != GC_PHASE_FINISH)
        return;
    const Space *old = &heap->heap.spaces[builder->old];
    const uint8_t *cards = heap->heap.barriers.cards, *first = &cards[card_get_index(old->bottom)], *scanned = NULL;
    const GcSource *source = collection->record ? &collection->events[collection->event_count - 1].source : NULL;
    if (source && source->holder.ref && collection->phase == GC_PHASE_CARDS)
        scanned = &cards[card_get_index(
            object_field_address(object_at(heap->heap.arena, source->holder.ref), source->offset))];
    for (uint64_t card = 0; card * CARD_SIZE < space_get_used(old); card++) {
        if (first[card] == CARD_DIRTY || first + card == scanned)
            map->is_dirty[card * CARD_SIZE * MAP_SLICES / map->capacity] = true;
    }
}

void inspect_heap_map(const Vm *vm, ObjectList *objects, const Ref *selected, size_t selected_count,
                      SpaceMap maps[MAX_SPACE_COUNT]) {
    const CollectedHeap *heap = as_collected_heap(vm->heap);
    HeapMapBuilder builder = {heap,
                              heap_find_space(vm->heap, SPACE_KIND_EDEN),
                              heap_find_space(vm->heap, SPACE_KIND_OLD),
                              inspect_collection(vm),
                              selected,
                              selected_count,
                              .block_cache = object_list_get_block_cache(objects),
                              .summarizes_tracked = object_list_count(objects) > MAX_INDIVIDUAL_OBJECTS};
    for (size_t i = 0; i < selected_count; i++)
        builder.selected_filter[selected[i] / 64 % 64] |= UINT64_C(1) << selected[i] % 64;
    for (SpaceId id = 0; id < vm->heap->space_count; id++) {
        const Space *space = &vm->heap->spaces[id];
        memset(&maps[id], 0, offsetof(SpaceMap, ranges));
        maps[id].range_count = 0;
        maps[id].capacity = space_get_capacity(space);
        builder.space_builders[id] = (SpaceMapBuilder){
            &maps[id],        object_ref(vm->arena, space->bottom), space_get_capacity(space) / MAP_SLICES, 1, 0,
            OCCUPANCY_LIBRARY};
    }
    add_dirty_cards(&builder, &maps[builder.old]);
    /* In the order of a compaction, so that objects which have been moved are added in order of address. */
    add_space(&builder, builder.old);
    for (int is_to_space = false; is_to_space <= true; is_to_space++) {
        for (SpaceId id = 0; id < vm->heap->space_count; id++) {
            if (id != builder.old && heap_is_to_space(vm->heap, id) == is_to_space)
                add_space(&builder, id);
        }
    }
    for (SpaceId id = 0; id < vm->heap->space_count; id++) {
        uint64_t used = space_get_used(&vm->heap->spaces[id]);
        if (maps[id].used < used && builder.collection.phase != GC_PHASE_COMPACT)
            fill_to(&builder.space_builders[id], used, OCCUPANCY_TLAB);
        end_run(&builder.space_builders[id]);
    }
}
