/* Finds the state before each instruction, by letting states flow along every edge until none changes (JVMS 4.10.2.2).
 * The lowest context goes first, and in it the lowest PC, so code without loops is passed once. */
#include "classfile/analysis.h"

/* A jsr in a subroutine's context. It waits until nothing else is left to do, so that an outer context has had its
 * chance to come there first; see connect_subroutine. */
typedef struct Call {
    uint16_t context, pc;
} Call;

static void set_pending(Analysis *analysis, uint16_t number, uint32_t pc, Point *point) {
    if (point->pending)
        return;
    point->pending = true;
    Context *context = analysis_context(analysis, number);
    if (context->pending_count++ == 0 || pc < context->first_pending)
        context->first_pending = pc;
    if (number < analysis->first_pending_context)
        analysis->first_pending_context = number;
}

static Type merge_slot(Analysis *analysis, Type old, Type other, bool on_stack, const void *argument) {
    (void)argument;
    Type merged = type_merge(analysis, old, other);
    if (on_stack && merged == TYPE_TOP && analysis->verifier)
        analysis_fail(analysis, "Mismatched stack types");
    return merged;
}

static void merge_into(Analysis *analysis, uint16_t context, uint32_t pc, const State *state) {
    Point *point = analysis_point(analysis, context, pc);
    if (!point->reached) {
        *point = (Point){.state = *state, .reached = true};
    } else {
        if (point->state.depth != state->depth)
            analysis_fail(analysis, "Inconsistent stack height %u != %u", state->depth, point->state.depth);
        bool changed = state->this_uninitialized && !point->state.this_uninitialized;
        point->state.this_uninitialized |= changed;
        if (!state_combine(analysis, &point->state, state, merge_slot, NULL) && !changed)
            return;
    }
    set_pending(analysis, context, pc, point);
}

static void flow_past(Analysis *analysis, uint16_t context, const Instruction *instruction) {
    uint32_t next = instruction->pc + instruction->length;
    if (next >= analysis->method->code_length)
        analysis_fail(analysis, "Falling off the end of the code");
    merge_into(analysis, context, next, &analysis->state);
}

bool typeflow_can_throw(Opcode op) {
    switch (op) {
    case OP_goto: /* where Thread.stop catches a loop that has nothing else */
    case OP_ldc ... OP_ldc2_w:
    case OP_iaload ... OP_saload:
    case OP_iastore ... OP_sastore:
    case OP_idiv:
    case OP_ldiv:
    case OP_irem:
    case OP_lrem:
    case OP_ireturn ... OP_multianewarray: return true;
    default: return false;
    }
}

/* Failing to resolve the class of a catch clause throws at the clause's first instruction. */
bool dataflow_throws_at(const Analysis *analysis, uint32_t pc) {
    return typeflow_can_throw(analysis->method->code[pc]) || (analysis->marks[pc] & PC_STARTS_CATCH);
}

/* The verifier has every covered instruction lead to every handler. Type flow, like HotSpot's oop maps, takes only the
 * edges that an exception can really follow. */
static void flow_to_handlers(Analysis *analysis, uint16_t context) {
    const MethodInfo *method = analysis->method;
    if (!analysis->verifier && !dataflow_throws_at(analysis, analysis->instruction.pc))
        return;
    analysis_charge(analysis, method->handler_count / 2);
    for (uint16_t i = 0; i < method->handler_count; i++) {
        const Handler *handler = &method->handlers[i];
        if (!handler_covers(handler, analysis->instruction.pc))
            continue;
        State state = transfer_to_handler(analysis, handler);
        merge_into(analysis, context, handler->handler_pc, &state);
        if (!analysis->verifier && handler->catch_type == 0)
            return;
    }
}

uint16_t dataflow_callee(const Analysis *analysis, uint16_t context, uint32_t pc) {
    for (Node rest = analysis_context(analysis, context)->callees; rest; rest = list_rest(analysis, rest))
        if (analysis_context(analysis, list_first(analysis, rest))->jsr_pc == pc)
            return (uint16_t)list_first(analysis, rest);
    return 0;
}

/* Code that leaves a subroutine by goto or by an exception stays in its context. When it comes to a jsr that an outer
 * context has run too, it joins the context that was made for that one: so no chain has the same jsr twice. */
static uint16_t connect_subroutine(Analysis *analysis, uint16_t caller, uint32_t pc) {
    uint16_t callee = 0;
    for (uint16_t outer = caller; !callee && outer != 0;) {
        outer = analysis_context(analysis, outer)->parent;
        analysis_charge(analysis, analysis->contexts.count);
        callee = dataflow_callee(analysis, outer, pc);
    }
    if (!callee) {
        callee = analysis_add_context(analysis);
        analysis_context(analysis, callee)->parent = caller;
        analysis_context(analysis, callee)->jsr_pc = (uint16_t)pc;
    }
    Context *from = analysis_context(analysis, caller);
    Context *to = analysis_context(analysis, callee);
    from->callees = list_add(analysis, from->callees, callee);
    to->callers = list_add(analysis, to->callers, caller);

    uint32_t end = analysis->method->code_length;
    Point *at_ret = analysis_find_point(analysis, callee, end);
    if (at_ret)
        set_pending(analysis, callee, end, at_ret);
    return callee;
}

