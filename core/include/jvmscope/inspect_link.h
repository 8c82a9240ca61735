/* What a symbolic reference will resolve to, without resolving it. See inspect.h for the rules.
 *
 * No class is loaded, so each result is NULL while its class is not loaded. Access is not checked. */
#pragma once

#include "jvmscope/opcodes.h"
#include "jvmscope/types.h"

/* The class that a Class entry of this pool names, or the one in which a member's entry is looked up. */
const Class *inspect_named_class(const Vm *vm, const Class *from, uint32_t index);

const Field *inspect_linked_field(const Vm *vm, const Class *from, uint32_t index);
const Method *inspect_linked_method(const Vm *vm, const Class *from, uint32_t index);

/* The method that a call other than invokedynamic runs. `receiver` is NULL for a static one. */
const Method *inspect_call_target(const Vm *vm, const Class *from, const Instruction *call, const Class *receiver);

/* Of a Dynamic or InvokeDynamic entry: the index of its bootstrap method's handle, and those of its static arguments,
 * which are 0 past the last. */
uint32_t inspect_bootstrap_method(const Class *from, uint32_t index);
uint32_t inspect_bootstrap_argument(const Class *from, uint32_t index, uint32_t argument);
