/* Reading and checking attributes (JVMS 4.7). Those that running code needs are decoded; the rest stay as bytes. */
#include "classfile/parser.h"

#include <string.h>

#include "classfile/descriptor.h"

/* Where an attribute may stand. */
enum { IN_CLASS = 1, IN_FIELD = 2, IN_METHOD = 4, IN_CODE = 8, IN_COMPONENT = 16 };
#define ANNOTATED (IN_CLASS | IN_FIELD | IN_METHOD | IN_COMPONENT)

typedef struct Attribute {
    const char *name;
    uint32_t length;    /* that its body should have */
    FieldInfo *field;   /* that it belongs to, if any */
    MethodInfo *method; /* likewise */
} Attribute;

typedef void AttributeParser(Parser *parser, const Attribute *attribute);

typedef struct AttributeRule {
    const char *name;
    AttributeParser *parse; /* or NULL, if the body is not looked at */
    uint16_t since;
    uint8_t locations;
    bool repeats;
} AttributeRule;

static Attributes parse_attributes(Parser *parser, int location, Attribute attribute);

static uint16_t parse_index(Parser *parser, ConstantTag tag, bool optional, const char *what) {
    uint16_t index = parser_u2(parser);
    parser_require(parser, parser_is(parser, index, tag) || (optional && index == 0), "%s %u has bad constant type",
                   what, index);
    return index;
}

static void parse_constant_value(Parser *parser, const Attribute *attribute) {
    FieldInfo *field = attribute->field;
    if (!(field->access & ACC_STATIC)) { /* JVMS 4.7.2 has it ignored */
        parser_take(parser, attribute->length);
        return;
    }
    parser_require(parser, attribute->length == 2, "Invalid ConstantValue field attribute length %u",
                   attribute->length);
    uint16_t index = field->constant_value = parser_u2(parser);
    parser_require(parser, index > 0 && index < parser->file->constant_count,
                   "Bad initial value index %u in ConstantValue attribute", index);
    char type = field->descriptor[0];
    if (type == 'L')
        parser_require(parser,
                       parser_is(parser, index, CONSTANT_STRING) && !strcmp(field->descriptor, "Ljava/lang/String;"),
                       "Bad string initial value");
    else if (type == '[')
        parser_fail(parser, "Unable to set initial value %u in class file %s", index, parser->name);
    else
        parser_require(parser,
                       parser_is(parser, index,
                                 type == 'J'   ? CONSTANT_LONG
                                 : type == 'D' ? CONSTANT_DOUBLE
                                 : type == 'F' ? CONSTANT_FLOAT
                                               : CONSTANT_INTEGER),
                       "Inconsistent constant value type");
}

static void parse_handlers(Parser *parser, MethodInfo *method) {
    method->handler_count = parser_u2(parser);
    const uint8_t *row = parser_take(parser, (size_t)8 * method->handler_count);
    if (method->handler_count == 0)
        return;
    Handler *handlers = metaspace_arena_allocate(parser->metaspace, method->handler_count * sizeof *handlers);
    method->handlers = handlers;
    for (Handler *handler = handlers; handler < handlers + method->handler_count; handler++, row += 8) {
        *handler = (Handler){read_u2(row), read_u2(row + 2), read_u2(row + 4), read_u2(row + 6)};
        parser_require(parser, handler->start_pc < handler->end_pc && handler->end_pc <= method->code_length,
                       "Illegal exception table range");
        parser_require(parser, handler->handler_pc < method->code_length, "Illegal exception table handler");
        parser_require(parser, handler->catch_type == 0 || parser_is(parser, handler->catch_type, CONSTANT_CLASS),
                       "Catch type in exception table has bad constant type");
    }
}

static void parse_code(Parser *parser, const Attribute *attribute) {
    MethodInfo *method = attribute->method;
    parser_require(parser, !(method->access & (ACC_NATIVE | ACC_ABSTRACT)),
                   "Code attribute in native or abstract methods");
    const uint8_t *start = parser->reader.at;
    method->max_stack = parser_u2(parser);
    method->max_locals = parser_u2(parser);
    uint32_t length = parser_u4(parser);
    if (parser->strict)
        parser_require(parser,
                       descriptor_argument_slots(method->descriptor) + !(method->access & ACC_STATIC) <=
                           method->max_locals,
                       "Arguments can't fit into locals");
    parser_require(parser, length > 0 && length <= UINT16_MAX, "Invalid method Code length %u", length);
    method->code_length = (uint16_t)length;
    method->code = parser_take(parser, length);
    parse_handlers(parser, method);
    method->code_attributes = parse_attributes(parser, IN_CODE, *attribute);
    parser_require(parser, parser->reader.at - start == attribute->length, "Code segment has wrong length");
    if (parser->strict)
        check_variable_rows(parser, method, attribute->length);
}

