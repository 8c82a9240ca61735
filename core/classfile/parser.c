/* The ClassFile structure, its fields and its methods (JVMS 4.1, 4.5, 4.6). */
#include "classfile/parser.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "classfile/descriptor.h"

#define MAGIC 0xCAFEBABE
#define PREVIEW_MINOR_VERSION 65535

/* JVMS 4.5 and 4.6 have the other bits ignored. */
#define FIELD_FLAGS 0x50DF
#define METHOD_FLAGS 0x1DFF

void parser_throw(Parser *parser, const char *type, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    parser->error->type = type;
    vsnprintf(parser->error->message, sizeof parser->error->message, format, arguments);
    va_end(arguments);
    longjmp(parser->error_target, 1);
}

void *parser_scratch(Parser *parser, size_t size) {
    free(parser->scratch);
    parser->scratch = malloc(size + 1);
    if (!parser->scratch)
        parser_throw(parser, "java/lang/OutOfMemoryError", "Metaspace");
    return parser->scratch;
}

static void parse_version(Parser *parser, const ParseOptions *options) {
    const uint8_t *header = parser_take(parser, 8);
    parser_require(parser, read_u4(header) == MAGIC, "Incompatible magic value %u", read_u4(header));
    unsigned minor = parser->file->minor_version = read_u2(header + 4);
    unsigned major = parser->file->major_version = read_u2(header + 6);
    unsigned newest = options->max_version;
    const char *type = "java/lang/UnsupportedClassVersionError";
    const char *name = parser->name;

    if (major < CLASSFILE_MIN_VERSION)
        parser_throw(parser, type, "%s (class file version %u.%u) was compiled with an invalid major version", name,
                     major, minor);
    if (major > newest)
        parser_throw(parser, type,
                     "%s has been compiled by a more recent version of the Java Runtime (class file version %u.%u), "
                     "this version of the Java Runtime only recognizes class file versions up to %u.0",
                     name, major, minor, newest);
    if (major < JAVA_12 || minor == 0 || options->trusted)
        return;
    if (minor != PREVIEW_MINOR_VERSION)
        parser_throw(parser, type, "%s (class file version %u.%u) was compiled with an invalid non-zero minor version",
                     name, major, minor);
    if (major != newest)
        parser_throw(parser, type,
                     "%s (class file version %u.%u) was compiled with preview features that are unsupported. This "
                     "version of the Java Runtime only recognizes preview features for class file version %u.%u",
                     name, major, minor, newest, minor);
    if (!options->preview)
        parser_throw(parser, type,
                     "Preview features are not enabled for %s (class file version %u.%u). Try running with "
                     "'--enable-preview'",
                     name, major, minor);
}

static int compare_members(const void *left, const void *right) {
    const NameAndType *a = left;
    const NameAndType *b = right;
    int order = a->name == b->name ? 0 : strcmp(a->name, b->name);
    return order != 0 ? order : strcmp(a->descriptor, b->descriptor);
}

typedef NameAndType MemberAt(const ClassFile *file, size_t index);

static NameAndType interface_at(const ClassFile *file, size_t index) {
    return (NameAndType){constant_name(file, file->interfaces[index]), ""};
}

static NameAndType field_at(const ClassFile *file, size_t index) {
    return (NameAndType){file->fields[index].name, file->fields[index].descriptor};
}

static NameAndType method_at(const ClassFile *file, size_t index) {
    return (NameAndType){file->methods[index].name, file->methods[index].descriptor};
}

static void reject_duplicates(Parser *parser, const char *kind, MemberAt *member_at, size_t count) {
    if (!parser->strict)
        return;
    NameAndType *members = parser_scratch(parser, count * sizeof *members);
    for (size_t i = 0; i < count; i++)
        members[i] = member_at(parser->file, i);
    qsort(members, count, sizeof *members, compare_members);
    for (size_t i = 1; i < count; i++) {
        const NameAndType *member = &members[i];
        if (compare_members(member - 1, member) != 0)
            continue;
        parser_require(parser, *member->descriptor, "Duplicate %s name \"%s\"", kind, member->name);
        parser_fail(parser, "Duplicate %s name \"%s\" with signature \"%s\" in class file %s", kind, member->name,
                    member->descriptor, parser->name);
    }
}

static void parse_this_class(Parser *parser) {
    ClassFile *file = parser->file;
    file->access = parse_class_modifiers(parser);
    for (uint16_t i = 1; parser->strict && i < file->constant_count; i++)
        parser_require(parser, file->tags[i] < CONSTANT_MODULE, "Unknown constant tag %u", file->tags[i]);

    file->this_class = parser_u2(parser);
    parser_require(parser, parser_is(parser, file->this_class, CONSTANT_CLASS),
                   "Invalid this class index %u in constant pool", file->this_class);
    file->name = constant_name(file, file->this_class);
    parser_require(parser, file->name[0] != '[', "Bad class name");
    parser->name = file->name;
}

