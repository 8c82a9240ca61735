#include "host/mappings.h"

#include <string.h>

#include "host/io_state.h"
#include "host/memory.h"

/* With history, a real mapping outlives the program's, because another future may start before the program unmapped it.
 * This bounds how many do so, well below the kernel's limit for a process. */
constexpr size_t MAX_RETIRED_MAPPINGS = 1024;

typedef struct Mapping {
    AddressRange range; /* whole pages */
    MapMode mode;
    uint8_t *shadow;
    bool *is_page_copied; /* for a private mapping's shadow: the page has been written, and is detached from the file */
} Mapping;

typedef struct RealMapping {
    AddressRange range;
    uint8_t *memory;
} RealMapping;

/* Bytes of a file that an access found to differ from the shadow. They follow it in the log. Size 0 is a fault. */
typedef struct Patch {
    uint64_t access_number, offset, size;
} Patch;

/* ---- Lookup ---- */

/* For bsearch over elements that start with an AddressRange. */
static int compare_address_to_range(const void *key, const void *element) {
    uint64_t address = *(const uint64_t *)key;
    const AddressRange *range = element;
    return address < range->address ? -1 : address - range->address >= range->size;
}

static Mapping *find_mapping(const Host *host, uint64_t address) {
    MappingTable *table = &host->io->state->mappings;
    return table->count ? bsearch(&address, table->mappings, table->count, sizeof(Mapping), compare_address_to_range)
                        : nullptr;
}

/* Every Mapping has one while the run is not a replay. */
static RealMapping *find_real_mapping(const Host *host, uint64_t address) {
    HostMappings *mappings = &host->io->mappings;
    return bsearch(&address, mappings->real_mappings, mappings->count, sizeof(RealMapping), compare_address_to_range);
}

AddressRange mapping_get_range(const Host *host, uint64_t address, bool *is_writable) {
    const Mapping *mapping = find_mapping(host, address);
    if (mapping && is_writable)
        *is_writable = mapping->mode != MAP_MODE_READ;
    return mapping ? mapping->range : (AddressRange){};
}

bool mappings_contain_pointer(const Host *host, const void *pointer) {
    const HostMappings *mappings = &host->io->mappings;
    for (size_t i = 0; i < mappings->count; i++) {
        if ((uintptr_t)pointer - (uintptr_t)mappings->real_mappings[i].memory < mappings->real_mappings[i].range.size)
            return true;
    }
    return false;
}

/* ---- Mapping and unmapping ---- */

static int map_file(Host *host, int fd, const Mapping *mapping, int64_t position) {
    /* A shadow does its own copying on write, so that a private write can be rolled back. */
    MapMode mode = mapping->mode == MAP_MODE_PRIVATE && mapping->shadow ? MAP_MODE_READ : mapping->mode;
    void *memory = nullptr;
    int result = os_map_file(file_get_handle(host, fd), mode, position, mapping->range.size, &memory);
    if (result < 0)
        return result;
    HostMappings *mappings = &host->io->mappings;
    mappings->real_mappings =
        memory_reserve(mappings->real_mappings, &mappings->capacity, mappings->count + 1, sizeof(RealMapping));
    mappings->real_mappings[mappings->count++] = (RealMapping){mapping->range, memory};
    return 0;
}

