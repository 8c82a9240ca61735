/* The arena: one mapping that holds all that a program can change.
 *
 * What lies in it may point to other things in it, and never to anything outside. Guests and screens see only offsets.
 * A checkpoint saves the live ranges alone, so after a restore the rest is undefined: each allocator clears
 * the memory that it returns. */
#pragma once

#include "jvmscope/types.h"

#define ARENA_PAGE 4096

/* A pointer to an Arena is the address of offset 0. The first pages are unmapped, so that following null faults. */
typedef struct Arena Arena;

/* Is called for each range of the arena that holds live state. Ranges need not be aligned, and may overlap. */
typedef void RangeVisitor(void *context, const void *start, size_t size);

/* The address space that ulimit -v and -d allow the process. */
uint64_t arena_get_address_space_limit(void);

/* Reserves `capacity` bytes of address space. NULL if the system refuses. */
Arena *arena_create(size_t capacity);
void arena_destroy(Arena *arena);
size_t arena_capacity(const Arena *arena);

/* Takes the next region, which starts at a multiple of 2M. Only while the VM is made. NULL if the arena is full. */
void *arena_add_region(Arena *arena, size_t size);

/* For a region that is filled from its start: asks for large pages, which take far fewer faults. */
void arena_request_large_pages(void *region, size_t size);

/* Maps the file at `path` read-only as the next region, without logging. Returns 0 or minus an errno, which is EFBIG
 * if the file is larger than `max_size` or than the rest of the arena. */
int arena_map_file(Arena *arena, const char *path, size_t max_size, Bytes *contents);

static inline void *arena_at(const Arena *arena, uint64_t offset) {
    return (char *)arena + offset;
}

static inline uint64_t arena_offset(const Arena *arena, const void *address) {
    return (uint64_t)((const char *)address - (const char *)arena);
}

static inline uint64_t align_up(uint64_t value, uint64_t power_of_two) {
    return (value + power_of_two - 1) & ~(power_of_two - 1);
}
