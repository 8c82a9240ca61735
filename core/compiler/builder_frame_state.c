/* The frame state, and the nodes and DeoptPoints that are made from it. */
#include "compiler/builder_state.h"

void builder_bail_out(GraphBuilder *builder, BailoutReason reason) {
    longjmp(builder->bailout, (int)reason);
}

/* Returns the next index of one of the arrays of DebugInfo. */
static uint32_t allocate_index(GraphBuilder *builder, uint32_t *count, uint32_t capacity) {
    if (*count == capacity)
        builder_bail_out(builder, BAILOUT_CODE_CACHE_FULL);
    return (*count)++;
}

const InlineScope *builder_add_scope(GraphBuilder *builder, InlineScope scope) {
    DebugInfo *debug_info = builder->graph.debug_info;
    InlineScope *added = &debug_info->scopes[allocate_index(builder, &debug_info->scope_count, MAX_INLINE_SCOPES)];
    *added = scope;
    return added;
}

static bool is_materialized(const GraphBuilder *builder, SlotIndex index) {
    const IrValue *value = &builder->slots[index].value;
    return value->index == index && !value->is_constant;
}

void builder_add_deopt_point(GraphBuilder *builder, uint32_t pc) {
    DebugInfo *debug_info = builder->graph.debug_info;
    uint32_t first_value = debug_info->value_count;
    for (SlotIndex index = FRAME_HEADER_SLOTS; index < builder->top; index++) {
        if (is_materialized(builder, index))
            continue;
        const IrValue *value = &builder->slots[index].value;
        DEBUG_ASSERT(value->is_constant ? value->index == index : value->index < index);
        debug_info->values[allocate_index(builder, &debug_info->value_count, MAX_SCOPE_VALUES)] =
            (ScopeValue){index, value->index, value->constant};
    }
    builder->deopt_point = allocate_index(builder, &debug_info->deopt_point_count, MAX_DEOPT_POINTS);
    debug_info->deopt_points[builder->deopt_point] = (DeoptPoint){
        .scope = builder->parser->scope,
        .position = {(uint16_t)pc, (uint16_t)(builder->top - builder->parser->stack)},
        .first_value = first_value,
        .value_count = debug_info->value_count - first_value,
        .unexecuted_cost = builder->position, /* completed by the passes */
    };
}

void builder_count_bytecode(GraphBuilder *builder) {
    builder->position += builder->parser->method->flags & METHOD_USER ? COST_TICK + COST_STEP : COST_TICK;
}

void builder_begin_bytecode(GraphBuilder *builder) {
    builder_add_deopt_point(builder, builder->parser->instruction.pc);
    builder_count_bytecode(builder);
}

IrNode *builder_append(GraphBuilder *builder, IrOpcode opcode) {
    IrGraph *graph = &builder->graph;
    if (graph->code_size++ >= MAX_IR_NODES)
        builder_bail_out(builder, BAILOUT_NOT_COMPILABLE);
    builder->producer = nullptr;
    IrNode *node = &graph->nodes[graph->node_count++];
    node->opcode = opcode;
    node->is_target = false;
    node->pc = (uint16_t)builder->parser->instruction.pc;
    node->store_pc = 0;
    node->deopt_point = builder->deopt_point;
    node->scope = builder->parser->scope;
    node->position = builder->position;
    node->result = (IrSlot){.type = IR_VOID};
    return node;
}

IrNode *builder_append_with_result(GraphBuilder *builder, IrOpcode opcode, IrType type) {
    IrNode *node = builder_append(builder, opcode);
    if (type != IR_VOID) {
        node->result = (IrSlot){type, builder->top};
        builder->producer = node;
        builder_push_slots(builder, ir_get_slot_count(type));
    }
    return node;
}

static void set_materialized(GraphBuilder *builder, SlotIndex index) {
    builder->slots[index] = (SlotState){.value = {.type = IR_UNTYPED, .index = index}};
}

void builder_push_slots(GraphBuilder *builder, int count) {
    for (; count > 0; count--)
        set_materialized(builder, builder->top++);
}

static void push_one_slot(GraphBuilder *builder, IrValue value) {
    if (value.is_constant)
        value.index = builder->top;
    builder->slots[builder->top++] = (SlotState){.value = value};
}

void builder_push_value(GraphBuilder *builder, IrValue value) {
    push_one_slot(builder, value);
    builder_push_slots(builder, ir_get_slot_count(value.type) - 1);
}

