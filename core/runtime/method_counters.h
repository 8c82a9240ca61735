/* The invocation and backedge counters of a method.
 *
 * Invariants:
 *   - The counters lie in the arena, so a replay sees a method become hot at the same tick.
 *   - They stop once the method is hot. Only hot methods are compiled or inlined, so compiled code never counts. */
#pragma once

#include "runtime/vm_state.h"

/* Increments `counter`, which is one of the two counters of `method`, and calls the compilation policy when their sum
 * reaches CompileThreshold. */
static inline void method_increment_counter(Vm *vm, Method *method, uint32_t *counter) {
    if (method->is_hot)
        return;
    ++*counter;
    if ((uint64_t)method->invocation_counter + method->backedge_counter >= vm->options->compile_threshold)
        vm->handle_counter_overflow(vm, method, counter == &method->backedge_counter);
}

static inline void method_count_invocation(Vm *vm, Method *method) {
    method_increment_counter(vm, method, &method->invocation_counter);
}

static inline void method_count_backedge(Vm *vm, Method *method) {
    method_increment_counter(vm, method, &method->backedge_counter);
}
