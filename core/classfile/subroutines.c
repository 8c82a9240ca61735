/* The layout that subroutines must have (JVMS 4.9.2, 4.10.2.5). Types are inferred for each context apart, which is
 * safe for any layout, so these rules are checked afterwards. A subroutine is known by the PC at which it starts. */
#include "classfile/analysis.h"

/* Which ret belongs to which subroutine: for each PC, 1 + that of its partner, or 0. */
typedef struct Pairs {
    uint32_t *ret_of, *subroutine_of;
} Pairs;

static uint32_t subroutine_of(const Analysis *analysis, uint32_t context) {
    return bytecode_decode(analysis->method->code, analysis_context(analysis, context)->jsr_pc).target;
}

static bool is_inside(Analysis *analysis, uint32_t context, uint32_t subroutine) {
    for (; context != 0; context = analysis_context(analysis, context)->parent) {
        analysis_charge(analysis, 1);
        if (subroutine_of(analysis, context) == subroutine)
            return true;
    }
    return false;
}

static void check_ret(Analysis *analysis, uint32_t context, const State *state, Pairs pairs) {
    uint32_t pc = analysis->instruction.pc;
    uint32_t subroutine =
        subroutine_of(analysis, type_payload(state_local(analysis, state, analysis->instruction.local)));
    if (pairs.ret_of[subroutine] && pairs.ret_of[subroutine] != pc + 1)
        analysis_fail(analysis, "Multiple returns to single jsr");
    if (!is_inside(analysis, context, subroutine) ||
        (pairs.subroutine_of[pc] && pairs.subroutine_of[pc] != subroutine + 1))
        analysis_fail(analysis, "Illegal return from subroutine");
    pairs.ret_of[subroutine] = pc + 1;
    pairs.subroutine_of[pc] = subroutine + 1;
}

static Type require_alike(Analysis *analysis, Type one, Type other, bool on_stack, const void *argument) {
    (void)argument;
    if (on_stack && type_tag(one) != type_tag(other) && !(type_is_initialized(one) && type_is_initialized(other)))
        analysis_fail(analysis, "Mismatched stack types");
    return one;
}

/* Code that jumps out of a subroutine stays in its context, so a jsr is recursive only if it is so in every one. */
static void check_instruction(Analysis *analysis, Pairs pairs) {
    const Instruction *instruction = &analysis->instruction;
    const Point *first = NULL;
    bool is_recursive = instruction->general == OP_jsr;
    analysis_charge(analysis, analysis->contexts.count);
    for (uint32_t context = 0; context < analysis->contexts.count; context++) {
        const Point *point = analysis_find_point(analysis, (uint16_t)context, instruction->pc);
        if (!point)
            continue;
        first = first ? first : point;
        if (point->state.depth != first->state.depth)
            analysis_fail(analysis, "Inconsistent stack height %u != %u", point->state.depth, first->state.depth);
        State stack = {.stack = first->state.stack};
        state_combine(analysis, &stack, &(State){.stack = point->state.stack}, require_alike, NULL);
        if (instruction->op == OP_ret)
            check_ret(analysis, context, &point->state, pairs);
        is_recursive = is_recursive && is_inside(analysis, context, instruction->target);
    }
    if (first && is_recursive)
        analysis_fail(analysis, "Recursive call to jsr entry");
}

void check_subroutines(Analysis *analysis) {
    if (analysis->contexts.count == 1)
        return;
    const MethodInfo *method = analysis->method;
    size_t size = method->code_length * sizeof(uint32_t);
    Pairs pairs = {analysis_allocate(analysis, size), analysis_allocate(analysis, size)};
    for (uint32_t pc = 0; pc < method->code_length; pc += analysis->instruction.length) {
        analysis->instruction = bytecode_decode(method->code, pc);
        check_instruction(analysis, pairs);
    }
}
