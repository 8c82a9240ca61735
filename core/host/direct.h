/* Direct memory: what Unsafe.allocateMemory hands out, in a region of the arena of its own.
 *
 * An address is an offset in the arena. The block table is in the MetadataAllocator, so nothing that a program writes
 * here can harm the VM. All between `start` and `top` is live, whether it is in use or not. */
#pragma once

#include "host/host.h"

#define DIRECT_SIZE_CLASSES 256

typedef struct Direct {
    Arena *arena;
    MetadataAllocator *metadata;
    uint64_t start, top, end;
    struct DirectBlock *blocks; /* in order of address */
    uint32_t block_count, block_capacity;
    uint32_t free_blocks[DIRECT_SIZE_CLASSES]; /* for each size a list, linked by index + 1 */
} Direct;

/* The address space that direct_create will take. */
size_t direct_get_reservation(const VmOptions *options);

/* NULL if the arena is full. */
Direct *direct_create(Host *host);
void direct_live_ranges(const Direct *direct, RangeVisitor *visit, void *context);

/* Cleared memory, aligned to 16 bytes, or to a page if it is at least that large. 0 if the region is full. */
uint64_t direct_allocate(Direct *direct, uint64_t size);

/* How many bytes the block at this address holds; 0 if no block in use starts there. */
uint64_t direct_get_block_size(const Direct *direct, uint64_t address);

/* The address of the block in use that contains `address`, or 0. */
uint64_t direct_find_block(const Direct *direct, uint64_t address);

/* False if no block in use starts there. */
bool direct_free(Direct *direct, uint64_t address);

static inline bool range_contains(uint64_t start, uint64_t end, uint64_t address, uint64_t size) {
    return address >= start && address <= end && size <= end - address;
}

static inline bool direct_contains(const Direct *direct, uint64_t address, uint64_t size) {
    return range_contains(direct->start, direct->top, address, size);
}
