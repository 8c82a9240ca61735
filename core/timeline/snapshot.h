/* Copies of the arena's live pages. A page that two snapshots have in common is kept once, and never changes. */
#pragma once

#include "runtime/vm_state.h"

/* Where the copies of all snapshots of one VM lie. */
typedef struct PagePool PagePool;

typedef struct SavedPage {
    uint32_t number; /* in the arena */
    uint32_t copy;   /* in the pool */
} SavedPage;

typedef struct Snapshot {
    SavedPage *pages; /* in rising order of their numbers */
    size_t count;
} Snapshot;

PagePool *page_pool_create(void);
void page_pool_destroy(PagePool *pool);

/* What the snapshots that have not been freed take together. */
uint64_t page_pool_bytes(const PagePool *pool);

/* Shares with `similar` the pages that have not changed since. They are found by comparing, which needs no help from
 * the interpreter or the operating system. */
Snapshot snapshot_take(PagePool *pool, const Vm *vm, Snapshot similar);
void snapshot_restore(const PagePool *pool, Snapshot snapshot, Vm *vm);
void snapshot_free(PagePool *pool, Snapshot snapshot);
