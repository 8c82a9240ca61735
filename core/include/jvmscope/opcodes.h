/* The instruction set, expanded from the one table in opcodes.def, and the one decoder of bytecode. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

typedef enum Opcode {
#define OPCODE(name, code, operands, flow, pops, pushes) OP_##name = (code),
#include "jvmscope/opcodes.def"
#undef OPCODE
} Opcode;

#define OPCODE_COUNT 202

/* What follows the opcode's byte, and the fields of Instruction that hold it. */
typedef enum OperandFormat {
    OPERANDS_NONE,
    OPERANDS_BYTE,           /* immediate */
    OPERANDS_SHORT,          /* immediate */
    OPERANDS_LOCAL,          /* local */
    OPERANDS_INCREMENT,      /* local, immediate */
    OPERANDS_POOL_BYTE,      /* index */
    OPERANDS_POOL,           /* index */
    OPERANDS_INTERFACE_CALL, /* index; immediate counts the argument slots */
    OPERANDS_DYNAMIC_CALL,   /* index */
    OPERANDS_DIMENSIONS,     /* index; immediate counts the dimensions */
    OPERANDS_ARRAY_TYPE,     /* immediate, for opcode_array_type */
    OPERANDS_BRANCH,         /* target */
    OPERANDS_FAR_BRANCH,     /* target */
    OPERANDS_TABLESWITCH,    /* target is the default; case_count */
    OPERANDS_LOOKUPSWITCH,   /* target is the default; case_count */
    OPERANDS_WIDE,           /* another instruction */
} OperandFormat;

/* Where control goes, exceptions aside. */
typedef enum Flow {
    FLOW_NEXT,
    FLOW_BRANCH, /* to the target or to the next instruction */
    FLOW_JUMP,
    FLOW_SWITCH,
    FLOW_JSR,
    FLOW_RET,
    FLOW_RETURN,
    FLOW_THROW,
} Flow;

typedef struct OpcodeInfo {
    const char *name;
    const char *pops, *pushes; /* in the letters of opcodes.def */
    OperandFormat operands;
    Flow flow;
} OpcodeInfo;

extern const OpcodeInfo opcode_table[OPCODE_COUNT];

static inline const OpcodeInfo *opcode_info(Opcode op) {
    return &opcode_table[op];
}

/* new, newarray and anewarray: those whose object escape analysis follows. */
static inline bool opcode_allocates_one_object(Opcode op) {
    return op >= OP_new && op <= OP_anewarray;
}

/* The descriptor of the array that newarray makes, such as "[I" for 10; NULL if the operand names no type. */
const char *opcode_array_type(int32_t operand);

/* Fields that an instruction has no use for are zero. */
typedef struct Instruction {
    Opcode op;      /* never OP_wide, but the instruction that it widens */
    Opcode general; /* iload for iload_2, ldc for ldc_w and ldc2_w, goto for goto_w, jsr for jsr_w; otherwise op */
    bool wide;
    uint16_t local; /* also that of iload_2 and its like */
    uint16_t index; /* into the constant pool */
    uint32_t pc, length;
    int32_t immediate; /* also the value of iconst, lconst, fconst and dconst */
    uint32_t target;   /* a PC, not an offset */
    uint32_t case_count;
    const uint8_t *cases;
} Instruction;

/* `code` must be trusted or verified, and an instruction must start at `pc`. */
void bytecode_decode_into(Instruction *result, const uint8_t *code, uint32_t pc);

/* bytecode_decode_into for code that is not hot: copying a struct that has just been written stalls the processor. */
static inline Instruction bytecode_decode(const uint8_t *code, uint32_t pc) {
    Instruction result;
    bytecode_decode_into(&result, code, pc);
    return result;
}

/* The length of the instruction at `pc`, without decoding it. */
uint32_t bytecode_length(const uint8_t *code, uint32_t pc);

/* The cases of either kind of switch, from 0 to case_count, in rising order of their keys. */
int32_t bytecode_case_key(const Instruction *instruction, uint32_t i);
uint32_t bytecode_case_target(const Instruction *instruction, uint32_t i);
