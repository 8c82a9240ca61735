#include "gc/shared/gc_tracer.h"

#include <assert.h>

#include "gc/shared/collected_heap.h"

constexpr uint32_t EVENTS_PER_QUOTA = 32;
constexpr uint32_t MAX_RUN_LENGTH = 12;
constexpr uint64_t LARGE_OBJECT_SIZE = 32 * KB;
constexpr uint32_t MAX_MOVES_PER_COLLECTION = 1024;

/* Each GC_ADDRESS has its GC_COMPACT, and a few events have no quota. */
static_assert((QUOTA_KIND_COUNT + 2) * EVENTS_PER_QUOTA + 32 <= GC_MAX_EVENTS);

const char *gc_cause_name(GcCause cause) {
    static const char *const names[] = {"Allocation Failure",        "System.gc()",
                                        "Metadata GC Threshold",     "Metadata GC Clear Soft References",
                                        "Permanent Generation Full", "Last ditch collection"};
    return names[cause];
}

GcObject gc_tracer_describe_object(const CollectedHeap *collected, Ref ref) {
    const Heap *heap = &collected->heap;
    const Object *object = object_at(heap->arena, ref);
    const ObjectLayout *layout = object_get_layout(heap->arena, object);
    bool is_class = layout->kind == LAYOUT_MIRROR, has_object_id = heap_is_tagged(heap, ref);
    return (GcObject){
        .ref = ref,
        .has_object_id = has_object_id,
        .is_class = is_class,
        .age = (uint8_t)mark_get_age(object->mark),
        .space = heap_find_containing_space(heap, ref),
        .object_id = has_object_id ? heap->tags[ref >> 1].object_id : 0,
        .length = layout->kind >= LAYOUT_PRIMITIVE_ARRAY ? object->length : -1,
        .type = arena_at(heap->arena, is_class ? ((const Mirror *)object)->mirrored : object->layout),
        .size = object_size(heap->arena, object),
    };
}

GcSource gc_tracer_describe_source(const CollectedHeap *collected, const Root *root, const Object *holder,
                                   const Ref *slot) {
    if (!holder)
        return (GcSource){.root = *root};
    return (GcSource){.holder = gc_tracer_describe_object(collected, object_ref(collected->heap.arena, holder)),
                      .offset = (uint32_t)((const char *)slot - (const char *)holder)};
}

bool gc_tracer_take_quota(CollectedHeap *collected, QuotaKind kind, Ref ref) {
    EventQuota *quota = &collected->cycle->quotas[kind];
    uint32_t layout = object_at(collected->heap.arena, ref)->layout;
    bool continues_run = layout == quota->last_layout && kind != QUOTA_LARGE_OBJECTS;
    if (quota->used == EVENTS_PER_QUOTA || (continues_run && quota->run_length == MAX_RUN_LENGTH) ||
        collected->cycle->is_unreported)
        return false;
    *quota = (EventQuota){quota->used + 1, layout, continues_run ? quota->run_length + 1 : 1};
    return true;
}

bool gc_tracer_take_sized_quota(CollectedHeap *collected, QuotaKind kind, Ref ref, uint64_t size) {
    return gc_tracer_take_quota(collected, kind, ref) ||
           (size >= LARGE_OBJECT_SIZE && gc_tracer_take_quota(collected, QUOTA_LARGE_OBJECTS, ref));
}

bool gc_tracer_take_reached_quota(CollectedHeap *collected, const Object *holder, Ref ref, uint64_t size) {
    bool is_from_root = !holder || object_get_layout(collected->heap.arena, holder)->kind == LAYOUT_MIRROR;
    return gc_tracer_take_sized_quota(collected, is_from_root ? QUOTA_ROOT_REFERENTS : QUOTA_FIELD_REFERENTS, ref,
                                      size);
}

void gc_tracer_emit(CollectedHeap *collected, Host *host, GcEvent event) {
    GcCycle *cycle = collected->cycle;
    if (cycle->is_unreported)
        return;
    event.phase = cycle->phase;
    event.position_index = host_position_index(host);
    event.id = cycle->record.id;
    event.is_full = cycle->record.is_full;
    event.cause = cycle->record.cause;
    assert(cycle->event_count < GC_MAX_EVENTS);
    GcEvent *stored_event = &cycle->events[cycle->event_count++];
    *stored_event = event;
    host_report_stop_event(host, &(Event){.kind = EVENT_GC, .gc = stored_event});
}

void gc_tracer_report_root(CollectedHeap *collected, Host *host, const Root *root, Ref object, bool was_copied) {
    bool is_variable = root->kind == ROOT_LOCAL || root->kind == ROOT_OPERAND;
    if (!is_variable || !heap_is_tagged(&collected->heap, object) ||
        !gc_tracer_take_quota(collected, QUOTA_ROOTS, object))
        return;
    GcObject description = gc_tracer_describe_object(collected, object);
    gc_tracer_emit(collected, host,
                   (GcEvent){.kind = GC_ROOT, .object = description, .source.root = *root, .root = {was_copied}});
}

void gc_tracer_start_phase(CollectedHeap *collected, Host *host, GcPhase phase) {
    GcCycle *cycle = collected->cycle;
    GcEvent summary = {.kind = GC_OTHERS,
                       .others = {cycle->summarized[0], cycle->summarized[1], cycle->summarized_promoted}};
    memset(cycle->summarized, 0, sizeof cycle->summarized);
    cycle->summarized_promoted = 0;
    if (summary.others.library.objects || summary.others.user.objects)
        gc_tracer_emit(collected, host, summary);
    cycle->phase = phase;
}

void gc_tracer_record_move(CollectedHeap *collected, Ref ref, Ref address, GcMoveReason reason) {
    const Heap *heap = &collected->heap;
    GcHistory *history = &collected->history;
    GcCycle *cycle = collected->cycle;
    uint32_t object_id = heap->tags[ref >> 1].object_id;
    if (cycle->is_unreported)
        return;
    if (cycle->recorded_move_count == MAX_MOVES_PER_COLLECTION) {
        history->first_incomplete = min_size(history->first_incomplete, object_id);
        return;
    }
    cycle->recorded_move_count++;
    GcMove *move = &history->moves[history->move_count % GC_HISTORY_MOVES];
    if (history->move_count++ >= GC_HISTORY_MOVES)
        history->first_incomplete = min_size(history->first_incomplete, move->object_id);
    *move = (GcMove){.object_id = object_id,
                     .collection = cycle->record.id,
                     .from = heap_find_containing_space(heap, ref),
                     .to = heap_find_containing_space(heap, address),
                     .reason = reason,
                     .age = (uint8_t)mark_get_age(object_at(heap->arena, ref)->mark)};
}