static Type unless_new(Analysis *analysis, Type old, Type other, bool on_stack, const void *argument) {
    (void)analysis, (void)other, (void)on_stack, (void)argument;
    return type_tag(old) == TYPE_UNINITIALIZED ? TYPE_TOP : old;
}

/* No uninitialised object goes into or out of a subroutine (JVMS 4.9.2). */
static void forget_new_objects(Analysis *analysis) {
    if (analysis->verifier)
        state_combine(analysis, &analysis->state, &(State){0}, unless_new, NULL);
}

static void enter_subroutine(Analysis *analysis, uint16_t caller) {
    const Instruction *jsr = &analysis->instruction;
    analysis_charge(analysis, analysis->contexts.count);
    uint16_t callee = dataflow_callee(analysis, caller, jsr->pc);
    if (!callee && caller != 0) {
        uint32_t last = analysis_grow(analysis, &analysis->postponed, sizeof(Call), 1);
        ((Call *)analysis->postponed.items)[last] = (Call){caller, (uint16_t)jsr->pc};
        return;
    }
    if (!callee)
        callee = connect_subroutine(analysis, caller, jsr->pc);
    forget_new_objects(analysis);
    state_push(analysis, &analysis->state, type_make(TYPE_RETURN_ADDRESS, callee));
    merge_into(analysis, callee, jsr->target, &analysis->state);
}

static void return_to_callers(Analysis *analysis, uint16_t callee) {
    const Context *context = analysis_context(analysis, callee);
    Instruction jsr = bytecode_decode(analysis->method->code, context->jsr_pc);
    for (Node rest = context->callers; rest; rest = list_rest(analysis, rest))
        flow_past(analysis, (uint16_t)list_first(analysis, rest), &jsr);
}

/* The state is kept with the context, for callers that are found later. */
static void leave_subroutine(Analysis *analysis) {
    Type address = state_local(analysis, &analysis->state, analysis->instruction.local);
    if (type_tag(address) != TYPE_RETURN_ADDRESS)
        analysis_fail(analysis, "Register %u does not contain return address", analysis->instruction.local);
    forget_new_objects(analysis);
    merge_into(analysis, (uint16_t)type_payload(address), analysis->method->code_length, &analysis->state);
}

static void run_instruction(Analysis *analysis, uint16_t context, uint32_t pc) {
    const Instruction *instruction = &analysis->instruction;
    analysis->instruction = bytecode_decode(analysis->method->code, pc);
    analysis_charge(analysis, 16 + (uint64_t)instruction->case_count);
    flow_to_handlers(analysis, context);
    transfer(analysis);
    if (instruction->general == OP_jsr) {
        enter_subroutine(analysis, context);
    } else if (instruction->op == OP_ret) {
        leave_subroutine(analysis);
    } else {
        for (uint32_t i = bytecode_target_count(instruction); i-- > 0;)
            merge_into(analysis, context, bytecode_target(instruction, i), &analysis->state);
        if (bytecode_falls_through(instruction))
            flow_past(analysis, context, instruction);
    }
}

/* Takes the lowest pending point of a context that has one: sets `state`, and returns the PC. */
static uint32_t take_pending(Analysis *analysis, uint16_t number) {
    Context *context = analysis_context(analysis, number);
    for (uint32_t pc = context->first_pending;; pc++) {
        Point *point = analysis_find_point(analysis, number, pc);
        if (point && point->pending) {
            analysis_charge(analysis, pc - context->first_pending);
            point->pending = false;
            context->pending_count--;
            context->first_pending = pc + 1;
            analysis->state = point->state;
            return pc;
        }
    }
}

static void run_pending(Analysis *analysis) {
    while (analysis->first_pending_context < analysis->contexts.count) {
        uint16_t context = (uint16_t)analysis->first_pending_context;
        if (analysis_context(analysis, context)->pending_count == 0) {
            analysis_charge(analysis, 1);
            analysis->first_pending_context++;
            continue;
        }
        uint32_t pc = take_pending(analysis, context);
        if (pc == analysis->method->code_length)
            return_to_callers(analysis, context);
        else
            run_instruction(analysis, context, pc);
    }
}

void dataflow_solve(Analysis *analysis) {
    merge_into(analysis, 0, 0, &analysis->state);
    run_pending(analysis);
    for (uint32_t i = 0; i < analysis->postponed.count; i++) {
        Call call = ((Call *)analysis->postponed.items)[i];
        if (dataflow_callee(analysis, call.context, call.pc))
            continue;
        connect_subroutine(analysis, call.context, call.pc);
        set_pending(analysis, call.context, call.pc, analysis_point(analysis, call.context, call.pc));
        run_pending(analysis);
    }
}
