#include "host/arena.h"

#include "host/os.h"

#define REGION_ALIGNMENT ((size_t)2 << 20)

/* Stored in the last page before the first region, which no checkpoint saves. */
typedef struct Extent {
    void *mapping;
    size_t capacity, used_size;
} Extent;

static Extent *get_extent(const Arena *arena) {
    return arena_at(arena, REGION_ALIGNMENT - ARENA_PAGE);
}

uint64_t arena_get_address_space_limit(void) {
    return os_get_address_space_limit();
}

Arena *arena_create(size_t capacity) {
    size_t size = capacity + REGION_ALIGNMENT;
    char *mapping = os_reserve_memory(size);
    if (!mapping)
        return nullptr;
    Arena *arena = (Arena *)(mapping + (-(uintptr_t)mapping & (REGION_ALIGNMENT - 1)));
    if (!os_commit_memory(arena_at(arena, REGION_ALIGNMENT / 2), REGION_ALIGNMENT / 2)) {
        os_release_memory(mapping, size);
        return NULL;
    }
    *get_extent(arena) = (Extent){mapping, capacity, REGION_ALIGNMENT};
    return arena;
}

void arena_destroy(Arena *arena) {
    if (arena)
        os_release_memory(get_extent(arena)->mapping, get_extent(arena)->capacity + REGION_ALIGNMENT);
}

size_t arena_capacity(const Arena *arena) {
    return get_extent(arena)->capacity;
}

void *arena_add_region(Arena *arena, size_t size) {
    Extent *extent = get_extent(arena);
    size = align_up(size, REGION_ALIGNMENT);
    void *region = arena_at(arena, extent->used_size);
    if (size > extent->capacity - extent->used_size || !os_commit_memory(region, size))
        return NULL;
    extent->used_size += size;
    return region;
}

void arena_request_large_pages(void *region, size_t size) {
    os_request_large_pages(region, size);
}

int arena_map_file(Arena *arena, const char *path, size_t max_size, Bytes *contents) {
    OsHandle handle = os_open(GUEST_AT_FDCWD, path, GUEST_O_RDONLY, 0);
    if (handle < 0)
        return handle;
    FileStatus status = {};
    int result = os_get_status(handle, nullptr, 0, &status);
    void *region = status.size <= max_size ? arena_add_region(arena, status.size) : nullptr;
    if (!region)
        result = -GUEST_EFBIG;
    if (result == 0 && status.size > 0)
        result = os_map_file(handle, MAP_MODE_READ, 0, status.size, &region);
    os_close(handle);
    *contents = result == 0 ? (Bytes){region, status.size} : (Bytes){};
    return result;
}
