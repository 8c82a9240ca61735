/* The invoke instructions: binding the call, devirtualising it by its profile, and appending it. */
#include "compiler/builder_state.h"
#include "interpreter/call_profile.h"
#include "runtime/resolve.h"

/* A reference that the user's bytecode returns has its object ID already. */
static void assign_result_id(GraphBuilder *builder, IrValue result, const Method *callee) {
    bool has_id = callee && (callee->flags & (METHOD_USER | METHOD_NATIVE)) == METHOD_USER;
    if (result.type == IR_REFERENCE && !result.is_constant && !has_id)
        builder_assign_object_id(builder, result.index, builder->parser->instruction.pc);
}

void builder_push_call_result(GraphBuilder *builder, IrValue result, const Method *callee) {
    const Parser *parser = builder->parser;
    if (parser->result_class && !result.is_constant) {
        /* The result is not pushed yet, so the DeoptPoint is the state in which the callee has thrown. */
        builder_add_deopt_point(builder, parser->instruction.pc);
        builder_append(builder, IR_CHECK_RESULT)->type_check =
            (IrTypeCheck){{IR_REFERENCE, result.index}, parser->result_class};
        builder->deopt_point = NO_DEOPT_POINT;
    }
    if (result.type != IR_VOID)
        builder_push_value(builder, result);
    assign_result_id(builder, result, callee);
}

/* A callee, and the collector, must see the frames of the inlined calls from the outermost to that of `parser`. */
static void materialize_frames(GraphBuilder *builder, Parser *parser) {
    if (!parser->caller || parser->materialized_block == builder->block)
        return;
    materialize_frames(builder, parser->caller);
    builder_spill_slots(builder, parser->caller->stack, parser->scope->frame);
    builder_append(builder, IR_MATERIALIZE_FRAME)->inlined_scope = parser->scope;
    parser->materialized_block = builder->block;
}

/* `call` has its dispatch and its target. The arguments are the top `argument_slots` of the operand stack. */
static void append_call(GraphBuilder *builder, IrCall call, int argument_slots) {
    Parser *parser = builder->parser;
    const Instruction *instruction = &parser->instruction;
    builder_materialize_from(builder, parser->stack);
    materialize_frames(builder, parser);
    builder->top -= argument_slots;
    call.first_argument = builder->top;
    call.position = (FramePosition){(uint16_t)instruction->pc, (uint16_t)(builder->top - parser->stack)};
    call.arguments_have_ids = builder_get_id_site(builder, 0) != nullptr;
    builder_append(builder, IR_CALL)->call = call;
    builder->graph.code_size += parser->caller ? 2 : 1;
    builder->deopt_point = NO_DEOPT_POINT;

    const char *descriptor = constant_member(parser->method->owner->file, instruction->index).descriptor;
    IrValue result = {.type = ir_get_descriptor_type(*descriptor_result(descriptor)), .index = builder->top};
    builder_push_call_result(builder, result, call.dispatch == IR_DIRECT ? call.method : nullptr);
    if (!parser->caller)
        builder_bind_label(builder, &parser->labels[parser->next_pc], parser->next_pc, builder->top - parser->stack);
}

static bool is_leaf_native(const GraphBuilder *builder, const Method *callee) {
    return (callee->flags & METHOD_NATIVE) && graph_builder_can_call_native(callee) &&
           (builder->vm->natives[callee->native - 1]->flags & NATIVE_PURE) &&
           builder_frame_fits(builder, builder->top, callee) && !graph_builder_is_watched(builder, callee, 0);
}

/* The callee gets no frame, but the space for one is reserved, so that the stack overflows where it would have. */
static void append_leaf_call(GraphBuilder *builder, const Method *callee) {
    SlotIndex first_argument = builder->top - callee->argument_slots;
    IrType type = ir_get_descriptor_type(callee->result);
    builder_reserve_frame(builder, builder->top, callee);
    builder_materialize_from(builder, first_argument);
    builder->top = first_argument;
    builder->position += COST_TICK;
    builder_append_with_result(builder, IR_CALL_LEAF, type)->native =
        (IrNativeCall){builder->vm->natives[callee->native - 1]->function, first_argument};
    assign_result_id(builder, (IrValue){.type = type, .index = first_argument}, callee);
}

/* Only a hot method is inlined, since compiled code does not increment the counters. */
static void append_direct_call(GraphBuilder *builder, Method *callee) {
    if (is_leaf_native(builder, callee) && !builder->parser->result_class)
        append_leaf_call(builder, callee);
    else if (!builder_should_inline(builder, callee) || (!callee->is_compiled && builder->purpose == BUILD_TO_LIST))
        append_call(builder, (IrCall){.dispatch = IR_DIRECT, .method = callee}, callee->argument_slots);
    else if (callee->is_compiled)
        builder_inline_call(builder, callee);
    else
        builder_append_uncommon_trap(builder, callee);
}

