/* Type flow: what each local variable and operand holds before each instruction (JVMS 4.10.2).
 *
 * The collector takes its roots from here, the compiled tier its stack depths, and the screen its types. The analysis
 * is a function of the class file alone, lies outside the arena, and loads no class.
 *
 * A subroutine can see different types for different callers, so code is analysed once for each context: a number for
 * the chain of jsr instructions that led to it. A frame starts in context 0. A returnAddress holds its PC in the low
 * 16 bits and, above them, the context that ret goes back to. */
#pragma once

#include "classfile/classfile.h"
#include "jvmscope/opcodes.h"

typedef struct TypeFlow TypeFlow;

/* For code that is trusted or verified. NULL if it cannot be analysed. */
TypeFlow *typeflow_analyze(const ClassFile *file, const MethodInfo *method);
void typeflow_free(TypeFlow *flow);

/* The bytes that it has taken so far, and the steps that it has made. */
uint64_t typeflow_cost(const TypeFlow *flow);

/* The depth of the operand stack in slots, before the instruction; -1 if it is never reached. Takes constant time. */
int typeflow_depth(const TypeFlow *flow, uint16_t context, uint32_t pc);

/* A SlotKind for each of max_locals variables, then for each slot on the stack. It lasts as long as `flow` does, and
 * takes constant time when it is asked for again. NULL if the instruction is never reached. */
const uint8_t *typeflow_kinds(TypeFlow *flow, uint16_t context, uint32_t pc);

/* The context of the subroutine that the jsr at `pc` calls. */
uint16_t typeflow_subroutine(const TypeFlow *flow, uint16_t context, uint32_t pc);

bool typeflow_has_subroutines(const TypeFlow *flow);

/* Whether a branch, a switch or a handler leads to this instruction. */
bool typeflow_is_target(const TypeFlow *flow, uint32_t pc);

/* Whether the flow goes from this instruction to the handlers that cover it. No exception may be raised elsewhere. */
bool typeflow_throws_at(const TypeFlow *flow, uint32_t pc);

/* Whether it does so from every instruction with this opcode. */
bool typeflow_can_throw(Opcode op);
