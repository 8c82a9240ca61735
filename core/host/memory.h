/* The host's own memory, for what lies outside the arena and cannot report a failure. */
#pragma once

#include <stdckdint.h>
#include <stdio.h>
#include <stdlib.h>

/* Ends the process if an allocation has failed. */
static inline void *memory_or_abort(void *memory) {
    if (!memory) {
        fputs("jvmscope: this computer has no more memory to give\n", stderr);
        abort();
    }
    return memory;
}

/* Makes a growing array hold at least `count` items. */
static inline void *memory_reserve(void *items, size_t *capacity, size_t count, size_t item_size) {
    if (count <= *capacity)
        return items;
    *capacity = count < 8 ? 16 : count * 2;
    size_t size;
    return memory_or_abort(ckd_mul(&size, *capacity, item_size) ? nullptr : realloc(items, size));
}