static void parse_line_numbers(Parser *parser, const Attribute *attribute) {
    const MethodInfo *method = attribute->method;
    uint16_t count = parser_u2(parser);
    parser_require(parser, attribute->length == 2 + 4U * count, "LineNumberTable attribute has wrong length");
    while (count-- > 0)
        parser_require(parser, read_u2(parser_take(parser, 4)) < method->code_length, "Invalid pc in LineNumberTable");
}

static void parse_variables(Parser *parser, const Attribute *attribute) {
    const MethodInfo *method = attribute->method;
    const char *table = attribute->name;
    bool has_descriptors = strcmp(table, "LocalVariableTable") == 0;
    uint16_t count = parser_u2(parser);
    parser_require(parser, attribute->length == 2 + 10U * count, "%s has wrong length", table);
    while (count-- > 0) {
        const uint8_t *row = parser_take(parser, 10);
        uint16_t start = read_u2(row);
        uint16_t length = read_u2(row + 2);
        uint16_t name = read_u2(row + 4);
        uint16_t type = read_u2(row + 6);
        uint16_t slot = read_u2(row + 8);
        parser_require(parser, start < method->code_length, "Invalid start_pc %u in %s", start, table);
        parser_require(parser, start + length <= method->code_length, "Invalid length %u in %s", length, table);
        parser_require(parser, parser_is(parser, name, CONSTANT_UTF8), "Name index %u in %s has bad constant type",
                       name, table);
        parser_require(parser, parser_is(parser, type, CONSTANT_UTF8), "Signature index %u in %s has bad constant type",
                       type, table);
        const char *descriptor = has_descriptors ? constant_text(parser->file, type) : "I";
        check_field(parser, constant_text(parser->file, name), descriptor);
        parser_require(parser, slot + descriptor_slots(*descriptor) <= method->max_locals, "Invalid index %u in %s",
                       slot, table);
    }
}

static void parse_exceptions(Parser *parser, const Attribute *attribute) {
    (void)attribute;
    for (uint16_t count = parser_u2(parser); count > 0; count--)
        parse_index(parser, CONSTANT_CLASS, false, "Exception name");
}

/* Reflection checks the names and flags, when it is asked for them. */
static void parse_parameters(Parser *parser, const Attribute *attribute) {
    (void)attribute;
    parser_take(parser, (size_t)4 * parser_u1(parser));
}

static void parse_marker(Parser *parser, const Attribute *attribute) {
    parser_require(parser, attribute->length == 0, "Invalid %s attribute length %u", attribute->name,
                   attribute->length);
}

/* JVMS 4.7.8: it says the same as the flag, which old compilers did not have. */
static void parse_synthetic(Parser *parser, const Attribute *attribute) {
    parse_marker(parser, attribute);
    uint16_t *access = attribute->field    ? &attribute->field->access
                       : attribute->method ? &attribute->method->access
                                           : &parser->file->access;
    *access |= ACC_SYNTHETIC;
}

static void parse_signature(Parser *parser, const Attribute *attribute) {
    (void)attribute;
    uint16_t index = parser_u2(parser);
    parser_require(parser, parser_is(parser, index, CONSTANT_UTF8),
                   "Invalid constant pool index %u in Signature attribute", index);
}

static void parse_source_file(Parser *parser, const Attribute *attribute) {
    (void)attribute;
    uint16_t index = parser_u2(parser);
    parser_require(parser, parser_is(parser, index, CONSTANT_UTF8),
                   "Invalid SourceFile attribute at constant pool index %u", index);
    parser->file->source_file = constant_text(parser->file, index);
}

static void parse_inner_classes(Parser *parser, const Attribute *attribute) {
    uint16_t count = parser_u2(parser);
    const uint8_t *rows = parser->reader.at;
    for (uint16_t i = 0; i < count; i++) {
        uint16_t inner = parse_index(parser, CONSTANT_CLASS, false, "inner_class_info_index");
        uint16_t outer = parse_index(parser, CONSTANT_CLASS, true, "outer_class_info_index");
        parse_index(parser, CONSTANT_UTF8, true, "inner_name_index");
        parser_require(parser, inner != outer, "Class is both outer and inner class");
        parser_require(parser, !outer || *constant_name(parser->file, outer) != '[',
                       "Outer class is an array class in InnerClasses attribute");
        parse_class_modifiers(parser);
    }
    check_inner_class_rows(parser, rows, count);
    /* As in HotSpot, an old file may have more bytes after the rows. */
    if (parser->file->major_version < JAVA_5 && attribute->length > 2 + 8U * count)
        parser_take(parser, attribute->length - (2 + 8U * count));
}

