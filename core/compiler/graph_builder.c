/* The parse of a method, and of its simple bytecodes. */
#include "compiler/graph_builder.h"

#include <stdlib.h>

#include "compiler/builder_state.h"
#include "compiler/ir_passes.h"
#include "runtime/frame.h"
#include "runtime/oop_maps.h"

/* Each DeoptPoint scans the operand stack, so a stack far deeper than javac's would take too long to compile. */
constexpr int MAX_COMPILED_STACK = 512;

bool graph_builder_is_watched(const GraphBuilder *builder, const Method *method, uint32_t pc) {
    const Host *host = builder->vm->host;
    for (int i = 0; i < host->observer_count && builder->purpose == BUILD_TO_RUN; i++) {
        const Observer *observer = host->observers[i];
        if (observer->watches && ((observer->user_events | observer->library_events) & INTERPRETER_TRACE_EVENTS) &&
            observer->watches(observer->context, method, pc))
            return true;
    }
    return false;
}

void builder_append_deoptimize(GraphBuilder *builder) {
    builder_append(builder, IR_DEOPTIMIZE);
    builder->is_reachable = false;
}

void builder_append_uncommon_trap(GraphBuilder *builder, const Method *awaited_method) {
    builder_append(builder, IR_UNCOMMON_TRAP)->awaited_method = awaited_method;
    builder->is_reachable = false;
}

const uint8_t *builder_get_id_site(const GraphBuilder *builder, uint32_t pc) {
    const Method *method = builder->parser->method;
    bool assigns_ids =
        builder->vm->options->object_ids && builder->purpose == BUILD_TO_RUN && (method->flags & METHOD_USER);
    return assigns_ids ? method->code + pc : nullptr;
}

void builder_assign_object_id(GraphBuilder *builder, SlotIndex object, uint32_t pc) {
    const uint8_t *id_site = builder_get_id_site(builder, pc);
    if (id_site)
        builder_append(builder, IR_ASSIGN_OBJECT_ID)->object_id = (IrObjectId){{IR_REFERENCE, object}, id_site};
}

static SlotIndex get_frame_end(SlotIndex header, const Method *method) {
    return header + FRAME_HEADER_SLOTS + method->max_stack + FRAME_SLACK;
}

bool builder_frame_fits(const GraphBuilder *builder, SlotIndex header, const Method *method) {
    return method->max_stack <= MAX_COMPILED_STACK &&
           builder->slots - builder->slot_storage + get_frame_end(header, method) < MAX_FRAME_STATE_SLOTS;
}

void builder_reserve_frame(GraphBuilder *builder, SlotIndex header, const Method *method) {
    if (get_frame_end(header, method) > builder->graph.extent)
        builder->graph.extent = get_frame_end(header, method);
}

/* ---- Local variables, arithmetic and arrays ---- */

static void parse_store(GraphBuilder *builder, SlotIndex local, IrType type) {
    IrValue value = builder_pop_value(builder, type);
    builder_materialize_copies(builder, local, ir_get_slot_count(type));
    builder_store_value(builder, value, local);
    if (builder->producer && !builder->parser->caller)
        builder->producer->store_pc = (uint16_t)builder->parser->instruction.pc;
    builder->producer = nullptr;
}

static void parse_increment(GraphBuilder *builder, SlotIndex local, int32_t amount) {
    builder_materialize_copies(builder, local, 1);
    IrNode *node = builder_append(builder, IR_BINARY);
    node->result = (IrSlot){IR_INT, local};
    node->binary = (IrBinary){OP_iadd, node->result, {IR_INT, .is_constant = true, .constant = slot_int(amount)}};
}

static void parse_unary(GraphBuilder *builder, Opcode op) {
    const OpcodeInfo *info = opcode_info(op);
    IrSlot operand = builder_pop_slot(builder, (IrType)info->pops[0]);
    builder_append_with_result(builder, IR_UNARY, (IrType)info->pushes[0])->unary = (IrUnary){op, operand};
}

