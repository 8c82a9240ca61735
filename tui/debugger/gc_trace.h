/* The events of the collection under way, including those that are still ahead of the position. */
#pragma once

#include "debugger/run.h"
#include "jvmscope/gc_event.h"

/* All the events of the collection in which the run stands, or last stood. */
struct GcTrace {
    uint64_t history_number;
    GcEvent events[GC_MAX_EVENTS];
    uint32_t count;
};

/* Whether a collection is under way that `run->gc_trace` does not hold. */
bool gc_trace_is_stale(const Run *run);

/* Fills `run->gc_trace`, by moving the timeline to the end of the collection and back. */
void gc_trace_read_ahead(Run *run);

/* The latest event of the collection under way, and the one after it. Each may be NULL. */
const GcEvent *gc_trace_get_latest_event(const Vm *vm);
const GcEvent *gc_trace_get_next_event(const Run *run);
