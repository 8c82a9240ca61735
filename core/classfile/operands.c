/* The static constraints: what must hold of each instruction's operands, whether it is reached or not (JVMS 4.9.1). */
#include "classfile/analysis.h"

#include <stdio.h>
#include <string.h>

#include "classfile/descriptor.h"

#define TAG(name) (1U << CONSTANT_##name)

#define NAME_SIZE 256

/* As Class.getName gives it. */
static const char *class_name(const Analysis *analysis, char out[NAME_SIZE]) {
    snprintf(out, NAME_SIZE, "%s", analysis->file->name);
    for (char *slash = out; (slash = strchr(slash, '/'));)
        *slash = '.';
    return out;
}

static void require_constant(Analysis *analysis, uint32_t tags) {
    const ClassFile *file = analysis->file;
    uint16_t index = analysis->instruction.index;
    if (tags & 1U << constant_tag(file, index))
        return;
    bool in_pool = index > 0 && index < file->constant_count;
    if (analysis->verifier->inferring)
        analysis_fail(analysis, "Illegal %s", in_pool ? "type in constant pool" : "constant pool index");
    char name[NAME_SIZE];
    analysis_fail(analysis, "Illegal %s %u in class %s",
                  in_pool ? "type at constant pool entry" : "constant pool index", index, class_name(analysis, name));
}

static void check_ldc(Analysis *analysis) {
    bool wide = analysis->instruction.op == OP_ldc2_w;
    uint32_t narrow = TAG(INTEGER) | TAG(FLOAT) | TAG(STRING) | TAG(METHOD_HANDLE) | TAG(METHOD_TYPE) |
                      (analysis->file->major_version >= JAVA_5 ? TAG(CLASS) : 0);
    require_constant(analysis, TAG(DYNAMIC) | (wide ? TAG(LONG) | TAG(DOUBLE) : narrow));
    if (descriptor_slots(*constant_descriptor(analysis->file, analysis->instruction.index)) != 1 + wide)
        analysis_fail(analysis, "Invalid type in ldc");
}

static void check_field_access(Analysis *analysis) {
    const ClassFile *file = analysis->file;
    uint16_t index = analysis->instruction.index;
    require_constant(analysis, TAG(FIELDREF));
    char name[NAME_SIZE];
    if (*constant_name(file, file->constants[index].first) == '[')
        analysis_fail(analysis, "Expecting reference to class in class %s at constant pool index %u",
                      class_name(analysis, name), index);
}

/* Reflection's accessors are of version 49, and yet call the static methods of interfaces. */
static uint32_t callable_tags(const Analysis *analysis, Opcode op) {
    bool calls_interfaces = analysis->file->major_version >= JAVA_8 || analysis->verifier->is_accessor;
    switch (op) {
    case OP_invokevirtual: return TAG(METHODREF);
    case OP_invokeinterface: return TAG(INTERFACE_METHODREF);
    case OP_invokedynamic: return TAG(INVOKE_DYNAMIC);
    default: return TAG(METHODREF) | (calls_interfaces ? TAG(INTERFACE_METHODREF) : 0);
    }
}

static void check_invoke(Analysis *analysis) {
    const Instruction *instruction = &analysis->instruction;
    const uint8_t *bytes = analysis->method->code + instruction->pc;
    Opcode op = instruction->op;
    require_constant(analysis, callable_tags(analysis, op));
    NameAndType member = constant_member(analysis->file, instruction->index);
    analysis_charge(analysis, strlen(member.descriptor));
    int slots = descriptor_argument_slots(member.descriptor) + (op != OP_invokestatic && op != OP_invokedynamic);
    if (slots > MAX_ARGUMENT_SLOTS)
        analysis_fail(analysis, "Signature has too many arguments");
    if (op == OP_invokeinterface && instruction->immediate != slots)
        analysis_fail(analysis, "%s",
                      wording(analysis, "Inconsistent args count operand in invokeinterface",
                              "Inconsistent args_size for opc_invokeinterface"));
    if (op == OP_invokeinterface && bytes[4] != 0)
        analysis_fail(analysis, "Fourth operand byte of invokeinterface must be zero");
    if (op == OP_invokedynamic && read_u2(bytes + 3) != 0)
        analysis_fail(analysis, "Third and fourth operand bytes of invokedynamic must be zero");
    if (*member.name == '<' && (op != OP_invokespecial || strcmp(member.name, "<init>") != 0))
        analysis_fail(analysis, "Illegal call to internal method");
}

static void check_class_operand(Analysis *analysis) {
    const Instruction *instruction = &analysis->instruction;
    require_constant(analysis, TAG(CLASS));
    int32_t dimensions = (int32_t)strspn(constant_name(analysis->file, instruction->index), "[");
    if (instruction->op == OP_new && dimensions > 0)
        analysis_fail(analysis, "%s", wording(analysis, "Illegal new instruction", "Illegal creation of array"));
    if (instruction->op == OP_anewarray && dimensions >= MAX_ARRAY_DIMENSIONS)
        analysis_fail(analysis, "Illegal anewarray instruction, array has more than 255 dimensions");
    if (instruction->op == OP_multianewarray && (instruction->immediate == 0 || instruction->immediate > dimensions))
        analysis_fail(analysis, "Illegal dimension in multianewarray instruction: %d", instruction->immediate);
}

