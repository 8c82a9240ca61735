/* The decoder, descriptors and the parser's format checks. */
#include <criterion/criterion.h>
#include <string.h>

#include "classfile/descriptor.h"
#include "support/class_builder.h"
#include "support/class_check.h"

Test(bytecode, folds_wide_and_short_forms) {
    const uint8_t code[] = {OP_wide, OP_iinc, 1, 2, 0xFF, 0xFE, OP_dstore_3, OP_goto_w, 0xFF, 0xFF, 0xFF, 0xF9};
    Instruction wide = bytecode_decode(code, 0);
    cr_expect(wide.op == OP_iinc && wide.wide && wide.local == 258 && wide.immediate == -2 && wide.length == 6);
    Instruction store = bytecode_decode(code, 6);
    cr_expect(store.op == OP_dstore_3 && store.general == OP_dstore && store.local == 3);
    Instruction jump = bytecode_decode(code, 7);
    cr_expect(jump.general == OP_goto && jump.target == 0);
    cr_expect_not(bytecode_is_decodable(code, sizeof code - 1, 7));
}

Test(bytecode, reads_both_switches) {
    const uint8_t table[] = {
        OP_nop, OP_tableswitch, 0, 0, 0, 0, 0, 40, 255, 255, 255, 255, 0, 0, 0, 0, 0, 0, 0, 30, 0, 0, 0, 35};
    Instruction instruction = bytecode_decode(table, 1);
    cr_expect(instruction.length == 23 && instruction.target == 41 && instruction.case_count == 2);
    cr_expect(bytecode_case_key(&instruction, 0) == -1 && bytecode_case_target(&instruction, 1) == 36);
    const uint8_t lookup[] = {OP_lookupswitch, 0, 0, 0, 0, 0, 0, 40, 0, 0, 0, 1, 0, 0, 1, 0, 0, 0, 0, 20};
    instruction = bytecode_decode(lookup, 0);
    cr_expect(instruction.length == 20 && instruction.case_count == 1);
    cr_expect(bytecode_case_key(&instruction, 0) == 256 && bytecode_case_target(&instruction, 0) == 20);
}

Test(descriptor, is_walked_and_spelled) {
    const char *method = "(J[[ILa/B);D)[Z";
    cr_expect_eq(descriptor_argument_slots(method), 6);
    cr_expect_str_eq(descriptor_result(method), "[Z");
    char text[64];
    descriptor_format_parameters(text, sizeof text, method);
    cr_expect_str_eq(text, "long, int[][], a.B), double");
    cr_expect_eq(descriptor_format(text, 5, "[Ljava/lang/String;"), strlen("java.lang.String[]"));
    cr_expect_str_eq(text, "java");
}

static const Sketch plain = {.code = BYTES(OP_return)};

static void expect_refusal(Bytes bytes, const char *type, const char *message) {
    ClassError error;
    cr_assert_not(class_check(bytes, &error), "%s", message);
    cr_expect_str_eq(error.type + strlen("java/lang/"), type);
    cr_expect(strstr(error.message, message), "\"%s\" lacks \"%s\"", error.message, message);
}

static void expect_malformed(Sketch sketch, const char *message) {
    Bytes bytes;
    sketch.code = plain.code;
    bytes.data = class_build(&sketch, &bytes.size);
    expect_refusal(bytes, "ClassFormatError", message);
}

static void expect_damaged(size_t at, uint8_t value, const char *type, const char *message) {
    size_t size;
    uint8_t *bytes = class_build(&plain, &size);
    bytes[at] = value;
    expect_refusal((Bytes){bytes, size}, type, message);
}

Test(parser, refuses_a_file_of_any_other_length) {
    size_t size;
    const uint8_t *bytes = class_build(&plain, &size);
    for (size_t cut = 0; cut < size; cut++)
        expect_refusal((Bytes){bytes, cut}, "ClassFormatError", "Truncated class file");
    expect_refusal((Bytes){bytes, size + 1}, "ClassFormatError", "Extra bytes at the end of class file T");
}

Test(parser, refuses_a_damaged_header_or_pool) {
    expect_damaged(0, 0, "ClassFormatError", "Incompatible magic value 16693950");
    expect_damaged(7, 70, "UnsupportedClassVersionError", "only recognizes class file versions up to 69.0");
    expect_damaged(7, 44, "UnsupportedClassVersionError", "invalid major version");
    expect_damaged(5, 1, "UnsupportedClassVersionError", "invalid non-zero minor version");
    expect_damaged(10, 2, "ClassFormatError", "Unknown constant tag 2");
    expect_damaged(12, CP_BASE, "ClassFormatError", "Invalid constant pool index 2");
}

Test(parser, refuses_bad_members) {
    expect_malformed((Sketch){.name = "a.b"}, "Illegal method name \"a.b\" in class T");
    expect_malformed((Sketch){.name = "\xC1\x81"}, "Illegal UTF8 string in constant pool");
    expect_malformed((Sketch){.descriptor = "(V)V"}, "Method \"m\" in class T has illegal signature \"(V)V\"");
    expect_malformed((Sketch){.descriptor = "(La//b;)V"}, "contains illegal character in descriptor");
    expect_malformed((Sketch){.descriptor = "(J)V", .max_locals = 1}, "Arguments can't fit into locals");
    expect_malformed((Sketch){.access = ACC_PUBLIC | ACC_PRIVATE}, "Method m in class T has illegal modifiers: 0x3");
    expect_malformed((Sketch){.access = ACC_NATIVE}, "Code attribute in native or abstract methods");
    expect_malformed((Sketch){.name = "<clinit>", .access = ACC_PUBLIC}, "Method <clinit> is not static");
    expect_malformed((Sketch){.handler = {0, 2, 0, 0}}, "Illegal exception table range");
    expect_malformed((Sketch){.stack_map = BYTES(0, 1, 200)}, "StackMapTable format error: reserved frame type");
}

Test(parser, ignores_the_flags_of_a_class_initializer) {
    Bytes bytes;
    bytes.data =
        class_build(&(Sketch){.name = "<clinit>", .access = ACC_STATIC | ACC_NATIVE, .code = plain.code}, &bytes.size);
    ClassError error;
    cr_expect(class_check(bytes, &error), "%s", error.message);
}
