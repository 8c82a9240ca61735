/* Inlining, and the return instructions.
 *
 * An inlined method uses the slots that its frame would have had. The frame's header is written only when the method
 * calls or deoptimises. So a method is not inlined if it needs its header for anything else: a monitor, or a
 * stack-allocated object. */
#include "classfile/bytecode.h"
#include "compiler/builder_state.h"

/* Sizes of the callee, in bytes of bytecode. */
constexpr uint32_t MAX_INLINE_SIZE = 100;
constexpr uint32_t MAX_TRIVIAL_SIZE = 16;

constexpr int MAX_INLINE_LEVEL = 8;

/* The IrGraph.code_size from which only trivial methods are inlined, and from which none is. */
constexpr uint32_t INLINE_CODE_SIZE_LIMIT = 600;
constexpr uint32_t TRIVIAL_INLINE_CODE_SIZE_LIMIT = 8000;

static bool is_recursive_call(const GraphBuilder *builder, const Method *callee) {
    for (const Parser *parser = builder->parser; parser; parser = parser->caller) {
        if (parser->method == callee)
            return true;
    }
    return false;
}

/* Whether `method` has no loop, no subroutine and no monitor instruction. */
static bool has_inlinable_bytecodes(const Method *method) {
    for (Instruction instruction = {}; instruction.pc + instruction.length < method->info->code_length;) {
        bytecode_decode_into(&instruction, method->code, instruction.pc + instruction.length);
        if (instruction.general == OP_jsr || instruction.op == OP_monitorenter || instruction.op == OP_monitorexit)
            return false;
        for (uint32_t i = 0; i < bytecode_target_count(&instruction); i++) {
            if (bytecode_target(&instruction, i) <= instruction.pc)
                return false;
        }
    }
    return true;
}

bool builder_should_inline(const GraphBuilder *builder, const Method *callee) {
    if (!callee->code || (callee->flags & METHOD_NATIVE) || (callee->access & ACC_SYNCHRONIZED) ||
        callee->stack_allocation_sites)
        return false;
    /* A call on null resolves its method and links nothing, so the code may be unverified. */
    if (callee->owner->stage < CLASS_LINKED)
        return false;
    uint32_t size = callee->info->code_length;
    return size <= MAX_INLINE_SIZE && callee->info->handler_count == 0 &&
           builder->parser->inline_depth < MAX_INLINE_LEVEL &&
           builder->graph.code_size <
               (size <= MAX_TRIVIAL_SIZE ? TRIVIAL_INLINE_CODE_SIZE_LIMIT : INLINE_CODE_SIZE_LIMIT) &&
           builder->label_count + size < MAX_LABELS / 2 &&
           builder_frame_fits(builder, builder->top + callee->max_locals, callee) &&
           !is_recursive_call(builder, callee) && has_inlinable_bytecodes(callee) &&
           !graph_builder_is_watched(builder, callee, 0);
}

bool method_writes_local(const Method *method, uint32_t index) {
    for (uint32_t pc = 0; pc < method->info->code_length; pc += bytecode_length(method->code, pc)) {
        Opcode op = method->code[pc];
        if ((op < OP_istore || op > OP_astore_3) && op != OP_iinc && op != OP_wide)
            continue;
        Instruction instruction;
        bytecode_decode_into(&instruction, method->code, pc);
        bool writes_two = instruction.general == OP_lstore || instruction.general == OP_dstore;
        if ((bytecode_is_store(&instruction) || instruction.op == OP_iinc) &&
            (instruction.local == index || (writes_two && instruction.local + 1U == index)))
            return true;
    }
    return false;
}

void builder_inline_call(GraphBuilder *builder, Method *callee) {
    Parser *caller = builder->parser;
    SlotIndex first_argument = builder->top - callee->argument_slots;
    FramePosition position = {(uint16_t)caller->instruction.pc, (uint16_t)(first_argument - caller->stack)};
    const InlineScope *scope =
        builder_add_scope(builder, (InlineScope){caller->scope, callee, first_argument + callee->max_locals, position});
    /* An argument may stay a constant, or a copy of a slot of the caller, unless the callee writes it. */
    for (SlotIndex index = first_argument; index < builder->top; index++) {
        const IrValue *argument = &builder->slots[index].value;
        bool is_outside_callee = argument->is_constant || argument->index < first_argument;
        if (!is_outside_callee || method_writes_local(callee, (uint32_t)(index - first_argument)))
            builder_materialize_slot(builder, index);
    }
    Parser parser = {.caller = caller, .scope = scope, .inline_depth = caller->inline_depth + 1};
    builder_parse_method(builder, &parser);
    IrLabel *continuation = &parser.labels[callee->info->code_length];
    if (!continuation->is_used)
        return;
    /* Only the result is merged: the caller's operands below it are the same on every path. */
    SlotIndex stack = caller->stack;
    caller->stack = first_argument;
    builder_bind_label(builder, continuation, 0, descriptor_slots(callee->result));
    caller->stack = stack;
}

