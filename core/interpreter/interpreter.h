/* The bytecode interpreter. It executes one bytecode in a tick, and can execute any.
 *
 * Invariants:
 *   - A tick may abort (vm_state.h). So the frame's `pc` and `sp` change only when the instruction completes, and an
 *     instruction resolves, initialises and allocates before it stores anything.
 *   - Only the interpreter resolves constant pool entries, throws for a bytecode, and reports a bytecode's effects to
 *     observers. The compiled tier deoptimises for each of these. */
#pragma once

#include "jvmscope/opcodes.h"
#include "runtime/vm_state.h"

/* Attempts the instruction at the PC of `frame`, the running thread's top frame. */
void interpreter_execute_instruction(Vm *vm, Frame *frame);

/* The part of interpreter_execute_instruction for the five invoke instructions. */
void interpreter_execute_invoke(Vm *vm, Frame *frame, const Instruction *instruction);