static void check_local(Analysis *analysis) {
    const Instruction *instruction = &analysis->instruction;
    const OpcodeInfo *info = opcode_info(instruction->op);
    bool is_store = bytecode_is_store(instruction);
    int slots = descriptor_slots(*(is_store ? info->pops : info->pushes));
    if (instruction->local + slots <= analysis->method->max_locals)
        return;
    const char *overflow =
        slots == 2 && !is_store ? "get long/double overflows locals" : "Local variable table overflow";
    analysis_fail_because(analysis, wording(analysis, overflow, "Illegal local variable number"),
                          "Local index is invalid");
}

static void check_switch(Analysis *analysis) {
    const Instruction *instruction = &analysis->instruction;
    for (uint32_t pc = instruction->pc + 1; pc % 4 != 0 && analysis->file->major_version < JAVA_7; pc++)
        if (analysis->method->code[pc] != 0)
            analysis_fail(analysis, "Non zero padding bytes in switch");
    for (uint32_t i = 1; instruction->op == OP_lookupswitch && i < instruction->case_count; i++)
        if (bytecode_case_key(instruction, i - 1) >= bytecode_case_key(instruction, i))
            analysis_fail(analysis, "%s", wording(analysis, "Bad lookupswitch instruction", "Unsorted lookup switch"));
}

void check_operands(Analysis *analysis) {
    const Instruction *instruction = &analysis->instruction;
    switch (instruction->general) {
    case OP_ldc: check_ldc(analysis); break;
    case OP_iload ... OP_aload:
    case OP_istore ... OP_astore:
    case OP_iinc:
    case OP_ret: check_local(analysis); break;
    case OP_tableswitch:
    case OP_lookupswitch: check_switch(analysis); break;
    case OP_getstatic ... OP_putfield: check_field_access(analysis); break;
    case OP_invokevirtual ... OP_invokedynamic: check_invoke(analysis); break;
    case OP_new:
    case OP_anewarray:
    case OP_checkcast:
    case OP_instanceof:
    case OP_multianewarray: check_class_operand(analysis); break;
    case OP_newarray:
        if (!opcode_array_type(instruction->immediate))
            analysis_fail(analysis, "%s",
                          wording(analysis, "Illegal newarray instruction", "Bad type passed to newarray"));
        break;
    default: break;
    }
    /* Type checking finds no frame at a bad target. */
    for (uint32_t i = 0; analysis->verifier->inferring && i < bytecode_target_count(instruction); i++)
        if (!analysis_is_instruction(analysis, bytecode_target(instruction, i)))
            analysis_fail(analysis, "Illegal target of jump or branch");
}

static void require_boundary(Analysis *analysis, uint32_t pc, const char *what, uint32_t shown) {
    const MethodInfo *method = analysis->method;
    if (pc == method->code_length || analysis_is_instruction(analysis, pc))
        return;
    char result[NAME_SIZE];
    char owner[NAME_SIZE];
    char parameters[NAME_SIZE];
    descriptor_format(result, sizeof result, descriptor_result(method->descriptor));
    descriptor_format_parameters(parameters, sizeof parameters, method->descriptor);
    analysis_fail_format(analysis, "Illegal %s %u in method '%s %s.%s(%s)'", what, shown, result,
                         class_name(analysis, owner), method->name, parameters);
}

void check_exception_table(Analysis *analysis) {
    for (uint16_t i = 0; i < analysis->method->handler_count; i++) {
        const Handler *handler = &analysis->method->handlers[i];
        require_boundary(analysis, handler->start_pc, "exception table start_pc", handler->start_pc);
        require_boundary(analysis, handler->end_pc, "exception table end_pc", handler->end_pc);
        require_boundary(analysis, handler->handler_pc, "exception table handler_pc", handler->handler_pc);
        if (handler->catch_type == 0)
            continue;
        char complaint[80];
        snprintf(complaint, sizeof complaint, "Catch type is not a subclass of Throwable in exception handler %u",
                 handler->handler_pc);
        type_require(analysis, type_named(analysis, constant_name(analysis->file, handler->catch_type)),
                     type_named(analysis, THROWABLE_NAME),
                     wording(analysis, complaint, "catch_type not a subclass of Throwable"));
    }
}

void check_variable_table(Analysis *analysis) {
    Bytes table = classfile_attribute(analysis->file, analysis->method->code_attributes, "LocalVariableTable");
    for (size_t at = 2; at < table.size; at += 10) {
        uint32_t start = read_u2(table.data + at);
        uint32_t length = read_u2(table.data + at + 2);
        require_boundary(analysis, start, "local variable table start_pc", start);
        require_boundary(analysis, start + length, "local variable table length", length);
    }
}
