/* Built-in functions about hot methods and escape analysis. */
#include <stdlib.h>

#include "commands/expression/builtins/builtin.h"
#include "debugger/code.h"

static ExpressionValue read_bytecodes(BuiltinCall *call) {
    Bytes code = inspect_method(call->view.method).code;
    int64_t count = 0;
    for (uint32_t pc = 0; pc < code.size; pc += bytecode_length(code.data, pc))
        count++;
    return expression_value_from_number(count);
}

static ExpressionValue read_register_ops(BuiltinCall *call) {
    const Method *method = call->view.method;
    RegisterCode *code = inspect_method(method).is_compiled ? inspect_register_code(call->vm, method) : NULL;
    ExpressionValue count = expression_value_from_number(code ? (int64_t)code->count : 0);
    free(code);
    return count;
}

/* How many of them have a name that starts so. */
static ExpressionValue read_register_count(BuiltinCall *call) {
    RegisterCode *code = inspect_register_code(call->vm, call->view.method);
    int64_t count = 0;
    for (size_t i = 0; code && i < code->count; i++)
        count += g_str_has_prefix(code->ops[i].name, call->texts[0]);
    free(code);
    return expression_value_from_number(count);
}

/* In the order of EscapeReason. */
static ExpressionValue read_escape(BuiltinCall *call) {
    static const char ways[] =
        "stays|returned|thrown|static|field|array|native|unknown|loop|collector|unlinked|complex";
    Bytes code = inspect_method(call->view.method).code;
    uint32_t pc = 0;
    while (pc < code.size && pc < call->number)
        pc += bytecode_length(code.data, pc);
    if (pc != call->number || pc == code.size || !opcode_allocates_one_object(code.data[pc]))
        return builtin_fail(call, _("No object is made at PC %s."), text_number((uint64_t)call->number));
    return builtin_get_choice(ways, (int)inspect_escape(call->vm, call->view.method, pc).reason);
}

BUILTIN(compiled, expression_value_from_boolean(inspect_method(call->view.method).is_compiled))
NUMBER_BUILTIN(calls, inspect_method(call->view.method).invocations)
NUMBER_BUILTIN(loops, inspect_method(call->view.method).backedges)
NUMBER_BUILTIN(compile_threshold, inspect_engine(call->vm).threshold)
NUMBER_BUILTIN(kept, inspect_engine(call->vm).stack_allocation_count)

static const BuiltinFunction builtins[] = {
    BUILTIN_ROW(calls, "f"),        BUILTIN_ROW(loops, "f"),
    BUILTIN_ROW(compiled, "f"),     BUILTIN_ROW(bytecodes, "f"),
    BUILTIN_ROW(register_ops, "f"), BUILTIN_ROW(register_count, "sf"),
    BUILTIN_ROW(escape, "nf"),      BUILTIN_ROW(compile_threshold, ""),
    BUILTIN_ROW(kept, ""),
};
BUILTIN_GROUP(engine, builtins);