void builder_push_constant(GraphBuilder *builder, IrType type, Slot constant) {
    builder_push_value(builder, (IrValue){.type = type, .is_constant = true, .constant = constant});
}

IrValue builder_get_value(const GraphBuilder *builder, SlotIndex index, IrType type) {
    IrValue value = builder->slots[index].value;
    DEBUG_ASSERT(value.type == type || value.type == IR_UNTYPED);
    value.type = type;
    return value;
}

IrValue builder_pop_value(GraphBuilder *builder, IrType type) {
    builder->top -= ir_get_slot_count(type);
    return builder_get_value(builder, builder->top, type);
}

static void append_move(GraphBuilder *builder, SlotIndex destination, IrValue source) {
    if (!source.is_constant && source.index == destination)
        return;
    IrNode *node = builder_append(builder, IR_MOVE);
    node->result = (IrSlot){source.type, destination};
    node->move = source;
}

IrSlot builder_move_to_slot(GraphBuilder *builder, IrValue value) {
    append_move(builder, value.index, value);
    return (IrSlot){value.type, value.index};
}

IrSlot builder_pop_slot(GraphBuilder *builder, IrType type) {
    return builder_move_to_slot(builder, builder_pop_value(builder, type));
}

void builder_store_value(GraphBuilder *builder, IrValue value, SlotIndex destination) {
    bool is_non_null = builder_is_non_null(builder, value);
    IrNode *producer = builder->producer;
    if (producer && !value.is_constant && value.index == builder->top && producer->result.index == builder->top)
        producer->result.index = destination;
    else
        append_move(builder, destination, value);
    set_materialized(builder, destination);
    if (is_non_null)
        builder_mark_non_null(builder, destination);
}

void builder_materialize_slot(GraphBuilder *builder, SlotIndex index) {
    if (is_materialized(builder, index))
        return;
    append_move(builder, index, builder->slots[index].value);
    set_materialized(builder, index);
}

void builder_materialize_from(GraphBuilder *builder, SlotIndex first) {
    for (SlotIndex index = first; index < builder->top; index++)
        builder_materialize_slot(builder, index);
}

void builder_materialize_copies(GraphBuilder *builder, SlotIndex first, int count) {
    for (SlotIndex index = builder->parser->stack; index < builder->top; index++) {
        SlotIndex source = builder->slots[index].value.index;
        if (source >= first && source < first + count)
            builder_materialize_slot(builder, index);
    }
}

void builder_spill_slots(GraphBuilder *builder, SlotIndex first, SlotIndex end) {
    for (SlotIndex index = first; index < end; index++)
        append_move(builder, index, builder->slots[index].value);
}

/* pop, dup and dup2 need no node. The others move their values, from the highest slot down, so that none is overwritten
 * before it has been moved. swap is a dup_x1 whose top is then dropped. */
void builder_shuffle_stack(GraphBuilder *builder, const OpcodeInfo *info) {
    int pop_count = (int)strlen(info->pops), push_count = (int)strlen(info->pushes);
    SlotIndex base = builder->top - pop_count;
    IrValue values[4];
    for (int i = 0; i < pop_count; i++)
        values[i] = builder->slots[base + i].value;
    if (push_count == 0 || info->pushes[0] == 'a') {
        for (int i = pop_count; i < push_count; i++)
            push_one_slot(builder, values[info->pushes[i] - 'a']);
    } else {
        const char *order = push_count == pop_count ? opcode_info(OP_dup_x1)->pushes : info->pushes;
        for (int i = (int)strlen(order); i-- > 0;) {
            IrValue *value = &values[order[i] - 'a'];
            if (!value->is_constant && value->index >= base) {
                append_move(builder, base + i, *value);
                value->index = base + i;
            }
            builder->top = base + i;
            push_one_slot(builder, *value);
        }
    }
    builder->top = base + push_count;
    builder->producer = nullptr;
}

bool builder_is_non_null(const GraphBuilder *builder, IrValue value) {
    if (value.is_constant)
        return false;
    for (const Parser *parser = builder->parser; parser; parser = parser->caller) {
        if (parser->receiver == value.index)
            return true;
    }
    return builder->slots[value.index].non_null_block == builder->block;
}

void builder_mark_non_null(GraphBuilder *builder, SlotIndex index) {
    builder->slots[index].non_null_block = builder->block;
}
