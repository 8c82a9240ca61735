#include "gc/shared/evacuation.h"

bool evacuation_report_move(Evacuation *evacuation, const Object *holder, const Ref *slot, Ref original,
                            GcMoveReason reason) {
    CollectedHeap *collected = evacuation->processor.collected;
    if (reason != MOVE_SELF_FORWARDED)
        gc_tracer_record_move(collected, original, *slot, reason);
    uint64_t size = object_size(evacuation->arena, object_at(evacuation->arena, original));
    if (!gc_tracer_take_reached_quota(collected, holder, original, size))
        return false;
    gc_tracer_emit(collected, evacuation->processor.host,
                   (GcEvent){.kind = GC_MOVE,
                             .object = gc_tracer_describe_object(collected, original),
                             .source = gc_tracer_describe_source(collected, evacuation->root, holder, slot),
                             .move = {reason, heap_find_containing_space(&collected->heap, *slot), *slot,
                                      collected->age_table.tenuring_threshold, space_get_free(evacuation->survivor)}});
    return true;
}

void evacuation_handle_failure(Evacuation *evacuation, const Object *holder, const Ref *slot) {
    Object *object = object_at(evacuation->arena, *slot);
    object->mark |= MARK_SELF_FORWARDED;
    evacuation->processor.collected->work_stack[evacuation->self_forwarded_count++] = *slot;
    evacuation->has_failed = true;
    if (object->mark & MARK_TAGGED)
        evacuation_report_move(evacuation, holder, slot, *slot, MOVE_SELF_FORWARDED);
}