static bool is_commutative(Opcode op) {
    return op == OP_iadd || op == OP_ladd || op == OP_imul || op == OP_lmul || (op >= OP_iand && op <= OP_lxor);
}

static void parse_binary(GraphBuilder *builder, Opcode op) {
    const OpcodeInfo *info = opcode_info(op);
    IrValue second = builder_pop_value(builder, (IrType)info->pops[1]);
    IrValue first = builder_pop_value(builder, (IrType)info->pops[0]);
    bool swaps = first.is_constant && !second.is_constant && is_commutative(op);
    IrSlot left = builder_move_to_slot(builder, swaps ? second : first);
    builder_append_with_result(builder, IR_BINARY, (IrType)info->pushes[0])->binary =
        (IrBinary){op, left, swaps ? first : second};
}

static void parse_element_access(GraphBuilder *builder, IrOpcode opcode, char element_type) {
    IrType type = ir_get_descriptor_type(element_type);
    IrElementAccess access = {.element_type = element_type};
    if (opcode == IR_STORE_ELEMENT)
        access.value = builder_pop_slot(builder, type);
    else if (type == IR_REFERENCE)
        access.id_site = builder_get_id_site(builder, builder->parser->instruction.pc);
    access.index = builder_pop_slot(builder, IR_INT);
    access.array = builder_pop_slot(builder, IR_REFERENCE);
    builder_append_with_result(builder, opcode, opcode == IR_LOAD_ELEMENT ? type : IR_VOID)->element = access;
}

static void parse_object_operation(GraphBuilder *builder, IrOpcode opcode, IrType result_type) {
    IrSlot object = builder_pop_slot(builder, IR_REFERENCE);
    builder_append_with_result(builder, opcode, result_type)->object = object;
}

/* ---- One bytecode ---- */

/* Parses a bytecode that never needs a DeoptPoint. Returns false for any other. */
static bool parse_simple_bytecode(GraphBuilder *builder, const Instruction *instruction) {
    const OpcodeInfo *info = opcode_info(instruction->op);
    SlotIndex local = builder->parser->locals + instruction->local;
    switch (instruction->general) {
    case OP_nop: break;
    case OP_aconst_null ... OP_sipush:
        builder_push_constant(builder, (IrType)*info->pushes,
                              semantics_get_constant(*info->pushes, instruction->immediate));
        break;
    case OP_iload ... OP_aload:
        builder_push_value(builder, builder_get_value(builder, local, (IrType)*info->pushes));
        break;
    case OP_istore ... OP_astore: parse_store(builder, local, (IrType)*info->pops); break;
    case OP_iinc: parse_increment(builder, local, instruction->immediate); break;
    case OP_pop ... OP_swap: builder_shuffle_stack(builder, info); break;
#define X(name, ...) case OP_##name:
        UNARY_OPERATIONS(X)
#undef X
        parse_unary(builder, instruction->general);
        break;
    default: return false;
    }
    builder_count_bytecode(builder);
    return true;
}

static void parse_other_bytecode(GraphBuilder *builder, Opcode op) {
    switch (op) {
#define X(name, ...) case OP_##name:
        BINARY_OPERATIONS(X)
#undef X
        parse_binary(builder, op);
        break;
#define X(prefix, type, T)                                                                                             \
    case OP_##prefix##aload: parse_element_access(builder, IR_LOAD_ELEMENT, type); break;                              \
    case OP_##prefix##astore: parse_element_access(builder, IR_STORE_ELEMENT, type); break;
        ARRAY_ELEMENTS(X)
#undef X
    case OP_arraylength: parse_object_operation(builder, IR_ARRAY_LENGTH, IR_INT); break;
    case OP_ldc: builder_parse_constant(builder); break;
    case OP_getstatic ... OP_putfield: builder_parse_field_access(builder); break;
    case OP_invokevirtual ... OP_invokedynamic: builder_parse_invoke(builder); break;
    case OP_new ... OP_anewarray: builder_parse_allocation(builder); break;
    case OP_checkcast:
    case OP_instanceof: builder_parse_type_check(builder); break;
    case OP_monitorenter: parse_object_operation(builder, IR_MONITOR_ENTER, IR_VOID); break;
    case OP_monitorexit: parse_object_operation(builder, IR_MONITOR_EXIT, IR_VOID); break;
    default: builder_append_deoptimize(builder);
    }
}

