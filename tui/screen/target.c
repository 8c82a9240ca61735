#include "screen/target.h"

bool target_equals(Target a, Target b) {
    return a.kind == b.kind && a.variant == b.variant && a.object == b.object && a.index == b.index &&
           a.handle == b.handle;
}

Value target_value(const Vm *vm, Target target) {
    switch (target.kind) {
    case TARGET_LOCAL: return inspect_local(vm, target.frame, (uint32_t)target.index).value;
    case TARGET_OPERAND: return inspect_operand(vm, target.frame, (uint32_t)target.index);
    case TARGET_FIELD: return inspect_field_value(vm, target.object, target.field);
    case TARGET_ELEMENT: return inspect_element(vm, target.object, (int32_t)target.index);
    case TARGET_OBJECT: return inspect_value(vm, 'L', (Slot){.ref = target.object});
    default: return (Value){.kind = KIND_UNSET};
    }
}

Ref target_referent(const Vm *vm, Target target) {
    if (target.kind == TARGET_CONSTANT)
        return inspect_constant(vm, target.type, (uint32_t)target.index).object;
    Value value = target_value(vm, target);
    return value.kind == KIND_REFERENCE ? value.slot.ref : 0;
}

const char *target_get_variable_name(const Vm *vm, Target target) {
    if (target.kind == TARGET_FIELD)
        return inspect_field(target.field).name;
    return target.kind == TARGET_LOCAL ? inspect_local(vm, target.frame, (uint32_t)target.index).name : NULL;
}
