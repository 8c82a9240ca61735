/* A contiguous part of the heap. From `bottom` to `top` it is a sequence of objects and fillers; the rest is free. */
#pragma once

#include "heap/object.h"

typedef struct Space {
    char *bottom, *top, *end;
} Space;

static inline uint64_t space_get_used(const Space *space) {
    return (uint64_t)(space->top - space->bottom);
}

static inline uint64_t space_get_free(const Space *space) {
    return (uint64_t)(space->end - space->top);
}

static inline uint64_t space_get_capacity(const Space *space) {
    return (uint64_t)(space->end - space->bottom);
}

/* Bump-pointer allocation. The memory is not cleared. NULL if `size` bytes are not free. */
static inline Object *space_allocate(Space *space, uint64_t size) {
    if (size > space_get_free(space))
        return nullptr;
    space->top += size;
    return (Object *)(space->top - size);
}
