/* The start and the end of a stop-the-world collection: its record, its first and last events, and its log lines. One
 * pause may hold several collections, such as a young one and then a full one. */
#pragma once

#include "gc/collector.h"

typedef struct Pause {
    CollectedHeap *collected;
    const HeapClient *client;
    GcCause cause;
    uint64_t request; /* the size of the allocation that failed, or 0 */
    bool is_unreported;
    Space spaces_before[MAX_SPACE_COUNT];
    int64_t start_time, duration; /* of the latest collection, in nanoseconds */
} Pause;

/* Retires the TLABs. */
Pause pause_begin(CollectedHeap *collected, const HeapClient *client, GcCause cause, uint64_t request,
                  bool is_unreported);

void pause_begin_collection(Pause *pause, GcTrigger trigger);

/* Completes the collection's record, and adds it to the history. */
void pause_record_collection(Pause *pause);

/* After pause_record_collection. `is_followed` says that another collection comes in the same pause. */
void pause_end_collection(Pause *pause, bool is_followed);
