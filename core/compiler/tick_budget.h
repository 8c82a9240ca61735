/* How compiled code counts ticks and steps exactly, without counting each bytecode.
 *
 * Compiled code starts with a budget: the ticks and steps that remain until the next thread switch or stop. A segment
 * is the code from a point up to the next unconditional jump, switch, call or return. On entering a segment, the code
 * subtracts the cost of the whole segment from the budget. A conditional branch that is taken corrects the budget, by
 * the cost of its target's segment less the part of its own that it skips. Deoptimisation adds back the cost of the
 * bytecodes that were not executed.
 *
 * Invariant: a segment is entered only if the budget covers all of it. So compiled code never runs past a limit, and
 * the interpreter executes the last few bytecodes before one. */
#pragma once

#include "runtime/vm_state.h"

/* Ticks in the low 32 bits and steps in the high 32 bits, so that one subtraction counts both. */
typedef uint64_t Cost;
constexpr Cost COST_TICK = 1;
constexpr Cost COST_STEP = (Cost)1 << 32;

/* The sign bit of each half. As a cost, it exceeds every budget. */
constexpr Cost COST_INFINITE = UINT64_C(0x8000000080000000);

/* Whether either half of `budget` is negative. */
static inline bool tick_budget_is_exceeded(Cost budget) {
    return (budget & COST_INFINITE) != 0;
}

/* The budget at the VM's current position. */
Cost tick_budget_compute(const Vm *vm);

/* Advances the VM's tick and step counts by `spent`. */
static inline void tick_budget_commit(Vm *vm, Cost spent) {
    vm->state->progress.clock += (uint32_t)spent;
    vm->state->progress.steps += spent >> 32;
}
