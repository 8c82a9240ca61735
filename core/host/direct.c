#include "host/direct.h"

#include <stdlib.h>
#include <string.h>

#define MEGABYTE ((size_t)1 << 20)

/* A block never moves or changes its size, and is reused for a request of a similar size. */
typedef struct DirectBlock {
    uint64_t address;
    uint32_t next_free;
    uint8_t size_class;
    bool in_use;
} DirectBlock;

/* Twice what the library lets buffers take, as blocks are not joined, and more for Unsafe's own users and for files. */
size_t direct_get_reservation(const VmOptions *options) {
    uint64_t limit = options->max_direct_memory ? options->max_direct_memory : options->heap.max_size;
    limit = limit ? limit : 256 * MEGABYTE;
    limit = limit < 8192 * MEGABYTE ? limit : 8192 * MEGABYTE;
    uint64_t size = 2 * limit + 256 * MEGABYTE, max_size = arena_get_address_space_limit() / 8;
    return align_up(size < max_size ? size : max_size, 2 * MEGABYTE);
}

Direct *direct_create(Host *host) {
    size_t size = direct_get_reservation(host->options);
    void *region = arena_add_region(host->arena, size);
    if (!region)
        return NULL;
    uint64_t start = arena_offset(host->arena, region);
    Direct *direct = metadata_allocate(host->metadata, sizeof *direct);
    *direct =
        (Direct){.arena = host->arena, .metadata = host->metadata, .start = start, .top = start, .end = start + size};
    return direct;
}

void direct_live_ranges(const Direct *direct, RangeVisitor *visit, void *context) {
    visit(context, arena_at(direct->arena, direct->start), direct->top - direct->start);
}

/* Four sizes for each doubling: 64, 80, 96, 112, 128, 160 and so on. */
static uint64_t get_class_size(int size_class) {
    return (uint64_t)(4 + size_class % 4) << (4 + size_class / 4);
}

static DirectBlock *reuse_block(Direct *direct, int size_class) {
    uint32_t *list = &direct->free_blocks[size_class];
    if (!*list)
        return NULL;
    DirectBlock *block = &direct->blocks[*list - 1];
    *list = block->next_free;
    return block;
}

static DirectBlock *add_block(Direct *direct, int size_class) {
    uint64_t size = get_class_size(size_class);
    uint64_t address = align_up(direct->top, size < ARENA_PAGE ? 16 : ARENA_PAGE);
    if (size > direct->end - address)
        return NULL;
    if (direct->block_count == direct->block_capacity) {
        if (!metadata_has_capacity(direct->metadata))
            return NULL;
        uint32_t capacity = direct->block_capacity ? 2 * direct->block_capacity : 16;
        direct->blocks = metadata_resize(direct->metadata, direct->blocks, direct->block_capacity * sizeof(DirectBlock),
                                         capacity * sizeof(DirectBlock));
        direct->block_capacity = capacity;
    }
    memset(arena_at(direct->arena, direct->top), 0, address - direct->top);
    direct->top = address + size;
    DirectBlock *block = &direct->blocks[direct->block_count++];
    block->address = address;
    block->size_class = (uint8_t)size_class;
    return block;
}

uint64_t direct_allocate(Direct *direct, uint64_t size) {
    if (size > direct->end - direct->start)
        return 0;
    int size_class = 0;
    while (get_class_size(size_class) < size)
        size_class++;
    DirectBlock *block = reuse_block(direct, size_class);
    if (!block)
        block = add_block(direct, size_class);
    while (!block && ++size_class < DIRECT_SIZE_CLASSES)
        block = reuse_block(direct, size_class);
    if (!block)
        return 0;
    block->in_use = true;
    memset(arena_at(direct->arena, block->address), 0, get_class_size(block->size_class));
    return block->address;
}

static int compare_address(const void *key, const void *element) {
    uint64_t address = *(const uint64_t *)key;
    const DirectBlock *block = element;
    return address < block->address ? -1 : address - block->address >= get_class_size(block->size_class);
}

static DirectBlock *find_containing_block(const Direct *direct, uint64_t address) {
    if (!direct->blocks)
        return NULL;
    DirectBlock *block = bsearch(&address, direct->blocks, direct->block_count, sizeof *block, compare_address);
    return block && block->in_use ? block : NULL;
}

static DirectBlock *find_allocated_block(const Direct *direct, uint64_t address) {
    DirectBlock *block = find_containing_block(direct, address);
    return block && block->address == address ? block : NULL;
}

uint64_t direct_find_block(const Direct *direct, uint64_t address) {
    const DirectBlock *block = find_containing_block(direct, address);
    return block ? block->address : 0;
}

uint64_t direct_get_block_size(const Direct *direct, uint64_t address) {
    const DirectBlock *block = find_allocated_block(direct, address);
    return block ? get_class_size(block->size_class) : 0;
}

bool direct_free(Direct *direct, uint64_t address) {
    DirectBlock *block = find_allocated_block(direct, address);
    if (!block)
        return false;
    block->in_use = false;
    block->next_free = direct->free_blocks[block->size_class];
    direct->free_blocks[block->size_class] = (uint32_t)(block - direct->blocks) + 1;
    return true;
}
