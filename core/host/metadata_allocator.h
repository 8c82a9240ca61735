/* Memory for the VM's own structures, inside the arena. All of it comes cleared and aligned to 8 bytes.
 *
 * The MetadataAllocator returns blocks that are freed individually. A MetaspaceArena takes chunks from it, and is
 * freed as a whole: each class loader has one. The allocator is never exhausted in the middle of an operation, because
 * one that can allocate much (a class definition, a new thread, a growing table) first calls metadata_has_capacity. */
#pragma once

#include "host/arena.h"

#define METADATA_REGION_SIZE ((size_t)2 << 30)
/* The size when address space is limited. */
#define METADATA_REGION_MIN_SIZE ((size_t)256 << 20)

typedef struct MetadataAllocator {
    char *top, *end;
    void *free_blocks[32]; /* for each power of two, a list */
} MetadataAllocator;

typedef struct MetaspaceArena {
    MetadataAllocator *metadata;
    struct Chunk *chunks;
    char *top, *end;
    size_t committed; /* the total size of its chunks */
} MetaspaceArena;

/* Creates the allocator at the start of `region`. */
MetadataAllocator *metadata_allocator_create(void *region, size_t size);
void *metadata_allocate(MetadataAllocator *metadata, size_t size);
void metadata_free(MetadataAllocator *metadata, void *block, size_t size);
void *metadata_resize(MetadataAllocator *metadata, void *block, size_t old_size, size_t new_size);
bool metadata_has_capacity(const MetadataAllocator *metadata);
void metadata_live_ranges(const MetadataAllocator *metadata, RangeVisitor *visit, void *context);

void *metaspace_arena_allocate(MetaspaceArena *metaspace, size_t size);
char *metaspace_arena_copy_text(MetaspaceArena *metaspace, const char *text, size_t length);
void metaspace_arena_free(MetaspaceArena *metaspace);
