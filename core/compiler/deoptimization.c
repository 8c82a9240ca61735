#include "compiler/deoptimization.h"

#include "host/debug_assert.h"

static Frame *rebuild_headers(Frame *outermost, const InlineScope *scope) {
    if (!scope->caller) {
        DEBUG_ASSERT(outermost->method == scope->method);
        return outermost;
    }
    Frame *frame = (Frame *)((Slot *)outermost + scope->frame);
    frame_initialize_inlined(frame, rebuild_headers(outermost, scope->caller), scope->caller_position, scope->method);
    return frame;
}

void deoptimization_rebuild_frames(Vm *vm, const DebugInfo *debug_info, const DeoptPoint *point, Frame *outermost) {
    Slot *slots = (Slot *)outermost;
    const ScopeValue *values = &debug_info->values[point->first_value];
    for (const ScopeValue *value = values; value < values + point->value_count; value++) {
        DEBUG_ASSERT(value->source <= value->slot);
        slots[value->slot] = value->source == value->slot ? value->constant : slots[value->source];
    }
    vm->thread->top = rebuild_headers(outermost, point->scope);
    frame_set_position(vm->thread->top, point->position);
}
