#include "host/metadata_allocator.h"

#include <string.h>

#include "host/fault.h"

#define SMALLEST_BLOCK 16
#define FIRST_CHUNK 2048
#define LARGEST_CHUNK 65536

typedef struct Chunk {
    struct Chunk *next;
    size_t size;
} Chunk;

MetadataAllocator *metadata_allocator_create(void *region, size_t size) {
    MetadataAllocator *metadata = region;
    *metadata = (MetadataAllocator){.top = (char *)(metadata + 1), .end = (char *)region + size};
    return metadata;
}

/* The least n for which a block of 2^n bytes is large enough. */
static int get_size_class(size_t size) {
    return 64 - __builtin_clzll((size < SMALLEST_BLOCK ? SMALLEST_BLOCK : size) - 1);
}

static void *allocate_block(MetadataAllocator *metadata, size_t size) {
    int n = get_size_class(size);
    void *block = metadata->free_blocks[n];
    if (block) {
        metadata->free_blocks[n] = *(void **)block;
        return block;
    }
    if ((size_t)(metadata->end - metadata->top) < (size_t)1 << n)
        fault_fail("the program has used up the memory that the VM keeps for its own records");
    block = metadata->top;
    metadata->top += (size_t)1 << n;
    return block;
}

void *metadata_allocate(MetadataAllocator *metadata, size_t size) {
    return memset(allocate_block(metadata, size), 0, size);
}

void metadata_free(MetadataAllocator *metadata, void *block, size_t size) {
    if (!block)
        return;
    void **list = &metadata->free_blocks[get_size_class(size)];
    *(void **)block = *list;
    *list = block;
}

void *metadata_resize(MetadataAllocator *metadata, void *block, size_t old_size, size_t new_size) {
    void *resized = metadata_allocate(metadata, new_size);
    if (block)
        memcpy(resized, block, old_size < new_size ? old_size : new_size);
    metadata_free(metadata, block, old_size);
    return resized;
}

/* Half of the region is more than any one operation allocates. */
bool metadata_has_capacity(const MetadataAllocator *metadata) {
    return metadata->end - metadata->top > metadata->top - (const char *)metadata;
}

void metadata_live_ranges(const MetadataAllocator *metadata, RangeVisitor *visit, void *context) {
    visit(context, metadata, (size_t)(metadata->top - (const char *)metadata));
}

static Chunk *add_chunk(MetaspaceArena *metaspace, size_t min_size) {
    size_t size = (size_t)1 << get_size_class(min_size);
    Chunk *chunk = metadata_allocate(metaspace->metadata, size);
    *chunk = (Chunk){metaspace->chunks, size};
    metaspace->chunks = chunk;
    metaspace->committed += size;
    return chunk;
}

void *metaspace_arena_allocate(MetaspaceArena *metaspace, size_t size) {
    size = align_up(size, 8);
    if (!metaspace->top || size > (size_t)(metaspace->end - metaspace->top)) {
        /* Chunks grow with the MetaspaceArena, so that a loader with one small class stays small. */
        size_t chunk_size = metaspace->committed < FIRST_CHUNK ? FIRST_CHUNK : metaspace->committed;
        chunk_size = chunk_size < LARGEST_CHUNK ? chunk_size : LARGEST_CHUNK;
        Chunk *chunk = add_chunk(metaspace, size + sizeof(Chunk) > chunk_size ? size + sizeof(Chunk) : chunk_size);
        metaspace->top = (char *)(chunk + 1);
        metaspace->end = (char *)chunk + chunk->size;
    }
    void *memory = metaspace->top;
    metaspace->top += size;
    return memory;
}

char *metaspace_arena_copy_text(MetaspaceArena *metaspace, const char *text, size_t length) {
    return memcpy(metaspace_arena_allocate(metaspace, length + 1), text, length);
}

void metaspace_arena_free(MetaspaceArena *metaspace) {
    for (Chunk *chunk = metaspace->chunks, *next; chunk; chunk = next) {
        next = chunk->next;
        metadata_free(metaspace->metadata, chunk, chunk->size);
    }
    *metaspace = (MetaspaceArena){.metadata = metaspace->metadata};
}
