/* The age table, and the dynamic tenuring threshold that follows from it. */
#pragma once

#include "host/host.h"
#include "jvmscope/gc_event.h"

typedef struct CollectedHeap CollectedHeap;

typedef struct AgeTable {
    uint32_t tenuring_threshold; /* an object of this age is promoted */
    uint64_t sizes[GC_AGES];     /* the bytes of each age that the last young collection copied */
} AgeTable;

/* TargetSurvivorRatio percent of a survivor space. */
uint64_t age_table_get_desired_size(const CollectedHeap *collected);

/* After a young collection: sets the threshold to the first age at which the survivors, youngest first, exceed the
 * desired size. Reports and logs it. */
void age_table_update_threshold(CollectedHeap *collected, Host *host);
