/* The tracked objects in order. Between two collections none moves or dies, and each new one has the highest object ID
 * so far, so the list only grows and shrinks at its end. Until a collection has finished, the list is the one from
 * before it, and leads to the copies through their originals. */
#include "gc/collector.h"
#include "host/memory.h"
#include "inspect/gc_blocks.h"
#include "inspect/slots.h"

typedef struct Entry {
    uint32_t object_id;
    Ref object;
} Entry;

struct ObjectList {
    Entry *entries;
    size_t count, capacity;
    BlockSummaryCache block_cache;

    /* The heap as it was at the last update. */
    const Heap *heap;
    bool is_valid;
    uint64_t epoch;
    uint32_t next_object_id;
    Ref tops[MAX_SPACE_COUNT];
    const char *bottoms[MAX_SPACE_COUNT];
};

ObjectList *object_list_create(void) {
    return memory_or_abort(calloc(1, sizeof(ObjectList)));
}

void object_list_destroy(ObjectList *list) {
    if (!list)
        return;
    free(list->entries);
    block_cache_free(&list->block_cache);
    free(list);
}

BlockSummaryCache *object_list_get_block_cache(ObjectList *list) {
    return &list->block_cache;
}

static bool is_unfinished(const CollectedHeap *heap) {
    return heap->is_collecting && heap->cycle->phase < GC_PHASE_FINISH;
}

/* Where a space ends, but for the copies that a collection in progress has put in it. */
static Ref get_space_top(const Heap *heap, SpaceId id) {
    const Space *space = &heap->spaces[id];
    return object_ref(heap->arena, is_unfinished(as_collected_heap(heap))
                                       ? space->bottom + as_collected_heap(heap)->cycle->record.before[id]
                                       : space->top);
}

/* Adds the objects of a space that have an object ID of at least `min_object_id`, starting with `object`. */
static void add_objects(ObjectList *list, const Heap *heap, SpaceId space, Ref object, uint32_t min_object_id) {
    for (Ref top = get_space_top(heap, space); object && object < top; object = heap_next_object(heap, space, object)) {
        uint64_t mark = object_at(heap->arena, object)->mark;
        if ((mark & (MARK_TAGGED | MARK_FILLER)) != MARK_TAGGED || heap->tags[object >> 1].object_id < min_object_id)
            continue;
        list->entries = memory_reserve(list->entries, &list->capacity, list->count + 1, sizeof(Entry));
        list->entries[list->count++] = (Entry){heap->tags[object >> 1].object_id, object};
    }
}

/* A radix sort, since there may be millions. */
static void sort_by_object_id(Entry *entries, size_t count) {
    size_t sorted = 1;
    while (sorted < count && entries[sorted - 1].object_id < entries[sorted].object_id)
        sorted++;
    if (sorted >= count)
        return;
    Entry *spare = memory_or_abort(malloc(count * sizeof *spare)), *from = entries, *to = spare;
    for (int shift = 0; shift < 32; shift += 8) {
        size_t starts[257] = {0};
        for (size_t i = 0; i < count; i++)
            starts[(from[i].object_id >> shift & 0xff) + 1]++;
        for (size_t digit = 1; digit < 256; digit++)
            starts[digit] += starts[digit - 1];
        for (size_t i = 0; i < count; i++)
            to[starts[from[i].object_id >> shift & 0xff]++] = from[i];
        Entry *filled = to;
        to = from;
        from = filled;
    }
    free(spare);
}

static void add_objects_of_all_spaces(ObjectList *list, const Heap *heap, uint32_t min_object_id) {
    for (SpaceId space = heap->space_count; space-- > 0;)
        add_objects(list, heap, space, heap_first_object(heap, space), min_object_id);
}

/* A newly tracked object is most often a new one too, which lies above where its space ended last time. But a
 * collection that has finished may yet lay the empty spaces out anew. */
static void add_new_objects(ObjectList *list, const Heap *heap, uint32_t next_object_id) {
    size_t previous_count = list->count;
    for (SpaceId space = 0; space < heap->space_count && !as_collected_heap(heap)->options.use_tlab; space++) {
        if (heap->spaces[space].bottom == list->bottoms[space])
            add_objects(list, heap, space, list->tops[space], list->next_object_id);
    }
    if (list->count - previous_count != next_object_id - list->next_object_id) {
        list->count = previous_count;
        add_objects_of_all_spaces(list, heap, list->next_object_id);
    }
    sort_by_object_id(list->entries + previous_count, list->count - previous_count);
    for (size_t i = previous_count; i < list->count; i++)
        block_cache_invalidate_object(&list->block_cache, heap, list->entries[i].object);
}

void object_list_update(ObjectList *list, const Vm *vm) {
    const CollectedHeap *heap = as_collected_heap(vm->heap);
    uint32_t next_object_id = vm->state->next_object_id;
    uint64_t epoch = heap->epoch - is_unfinished(heap);
    if (!list->is_valid || epoch != list->epoch) {
        list->count = 0;
        block_cache_invalidate_all(&list->block_cache);
        add_objects_of_all_spaces(list, vm->heap, 0);
        sort_by_object_id(list->entries, list->count);
    } else if (next_object_id > list->next_object_id) {
        add_new_objects(list, vm->heap, next_object_id);
    } else {
        list->count = object_list_index(list, next_object_id);
    }
    list->is_valid = vm->state->progress.steps > 0;
    list->heap = vm->heap;
    list->epoch = epoch;
    list->next_object_id = next_object_id;
    for (SpaceId space = 0; space < vm->heap->space_count; space++) {
        list->tops[space] = get_space_top(vm->heap, space);
        list->bottoms[space] = vm->heap->spaces[space].bottom;
    }
    block_cache_invalidate_future(&list->block_cache, list->tops, next_object_id);
}

size_t object_list_count(const ObjectList *list) {
    return list->count;
}

Ref object_list_at(const ObjectList *list, size_t index) {
    return heap_follow(list->heap, list->entries[index].object);
}

size_t object_list_index(const ObjectList *list, uint32_t object_id) {
    size_t low = 0, high = list->count;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (list->entries[middle].object_id < object_id)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

Ref object_list_find(const ObjectList *list, uint32_t object_id) {
    size_t index = object_list_index(list, object_id);
    return index < list->count && list->entries[index].object_id == object_id ? object_list_at(list, index) : 0;
}
