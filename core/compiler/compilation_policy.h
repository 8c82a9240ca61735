/* The CompilationPolicy: when a method is compiled, and when it is compiled again.
 *
 * Invariants:
 *   - Becoming hot is a change of the VM's state, and happens at the same tick with and without -Xint.
 *   - Compiling is not. A hot method is compiled when the compiled tier is next asked to run it, and its code can be
 *     discarded or replaced between any two ticks. */
#pragma once

#include "runtime/vm_state.h"

/* Marks `method` hot. `is_backedge` tells which of its counters reached CompileThreshold. */
void compilation_policy_handle_counter_overflow(Vm *vm, Method *method, bool is_backedge);

/* The uncommon traps that a method of `code_size` (see IrGraph) may take before it is recompiled. They cost about as
 * much as the compilation does, and each compilation allows more, so that recompiling never dominates a run. */
static inline uint32_t compilation_policy_get_trap_limit(uint32_t code_size, uint32_t compilation_count) {
    return (4 + code_size / 8) * compilation_count;
}
