#include "host/registry.h"

uint32_t registry_add(Registry *registry, MetadataAllocator *metadata, void *item) {
    while (registry->first_free < registry->capacity && registry->items[registry->first_free])
        registry->first_free++;
    if (registry->first_free == registry->capacity) {
        size_t size = registry->capacity * sizeof(void *);
        registry->capacity = registry->capacity ? 2 * registry->capacity : 16;
        registry->items = metadata_resize(metadata, registry->items, size, registry->capacity * sizeof(void *));
    }
    registry->items[registry->first_free] = item;
    return ++registry->first_free;
}

void registry_remove(Registry *registry, uint32_t number) {
    registry->items[number - 1] = NULL;
    if (number - 1 < registry->first_free)
        registry->first_free = number - 1;
}
