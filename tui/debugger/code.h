/* Questions about a method's bytecode. */
#pragma once

#include "jvmscope/inspect.h"
#include "jvmscope/opcodes.h"

/* Walks a method: for (Instruction at = {0}; code_next(code, &at);) */
bool code_next(Bytes code, Instruction *instruction);

/* The instruction that holds the byte at `pc`. */
Instruction code_instruction_at(const Method *method, uint32_t pc);

bool code_opcode_named(const char *name, Opcode *op);

/* A store or an iinc. */
bool code_writes_local(const Instruction *instruction);
bool code_uses_local(const Instruction *instruction);
bool code_is_call(const Instruction *instruction);
bool code_allocates(Opcode op);

/* How many operand stack slots `instruction` pushes as its result. */
uint32_t code_pushed_slots(const Vm *vm, const Method *method, const Instruction *instruction);

/* The nearest frame below that is neither hidden nor one of the VM procedures. It has no method if there is none.
 */
FrameView code_visible_caller(const Vm *vm, const Frame *frame);
