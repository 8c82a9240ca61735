#include "inspect/gc_blocks.h"

#include "host/memory.h"

static size_t get_block_index(const Heap *heap, SpaceId space, Ref ref) {
    return (size_t)((char *)object_at(heap->arena, ref) - heap->spaces[space].bottom) / BLOCK_SIZE;
}

static BlockSummary summarize_block(const Heap *heap, Ref start, const char *end) {
    BlockSummary block = {.start = start, .end = start};
    for (const Object *object; (char *)(object = object_at(heap->arena, block.end)) < end;) {
        uint64_t size = object_size(heap->arena, object);
        GcTally *tally = &block.library;
        if (object->mark & MARK_TAGGED) {
            tally = &block.tracked;
            block.first_tracked = block.first_tracked ? block.first_tracked : block.end;
            block.is_mixed |= object->layout != object_at(heap->arena, block.first_tracked)->layout;
            block.object_id_limit = (uint32_t)max_size(block.object_id_limit, heap->tags[block.end >> 1].object_id + 1);
        }
        tally->objects++;
        tally->bytes += size;
        block.max_object_size = max_size(block.max_object_size, size);
        block.end += (Ref)(size / 8);
    }
    return block;
}

const BlockSummary *block_cache_get_summary(BlockSummaryCache *block_cache, const Heap *heap, SpaceId space,
                                            Ref start) {
    size_t index = get_block_index(heap, space, start);
    block_cache->items[space] =
        memory_reserve(block_cache->items[space], &block_cache->capacities[space], index + 1, sizeof(BlockSummary));
    while (block_cache->counts[space] <= index)
        block_cache->items[space][block_cache->counts[space]++] = (BlockSummary){0};
    BlockSummary *block = &block_cache->items[space][index];
    if (block->start != start)
        *block = summarize_block(heap, start, heap->spaces[space].bottom + (index + 1) * BLOCK_SIZE);
    return block;
}

void block_cache_invalidate_all(BlockSummaryCache *block_cache) {
    memset(block_cache->counts, 0, sizeof block_cache->counts);
}

void block_cache_invalidate_object(BlockSummaryCache *block_cache, const Heap *heap, Ref object) {
    SpaceId space = heap_find_containing_space(heap, object);
    size_t index = get_block_index(heap, space, object);
    if (index < block_cache->counts[space])
        block_cache->items[space][index] = (BlockSummary){0};
}

void block_cache_invalidate_future(BlockSummaryCache *block_cache, const Ref tops[MAX_SPACE_COUNT],
                                   uint32_t next_object_id) {
    for (int space = 0; space < MAX_SPACE_COUNT; space++) {
        for (size_t i = 0; i < block_cache->counts[space]; i++) {
            BlockSummary *block = &block_cache->items[space][i];
            if (block->end > tops[space] || block->object_id_limit > next_object_id)
                *block = (BlockSummary){0};
        }
    }
}

void block_cache_free(BlockSummaryCache *block_cache) {
    for (int space = 0; space < MAX_SPACE_COUNT; space++)
        free(block_cache->items[space]);
}
