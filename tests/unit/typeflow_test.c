/* Type flow, on handmade methods. */
#include <criterion/criterion.h>
#include <string.h>

#include "classfile/typeflow.h"
#include "support/class_builder.h"

static TypeFlow *flow;
static uint16_t local_count;

static void release(void) {
    typeflow_free(flow);
}

TestSuite(typeflow, .fini = release);

static void analyze(Sketch sketch) {
    const ClassFile *file = class_build_parsed(&sketch);
    local_count = sketch.max_locals;
    flow = typeflow_analyze(file, &file->methods[0]);
    cr_assert(flow);
}

/* A letter for each variable and then for each slot of the stack. */
static const char *kinds_at(uint16_t context, uint32_t pc) {
    static const char letters[] = {[KIND_UNSET] = '-',         [KIND_INT] = 'I',    [KIND_FLOAT] = 'F',
                                   [KIND_LONG] = 'J',          [KIND_DOUBLE] = 'D', [KIND_REFERENCE] = 'A',
                                   [KIND_RETURN_ADDRESS] = 'R'};
    static char text[16];
    const uint8_t *kinds = typeflow_kinds(flow, context, pc);
    if (!kinds)
        return "unreached";
    memset(text, 0, sizeof text);
    for (int i = 0; i < local_count + typeflow_depth(flow, context, pc); i++)
        text[i] = letters[kinds[i]];
    return text;
}

Test(typeflow, keeps_a_reference_until_paths_merge) {
    analyze((Sketch){.descriptor = "(I)V",
                     .max_stack = 2,
                     .max_locals = 2,
                     .code = BYTES(OP_iload_0, OP_ifeq, 0, 7, OP_ldc, CP_STRING, OP_astore_1, OP_nop, OP_dconst_0,
                                   OP_return, OP_return)});
    cr_expect_str_eq(kinds_at(0, 7), "IA");
    cr_expect_str_eq(kinds_at(0, 9), "I-D-");
    cr_expect_str_eq(kinds_at(0, 10), "unreached");
    cr_expect(typeflow_is_target(flow, 8) && !typeflow_is_target(flow, 7) && !typeflow_has_subroutines(flow));
}

Test(typeflow, reaches_a_handler_only_from_what_can_throw) {
    analyze((Sketch){.max_stack = 1,
                     .max_locals = 2,
                     .handler = {0, 9, 9, 0},
                     .code = BYTES(OP_aconst_null, OP_astore_0, OP_ldc, CP_STRING, OP_astore_1, OP_ldc, CP_STRING,
                                   OP_pop, OP_return, OP_athrow)});
    cr_expect_str_eq(kinds_at(0, 9), "A-A");
}

Test(typeflow, tells_the_callers_of_a_subroutine_apart) {
    analyze((Sketch){.max_stack = 1,
                     .max_locals = 2,
                     .code = BYTES(OP_iconst_0, OP_istore_0, OP_jsr, 0, 9, OP_aconst_null, OP_astore_0, OP_jsr, 0, 4,
                                   OP_return, OP_astore_1, OP_ret, 1)});
    cr_expect_str_eq(kinds_at(typeflow_subroutine(flow, 0, 2), 12), "IR");
    cr_expect_str_eq(kinds_at(typeflow_subroutine(flow, 0, 7), 12), "AR");
    cr_expect_str_eq(kinds_at(0, 10), "AR");
}

Test(typeflow, reuses_the_context_of_a_subroutine_that_is_left_by_a_branch) {
    analyze((Sketch){.descriptor = "(I)V",
                     .max_stack = 1,
                     .max_locals = 2,
                     .code = BYTES(OP_jsr, 0, 4, OP_return, OP_astore_1, OP_iload_0, OP_ifeq, 0xFF, 0xFA, OP_ret, 1)});
    uint16_t inside = typeflow_subroutine(flow, 0, 0);
    cr_expect_eq(typeflow_subroutine(flow, inside, 0), inside);
    cr_expect_str_eq(kinds_at(inside, 3), "IR");
}

Test(typeflow, has_one_context_for_each_of_many_subroutines_that_may_not_return) {
    enum { COUNT = 200 };
    const uint8_t piece[] = {OP_jsr, 0, 6, OP_goto, 0, 10, OP_astore_1, OP_iload_0, OP_ifeq, 0, 5, OP_ret, 1};
    static uint8_t code[COUNT * sizeof piece + 1];
    for (size_t i = 0; i < COUNT; i++)
        memcpy(code + i * sizeof piece, piece, sizeof piece);
    code[sizeof code - 1] = OP_return;
    analyze((Sketch){.descriptor = "(I)V", .max_stack = 1, .max_locals = 2, .code = {code, sizeof code}});
    cr_expect_eq(typeflow_subroutine(flow, 1, (COUNT - 1) * sizeof piece), COUNT);
}

Test(typeflow, copes_with_many_subroutines_that_may_branch_back_to_their_callers) {
    enum { COUNT = 100, CALL = 3, BODY = 7, BODIES = COUNT * CALL + 1 };
    static uint8_t code[BODIES + COUNT * BODY];
    for (size_t i = 0; i < COUNT; i++) {
        size_t there = BODIES + i * BODY - i * CALL;
        size_t back = CALL - there - 2;
        memcpy(code + i * CALL, (uint8_t[]){OP_jsr, (uint8_t)(there >> 8), (uint8_t)there}, CALL);
        memcpy(code + BODIES + i * BODY,
               (uint8_t[]){OP_astore_1, OP_iload_0, OP_ifeq, (uint8_t)(back >> 8), (uint8_t)back, OP_ret, 1}, BODY);
    }
    code[BODIES - 1] = OP_return;
    analyze((Sketch){.descriptor = "(I)V", .max_stack = 1, .max_locals = 2, .code = {code, sizeof code}});
    cr_expect_str_eq(kinds_at(0, BODIES - 1), "IR");
}

/* A state for each branch, kept whole, would be past the analysis's limit. */
Test(typeflow, takes_the_longest_method_with_the_most_variables) {
    enum { COUNT = 7000, PIECE = 9 };
    static uint8_t code[COUNT * PIECE + 1];
    for (size_t i = 0; i < COUNT; i++) {
        const uint8_t piece[PIECE] = {
            OP_aconst_null, OP_wide, OP_astore, (uint8_t)(i * 9 >> 8), (uint8_t)(i * 9), OP_iconst_0, OP_ifeq, 0, 3};
        memcpy(code + i * PIECE, piece, PIECE);
    }
    code[sizeof code - 1] = OP_return;
    analyze((Sketch){.max_stack = 1, .max_locals = UINT16_MAX, .code = {code, sizeof code}});
    const uint8_t *kinds = typeflow_kinds(flow, 0, sizeof code - 1);
    for (size_t i = 0; i < UINT16_MAX; i++)
        if (kinds[i] != (i % 9 == 0 && i / 9 < COUNT ? KIND_REFERENCE : KIND_UNSET))
            cr_assert_fail("variable %zu", i);
}
