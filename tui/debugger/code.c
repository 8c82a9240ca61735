#include "debugger/code.h"

#include <string.h>

#include "jvmscope/descriptor.h"

bool code_next(Bytes code, Instruction *instruction) {
    uint32_t pc = instruction->pc + instruction->length;
    if (pc >= code.size)
        return false;
    *instruction = bytecode_decode(code.data, pc);
    return true;
}

Instruction code_instruction_at(const Method *method, uint32_t pc) {
    Bytes code = inspect_method(method).code;
    uint32_t start = 0;
    for (uint32_t next = 0; next <= pc && next < code.size; next += bytecode_length(code.data, next))
        start = next;
    return code.size > 0 ? bytecode_decode(code.data, start) : (Instruction){0};
}

bool code_opcode_named(const char *name, Opcode *op) {
    for (*op = 0; *op < OPCODE_COUNT; (*op)++)
        if (strcmp(name, opcode_info(*op)->name) == 0)
            return true;
    return false;
}

bool code_writes_local(const Instruction *instruction) {
    return (instruction->general >= OP_istore && instruction->general <= OP_astore) || instruction->op == OP_iinc;
}

bool code_uses_local(const Instruction *instruction) {
    return opcode_info(instruction->general)->operands == OPERANDS_LOCAL || instruction->op == OP_iinc;
}

bool code_is_call(const Instruction *instruction) {
    return instruction->op >= OP_invokevirtual && instruction->op <= OP_invokedynamic;
}

bool code_allocates(Opcode op) {
    return opcode_allocates_one_object(op) || op == OP_multianewarray;
}

uint32_t code_pushed_slots(const Vm *vm, const Method *method, const Instruction *instruction) {
    const char *pushes = opcode_info(instruction->op)->pushes;
    if (*pushes != '?') {
        uint32_t slots = 0;
        for (; *pushes; pushes++)
            slots += (uint32_t)descriptor_slots(*pushes);
        return slots;
    }
    if (instruction->general == OP_ldc)
        return instruction->op == OP_ldc2_w ? 2 : 1;
    const char *descriptor = inspect_constant(vm, inspect_method(method).owner, instruction->index).descriptor;
    return (uint32_t)descriptor_slots(*(code_is_call(instruction) ? descriptor_result(descriptor) : descriptor));
}

FrameView code_visible_caller(const Vm *vm, const Frame *frame) {
    for (FrameView view = inspect_frame(vm, frame); view.caller;) {
        view = inspect_frame(vm, view.caller);
        if (!view.is_hidden && !view.is_vm_procedure)
            return view;
    }
    return (FrameView){0};
}