static void parse_bytecode(GraphBuilder *builder) {
    const Instruction *instruction = &builder->parser->instruction;
    Opcode op = instruction->general;
    builder->deopt_point = NO_DEOPT_POINT;
    if (graph_builder_is_watched(builder, builder->parser->method, instruction->pc)) {
        builder_begin_bytecode(builder);
        builder_append_deoptimize(builder);
        return;
    }
    switch (opcode_info(op)->flow) {
    case FLOW_BRANCH:
    case FLOW_JUMP: builder_parse_branch(builder); return;
    case FLOW_SWITCH: builder_parse_switch(builder); return;
    case FLOW_RETURN: builder_parse_return(builder); return;
    default: break;
    }
    if (parse_simple_bytecode(builder, instruction) ||
        (op >= OP_lcmp && op <= OP_dcmpg && builder_parse_compare_and_branch(builder)))
        return;
    if (typeflow_can_throw(op))
        builder_begin_bytecode(builder);
    else
        builder_count_bytecode(builder);
    parse_other_bytecode(builder, op);
}

/* ---- One method ---- */

/* In the outermost method each block is an OSR entry, so one starts wherever the interpreter may want to enter. */
static bool starts_block(const GraphBuilder *builder, uint32_t pc) {
    const Parser *parser = builder->parser;
    if (parser->labels[pc].is_bound)
        return false;
    if (parser->caller)
        return parser->labels[pc].is_used;
    return pc == 0 || !builder->is_reachable || typeflow_is_target(parser->flow, pc);
}

static void assign_argument_ids(GraphBuilder *builder) {
    const Method *method = builder->parser->method;
    const SlotState *argument = &builder->slots[builder->parser->locals];
    if (!(method->access & ACC_STATIC))
        builder_assign_object_id(builder, argument++->value.index, 0);
    for (const char *type = method->descriptor + 1; *type != ')'; type = descriptor_next(type)) {
        if (descriptor_is_reference(*type) && !argument->value.is_constant)
            builder_assign_object_id(builder, argument->value.index, 0);
        argument += descriptor_slots(*type);
    }
}

/* What frame_push does for the interpreter: it assigns object IDs to the arguments, and enters the method's monitor. */
static void append_prologue(GraphBuilder *builder) {
    const Parser *parser = builder->parser;
    const Method *method = parser->method;
    if (builder_get_id_site(builder, 0) && !(parser->caller && (parser->caller->method->flags & METHOD_USER)))
        assign_argument_ids(builder);
    if (!parser->caller)
        builder->graph.identified_entry = builder->graph.node_count;
    if (method->access & ACC_SYNCHRONIZED) {
        builder_add_deopt_point(builder, 0);
        builder_append(builder, IR_LOCK_METHOD)->method_lock = (IrMethodLock){
            {IR_REFERENCE, parser->locals}, method->access & ACC_STATIC ? method->owner->mirror : nullptr};
    }
}

