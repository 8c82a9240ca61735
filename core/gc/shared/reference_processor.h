/* Soft, weak, final and phantom references.
 *
 * While the heap is traced, a Reference whose referent has not been reached is discovered: it is set aside, and its
 * referent is not traced. Those whose referents are still not reached at the end are cleared, strongest first, and
 * handed to the Reference Handler thread. */
#pragma once

#include "gc/shared/collected_heap.h"

/* The first member of a collection's tracing state, which is the `context` of the three callbacks. */
typedef struct ReferenceProcessor {
    CollectedHeap *collected;
    Host *host;
    bool clears_all_soft;
    bool is_discovering;
    size_t discovered_count;
    WeakVisitor *is_alive;        /* also updates the slot, if its object has moved */
    SlotVisitor *keep_alive;      /* reaches the object in a slot */
    void (*drain)(void *context); /* traces from all that has been reached */
} ReferenceProcessor;

/* Discovers `reference`, if its referent may have to be cleared. Returns the offset of the field that must not be
 * traced, or 0. */
uint32_t reference_processor_discover(ReferenceProcessor *processor, Object *reference);

/* Once tracing from the roots is complete. */
void reference_processor_process(ReferenceProcessor *processor);

/* Sets SoftReference.clock at the end of a collection. `now` is in nanoseconds. */
void reference_processor_advance_clock(CollectedHeap *collected, int64_t now);
