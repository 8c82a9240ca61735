/* Labels, branches and switches. */
#include "classfile/bytecode.h"
#include "compiler/builder_state.h"

IrLabel *builder_allocate_labels(GraphBuilder *builder, uint32_t count) {
    if (count > MAX_LABELS - builder->label_count)
        builder_bail_out(builder, BAILOUT_NOT_COMPILABLE);
    builder->label_count += count;
    return memset(&builder->labels[builder->label_count - count], 0, count * sizeof(IrLabel));
}

static bool ends_with_jump_to(const GraphBuilder *builder, const IrLabel *label) {
    const IrNode *end = &builder->graph.nodes[builder->graph.node_count];
    return builder->graph.node_count > builder->block_start && end[-1].opcode == IR_JUMP &&
           end[-1].jump.edge.label == label;
}

void builder_bind_label(GraphBuilder *builder, IrLabel *label, uint32_t pc, int stack_depth) {
    IrGraph *graph = &builder->graph;
    SlotIndex stack = builder->parser->stack;
    if (builder->is_reachable) {
        builder_add_deopt_point(builder, pc);
        builder_materialize_from(builder, stack);
    } else if (ends_with_jump_to(builder, label)) {
        graph->node_count--;
        graph->code_size--;
    }
    builder->top = stack;
    builder_push_slots(builder, stack_depth);
    label->is_bound = true;
    label->node = graph->node_count;
    label->position = builder->position;
    builder->is_reachable = true;
    builder->block++;
    builder->block_start = graph->node_count;
    builder->producer = nullptr;
    builder->deopt_point = NO_DEOPT_POINT;
}

static IrEdge make_edge(IrLabel *target) {
    target->is_used = true;
    return (IrEdge){.label = target};
}

/* Loop inversion: a jump back to a test is preceded by the negated test, which saves a jump in each iteration. */
void builder_append_jump(GraphBuilder *builder, IrLabel *target) {
    const IrGraph *graph = &builder->graph;
    if (target->is_bound && target->node < graph->node_count && graph->nodes[target->node].opcode == IR_BRANCH) {
        IrBranch inverted = graph->nodes[target->node].branch;
        inverted.condition ^= 1;
        inverted.is_left_dead = false;
        inverted.edge = (IrEdge){.label = target, .skip_count = 1};
        builder_append(builder, IR_BRANCH)->branch = inverted;
    }
    builder_append(builder, IR_JUMP)->jump = (IrJump){.edge = make_edge(target)};
    builder->is_reachable = false;
}

/* A jump to a return becomes a copy of that return. */
static void jump_to_pc(GraphBuilder *builder, uint32_t pc) {
    Parser *parser = builder->parser;
    if (opcode_info(parser->method->code[pc])->flow == FLOW_RETURN &&
        !graph_builder_is_watched(builder, parser->method, pc)) {
        parser->instruction = bytecode_decode(parser->method->code, pc);
        builder_parse_return(builder);
    } else {
        builder_materialize_from(builder, parser->stack);
        builder_append_jump(builder, &parser->labels[pc]);
    }
}

/* For two ints or two references. */
static void append_branch(GraphBuilder *builder, IrCondition condition, IrValue left, IrValue right, uint32_t pc) {
    static const IrCondition commuted[IR_CONDITION_COUNT] = {IR_EQ, IR_NE, IR_GT, IR_LE, IR_LT, IR_GE};
    if (left.is_constant && right.is_constant) {
        if (ir_evaluate_condition(condition, left.constant.i, right.constant.i))
            jump_to_pc(builder, pc);
    } else if (left.is_constant) {
        append_branch(builder, commuted[condition], right, left, pc);
    } else {
        builder_materialize_from(builder, builder->parser->stack);
        builder_append(builder, IR_BRANCH)->branch = (IrBranch){
            .condition = condition,
            .is_left_dead = left.index >= builder->top,
            .left = {left.type, left.index},
            .right = right,
            .edge = make_edge(&builder->parser->labels[pc]),
        };
    }
}

void builder_parse_branch(GraphBuilder *builder) {
    Opcode op = builder->parser->instruction.general;
    uint32_t target = builder->parser->instruction.target;
    builder_begin_bytecode(builder);
    if (op == OP_goto) {
        jump_to_pc(builder, target);
        return;
    }
    const char *pops = opcode_info(op)->pops;
    IrType type = (IrType)pops[0];
    IrValue right = pops[1] ? builder_pop_value(builder, type) : (IrValue){.type = type, .is_constant = true};
    IrValue left = builder_pop_value(builder, type);
    IrCondition condition = op >= OP_ifnull ? op - OP_ifnull : (op - OP_ifeq) % IR_CONDITION_COUNT;
    append_branch(builder, condition, left, right, target);
    if (op == OP_ifnull && !left.is_constant)
        builder_mark_non_null(builder, left.index);
}

bool builder_parse_compare_and_branch(GraphBuilder *builder) {
    Parser *parser = builder->parser;
    Opcode op = parser->instruction.op;
    Instruction branch = bytecode_decode(parser->method->code, parser->next_pc);
    if (branch.op < OP_ifeq || branch.op > OP_ifle || typeflow_is_target(parser->flow, branch.pc) ||
        graph_builder_is_watched(builder, parser->method, branch.pc))
        return false;
    builder_begin_bytecode(builder);
    builder_count_bytecode(builder);
    parser->next_pc += branch.length;
    IrType type = (IrType)opcode_info(op)->pops[0];
    IrValue right = builder_pop_value(builder, type);
    IrSlot left = builder_pop_slot(builder, type);
    builder_materialize_from(builder, parser->stack);
    if (type != IR_LONG || right.constant.j != right.constant.i) {
        builder_move_to_slot(builder, right);
        right.is_constant = false;
    }
    builder_append(builder, IR_BRANCH)->branch = (IrBranch){
        .condition = (IrCondition)(branch.op - OP_ifeq),
        .is_unordered_greater = op == OP_fcmpg || op == OP_dcmpg,
        .left = left,
        .right = right,
        .edge = make_edge(&parser->labels[branch.target]),
    };
    return true;
}

void builder_parse_switch(GraphBuilder *builder) {
    Parser *parser = builder->parser;
    const Instruction *instruction = &parser->instruction;
    builder_begin_bytecode(builder);
    IrValue key = builder_pop_value(builder, IR_INT);
    if (key.is_constant) {
        jump_to_pc(builder, semantics_get_switch_target(instruction, key.constant.i));
        return;
    }
    builder_materialize_from(builder, parser->stack);
    builder_append(builder, IR_SWITCH)->multiway =
        (IrSwitch){{IR_INT, key.index}, instruction->op == OP_tableswitch, instruction->case_count};
    for (uint32_t i = 0; i < bytecode_target_count(instruction); i++) {
        builder_append(builder, IR_SWITCH_CASE)->jump = (IrJump){
            .edge = make_edge(&parser->labels[bytecode_target(instruction, i)]),
            .case_key = i ? bytecode_case_key(instruction, i - 1) : 0,
        };
    }
    builder->is_reachable = false;
}
