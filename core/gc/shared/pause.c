#include "gc/shared/pause.h"

#include <inttypes.h>

#include "gc/shared/gc_log.h"
#include "gc/shared/reference_processor.h"
#include "host/io.h"

Pause pause_begin(CollectedHeap *collected, const HeapClient *client, GcCause cause, uint64_t request,
                  bool is_unreported) {
    client->empty_tlabs(client->host->vm);
    Pause pause = {
        .collected = collected, .client = client, .cause = cause, .request = request, .is_unreported = is_unreported};
    memcpy(pause.spaces_before, collected->heap.spaces, sizeof pause.spaces_before);
    return pause;
}

static const char *format_pause_name(Host *host, const GcRecord *record) {
    return host_format(host, "GC(%u) Pause %s (%s)", record->id, record->is_full ? "Full" : "Young",
                       gc_cause_name(record->cause));
}

static uint64_t get_free_bytes(const Heap *heap, SpaceKind kind) {
    return space_get_free(&heap->spaces[heap_find_space(heap, kind)]);
}

void pause_begin_collection(Pause *pause, GcTrigger trigger) {
    CollectedHeap *collected = pause->collected;
    const Heap *heap = &collected->heap;
    GcHistory *history = &collected->history;
    Host *host = pause->client->host;
    GcCycle *cycle = memset(collected->cycle, 0, offsetof(GcCycle, events));
    GcRecord *record = &cycle->record;
    record->heap_before = heap_used_memory(heap);
    history->allocated += record->heap_before - history->last_used;
    for (SpaceId id = 0; id < heap->space_count; id++) {
        record->before[id] = space_get_used(&heap->spaces[id]);
        history->peak[id] = max_size(history->peak[id], record->before[id]);
    }
    record->id = history->collections;
    record->is_full = trigger != TRIGGER_EDEN_FULL;
    record->cause = pause->cause;
    record->trigger = trigger;
    record->request = pause->request;
    record->position_index = host_position_index(host);
    record->step = host->progress->steps;
    record->allocated = history->allocated;
    cycle->is_unreported = pause->is_unreported;
    collected->is_collecting = true;
    collected->epoch++;
    if (pause->is_unreported)
        return;
    uint64_t eden_free = get_free_bytes(heap, SPACE_KIND_EDEN), old_free = get_free_bytes(heap, SPACE_KIND_OLD);
    gc_tracer_emit(collected, host,
                   (GcEvent){.kind = GC_BEGIN, .begin = {trigger, pause->request, eden_free, old_free}});
    pause->start_time = io_now(host);
    if (gc_log_is_enabled(collected, false))
        gc_log_write(collected, host, "info", "gc,start", "%s", format_pause_name(host, record));
}

void pause_record_collection(Pause *pause) {
    CollectedHeap *collected = pause->collected;
    const Heap *heap = &collected->heap;
    GcHistory *history = &collected->history;
    GcRecord *record = &collected->cycle->record;
    history->last_used = heap_used_memory(heap);
    if (pause->is_unreported)
        return;
    for (SpaceId id = 0; id < heap->space_count; id++) {
        record->after[id] = space_get_used(&heap->spaces[id]);
        record->capacity[id] = space_get_capacity(&heap->spaces[id]);
        if (record->is_full || heap_describe_space(heap, id)->kind != SPACE_KIND_OLD)
            history->collected[id] = heap->spaces[id];
    }
    record->heap_after = history->last_used;
    record->heap_capacity = heap_total_memory(heap);
    int64_t now = io_now(pause->client->host);
    pause->duration = now - pause->start_time;
    reference_processor_advance_clock(collected, now);
    memcpy(&history->records[history->collections++ % GC_HISTORY_RECORDS], record, sizeof *record);
    history->counts[record->is_full]++;
    history->nanos[record->is_full] += pause->duration;
}

void pause_end_collection(Pause *pause, bool is_followed) {
    CollectedHeap *collected = pause->collected;
    Host *host = pause->client->host;
    const GcRecord *record = &collected->cycle->record;
    if (gc_log_is_enabled(collected, collected->options.log_gc))
        gc_log_write(collected, host, "info", "gc", "%s %" PRIu64 "M->%" PRIu64 "M(%" PRIu64 "M) %.3fms",
                     format_pause_name(host, record), record->heap_before / MB, record->heap_after / MB,
                     record->heap_capacity / MB, (double)pause->duration / 1e6);
    GcEvent event = {
        .kind = GC_END,
        .end = {record->outcome, record->heap_before, record->heap_after, record->heap_capacity, is_followed}};
    gc_tracer_emit(collected, host, event);
    collected->is_collecting = false;
}