static void parse_enclosing_method(Parser *parser, const Attribute *attribute) {
    (void)attribute;
    parser_require(parser, parser_is(parser, parser_u2(parser), CONSTANT_CLASS),
                   "Invalid or out-of-bounds class index in EnclosingMethod attribute");
    uint16_t method = parser_u2(parser);
    parser_require(parser, method == 0 || parser_is(parser, method, CONSTANT_NAME_AND_TYPE),
                   "Invalid or out-of-bounds method index in EnclosingMethod attribute");
}

static void parse_nest_host(Parser *parser, const Attribute *attribute) {
    (void)attribute;
    parse_index(parser, CONSTANT_CLASS, false, "Nest-host class_info_index");
}

static void parse_nest_members(Parser *parser, const Attribute *attribute) {
    (void)attribute;
    for (uint16_t count = parser_u2(parser); count > 0; count--)
        parse_index(parser, CONSTANT_CLASS, false, "Nest member class_info_index");
}

static void parse_permitted_subclasses(Parser *parser, const Attribute *attribute) {
    (void)attribute;
    if (parser->file->access & ACC_FINAL)
        parser_fail(parser, "PermittedSubclasses attribute in final class %s", parser->name);
    for (uint16_t count = parser_u2(parser); count > 0; count--)
        parse_index(parser, CONSTANT_CLASS, false, "Permitted subclass class_info_index");
}

static void parse_record(Parser *parser, const Attribute *attribute) {
    for (uint16_t count = parser_u2(parser); count > 0; count--) {
        uint16_t name = parse_index(parser, CONSTANT_UTF8, false, "Record component name");
        uint16_t type = parse_index(parser, CONSTANT_UTF8, false, "Record component descriptor");
        check_field(parser, constant_text(parser->file, name), constant_text(parser->file, type));
        parse_attributes(parser, IN_COMPONENT, *attribute);
    }
}

static void parse_bootstrap_methods(Parser *parser, const Attribute *attribute) {
    (void)attribute;
    uint16_t count = parser->file->bootstrap_count = parser_u2(parser);
    BootstrapMethod *bootstraps = metaspace_arena_allocate(parser->metaspace, count * sizeof *bootstraps);
    parser->file->bootstraps = bootstraps;
    for (BootstrapMethod *bootstrap = bootstraps; bootstrap < bootstraps + count; bootstrap++) {
        bootstrap->handle = parse_index(parser, CONSTANT_METHOD_HANDLE, false, "bootstrap_method_index");
        bootstrap->argument_count = parser_u2(parser);
        uint16_t *arguments =
            metaspace_arena_allocate(parser->metaspace, bootstrap->argument_count * sizeof *arguments);
        bootstrap->arguments = arguments;
        for (uint16_t i = 0; i < bootstrap->argument_count; i++) {
            arguments[i] = parser_u2(parser);
            parser_require(parser, constant_descriptor(parser->file, arguments[i]),
                           "argument_index %u has bad constant type", arguments[i]);
        }
    }
}

/* A trusted file is searched only for the first few. */
#define RULES_FOR_RUNNING 5

static const AttributeRule rules[] = {
    {"Code", parse_code, 0, IN_METHOD, false},
    {"ConstantValue", parse_constant_value, 0, IN_FIELD, false},
    {"SourceFile", parse_source_file, 0, IN_CLASS, false},
    {"BootstrapMethods", parse_bootstrap_methods, JAVA_7, IN_CLASS, false},
    {"Synthetic", parse_synthetic, 0, IN_CLASS | IN_FIELD | IN_METHOD, true},

    {"LineNumberTable", parse_line_numbers, 0, IN_CODE, true},
    {"LocalVariableTable", parse_variables, 0, IN_CODE, true},
    {"LocalVariableTypeTable", parse_variables, JAVA_5, IN_CODE, true},
    {"StackMapTable", NULL, JAVA_6, IN_CODE, false},
    {"Exceptions", parse_exceptions, 0, IN_METHOD, false},
    {"MethodParameters", parse_parameters, 0, IN_METHOD, false},
    {"Deprecated", parse_marker, 0, IN_CLASS | IN_FIELD | IN_METHOD, true},
    {"Signature", parse_signature, JAVA_5, ANNOTATED, false},
    {"InnerClasses", parse_inner_classes, 0, IN_CLASS, false},
    {"EnclosingMethod", parse_enclosing_method, JAVA_5, IN_CLASS, false},
    {"NestHost", parse_nest_host, JAVA_11, IN_CLASS, false},
    {"NestMembers", parse_nest_members, JAVA_11, IN_CLASS, false},
    {"PermittedSubclasses", parse_permitted_subclasses, JAVA_17, IN_CLASS, false},
    {"Record", parse_record, JAVA_16, IN_CLASS, false},
    {"SourceDebugExtension", NULL, 0, IN_CLASS, false},
    {"RuntimeVisibleAnnotations", NULL, JAVA_5, ANNOTATED, false},
    {"RuntimeInvisibleAnnotations", NULL, JAVA_5, ANNOTATED, false},
    {"RuntimeVisibleTypeAnnotations", NULL, JAVA_5, ANNOTATED, false},
    {"RuntimeInvisibleTypeAnnotations", NULL, JAVA_5, ANNOTATED, false},
    {"RuntimeVisibleParameterAnnotations", NULL, JAVA_5, IN_METHOD, false},
    {"RuntimeInvisibleParameterAnnotations", NULL, JAVA_5, IN_METHOD, false},
    {"AnnotationDefault", NULL, JAVA_5, IN_METHOD, false},
};

