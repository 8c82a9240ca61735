/* Decoding bytecode. The decoder itself is public, in jvmscope/opcodes.h; here is what only the core needs. */
#pragma once

#include "classfile/classfile.h"
#include "jvmscope/opcodes.h"

/* Whether a whole, legal instruction starts at `pc`, so that it is safe to decode. */
bool bytecode_is_decodable(const uint8_t *code, uint32_t code_length, uint32_t pc);

/* Whether code that has yet to be verified can be listed: it decodes, and has no branch target outside itself. */
bool bytecode_is_legible(const uint8_t *code, uint32_t code_length);

static inline bool bytecode_is_store(const Instruction *instruction) {
    return instruction->general >= OP_istore && instruction->general <= OP_astore;
}

static inline bool bytecode_is_invoke(const Instruction *instruction) {
    return instruction->op >= OP_invokevirtual && instruction->op <= OP_invokedynamic;
}

/* The branch targets of an instruction: none, a branch's or jsr's target, or a switch's default and then its cases. */
static inline uint32_t bytecode_target_count(const Instruction *instruction) {
    Flow flow = opcode_info(instruction->op)->flow;
    return flow >= FLOW_BRANCH && flow <= FLOW_JSR ? 1 + instruction->case_count : 0;
}

static inline uint32_t bytecode_target(const Instruction *instruction, uint32_t i) {
    return i == 0 ? instruction->target : bytecode_case_target(instruction, i - 1);
}

static inline bool bytecode_falls_through(const Instruction *instruction) {
    return opcode_info(instruction->op)->flow <= FLOW_BRANCH;
}