static IrSlot get_receiver_slot(GraphBuilder *builder, int argument_slots) {
    SlotIndex index = builder->top - argument_slots;
    if (builder->slots[index].value.is_constant)
        builder_materialize_slot(builder, index);
    return (IrSlot){IR_REFERENCE, builder->slots[index].value.index};
}

static void append_receiver_null_check(GraphBuilder *builder, int argument_slots) {
    const IrValue *receiver = &builder->slots[builder->top - argument_slots].value;
    if (!builder_is_non_null(builder, *receiver)) {
        IrSlot slot = get_receiver_slot(builder, argument_slots);
        builder_append(builder, IR_NULL_CHECK)->object = slot;
    }
    builder_mark_non_null(builder, receiver->index);
}

/* The one method that `profile` has seen the call select, if a guard can check that it does so again; otherwise null.
 */
static Method *get_speculated_target(const CallProfile *profile, CallBinding binding, const Class *named,
                                     Method *resolved) {
    if (!profile || !profile->receiver || profile->morphism == CALL_MEGAMORPHIC ||
        (profile->morphism == CALL_SINGLE_TARGET && binding == BINDING_ITABLE))
        return nullptr;
    return semantics_select_interface(profile->receiver, named, resolved);
}

static void append_virtual_call(GraphBuilder *builder, const CallProfile *profile, CallBinding binding,
                                const Class *named, Method *resolved) {
    Method *target = get_speculated_target(profile, binding, named, resolved);
    if (!target || !(builder_should_inline(builder, target) || is_leaf_native(builder, target))) {
        IrCall call = {
            .dispatch = binding == BINDING_ITABLE ? IR_ITABLE : IR_VTABLE, .method = resolved, .named = named};
        append_call(builder, call, resolved->argument_slots);
        return;
    }
    IrSlot receiver = get_receiver_slot(builder, resolved->argument_slots);
    if (profile->morphism == CALL_MONOMORPHIC)
        builder_append(builder, IR_GUARD_CLASS)->type_check = (IrTypeCheck){receiver, profile->receiver};
    else
        builder_append(builder, IR_GUARD_METHOD)->method_guard =
            (IrMethodGuard){receiver, resolved->vtable_index, target};
    append_direct_call(builder, target);
}

static void parse_call_site(GraphBuilder *builder, const CallSite *site) {
    Opcode op = builder->parser->instruction.op;
    if (site->is_static != (op == OP_invokestatic || op == OP_invokedynamic)) {
        builder_append_deoptimize(builder);
        return;
    }
    builder->parser->result_class = site->result_class;
    if (site->form != CALL_ADAPTER) {
        append_call(builder, (IrCall){.dispatch = IR_METHOD_HANDLE, .site = site}, site->argument_slots);
        return;
    }
    if (!site->is_static)
        append_receiver_null_check(builder, site->argument_slots);
    if (site->appendix)
        builder_append_with_result(builder, IR_LOAD_HANDLE, IR_REFERENCE)->handle = site->appendix;
    append_direct_call(builder, site->target);
}

static void parse_method_call(GraphBuilder *builder, const CallProfile *profile, Method *resolved) {
    const Class *owner = builder->parser->method->owner;
    const Instruction *instruction = &builder->parser->instruction;
    const Class *named = class_named_by(owner, instruction->index);
    CallBinding binding = semantics_get_call_binding(owner, instruction->op, named, resolved);
    if (binding == BINDING_RELINKED) {
        builder_append_deoptimize(builder);
    } else if (binding != BINDING_DIRECT) {
        append_virtual_call(builder, profile, binding, named, resolved);
    } else if (instruction->op != OP_invokestatic) {
        append_receiver_null_check(builder, resolved->argument_slots);
        append_direct_call(builder, resolved);
    } else if (builder_require_initialized(builder, resolved->owner)) {
        append_direct_call(builder, resolved);
    }
}

void builder_parse_invoke(GraphBuilder *builder) {
    Method *method = builder->parser->method;
    const Instruction *instruction = &builder->parser->instruction;
    bool uses_profile = builder->purpose == BUILD_TO_RUN;
    const CallProfile *profile =
        uses_profile ? call_profile_find(builder->vm, method->code + instruction->pc) : nullptr;
    EntryState state = method->owner->pool_states[instruction->index];
    PoolEntry entry = method->owner->pool[instruction->index];
    builder->parser->result_class = nullptr;
    if (instruction->op == OP_invokedynamic) {
        entry.call_site = resolve_linked_call_site(method, instruction->pc);
        state = entry.call_site && !entry.call_site->error ? ENTRY_CALL_SITE : ENTRY_SYMBOLIC;
    }
    if (state == ENTRY_CALL_SITE)
        parse_call_site(builder, entry.call_site);
    else if (state == ENTRY_RESOLVED && (profile || !uses_profile))
        parse_method_call(builder, profile, entry.method);
    else
        builder_append_uncommon_trap(builder, nullptr);
}