#define RULE_COUNT (sizeof rules / sizeof *rules)

bool attribute_is_too_new(const ClassFile *file, const char *name) {
    for (const AttributeRule *rule = rules; rule < rules + RULE_COUNT; rule++)
        if (file->major_version < rule->since && strcmp(rule->name, name) == 0)
            return true;
    return false;
}

/* NULL for an attribute that means nothing in this location and version, and is ignored. */
static const AttributeRule *find_rule(const Parser *parser, const char *name, int location) {
    const AttributeRule *end = rules + (parser->strict ? RULE_COUNT : RULES_FOR_RUNNING);
    for (const AttributeRule *rule = rules; rule < end; rule++)
        if ((rule->locations & location) && parser->file->major_version >= rule->since && strcmp(rule->name, name) == 0)
            return rule;
    return NULL;
}

static const char *bad_name(int location) {
    switch (location) {
    case IN_FIELD: return "Invalid field attribute index";
    case IN_METHOD: return "Invalid method attribute name index";
    case IN_CODE: return "Invalid code attribute name index";
    default: return "Attribute name has bad constant pool index";
    }
}

/* `attribute` identifies their owner. */
static Attributes parse_attributes(Parser *parser, int location, Attribute attribute) {
    Attributes attributes = {.count = parser_u2(parser)};
    attributes.data = parser->reader.at;
    uint64_t seen = 0;
    for (uint16_t i = 0; i < attributes.count; i++) {
        const uint8_t *header = parser_take(parser, 6);
        parser_require(parser, parser_is(parser, read_u2(header), CONSTANT_UTF8), "%s %u", bad_name(location),
                       read_u2(header));
        attribute.name = constant_text(parser->file, read_u2(header));
        attribute.length = read_u4(header + 2);
        const AttributeRule *rule = find_rule(parser, attribute.name, location);
        if (rule && !rule->repeats) {
            uint64_t bit = (uint64_t)1 << (rule - rules);
            parser_require(parser, !(seen & bit), "Multiple '%s' attributes", attribute.name);
            seen |= bit;
        }
        if (rule && rule->parse)
            rule->parse(parser, &attribute);
        else
            parser_take(parser, attribute.length);
        parser_require(parser, parser->reader.at - (header + 6) == attribute.length, "Wrong %s attribute length",
                       attribute.name);
    }
    return attributes;
}

void parse_field_attributes(Parser *parser, FieldInfo *field) {
    field->attributes = parse_attributes(parser, IN_FIELD, (Attribute){.field = field});
}

void parse_method_attributes(Parser *parser, MethodInfo *method) {
    method->attributes = parse_attributes(parser, IN_METHOD, (Attribute){.method = method});
    parser_require(parser, method->code || (method->access & (ACC_NATIVE | ACC_ABSTRACT)),
                   "Absent Code attribute in method that is not native or abstract");
}

void parse_class_attributes(Parser *parser) {
    ClassFile *file = parser->file;
    file->attributes = parse_attributes(parser, IN_CLASS, (Attribute){0});
    if (!parser->strict)
        return;
    parser_require(parser,
                   !classfile_attribute(file, file->attributes, "NestHost").data ||
                       !classfile_attribute(file, file->attributes, "NestMembers").data,
                   "Conflicting NestHost and NestMembers attributes");
    for (uint16_t i = 1; i < file->constant_count; i++) {
        if (file->tags[i] != CONSTANT_DYNAMIC && file->tags[i] != CONSTANT_INVOKE_DYNAMIC)
            continue;
        parser_require(parser, file->bootstraps, "Missing BootstrapMethods attribute");
        parser_require(parser, file->constants[i].first < file->bootstrap_count, "Short length on BootstrapMethods");
    }
}
