/* The verifier, on handmade classes. */
#include <criterion/criterion.h>
#include <string.h>

#include "support/class_builder.h"
#include "support/class_check.h"

#define CODE(stack, locals, ...) .max_stack = (stack), .max_locals = (locals), .code = BYTES(__VA_ARGS__)
#define CONSTRUCTOR .name = "<init>", .access = ACC_PUBLIC

typedef struct Refusal {
    const char *checking, *inferring; /* what each verifier says; NULL if the case is not for it */
    Sketch sketch;
} Refusal;

static const Refusal refusals[] = {
    {"Operand stack underflow", "Unable to pop operand off an empty stack", {CODE(1, 0, OP_pop, OP_return)}},
    {"Operand stack overflow", "Stack size too large", {CODE(1, 0, OP_lconst_0, OP_return)}},
    {"Bad type on operand stack", "Expecting to find integer on stack", {CODE(1, 0, OP_fconst_0, OP_ineg, OP_return)}},
    {"Bad type on operand stack",
     "Attempt to split long or double on the stack",
     {CODE(3, 0, OP_lconst_0, OP_dup, OP_return)}},
    {"Bad type on operand stack",
     "Attempt to split long or double on the stack",
     {CODE(4, 0, OP_lconst_0, OP_iconst_0, OP_dup_x1, OP_return)}},
    {"Bad local variable type", "Accessing value from uninitialized register 0", {CODE(1, 1, OP_aload_0, OP_return)}},
    {"Bad local variable type",
     "register pair 0/1",
     {CODE(2, 2, OP_lconst_0, OP_lstore_0, OP_iconst_0, OP_istore_1, OP_lload_0, OP_return)}},
    {"Local variable table overflow",
     "Illegal local variable number",
     {CODE(2, 1, OP_lconst_0, OP_lstore_0, OP_return)}},
    {"Control flow falls through code end", "Falling off the end of the code", {CODE(0, 0, OP_nop)}},
    {"Bad instruction", "Illegal instruction found at offset 1", {CODE(0, 0, OP_return, 202)}},
    {"Expecting a stackmap frame at branch target 1", "Illegal target of jump or branch", {CODE(0, 0, OP_goto, 0, 1)}},
    {"Method expects a return value", "Wrong return type in function", {.descriptor = "()I", CODE(0, 0, OP_return)}},
    {"Bad return type",
     "Wrong return type in function",
     {.descriptor = "()[J", CODE(1, 0, OP_iconst_0, OP_newarray, 10, OP_areturn)}},
    {"Bad type on operand stack in aaload",
     "Expecting to find array",
     {CODE(2, 0, OP_iconst_1, OP_newarray, 10, OP_iconst_0, OP_aaload, OP_return)}},
    {"Illegal type at constant pool entry 8 in class T",
     "Illegal type in constant pool",
     {CODE(1, 0, OP_new, 0, CP_STRING, OP_return)}},
    {"Bad type on operand stack",
     "Expecting to find object/array on stack",
     {CODE(1, 0, OP_new, 0, CP_OTHER, OP_invokestatic, 0, CP_TAKES_OTHER, OP_return)}},
    {"Call to wrong <init> method",
     "Call to wrong initialization method",
     {CODE(1, 0, OP_new, 0, CP_OTHER, OP_invokespecial, 0, CP_BASE_INIT, OP_return)}},
    {"Bad operand type when invoking <init>",
     "unitialized object",
     {CODE(2, 0, OP_new, 0, CP_BASE, OP_dup, OP_invokespecial, 0, CP_BASE_INIT, OP_invokespecial, 0, CP_BASE_INIT,
           OP_return)}},
    {"Constructor must call super() or this() before return",
     "Constructor must call super()",
     {CONSTRUCTOR, CODE(0, 1, OP_return)}},
    {"Bad <init> method call",
     "Call to wrong initialization method",
     {CONSTRUCTOR, CODE(1, 1, OP_aload_0, OP_invokespecial, 0, CP_OTHER_INIT, OP_return)}},
    {"Expecting a stack map frame", NULL, {CODE(0, 0, OP_return, OP_return)}},
    {"Bad instruction: a8", NULL, {CODE(1, 0, OP_jsr, 0, 3, OP_return)}},
    {"Inconsistent stackmap frames at branch target 3",
     NULL,
     {CODE(0, 1, OP_goto, 0, 3, OP_return), .stack_map = BYTES(0, 1, 252, 0, 3, 1)}},
    {"Instruction type does not match stack map",
     NULL,
     {CONSTRUCTOR, CODE(0, 1, OP_nop, OP_return), .stack_map = BYTES(0, 1, 250, 0, 1)}},
    {"Stack map does not match the one at exception handler 3",
     NULL,
     {.descriptor = "(I)V",
      CODE(1, 1, OP_fconst_0, OP_fstore_0, OP_return, OP_return),
      .handler = {0, 3, 3, CP_OTHER},
      .stack_map = BYTES(0, 1, 64 + 3, 7, 0, CP_OTHER)}},
    {NULL, "Inconsistent stack height 1 != 0", {CODE(1, 0, OP_iconst_0, OP_goto, 0xFF, 0xFF)}},
    {NULL, "Mismatched stack types", {CODE(1, 0, OP_iconst_0, OP_i2f, OP_goto, 0xFF, 0xFF)}},
    {NULL, "Register 0 does not contain return address", {CODE(1, 1, OP_iconst_0, OP_istore_0, OP_ret, 0)}},
    {NULL, "Register 0 contains wrong type", {CODE(1, 1, OP_jsr, 0, 3, OP_astore_0, OP_aload_0, OP_return)}},
};

