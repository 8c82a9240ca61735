/* Summaries of the heap, a block at a time, so that its map need not walk a million objects at every step.
 *
 * They lie outside the VM and are computed on demand. The ObjectList that owns them invalidates those that are out of
 * date. */
#pragma once

#include "gc/collector.h"
#include "jvmscope/inspect_heap.h"

#define BLOCK_SIZE (32 * KB)

/* The objects that begin in one block of a space. */
typedef struct BlockSummary {
    Ref start, end; /* 0 if the summary is invalid */
    Ref first_tracked;
    bool is_mixed;            /* its tracked objects are not all of one class */
    uint32_t object_id_limit; /* one more than the highest */
    uint64_t max_object_size;
    GcTally library, tracked;
} BlockSummary;

typedef struct BlockSummaryCache {
    BlockSummary *items[MAX_SPACE_COUNT];
    size_t counts[MAX_SPACE_COUNT], capacities[MAX_SPACE_COUNT];
} BlockSummaryCache;

/* `start` is the first object of a block that has no gap in it, and that lies wholly below the top of its space. */
const BlockSummary *block_cache_get_summary(BlockSummaryCache *block_cache, const Heap *heap, SpaceId space, Ref start);

void block_cache_invalidate_all(BlockSummaryCache *block_cache);

/* For an object that has been given an object ID. */
void block_cache_invalidate_object(BlockSummaryCache *block_cache, const Heap *heap, Ref object);

/* After a move backwards: invalidates the summaries of objects above `tops`, or with an ID from `next_object_id` on. */
void block_cache_invalidate_future(BlockSummaryCache *block_cache, const Ref tops[MAX_SPACE_COUNT],
                                   uint32_t next_object_id);
void block_cache_free(BlockSummaryCache *block_cache);

BlockSummaryCache *object_list_get_block_cache(ObjectList *list);