int64_t mapping_create(Host *host, Direct *direct, int fd, MapMode mode, int64_t position, uint64_t size) {
    MappingTable *table = &host->io->state->mappings;
    if (file_get_kind(host, fd) != FILE_REAL)
        return -GUEST_ENODEV;
    if (size > MAPPING_BASE_ADDRESS || !metadata_has_capacity(host->metadata))
        return -GUEST_ENOMEM;
    size = align_up(size, ARENA_PAGE);
    Mapping mapping = {.range = {MAPPING_BASE_ADDRESS + table->address_space_used, size}, .mode = mode};
    uint64_t shadow_address = 0;
    if (host->options->history) {
        shadow_address = direct_allocate(direct, size + (mode == MAP_MODE_PRIVATE ? size / ARENA_PAGE : 0));
        if (!shadow_address)
            return -GUEST_ENOSPC;
        mapping.shadow = arena_at(host->arena, shadow_address);
        mapping.is_page_copied = mode == MAP_MODE_PRIVATE ? (bool *)(mapping.shadow + size) : nullptr;
    }
    int64_t result = LOG_CALL(host, map_file(host, fd, &mapping, position), nullptr, 0);
    if (result < 0) {
        direct_free(direct, shadow_address);
        return result;
    }
    if (table->count == table->capacity) {
        uint32_t capacity = table->capacity ? 2 * table->capacity : 8;
        table->mappings = metadata_resize(host->metadata, table->mappings, table->capacity * sizeof mapping,
                                          capacity * sizeof mapping);
        table->capacity = capacity;
    }
    table->mappings[table->count++] = mapping;
    table->address_space_used += size + ARENA_PAGE; /* the gap catches an overrun */
    return (int64_t)mapping.range.address;
}

static int unmap_retired_files(Host *host) {
    HostMappings *mappings = &host->io->mappings;
    if (host->options->history && mappings->count - host->io->state->mappings.count < MAX_RETIRED_MAPPINGS)
        return 0;
    size_t live_count = 0;
    for (size_t i = 0; i < mappings->count; i++) {
        RealMapping real = mappings->real_mappings[i];
        if (find_mapping(host, real.range.address))
            mappings->real_mappings[live_count++] = real;
        else
            os_release_memory(real.memory, real.range.size);
    }
    mappings->count = live_count;
    return (int)effect_note(host, EFFECT_FILES, 0);
}

int mapping_destroy(Host *host, Direct *direct, uint64_t address) {
    MappingTable *table = &host->io->state->mappings;
    Mapping *mapping = find_mapping(host, address);
    if (!mapping)
        return -GUEST_EINVAL;
    if (mapping->shadow)
        direct_free(direct, arena_offset(host->arena, mapping->shadow));
    table->count--;
    memmove(mapping, mapping + 1, (size_t)(table->mappings + table->count - mapping) * sizeof *mapping);
    return (int)LOG_CALL(host, unmap_retired_files(host), nullptr, 0);
}

int mapping_force(Host *host, uint64_t address) {
    const Mapping *mapping = find_mapping(host, address);
    if (!mapping)
        return -GUEST_ENOMEM; /* as msync reports it */
    return (int)LOG_CALL(host, os_sync_mapping(find_real_mapping(host, address)->memory, mapping->range.size), nullptr,
                         0);
}

void mappings_free(HostMappings *mappings) {
    for (size_t i = 0; i < mappings->count; i++)
        os_release_memory(mappings->real_mappings[i].memory, mappings->real_mappings[i].range.size);
    free(mappings->real_mappings);
    free(mappings->patches.data);
}

/* ---- The log of patches ---- */

/* Numbers an access, and returns whether this is its first execution. */
static bool begin_access(Host *host) {
    uint64_t number = ++host->io->state->mappings.access_count;
    if (number <= host->io->mappings.executed_access_count)
        return false;
    host->io->mappings.executed_access_count = number;
    return true;
}

static void log_patch(Host *host, uint64_t offset, Bytes bytes) {
    MappingTable *table = &host->io->state->mappings;
    Buffer *patches = &host->io->mappings.patches;
    buffer_append(patches, &(Patch){table->access_count, offset, bytes.size}, sizeof(Patch));
    buffer_append(patches, bytes.data, bytes.size);
    table->patch_offset = patches->size;
}

static void replay_patches(Host *host, const Mapping *mapping) {
    MappingTable *table = &host->io->state->mappings;
    const Buffer *patches = &host->io->mappings.patches;
    while (table->patch_offset < patches->size) {
        const uint8_t *entry = patches->data + table->patch_offset;
        Patch patch;
        memcpy(&patch, entry, sizeof patch);
        if (patch.access_number != table->access_count)
            return;
        table->patch_offset += sizeof patch + patch.size;
        if (patch.size == 0)
            host->throw_mapping_fault(host->vm);
        memcpy(mapping->shadow + patch.offset, entry + sizeof patch, patch.size);
    }
}