/* Whether a branch goes to a bytecode that `parser` has yet to parse. */
static bool has_pending_label(const Parser *parser) {
    for (uint32_t pc = parser->next_pc; pc < parser->method->info->code_length; pc++) {
        if (parser->labels[pc].is_used)
            return true;
    }
    return false;
}

/* The only return of an inlined method falls through to the caller. Each of several jumps to the continuation. */
static void append_inlined_return(GraphBuilder *builder, IrValue result) {
    Parser *parser = builder->parser, *caller = parser->caller;
    IrLabel *continuation = &parser->labels[parser->method->info->code_length];
    bool is_only_return = !continuation->is_used && !has_pending_label(parser);
    bool is_in_callee = !result.is_constant && result.index >= parser->locals;
    if (is_in_callee) {
        builder_store_value(builder, result, parser->locals);
        result.index = parser->locals;
    }
    uint32_t non_null_block = builder->slots[parser->locals].non_null_block;
    builder->parser = caller;
    builder->top = parser->locals;
    builder_push_call_result(builder, result, parser->method);
    if (is_in_callee)
        builder->slots[parser->locals].non_null_block = non_null_block;
    if (is_only_return) {
        parser->has_returned = true;
    } else {
        builder_add_deopt_point(builder, caller->next_pc);
        builder_materialize_from(builder, parser->locals);
        builder_append_jump(builder, continuation);
    }
    builder->parser = parser;
}

/* Whether ireturn would leave `result` as it is (JVMS 6.5). javac, which compiled the JDK, narrows each result itself.
 */
static bool is_narrowed(const Method *method, IrValue result) {
    if (result.is_constant)
        return semantics_narrow_value(result.constant, method->result).i == result.constant.i;
    return result.type != IR_INT || method->result == 'I' || method->owner->is_trusted;
}

static IrValue pop_result(GraphBuilder *builder) {
    const Method *method = builder->parser->method;
    if (method->result == 'V')
        return IR_NO_VALUE;
    IrValue result = builder_pop_value(builder, ir_get_descriptor_type(method->result));
    if (is_narrowed(method, result))
        return result;
    IrSlot operand = builder_move_to_slot(builder, result);
    if (method->result == 'Z') {
        builder_append_with_result(builder, IR_BINARY, IR_INT)->binary =
            (IrBinary){OP_iand, operand, {IR_INT, .is_constant = true, .constant = slot_int(1)}};
    } else {
        Opcode conversion = method->result == 'B' ? OP_i2b : method->result == 'C' ? OP_i2c : OP_i2s;
        builder_append_with_result(builder, IR_UNARY, IR_INT)->unary = (IrUnary){conversion, operand};
    }
    return builder_pop_value(builder, IR_INT);
}

static void parse_inlined_return(GraphBuilder *builder) {
    const Parser *parser = builder->parser;
    builder_count_bytecode(builder);
    builder->deopt_point = NO_DEOPT_POINT;
    /* The result overwrites the first local variables, which the blocks after this one still need. */
    SlotState first_locals[SLOTS_J];
    memcpy(first_locals, &builder->slots[parser->locals], sizeof first_locals);
    append_inlined_return(builder, pop_result(builder));
    if (!parser->has_returned)
        memcpy(&builder->slots[parser->locals], first_locals, sizeof first_locals);
}

void builder_parse_return(GraphBuilder *builder) {
    const Method *method = builder->parser->method;
    if (builder->parser->caller) {
        parse_inlined_return(builder);
        return;
    }
    builder_begin_bytecode(builder);
    IrValue result = pop_result(builder);
    IrSlot value = result.type == IR_VOID ? (IrSlot){.type = IR_VOID} : builder_move_to_slot(builder, result);
    builder_append(builder, IR_RETURN)->method_exit = (IrReturn){
        .value = value,
        .releases_frame = (method->access & ACC_SYNCHRONIZED) || method->stack_allocation_sites,
        .checks_monitor_count = builder->enters_monitors,
    };
    builder->is_reachable = false;
}
