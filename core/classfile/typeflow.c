#include "classfile/typeflow.h"

#include <stdlib.h>

#include "classfile/analysis.h"

struct TypeFlow {
    Analysis analysis;
    uint32_t code_length; /* the method itself may be gone by the time that this is freed */
};

static bool solve(Analysis *analysis) {
    if (setjmp(*analysis->error_target))
        return false;
    analysis_start(analysis);
    dataflow_solve(analysis);
    return true;
}

TypeFlow *typeflow_analyze(const ClassFile *file, const MethodInfo *method) {
    TypeFlow *flow = method->code ? malloc(sizeof *flow) : NULL;
    if (!flow)
        return NULL;
    jmp_buf error_target;
    ClassError error;
    flow->analysis = (Analysis){.file = file, .method = method, .error = &error, .error_target = &error_target};
    flow->code_length = method->code_length;
    bool solved = solve(&flow->analysis);
    flow->analysis.error = NULL;
    flow->analysis.error_target = NULL;
    if (solved)
        return flow;
    typeflow_free(flow);
    return NULL;
}

void typeflow_free(TypeFlow *flow) {
    if (!flow)
        return;
    for (uint32_t context = 0; context < flow->analysis.contexts.count; context++) {
        Point **pages = analysis_context(&flow->analysis, context)->pages;
        for (uint32_t page = 0; page <= flow->code_length / POINTS_PER_PAGE; page++)
            for (uint32_t i = 0; pages[page] && i < POINTS_PER_PAGE; i++)
                free(pages[page][i].kinds);
    }
    analysis_free(&flow->analysis);
    free(flow);
}

uint64_t typeflow_cost(const TypeFlow *flow) {
    return flow->analysis.cost;
}

int typeflow_depth(const TypeFlow *flow, uint16_t context, uint32_t pc) {
    const Point *point = analysis_find_point(&flow->analysis, context, pc);
    return point ? point->state.depth : -1;
}

static SlotKind kind_of(Type type) {
    switch (type_tag(type)) {
    case TYPE_INT: return KIND_INT;
    case TYPE_FLOAT: return KIND_FLOAT;
    case TYPE_LONG: return KIND_LONG;
    case TYPE_DOUBLE: return KIND_DOUBLE;
    case TYPE_RETURN_ADDRESS: return KIND_RETURN_ADDRESS;
    default: return type_is_reference(type) ? KIND_REFERENCE : KIND_UNSET;
    }
}

const uint8_t *typeflow_kinds(TypeFlow *flow, uint16_t context, uint32_t pc) {
    const Analysis *analysis = &flow->analysis;
    Point *point = analysis_find_point(analysis, context, pc);
    if (!point || point->kinds)
        return point ? point->kinds : NULL;
    uint32_t locals = analysis->method->max_locals;
    uint32_t top = locals + point->state.depth;
    point->kinds = malloc(top + 1);
    if (!point->kinds)
        return NULL;
    flow->analysis.cost += top + 1;
    for (uint32_t i = 0; i < locals; i++)
        point->kinds[i] = kind_of(state_local(analysis, &point->state, i));
    for (Node rest = point->state.stack; rest; rest = list_rest(analysis, rest))
        point->kinds[--top] = kind_of(list_first(analysis, rest));
    return point->kinds;
}

uint16_t typeflow_subroutine(const TypeFlow *flow, uint16_t context, uint32_t pc) {
    return dataflow_callee(&flow->analysis, context, pc);
}

bool typeflow_has_subroutines(const TypeFlow *flow) {
    return flow->analysis.contexts.count > 1;
}

bool typeflow_throws_at(const TypeFlow *flow, uint32_t pc) {
    return dataflow_throws_at(&flow->analysis, pc);
}

bool typeflow_is_target(const TypeFlow *flow, uint32_t pc) {
    return flow->analysis.marks[pc] & PC_IS_TARGET;
}
