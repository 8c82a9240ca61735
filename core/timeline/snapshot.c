#include "timeline/snapshot.h"

#include <string.h>

#include "host/memory.h"
#include "host/os.h"

/* A slab is one huge page, so that filling it costs one fault and not 512. */
#define SLAB_PAGES 512
#define SLAB_SIZE ((size_t)SLAB_PAGES * ARENA_PAGE)

/* The first copy is a page of zeros, which is never freed. It ends the list of free copies too. */
#define ZERO_COPY 0

typedef struct Slab {
    char *memory;
    uint32_t links[SLAB_PAGES]; /* of a copy in use, how many snapshots hold it; of a free one, the next free one */
} Slab;

typedef struct PageRun {
    uint32_t first, end;
} PageRun;

struct PagePool {
    Slab *slabs;
    size_t slab_count, slab_capacity;
    uint32_t copy_count, first_free;
    uint64_t bytes;

    /* The live ranges, while a snapshot is taken. */
    const Arena *arena;
    PageRun *runs;
    size_t run_count, run_capacity;
};

static char *copy_memory(const PagePool *pool, uint32_t copy) {
    return pool->slabs[copy / SLAB_PAGES].memory + (size_t)(copy % SLAB_PAGES) * ARENA_PAGE;
}

static uint32_t *copy_link(const PagePool *pool, uint32_t copy) {
    return &pool->slabs[copy / SLAB_PAGES].links[copy % SLAB_PAGES];
}

static uint32_t copy_new(PagePool *pool) {
    uint32_t copy = pool->first_free;
    if (copy != ZERO_COPY) {
        pool->first_free = *copy_link(pool, copy);
    } else {
        copy = pool->copy_count++;
        if (copy % SLAB_PAGES == 0) {
            pool->slabs = memory_reserve(pool->slabs, &pool->slab_capacity, pool->slab_count + 1, sizeof(Slab));
            char *memory = memory_or_abort(aligned_alloc(SLAB_SIZE, SLAB_SIZE));
            os_request_large_pages(memory, SLAB_SIZE);
            pool->slabs[pool->slab_count++].memory = memory;
        }
    }
    *copy_link(pool, copy) = 0;
    pool->bytes += ARENA_PAGE;
    return copy;
}

PagePool *page_pool_create(void) {
    PagePool *pool = memory_or_abort(calloc(1, sizeof *pool));
    uint32_t zeros = copy_new(pool);
    memset(copy_memory(pool, zeros), 0, ARENA_PAGE);
    return pool;
}

void page_pool_destroy(PagePool *pool) {
    for (size_t i = 0; i < pool->slab_count; i++)
        free(pool->slabs[i].memory);
    free(pool->slabs);
    free(pool->runs);
    free(pool);
}

uint64_t page_pool_bytes(const PagePool *pool) {
    return pool->bytes;
}

static void add_run(void *context, const void *start, size_t size) {
    PagePool *pool = context;
    if (size == 0)
        return;
    uint64_t offset = arena_offset(pool->arena, start);
    pool->runs = memory_reserve(pool->runs, &pool->run_capacity, pool->run_count + 1, sizeof(PageRun));
    pool->runs[pool->run_count++] =
        (PageRun){(uint32_t)(offset / ARENA_PAGE), (uint32_t)(align_up(offset + size, ARENA_PAGE) / ARENA_PAGE)};
}

static int compare_runs(const void *a, const void *b) {
    uint32_t first = ((const PageRun *)a)->first, second = ((const PageRun *)b)->first;
    return (first > second) - (first < second);
}

/* Leaves the live pages in pool->runs, in order and each once, and returns how many there are. */
static size_t find_live_pages(PagePool *pool, const Vm *vm) {
    pool->arena = vm->arena;
    pool->run_count = 0;
    vm_live_ranges(vm, add_run, pool);
    qsort(pool->runs, pool->run_count, sizeof(PageRun), compare_runs);
    size_t count = 0;
    uint32_t covered = 0;
    for (PageRun *run = pool->runs; run < pool->runs + pool->run_count; run++) {
        if (run->first < covered)
            run->first = covered < run->end ? covered : run->end;
        if (run->end > covered)
            covered = run->end;
        count += run->end - run->first;
    }
    return count;
}

/* A copy that holds the same as `page`: `candidate` if it does. */
static uint32_t save_page(PagePool *pool, const char *page, uint32_t candidate) {
    uint32_t copy = candidate;
    if (memcmp(page, copy_memory(pool, copy), ARENA_PAGE) != 0) {
        copy = copy_new(pool);
        memcpy(copy_memory(pool, copy), page, ARENA_PAGE);
    }
    ++*copy_link(pool, copy);
    return copy;
}

Snapshot snapshot_take(PagePool *pool, const Vm *vm, Snapshot similar) {
    size_t size = find_live_pages(pool, vm) * sizeof(SavedPage);
    Snapshot snapshot = {.pages = memory_or_abort(malloc(size + 1))};
    pool->bytes += size;
    size_t other = 0;
    for (const PageRun *run = pool->runs; run < pool->runs + pool->run_count; run++) {
        for (uint32_t number = run->first; number < run->end; number++) {
            while (other < similar.count && similar.pages[other].number < number)
                other++;
            bool was_live = other < similar.count && similar.pages[other].number == number;
            const char *page = arena_at(vm->arena, (uint64_t)number * ARENA_PAGE);
            uint32_t copy = save_page(pool, page, was_live ? similar.pages[other].copy : ZERO_COPY);
            snapshot.pages[snapshot.count++] = (SavedPage){number, copy};
        }
    }
    return snapshot;
}

void snapshot_restore(const PagePool *pool, Snapshot snapshot, Vm *vm) {
    for (const SavedPage *page = snapshot.pages; page < snapshot.pages + snapshot.count; page++)
        memcpy(arena_at(vm->arena, (uint64_t)page->number * ARENA_PAGE), copy_memory(pool, page->copy), ARENA_PAGE);
    vm_restored(vm);
}

void snapshot_free(PagePool *pool, Snapshot snapshot) {
    for (const SavedPage *page = snapshot.pages; page < snapshot.pages + snapshot.count; page++) {
        uint32_t *link = copy_link(pool, page->copy);
        if (--*link == 0 && page->copy != ZERO_COPY) {
            *link = pool->first_free;
            pool->first_free = page->copy;
            pool->bytes -= ARENA_PAGE;
        }
    }
    pool->bytes -= snapshot.count * sizeof(SavedPage);
    free(snapshot.pages);
}
