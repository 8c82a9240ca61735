#include "compiler/ir_passes.h"

#include "host/debug_assert.h"

/* Bounds the threading of a cycle of jumps. */
constexpr int MAX_THREADED_JUMPS = 4;

static void compute_segment_ends(IrGraph *graph) {
    Cost segment_end = 0;
    for (IrNode *node = graph->nodes + graph->node_count; node-- > graph->nodes;) {
        if (ir_ends_segment(node))
            segment_end = node->position;
        node->segment_end = segment_end;
    }
}

/* The graph builder leaves in DeoptPoint.unexecuted_cost the position before the bytecode. The nodes that share a
 * DeoptPoint are consecutive. */
static void assign_costs(IrGraph *graph) {
    uint32_t previous_point = NO_DEOPT_POINT;
    for (IrNode *node = graph->nodes; node < graph->nodes + graph->node_count; node++) {
        if (node->deopt_point != NO_DEOPT_POINT && node->deopt_point != previous_point) {
            previous_point = node->deopt_point;
            DeoptPoint *point = &graph->debug_info->deopt_points[node->deopt_point];
            point->unexecuted_cost = node->segment_end - point->unexecuted_cost;
        }
        if (node->opcode == IR_CALL)
            node->call.return_cost = node[1].segment_end - node->position;
        if (ir_has_edge(node)) {
            IrEdge *edge = IR_GET_EDGE(node);
            edge->cost = ir_get_entry_cost(graph, edge->label) - (node->segment_end - node->position);
            edge->target = edge->label->node + edge->skip_count;
        }
    }
}

/* Replaces the move of a constant that is only tested, such as an inlined method's boolean result, by a jump to the
 * outcome of the test. */
static void thread_constant(IrGraph *graph, uint32_t index) {
    IrNode *move = &graph->nodes[index];
    IrEdge edge = move[1].opcode == IR_JUMP ? move[1].jump.edge : (IrEdge){.target = index + 1};
    const IrNode *test = &graph->nodes[edge.target];
    const IrBranch *branch = &test->branch;
    if (test->opcode != IR_BRANCH || !branch->right.is_constant || branch->left.type == IR_LONG ||
        !branch->is_left_dead || branch->left.index != move->result.index || move->deopt_point == NO_DEOPT_POINT)
        return;
    bool is_taken = ir_evaluate_condition(branch->condition, move->move.constant.i, branch->right.constant.i);
    edge.cost += is_taken ? branch->edge.cost : 0;
    edge.target = is_taken ? branch->edge.target : edge.target + 1;
    move->opcode = IR_JUMP;
    move->result.type = IR_VOID;
    move->jump = (IrJump){.edge = edge};
}

/* Redirects an edge that leads to a jump to that jump's target. */
static void thread_edge(const IrGraph *graph, IrEdge *edge) {
    for (int i = 0; i < MAX_THREADED_JUMPS && graph->nodes[edge->target].opcode == IR_JUMP; i++) {
        IrEdge next = graph->nodes[edge->target].jump.edge;
        edge->cost += next.cost;
        edge->target = next.target;
    }
}

void ir_run_passes(IrGraph *graph) {
    compute_segment_ends(graph);
    assign_costs(graph);
    for (uint32_t i = 0; i < graph->node_count; i++) {
        if (graph->nodes[i].opcode == IR_MOVE && graph->nodes[i].move.is_constant)
            thread_constant(graph, i);
    }
    for (IrNode *node = graph->nodes; node < graph->nodes + graph->node_count; node++) {
        if (ir_has_edge(node)) {
            thread_edge(graph, IR_GET_EDGE(node));
            graph->nodes[IR_GET_EDGE(node)->target].is_target = true;
        }
    }
    if (DEBUG_CHECKS)
        ir_verify(graph);
}
