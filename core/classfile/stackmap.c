/* Verification by type checking (JVMS 4.10.1): the class file gives the state wherever paths meet, in a StackMapTable
 * (JVMS 4.7.4), so one pass over the code is enough. The frames are kept as the points of context 0. */
#include "classfile/analysis.h"

#include <stdio.h>

#include "classfile/descriptor.h"

/* The first frame_type of each sort. */
enum { SAME_LOCALS = 64, RESERVED = 128, SAME_LOCALS_EXTENDED = 247, CHOP = 248, SAME_EXTENDED = 251, FULL = 255 };

enum { ITEM_OBJECT = 7, ITEM_UNINITIALIZED = 8 };

/* Each frame is given as a change to the one before. */
typedef struct Table {
    Analysis *analysis;
    Bytes rest;
    State state;
    uint32_t local_count;
} Table;

static _Noreturn void malformed(Table *table, const char *why) {
    analysis_fail_format(table->analysis, "StackMapTable format error: %s", why);
}

static uint16_t take(Table *table, size_t size) {
    if (table->rest.size < size)
        malformed(table, "access beyond the end of attribute");
    const uint8_t *bytes = table->rest.data;
    table->rest = (Bytes){bytes + size, table->rest.size - size};
    return size == 1 ? bytes[0] : read_u2(bytes);
}

static Type read_type(Table *table) {
    static const Type simple[ITEM_OBJECT] = {
        TYPE_TOP, TYPE_INT, TYPE_FLOAT, TYPE_DOUBLE, TYPE_LONG, TYPE_NULL, TYPE_UNINITIALIZED_THIS};
    Analysis *analysis = table->analysis;
    uint16_t item = take(table, 1);
    if (item < ITEM_OBJECT)
        return simple[item];
    if (item > ITEM_UNINITIALIZED)
        malformed(table, "bad verification type");
    uint16_t operand = take(table, 2);
    if (item == ITEM_OBJECT) {
        if (constant_tag(analysis->file, operand) != CONSTANT_CLASS)
            malformed(table, "bad class index");
        return type_named(analysis, constant_name(analysis->file, operand));
    }
    if (!analysis_is_instruction(analysis, operand) || analysis->method->code[operand] != OP_new)
        malformed(table, "bad offset for Uninitialized");
    return type_make(TYPE_UNINITIALIZED, operand);
}

static void append_locals(Table *table, uint32_t count) {
    while (count-- > 0) {
        Type type = read_type(table);
        if (table->local_count + 1 + type_is_wide(type) > table->analysis->method->max_locals)
            malformed(table, "bad type array size");
        table->state.this_uninitialized |= type == TYPE_UNINITIALIZED_THIS; /* not so on the stack (JVMS 4.10.1.4) */
        state_set_local(table->analysis, &table->state, table->local_count++, type);
        if (type_is_wide(type))
            state_set_local(table->analysis, &table->state, table->local_count++, TYPE_HALF);
    }
}

static void clear_locals(Table *table, uint32_t old_count) {
    for (uint32_t i = table->local_count; i < old_count; i++)
        state_set_local(table->analysis, &table->state, i, TYPE_TOP);
}

static void chop_locals(Table *table, uint32_t count) {
    Analysis *analysis = table->analysis;
    uint32_t old_count = table->local_count;
    while (count-- > 0) {
        if (table->local_count == 0)
            malformed(table, "bad chop");
        table->local_count -= state_local(analysis, &table->state, table->local_count - 1) == TYPE_HALF ? 2 : 1;
    }
    clear_locals(table, old_count);
    if (table->state.this_uninitialized) {
        State without = table->state;
        state_replace(analysis, &without, TYPE_UNINITIALIZED_THIS, TYPE_TOP);
        table->state.this_uninitialized = without.locals != table->state.locals;
    }
}

static void read_stack(Table *table, uint32_t count) {
    while (count-- > 0) {
        Type type = read_type(table);
        if (table->state.depth + 1 + type_is_wide(type) > table->analysis->method->max_stack)
            malformed(table, "bad type array size");
        state_push(table->analysis, &table->state, type);
    }
}

/* Returns its offset_delta. */
static uint32_t read_frame(Table *table) {
    uint32_t sort = take(table, 1);
    if (sort >= RESERVED && sort < SAME_LOCALS_EXTENDED)
        malformed(table, "reserved frame type");
    uint32_t delta = sort < RESERVED ? sort % SAME_LOCALS : take(table, 2);
    table->state.stack = 0;
    table->state.depth = 0;
    if (sort == FULL) {
        uint32_t old_count = table->local_count;
        table->local_count = 0;
        table->state.this_uninitialized = false;
        append_locals(table, take(table, 2));
        clear_locals(table, old_count);
        read_stack(table, take(table, 2));
    } else if (sort >= SAME_EXTENDED) {
        append_locals(table, sort - SAME_EXTENDED);
    } else if (sort >= CHOP) {
        chop_locals(table, SAME_EXTENDED - sort);
    } else if (sort >= SAME_LOCALS) {
        read_stack(table, 1);
    }
    return delta;
}