void mappings_raise_fault(Host *host) {
    if (host->options->history)
        log_patch(host, 0, (Bytes){});
    host->throw_mapping_fault(host->vm);
    unreachable();
}

bool mappings_have_future_write(const Host *host) {
    return host->io->mappings.last_write_access > host->io->state->mappings.access_count;
}

void mappings_forget_future(Host *host) {
    const MappingTable *table = &host->io->state->mappings;
    HostMappings *mappings = &host->io->mappings;
    mappings->patches.size = table->patch_offset;
    mappings->executed_access_count = table->access_count;
    for (; mappings->count > 0; mappings->count--) {
        const RealMapping *last = &mappings->real_mappings[mappings->count - 1];
        if (last->range.address < MAPPING_BASE_ADDRESS + table->address_space_used)
            break;
        os_release_memory(last->memory, last->range.size);
    }
}

/* ---- Accesses ---- */

/* Logs and copies the span of the page at `offset` in which the file differs from the shadow. */
static void refresh_page(Host *host, const Mapping *mapping, const uint8_t *file, uint64_t offset) {
    uint8_t page[ARENA_PAGE], *shadow = mapping->shadow + offset;
    memcpy(page, file + offset, sizeof page); /* another process may be writing it */
    size_t start = 0, end = sizeof page;
    while (start < end && page[start] == shadow[start])
        start++;
    while (start < end && page[end - 1] == shadow[end - 1])
        end--;
    if (start == end)
        return;
    log_patch(host, offset + start, (Bytes){page + start, end - start});
    memcpy(shadow, page, sizeof page);
}

static void refresh_shadow(Host *host, const Mapping *mapping, uint64_t start, uint64_t end, bool copies_pages) {
    const uint8_t *file = find_real_mapping(host, mapping->range.address)->memory;
    for (uint64_t next; start < end; start = next) {
        uint64_t page_index = start / ARENA_PAGE;
        next = (page_index + 1) * ARENA_PAGE < end ? (page_index + 1) * ARENA_PAGE : end;
        if (mapping->is_page_copied && mapping->is_page_copied[page_index])
            continue;
        if (copies_pages || memcmp(file + start, mapping->shadow + start, next - start) != 0)
            refresh_page(host, mapping, file, page_index * ARENA_PAGE);
    }
}

void *mapping_access(Host *host, uint64_t address, uint64_t size, bool is_write) {
    const Mapping *mapping = find_mapping(host, address);
    if (!mapping || (is_write && mapping->mode == MAP_MODE_READ))
        return nullptr;
    uint64_t offset = address - mapping->range.address;
    if (size > mapping->range.size - offset)
        return nullptr;
    if (!mapping->shadow)
        return find_real_mapping(host, address)->memory + offset;
    if (begin_access(host))
        refresh_shadow(host, mapping, offset, offset + size, is_write && mapping->is_page_copied);
    else
        replay_patches(host, mapping);
    return mapping->shadow + offset;
}

void mapping_commit_write(Host *host, uint64_t address, uint64_t size) {
    const Mapping *mapping = host->options->history && size > 0 ? find_mapping(host, address) : nullptr;
    if (!mapping)
        return;
    uint64_t offset = address - mapping->range.address;
    if (mapping->is_page_copied) {
        for (uint64_t page_index = offset / ARENA_PAGE; page_index * ARENA_PAGE < offset + size; page_index++)
            mapping->is_page_copied[page_index] = true;
    } else if (begin_access(host)) {
        host->io->mappings.last_write_access = host->io->state->mappings.access_count;
        memcpy(find_real_mapping(host, address)->memory + offset, mapping->shadow + offset, size);
    } else {
        replay_patches(host, mapping);
    }
}
