/* The cache of type flow. It lies outside the arena, so asking changes nothing that a program or a checkpoint sees. */
#pragma once

#include "runtime/vm_state.h"

/* Of a method with code. NULL once the cache is at its limit, or the computer has no more memory. */
struct TypeFlow *method_get_type_flow(Vm *vm, const Method *method);

/* As typeflow_kinds, whose memory counts towards that limit. */
const uint8_t *method_kinds(Vm *vm, const Method *method, uint16_t context, uint32_t pc);

static inline const uint8_t *frame_kinds(Vm *vm, const Frame *frame) {
    return method_kinds(vm, frame->method, frame->context, frame->pc);
}

/* For a caller that cannot do without. */
_Noreturn void oop_maps_fail(Vm *vm);

void oop_maps_invalidate_class(Vm *vm, const Class *type);
void oop_maps_invalidate_all(Vm *vm);
