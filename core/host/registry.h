/* Numbers for metadata that a program must be able to name. A forged number is harmless, unlike a forged address. */
#pragma once

#include "host/metadata_allocator.h"

typedef struct Registry {
    void **items; /* NULL in free entries */
    uint32_t capacity, first_free;
} Registry;

/* Returns the lowest number that is free, from 1. */
uint32_t registry_add(Registry *registry, MetadataAllocator *metadata, void *item);
void registry_remove(Registry *registry, uint32_t number);

/* NULL if nothing has that number. */
static inline void *registry_find(const Registry *registry, int64_t number) {
    return number > 0 && number <= registry->capacity ? registry->items[number - 1] : NULL;
}