static void read_frames(Analysis *analysis) {
    const MethodInfo *method = analysis->method;
    Table table = {
        .analysis = analysis,
        .rest = classfile_attribute(analysis->file, method->code_attributes, "StackMapTable"),
        .state = analysis->state,
        .local_count = (uint32_t)descriptor_argument_slots(method->descriptor) + !(method->access & ACC_STATIC),
    };
    if (table.rest.size == 0)
        return;
    uint32_t pc = 0;
    for (uint16_t count = take(&table, 2); count > 0; count--, pc++) {
        pc += read_frame(&table);
        if (!analysis_is_instruction(analysis, pc))
            analysis_fail_because(analysis, "StackMapTable error: bad offset", "Invalid stackmap specification.");
        *analysis_point(analysis, 0, pc) = (Point){.state = table.state, .reached = true};
    }
    if (table.rest.size != 0)
        malformed(&table, "wrong attribute size");
}

static Type require_assignable(Analysis *analysis, Type claimed, Type found, bool on_stack, const void *complaint) {
    (void)on_stack;
    type_require(analysis, found, claimed, complaint);
    return claimed;
}

static void match_frame(Analysis *analysis, const State *state, State claimed, const char *complaint) {
    if (state->depth != claimed.depth)
        analysis_fail_because(analysis, complaint, "Current frame's stack size doesn't match stackmap.");
    state_combine(analysis, &claimed, state, require_assignable, complaint);
    if (state->this_uninitialized && !claimed.this_uninitialized)
        analysis_fail_because(analysis, complaint, "Current frame's flags are not assignable to stack map frame's.");
}

static void check_edge(Analysis *analysis, const State *state, uint32_t target, bool is_handler) {
    char complaint[80];
    const Point *frame = analysis_find_point(analysis, 0, target);
    if (!frame) {
        snprintf(complaint, sizeof complaint, "Expecting a stackmap frame at branch target %d", (int)target);
        analysis_fail_because(analysis, complaint, "Expected stackmap frame at this location.");
    }
    snprintf(complaint, sizeof complaint, "%s %u",
             is_handler ? "Stack map does not match the one at exception handler"
                        : "Inconsistent stackmap frames at branch target",
             target);
    match_frame(analysis, state, frame->state, complaint);
}

/* A handler that has been checked against these very variables need not be checked again. */
static void check_handlers(Analysis *analysis, bool locals_are_new) {
    const MethodInfo *method = analysis->method;
    uint32_t pc = analysis->instruction.pc;
    analysis_charge(analysis, method->handler_count / 2);
    for (uint16_t i = 0; i < method->handler_count; i++) {
        const Handler *handler = &method->handlers[i];
        if (locals_are_new ? handler_covers(handler, pc) : handler->start_pc == pc) {
            State state = transfer_to_handler(analysis, handler);
            check_edge(analysis, &state, handler->handler_pc, true);
        }
    }
}

void stackmap_check(Analysis *analysis) {
    const Instruction *instruction = &analysis->instruction;
    State *state = &analysis->state;
    check_variable_table(analysis);
    read_frames(analysis);
    bool falls_in = true;
    State before = *state;
    for (uint32_t pc = 0; pc < analysis->method->code_length; pc += instruction->length) {
        analysis->instruction = bytecode_decode(analysis->method->code, pc);
        const Point *frame = analysis_find_point(analysis, 0, pc);
        if (!frame && !falls_in)
            analysis_fail(analysis, "Expecting a stack map frame");
        if (frame && falls_in)
            match_frame(analysis, state, frame->state, "Instruction type does not match stack map");
        if (frame)
            *state = frame->state;
        if (instruction->general == OP_jsr || instruction->op == OP_ret)
            analysis_fail(analysis, "Bad instruction: %x", instruction->op);
        check_operands(analysis);
        check_handlers(analysis, frame || state->locals != before.locals || transfer_constructed(analysis) != TYPE_TOP);
        before = *state;
        transfer(analysis);
        for (uint32_t i = 0; i < bytecode_target_count(instruction); i++)
            check_edge(analysis, state, bytecode_target(instruction, i), false);
        falls_in = bytecode_falls_through(instruction);
    }
    if (falls_in)
        analysis_fail(analysis, "Control flow falls through code end");
}
