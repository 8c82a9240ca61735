/* Built-in functions about frames and their code. */
#include "commands/expression/builtins/builtin.h"
#include "debugger/code.h"

const Frame *builtin_top_frame(const Vm *vm) {
    const Thread *thread = inspect_current_thread(vm);
    return thread ? inspect_user_frame(thread) : NULL;
}

static ExpressionValue read_frame(BuiltinCall *call) {
    bool by_name = call->any.kind == EXPRESSION_VALUE_TEXT;
    int64_t below = 0;
    call->failed = !by_name && !expression_value_integer(call->notice, call->any, &below);
    for (const Frame *frame = inspect_thread(call->vm, call->thread).top; frame && !call->failed;) {
        FrameView view = inspect_frame(call->vm, frame);
        if (by_name ? g_str_equal(call->any.text, inspect_method(view.method).name) ||
                          g_str_equal(call->any.text, describe_method(view.method))
                    : view.is_user && below-- == 0)
            return expression_value_from_target(call->vm, (Target){TARGET_FRAME, .frame = frame});
        frame = view.caller;
    }
    return builtin_fail(call, _("There is no frame %s on the stack."), expression_value_format(call->any));
}

static ExpressionValue read_instruction(BuiltinCall *call) {
    const Method *method = call->view.method;
    for (Instruction at = {0}; code_next(inspect_method(method).code, &at);)
        if (at.pc == call->number)
            return expression_value_with_target(expression_value_from_text(opcode_info(at.op)->name),
                                                (Target){TARGET_INSTRUCTION, .index = at.pc, .method = method});
    return builtin_fail(call, _("%s has no instruction at that PC."), describe_method(method));
}

static ExpressionValue read_op(BuiltinCall *call) {
    call->number = call->view.pc;
    return read_instruction(call);
}

static ExpressionValue read_resume(BuiltinCall *call) {
    ExpressionValue expression_value = read_op(call);
    return call->failed ? expression_value
                        : expression_value_from_number(call->view.pc +
                                                       code_instruction_at(call->view.method, call->view.pc).length);
}

static ExpressionValue read_source(BuiltinCall *call) {
    const Class *owner = inspect_method(call->view.method).owner;
    return expression_value_with_target(expression_value_from_number(call->number),
                                        (Target){TARGET_LINE, .index = call->number, .type = owner});
}

static ExpressionValue read_line(BuiltinCall *call) {
    call->number = inspect_line(call->view.method, call->view.pc);
    return read_source(call);
}

static ExpressionValue get_frame_slot(BuiltinCall *call, TargetKind kind, uint32_t count) {
    if (call->number < 0 || call->number >= count)
        return builtin_fail(call, _("%s has no such slot or operand now."), describe_method(call->view.method));
    return expression_value_from_target(call->vm, (Target){kind, .index = call->number, .frame = call->frame});
}

static ExpressionValue read_top(BuiltinCall *call) {
    call->number = (int64_t)call->view.operand_count - 1;
    if (call->number > 0 && value_width(inspect_operand(call->vm, call->frame, (uint32_t)call->number - 1)) == 2)
        call->number--;
    return get_frame_slot(call, TARGET_OPERAND, call->view.operand_count);
}

static ExpressionValue read_stack(BuiltinCall *call) {
    const char *text = "";
    for (uint32_t i = 0; i < call->view.operand_count;) {
        Value value = inspect_operand(call->vm, call->frame, i);
        text = text_format("%s%s%s", text, i ? ", " : "",
                           expression_value_format(expression_value_from_value(call->vm, value)));
        i += value_width(value);
    }
    return expression_value_from_text(text);
}

BUILTIN(pc, expression_value_with_target(expression_value_from_number(call->view.pc), read_op(call).target))
BUILTIN(method, expression_value_with_target(expression_value_from_text(describe_method(call->view.method)),
                                             (Target){TARGET_FRAME, .frame = call->frame}))
BUILTIN(slot, get_frame_slot(call, TARGET_LOCAL, call->view.local_count))
BUILTIN(operand, get_frame_slot(call, TARGET_OPERAND, call->view.operand_count))
NUMBER_BUILTIN(depth, call->view.depth)
NUMBER_BUILTIN(height, call->view.operand_count)
NUMBER_BUILTIN(max_locals, inspect_method(call->view.method).max_locals)
NUMBER_BUILTIN(max_stack, inspect_method(call->view.method).max_stack)
NUMBER_BUILTIN(code_size, inspect_method(call->view.method).code.size)
NUMBER_BUILTIN(handlers, inspect_method(call->view.method).handler_count)

static ExpressionValue read_index(BuiltinCall *call) {
    TargetKind kind = call->any.target.kind;
    if (kind != TARGET_LOCAL && kind != TARGET_OPERAND && kind != TARGET_CONSTANT)
        return builtin_fail(call, _("%s is not in a slot or a constant pool."), expression_value_format(call->any));
    return expression_value_from_number(call->any.target.index);
}

static const BuiltinFunction builtins[] = {
    BUILTIN_ROW(frame, "at"),    BUILTIN_ROW(method, "f"),       BUILTIN_ROW(depth, "f"),
    BUILTIN_ROW(pc, "f"),        BUILTIN_ROW(op, "f"),           BUILTIN_ROW(line, "f"),
    BUILTIN_ROW(resume, "f"),    BUILTIN_ROW(instruction, "nf"), BUILTIN_ROW(source, "nf"),
    BUILTIN_ROW(slot, "nf"),     BUILTIN_ROW(operand, "nf"),     BUILTIN_ROW(top, "f"),
    BUILTIN_ROW(stack, "f"),     BUILTIN_ROW(height, "f"),       BUILTIN_ROW(max_locals, "f"),
    BUILTIN_ROW(max_stack, "f"), BUILTIN_ROW(code_size, "f"),    BUILTIN_ROW(handlers, "f"),
    BUILTIN_ROW(index, "a"),
};
BUILTIN_GROUP(frame, builtins);
