/* Reading the VM's memory, for the rest of inspect/. */
#pragma once

#include "jvmscope/inspect.h"
#include "runtime/objects.h"

/* Where the object that a root or a field refers to lies now. The slot may be NULL. */
static inline Ref inspect_load_ref(const Vm *vm, const Ref *slot_address) {
    return slot_address ? heap_follow(vm->heap, *slot_address) : 0;
}

/* A field or an element whose descriptor starts with `type`. */
Value inspect_load_value(const Vm *vm, const void *slot_address, char type);

/* A local variable or an operand. */
Value slot_value(const Vm *vm, const Slot *slot, SlotKind kind);

/* The kind of value that a descriptor starting with this letter stands for; KIND_UNSET for V. */
SlotKind kind_of_type(char type);

/* Null if the object is, or if it has no such field for a reference. */
static inline Ref reference_named(const Vm *vm, Ref object, const char *field) {
    Value value = object ? inspect_named_field(vm, object, field) : (Value){.kind = KIND_UNSET};
    return value.kind == KIND_REFERENCE ? value.slot.ref : 0;
}