static void parse_supertypes(Parser *parser) {
    ClassFile *file = parser->file;
    uint16_t super = file->super_class = parser_u2(parser);
    parser_require(parser, super ? parser_is(parser, super, CONSTANT_CLASS) : !strcmp(file->name, "java/lang/Object"),
                   "Invalid superclass index %u", super);
    parser_require(parser, !super || constant_name(file, super)[0] != '[', "Bad superclass name");
    if (file->access & ACC_INTERFACE)
        parser_require(parser, super && strcmp(constant_name(file, super), "java/lang/Object") == 0,
                       "Interfaces must have java.lang.Object as superclass");

    uint16_t count = file->interface_count = parser_u2(parser);
    uint16_t *interfaces = metaspace_arena_allocate(parser->metaspace, count * sizeof *interfaces);
    file->interfaces = interfaces;
    for (uint16_t i = 0; i < count; i++) {
        interfaces[i] = parser_u2(parser);
        parser_require(parser, parser_is(parser, interfaces[i], CONSTANT_CLASS),
                       "Interface name has bad constant pool index %u", interfaces[i]);
        parser_require(parser, constant_name(file, interfaces[i])[0] != '[', "Bad interface name");
    }
    reject_duplicates(parser, "interface", interface_at, count);
}

static const char *parse_member_text(Parser *parser, const char *complaint, const char *what) {
    uint16_t index = parser_u2(parser);
    parser_require(parser, parser_is(parser, index, CONSTANT_UTF8), "%s constant pool index %u for %s", complaint,
                   index, what);
    return constant_text(parser->file, index);
}

static void parse_field(Parser *parser, FieldInfo *field) {
    field->access = parser_u2(parser) & FIELD_FLAGS;
    if (parser->strict)
        check_field_modifiers(parser, field->access);
    field->name = parse_member_text(parser, "Invalid", "field name");
    field->descriptor = parse_member_text(parser, "Invalid", "field signature");
    if (parser->strict)
        check_field(parser, field->name, field->descriptor);
    parse_field_attributes(parser, field);
}

static void check_method_header(Parser *parser, const MethodInfo *method) {
    check_method(parser, method->name, method->descriptor);
    if (strcmp(method->name, "<clinit>") != 0)
        check_method_modifiers(parser, method->access, method->name);
    if (parser->file->access & ACC_INTERFACE)
        parser_require(parser, strcmp(method->name, "<init>") != 0, "Interface cannot have a method named <init>");
    int slots = descriptor_argument_slots(method->descriptor) + !(method->access & ACC_STATIC);
    parser_require(parser, slots <= MAX_ARGUMENT_SLOTS, "Too many arguments in method signature");
}

static void parse_method(Parser *parser, MethodInfo *method) {
    method->access = parser_u2(parser) & METHOD_FLAGS;
    method->name = parse_member_text(parser, "Illegal", "method name");
    method->name_index = read_u2(parser->reader.at - 2);
    method->descriptor = parse_member_text(parser, "Illegal", "method signature");
    if (method->name[0] == '<' && strcmp(method->name, "<clinit>") == 0) {
        if (parser->file->major_version >= JAVA_7)
            parser_require(parser, method->access & ACC_STATIC, "Method <clinit> is not static");
        method->access = ACC_STATIC; /* JVMS 4.6 has its other flags ignored */
    }
    if (parser->strict)
        check_method_header(parser, method);
    parse_method_attributes(parser, method);
}

static void parse_members(Parser *parser) {
    ClassFile *file = parser->file;
    file->field_count = parser_u2(parser);
    FieldInfo *fields = metaspace_arena_allocate(parser->metaspace, file->field_count * sizeof *fields);
    file->fields = fields;
    for (uint16_t i = 0; i < file->field_count; i++)
        parse_field(parser, &fields[i]);
    reject_duplicates(parser, "field", field_at, file->field_count);

    file->method_count = parser_u2(parser);
    MethodInfo *methods = metaspace_arena_allocate(parser->metaspace, file->method_count * sizeof *methods);
    file->methods = methods;
    for (uint16_t i = 0; i < file->method_count; i++)
        parse_method(parser, &methods[i]);
    reject_duplicates(parser, "method", method_at, file->method_count);
}

static bool parse_class(Parser *parser, const ParseOptions *options) {
    if (setjmp(parser->error_target))
        return false;
    parse_version(parser, options);
    parse_constant_pool(parser);
    if (parser->strict)
        check_constant_pool(parser);
    parse_this_class(parser);
    parse_supertypes(parser);
    parse_members(parser);
    parse_class_attributes(parser);
    if (parser->reader.at != parser->reader.end)
        parser_fail(parser, "Extra bytes at the end of class file %s", parser->name);
    return true;
}

const ClassFile *classfile_parse(MetaspaceArena *metaspace, Bytes bytes, const ParseOptions *options,
                                 ClassError *error) {
    Parser parser = {
        .reader = {bytes.data, bytes.data ? bytes.data + bytes.size : NULL},
        .file = metaspace_arena_allocate(metaspace, sizeof(ClassFile)),
        .metaspace = metaspace,
        .name = options->name ? options->name : "<Unknown>",
        .strict = !options->trusted,
        .error = error,
    };
    parser.file->bytes = bytes;
    bool parsed = parse_class(&parser, options);
    free(parser.scratch);
    return parsed ? parser.file : NULL;
}