void builder_parse_method(GraphBuilder *builder, Parser *parser) {
    Method *method = parser->method = parser->scope->method;
    parser->flow = method_get_type_flow(builder->vm, method);
    if (!parser->flow || typeflow_has_subroutines(parser->flow))
        builder_bail_out(builder, BAILOUT_NOT_COMPILABLE);
    parser->labels = builder_allocate_labels(builder, method->info->code_length + 1U);
    parser->locals = parser->scope->frame - method->max_locals;
    parser->stack = parser->scope->frame + FRAME_HEADER_SLOTS;
    builder_push_slots(builder, parser->stack - builder->top);
    const IrValue *first = &builder->slots[parser->locals].value;
    bool has_receiver = !(method->access & ACC_STATIC) && !first->is_constant && !method_writes_local(method, 0);
    parser->receiver = has_receiver ? first->index : NO_SLOT;
    builder_reserve_frame(builder, parser->scope->frame, method);
    builder->parser = parser;
    builder->deopt_point = NO_DEOPT_POINT;
    append_prologue(builder);
    while (parser->next_pc < method->info->code_length && !parser->has_returned) {
        uint32_t pc = parser->next_pc;
        bytecode_decode_into(&parser->instruction, method->code, pc);
        parser->next_pc += parser->instruction.length;
        int stack_depth = typeflow_depth(parser->flow, 0, pc);
        if (stack_depth >= 0 && starts_block(builder, pc))
            builder_bind_label(builder, &parser->labels[pc], pc, stack_depth);
        if (builder->is_reachable)
            parse_bytecode(builder);
    }
    builder->parser = parser->caller;
}

/* A monitorenter counts even where the parse does not reach it, since the interpreter may execute it in this frame. */
static bool has_monitorenter(const Method *method) {
    uint32_t code_length = method->info->code_length;
    if (!memchr(method->code, OP_monitorenter, code_length))
        return false;
    uint32_t pc = 0;
    while (pc < code_length && method->code[pc] != OP_monitorenter)
        pc += bytecode_length(method->code, pc);
    return pc < code_length;
}

static void build_java_method(GraphBuilder *builder, Parser *parser) {
    IrGraph *graph = &builder->graph;
    builder->enters_monitors = has_monitorenter(graph->method);
    builder_parse_method(builder, parser);
    graph->labels = parser->labels;
    for (uint32_t pc = 0; pc < graph->method->info->code_length; pc++) {
        if (graph->labels[pc].is_bound)
            graph->nodes[graph->labels[pc].node].is_target = true;
    }
}

static void build_native_wrapper(GraphBuilder *builder, Parser *parser) {
    const Method *method = parser->method;
    builder->parser = parser;
    builder->position = COST_TICK;
    builder_reserve_frame(builder, 0, method);
    builder_append(builder, IR_CALL_NATIVE)->native =
        (IrNativeCall){builder->vm->natives[method->native - 1]->function, -method->max_locals};
    builder->parser = nullptr;
}

static void build_graph(GraphBuilder *builder, Method *method) {
    builder->position = 0;
    builder->is_reachable = true;
    builder->block = 1;
    builder->block_start = builder->label_count = 0;
    builder->producer = nullptr;
    builder->deopt_point = NO_DEOPT_POINT;
    builder->top = -method->max_locals;
    builder->slots = builder->slot_storage +
                     (method->max_locals < MAX_FRAME_STATE_SLOTS ? method->max_locals : MAX_FRAME_STATE_SLOTS);
    if (!builder_frame_fits(builder, 0, method))
        builder_bail_out(builder, BAILOUT_NOT_COMPILABLE);
    Parser parser = {.scope = builder_add_scope(builder, (InlineScope){.method = method}), .method = method};
    if (method->flags & METHOD_NATIVE)
        build_native_wrapper(builder, &parser);
    else
        build_java_method(builder, &parser);
    ir_run_passes(&builder->graph);
}

GraphBuilder *graph_builder_create(void) {
    return calloc(1, sizeof(GraphBuilder));
}

BailoutReason graph_builder_build(GraphBuilder *builder, Vm *vm, DebugInfo *debug_info, Method *method,
                                  BuildPurpose purpose, const IrGraph **graph) {
    builder->vm = vm;
    builder->purpose = purpose;
    memset(&builder->graph, 0, offsetof(IrGraph, nodes));
    builder->graph.method = method;
    builder->graph.debug_info = debug_info;
    *graph = &builder->graph;
    BailoutReason bailout = (BailoutReason)setjmp(builder->bailout);
    if (bailout == BAILOUT_NONE)
        build_graph(builder, method);
    return bailout;
}