static bool verify(Sketch sketch, uint16_t version, Constraints *constraints, ClassError *error) {
    MetaspaceArena metaspace = class_check_pool();
    sketch.version = version;
    return verify_class(class_build_parsed(&sketch), false, &metaspace, constraints, error);
}

static void expect_refusal(Sketch sketch, uint16_t version, const char *complaint) {
    Constraints constraints;
    ClassError error;
    cr_assert_not(verify(sketch, version, &constraints, &error), "%s", complaint);
    cr_expect_str_eq(error.type, "java/lang/VerifyError");
    *strchrnul(error.message, '\n') = '\0';
    if (version > JAVA_6)
        cr_expect_str_eq(error.message, complaint);
    else
        cr_expect(strstr(error.message, complaint), "\"%s\" lacks \"%s\"", error.message, complaint);
}

Test(verify, refuses_bad_code) {
    for (const Refusal *refusal = refusals; refusal < refusals + sizeof refusals / sizeof *refusals; refusal++) {
        if (refusal->checking)
            expect_refusal(refusal->sketch, JAVA_17, refusal->checking);
        if (refusal->inferring)
            expect_refusal(refusal->sketch, JAVA_5, refusal->inferring);
    }
}

static Constraints constraints_of(Sketch sketch, uint16_t version) {
    Constraints constraints;
    ClassError error;
    cr_assert(verify(sketch, version, &constraints, &error), "%s", error.message);
    return constraints;
}

Test(verify, lets_version_50_do_without_a_stack_map) {
    Sketch loop = {CODE(0, 0, OP_goto, 0, 0)};
    cr_expect_eq(constraints_of(loop, JAVA_6).count, 0);
    expect_refusal(loop, JAVA_7, "Expecting a stackmap frame at branch target 0");
}

Test(verify, leaves_each_constraint_once) {
    Sketch twice = {CODE(2, 0, OP_ldc, CP_STRING, OP_dup, OP_invokestatic, 0, CP_TAKES_OTHER, OP_invokestatic, 0,
                         CP_TAKES_OTHER, OP_return)};
    Constraints constraints = constraints_of(twice, JAVA_17);
    cr_assert_eq(constraints.count, 1);
    cr_expect_str_eq(constraints.items[0].from, "java/lang/String");
    cr_expect_str_eq(constraints.items[0].to, "Other");
    cr_expect(strstr(constraints.items[0].message, "T.m()V @3: invokestatic"));
}

Test(verify, constrains_every_class_that_was_merged) {
    Sketch either = {.descriptor = "(ILA;LB;)V",
                     CODE(1, 3, OP_iload_0, OP_ifeq, 0, 5, OP_aload_2, OP_astore_1, OP_aload_1, OP_invokestatic, 0,
                          CP_TAKES_OTHER, OP_return)};
    Constraints constraints = constraints_of(either, JAVA_5);
    cr_assert_eq(constraints.count, 2);
    cr_expect_str_eq(constraints.items[0].from, "B");
    cr_expect_str_eq(constraints.items[1].from, "A");
}

Test(verify, constrains_a_member_that_may_be_protected) {
    Sketch read = {.descriptor = "(LBase;)I", CODE(1, 1, OP_aload_0, OP_getfield, 0, CP_BASE_FIELD, OP_ireturn)};
    Constraints constraints = constraints_of(read, JAVA_17);
    cr_assert_eq(constraints.count, 1);
    cr_expect_eq(constraints.items[0].kind, CONSTRAINT_PROTECTED);
    cr_expect_str_eq(constraints.items[0].member.name, "field");
}
