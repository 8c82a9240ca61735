#include "debugger/gc_trace.h"

#include <string.h>

#include "jvmscope/inspect_gc.h"

static bool save_finished_trace(void *context, Vm *vm, const Event *) {
    GcTrace *trace = context;
    CollectionView collection = inspect_collection(vm);
    if (collection.events[collection.event_count - 1].kind != GC_END)
        return false;
    trace->count = collection.event_count;
    memcpy(trace->events, collection.events, trace->count * sizeof(GcEvent));
    return true;
}

bool gc_trace_is_stale(const Run *run) {
    const GcTrace *trace = run->gc_trace;
    CollectionView collection = inspect_collection(run->vm);
    return collection.record && !(trace->count && trace->history_number == run->history_number &&
                                  trace->events[0].position_index == collection.events[0].position_index);
}

void gc_trace_read_ahead(Run *run) {
    GcTrace *trace = run->gc_trace;
    trace->history_number = run->history_number;
    trace->count = 0;
    if (save_finished_trace(trace, run->vm, nullptr))
        return;
    uint64_t here = timeline_position(run->timeline).position_index;
    timeline_find(run->timeline, FORWARDS,
                  &(Observer){.user_events = EVENT_BIT(EVENT_GC), .notify = save_finished_trace, .context = trace});
    timeline_goto_position_index(run->timeline, here);
}

const GcEvent *gc_trace_get_latest_event(const Vm *vm) {
    CollectionView collection = inspect_collection(vm);
    return collection.record ? &collection.events[collection.event_count - 1] : NULL;
}

const GcEvent *gc_trace_get_next_event(const Run *run) {
    CollectionView collection = inspect_collection(run->vm);
    const GcTrace *trace = run->gc_trace;
    return collection.record && collection.event_count < trace->count ? &trace->events[collection.event_count] : NULL;
}
