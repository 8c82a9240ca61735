#include "classfile/bytecode.h"

const OpcodeInfo opcode_table[OPCODE_COUNT] = {
#define OPCODE(name, code, operands, flow, pops, pushes)                                                               \
    [code] = {#name, pops, pushes, OPERANDS_##operands, FLOW_##flow},
#include "jvmscope/opcodes.def"
#undef OPCODE
};

/* With the opcode's own byte. Switches and wide have no fixed length. */
static const uint8_t lengths[OPERANDS_WIDE + 1] = {
    [OPERANDS_NONE] = 1,         [OPERANDS_BYTE] = 2,       [OPERANDS_SHORT] = 3,      [OPERANDS_LOCAL] = 2,
    [OPERANDS_INCREMENT] = 3,    [OPERANDS_POOL_BYTE] = 2,  [OPERANDS_POOL] = 3,       [OPERANDS_INTERFACE_CALL] = 5,
    [OPERANDS_DYNAMIC_CALL] = 5, [OPERANDS_DIMENSIONS] = 4, [OPERANDS_ARRAY_TYPE] = 2, [OPERANDS_BRANCH] = 3,
    [OPERANDS_FAR_BRANCH] = 5,
};

const char *opcode_array_type(int32_t operand) {
    static const char types[][3] = {"[Z", "[C", "[F", "[D", "[B", "[S", "[I", "[J"};
    return operand >= 4 && operand <= 11 ? types[operand - 4] : NULL;
}

/* A switch's operands start at a multiple of four. */
static uint32_t switch_start(uint32_t pc) {
    return (pc + 4) & ~3U;
}

/* Negative if the switch is malformed. */
static int64_t switch_cases(Opcode op, const uint8_t *operands) {
    int64_t second = (int32_t)read_u4(operands + 4);
    if (op == OP_lookupswitch)
        return second;
    int64_t high = (int32_t)read_u4(operands + 8);
    return high < second ? -1 : high - second + 1;
}

static int64_t switch_size(Opcode op, int64_t cases) {
    return op == OP_tableswitch ? 12 + 4 * cases : 8 + 8 * cases;
}

static uint32_t wide_length(uint8_t op) {
    return op == OP_iinc ? 6 : 4;
}

bool bytecode_is_decodable(const uint8_t *code, uint32_t code_length, uint32_t pc) {
    Opcode op = code[pc];
    if (op >= OPCODE_COUNT)
        return false;
    if (op == OP_wide) {
        if (pc + 1 >= code_length || code[pc + 1] >= OPCODE_COUNT)
            return false;
        OperandFormat widened = opcode_info(code[pc + 1])->operands;
        return (widened == OPERANDS_LOCAL || widened == OPERANDS_INCREMENT) &&
               pc + wide_length(code[pc + 1]) <= code_length;
    }
    if (opcode_info(op)->flow == FLOW_SWITCH) {
        uint32_t start = switch_start(pc);
        if (start + switch_size(op, 0) > code_length)
            return false;
        int64_t cases = switch_cases(op, code + start);
        return cases >= 0 && start + switch_size(op, cases) <= code_length;
    }
    return pc + lengths[opcode_info(op)->operands] <= code_length;
}

bool bytecode_is_legible(const uint8_t *code, uint32_t code_length) {
    for (uint32_t pc = 0; pc < code_length;) {
        if (!bytecode_is_decodable(code, code_length, pc))
            return false;
        Instruction at = bytecode_decode(code, pc);
        if (at.op == OP_newarray ? !opcode_array_type(at.immediate) : opcode_allocates_one_object(at.op) && !at.index)
            return false;
        for (uint32_t i = 0; i < bytecode_target_count(&at); i++)
            if (bytecode_target(&at, i) >= code_length)
                return false;
        pc += at.length;
    }
    return true;
}

/* iload_2 and iconst_3 carry their operand in the opcode. */
static void decode_implicit(Instruction *instruction) {
    int op = (int)instruction->op;
    if (op >= OP_iload_0 && op <= OP_aload_3) {
        instruction->general = OP_iload + (op - OP_iload_0) / 4;
        instruction->local = (op - OP_iload_0) % 4;
    } else if (op >= OP_istore_0 && op <= OP_astore_3) {
        instruction->general = OP_istore + (op - OP_istore_0) / 4;
        instruction->local = (op - OP_istore_0) % 4;
    } else if (op >= OP_iconst_m1 && op <= OP_dconst_1) {
        int zero = op >= OP_dconst_0   ? OP_dconst_0
                   : op >= OP_fconst_0 ? OP_fconst_0
                   : op >= OP_lconst_0 ? OP_lconst_0
                                       : OP_iconst_0;
        instruction->immediate = op - zero;
    }
}

static void decode_switch(Instruction *instruction, const uint8_t *code) {
    uint32_t start = switch_start(instruction->pc);
    instruction->target = instruction->pc + read_u4(code + start);
    instruction->case_count = (uint32_t)switch_cases(instruction->op, code + start);
    instruction->cases = code + start + 4;
    instruction->length = start + (uint32_t)switch_size(instruction->op, instruction->case_count) - instruction->pc;
}

static void decode_wide(Instruction *instruction, const uint8_t *operands) {
    instruction->op = instruction->general = operands[0];
    instruction->wide = true;
    instruction->length = wide_length(operands[0]);
    instruction->local = read_u2(operands + 1);
    if (instruction->op == OP_iinc)
        instruction->immediate = (int16_t)read_u2(operands + 3);
}

static int32_t read_s1(const uint8_t *bytes) {
    return (bytes[0] ^ 0x80) - 0x80;
}

uint32_t bytecode_length(const uint8_t *code, uint32_t pc) {
    const OpcodeInfo *info = opcode_info(code[pc]);
    bool varies = info->flow == FLOW_SWITCH || info->operands == OPERANDS_WIDE;
    return varies ? bytecode_decode(code, pc).length : lengths[info->operands];
}

void bytecode_decode_into(Instruction *result, const uint8_t *code, uint32_t pc) {
    Opcode op = code[pc];
    OperandFormat format = opcode_info(op)->operands;
    const uint8_t *operands = code + pc + 1;
    *result = (Instruction){.op = op, .general = op, .pc = pc, .length = lengths[format]};
    switch (format) {
    case OPERANDS_NONE: decode_implicit(result); break;
    case OPERANDS_BYTE: result->immediate = read_s1(operands); break;
    case OPERANDS_SHORT: result->immediate = (int16_t)read_u2(operands); break;
    case OPERANDS_ARRAY_TYPE: result->immediate = operands[0]; break;
    case OPERANDS_LOCAL: result->local = operands[0]; break;
    case OPERANDS_INCREMENT:
        result->local = operands[0];
        result->immediate = read_s1(operands + 1);
        break;
    case OPERANDS_POOL_BYTE: result->index = operands[0]; break;
    case OPERANDS_POOL:
    case OPERANDS_DYNAMIC_CALL:
        result->index = read_u2(operands);
        if (op == OP_ldc_w || op == OP_ldc2_w)
            result->general = OP_ldc;
        break;
    case OPERANDS_INTERFACE_CALL:
    case OPERANDS_DIMENSIONS:
        result->index = read_u2(operands);
        result->immediate = operands[2];
        break;
    case OPERANDS_BRANCH: result->target = pc + (uint32_t)(int16_t)read_u2(operands); break;
    case OPERANDS_FAR_BRANCH:
        result->general = op == OP_goto_w ? OP_goto : OP_jsr;
        result->target = pc + read_u4(operands);
        break;
    case OPERANDS_TABLESWITCH:
    case OPERANDS_LOOKUPSWITCH: decode_switch(result, code); break;
    case OPERANDS_WIDE: decode_wide(result, operands); break;
    }
}

/* `cases` points at low, high and the offsets of a tableswitch, or at the count and the pairs of a lookupswitch. */
int32_t bytecode_case_key(const Instruction *instruction, uint32_t i) {
    if (instruction->op == OP_tableswitch)
        return (int32_t)(read_u4(instruction->cases) + i);
    return (int32_t)read_u4(instruction->cases + 4 + (size_t)8 * i);
}

uint32_t bytecode_case_target(const Instruction *instruction, uint32_t i) {
    size_t stride = instruction->op == OP_tableswitch ? 4 : 8;
    return instruction->pc + read_u4(instruction->cases + 8 + stride * i);
}
