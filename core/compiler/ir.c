#include "compiler/ir.h"

#include <assert.h>

#include "interpreter/opcode_semantics.h"

bool ir_evaluate_condition(IrCondition condition, int32_t left, int32_t right) {
    const bool results[IR_CONDITION_COUNT] = {
#define X(suffix, is) left is right,
        CONDITIONS(X)
#undef X
    };
    return results[condition];
}

/* ---- Verification ---- */

static bool is_valid_slot(const IrGraph *graph, IrSlot slot, IrType expected) {
    return slot.type == expected && slot.index >= -graph->method->max_locals && slot.index < graph->extent;
}

static bool is_valid_value(const IrGraph *graph, IrValue value, IrType expected) {
    return value.is_constant ? value.type == expected
                             : is_valid_slot(graph, (IrSlot){value.type, value.index}, expected);
}

static bool is_valid_reference(const IrGraph *graph, IrSlot slot) {
    return is_valid_slot(graph, slot, IR_REFERENCE);
}

static bool has_valid_arithmetic_operands(const IrGraph *graph, const IrNode *node) {
    const OpcodeInfo *info = opcode_info(node->opcode == IR_UNARY ? node->unary.operation : node->binary.operation);
    if (node->result.type != info->pushes[0])
        return false;
    if (node->opcode == IR_UNARY)
        return is_valid_slot(graph, node->unary.operand, (IrType)info->pops[0]);
    return is_valid_slot(graph, node->binary.left, (IrType)info->pops[0]) &&
           is_valid_value(graph, node->binary.right, (IrType)info->pops[1]);
}

static bool has_valid_element_operands(const IrGraph *graph, const IrNode *node) {
    const IrElementAccess *access = &node->element;
    return is_valid_reference(graph, access->array) && is_valid_slot(graph, access->index, IR_INT) &&
           is_valid_slot(graph, node->opcode == IR_LOAD_ELEMENT ? node->result : access->value,
                         ir_get_descriptor_type(access->element_type));
}

static bool has_valid_field_operands(const IrGraph *graph, const IrNode *node) {
    const IrFieldAccess *access = &node->field;
    bool is_static = node->opcode == IR_LOAD_STATIC || node->opcode == IR_STORE_STATIC;
    bool is_load = node->opcode == IR_LOAD_STATIC || node->opcode == IR_LOAD_FIELD;
    return is_static == ((access->field->access & ACC_STATIC) != 0) &&
           (is_static || is_valid_reference(graph, access->object)) &&
           is_valid_slot(graph, is_load ? node->result : access->value,
                         ir_get_descriptor_type(*access->field->descriptor));
}

static bool has_valid_operands(const IrGraph *graph, const IrNode *node) {
    switch (node->opcode) {
    case IR_MOVE: return is_valid_value(graph, node->move, node->result.type);
    case IR_UNARY:
    case IR_BINARY: return has_valid_arithmetic_operands(graph, node);
    case IR_ASSIGN_OBJECT_ID: return is_valid_reference(graph, node->object_id.object);
    case IR_ARRAY_LENGTH:
    case IR_NULL_CHECK:
    case IR_MONITOR_ENTER:
    case IR_MONITOR_EXIT: return is_valid_reference(graph, node->object);
    case IR_LOAD_ELEMENT:
    case IR_STORE_ELEMENT: return has_valid_element_operands(graph, node);
    case IR_LOAD_FIELD ... IR_STORE_STATIC: return has_valid_field_operands(graph, node);
    case IR_CHECK_CAST:
    case IR_INSTANCE_OF:
    case IR_CHECK_RESULT:
    case IR_GUARD_CLASS: return is_valid_reference(graph, node->type_check.object);
    case IR_GUARD_METHOD: return is_valid_reference(graph, node->method_guard.receiver);
    case IR_NEW_INSTANCE ... IR_NEW_ON_STACK:
        return !node->allocation.type->component || is_valid_slot(graph, node->allocation.length, IR_INT);
    case IR_BRANCH:
        return is_valid_slot(graph, node->branch.left, node->branch.right.type) &&
               is_valid_value(graph, node->branch.right, node->branch.left.type);
    case IR_SWITCH: return is_valid_slot(graph, node->multiway.key, IR_INT);
    case IR_RETURN:
        return graph->method->result == 'V' ||
               is_valid_slot(graph, node->method_exit.value, ir_get_descriptor_type(graph->method->result));
    default: return true;
    }
}

static bool can_deoptimize(const IrNode *node) {
    switch (node->opcode) {
    case IR_BINARY: {
        Opcode operation = node->binary.operation;
        return operation == OP_idiv || operation == OP_ldiv || operation == OP_irem || operation == OP_lrem;
    }
    case IR_MOVE:
    case IR_LOAD_HANDLE:
    case IR_UNARY:
    case IR_ASSIGN_OBJECT_ID:
    case IR_LOAD_STATIC:
    case IR_STORE_STATIC:
    case IR_MATERIALIZE_FRAME:
    case IR_CALL_LEAF:
    case IR_CALL_NATIVE: return false;
    default: return true;
    }
}

void ir_verify(const IrGraph *graph) {
    assert(graph->node_count > 0 && ir_ends_segment(&graph->nodes[graph->node_count - 1]));
    for (const IrNode *node = graph->nodes; node < graph->nodes + graph->node_count; node++) {
        assert(has_valid_operands(graph, node));
        assert(node->result.type == IR_VOID || is_valid_slot(graph, node->result, node->result.type));
        assert(!can_deoptimize(node) || node->deopt_point < graph->debug_info->deopt_point_count);
        if (ir_has_edge(node)) {
            uint32_t target = IR_GET_EDGE(node)->target;
            assert(target < graph->node_count && graph->nodes[target].is_target);
        }
    }
}
