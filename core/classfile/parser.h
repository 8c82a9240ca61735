/* What the parts of the class-file parser share. A check that fails does not return: it leaves through `error_target`.
 * Messages are worded as HotSpot words them. */
#pragma once

#include <setjmp.h>

#include "classfile/classfile.h"

/* The bytes that are still to be read. */
typedef struct Reader {
    const uint8_t *at, *end;
} Reader;

typedef struct Parser {
    Reader reader;
    ClassFile *file;
    MetaspaceArena *metaspace;
    const char *name; /* of the class, for messages */
    bool strict;      /* the file is not trusted */
    void *scratch;
    ClassError *error;
    jmp_buf error_target;
} Parser;

_Noreturn void parser_throw(Parser *parser, const char *type, const char *format, ...)
    __attribute__((format(printf, 3, 4)));

#define parser_fail(parser, ...) parser_throw(parser, "java/lang/ClassFormatError", __VA_ARGS__)

/* Most messages end by naming the class file. */
#define parser_require(parser, condition, format, ...)                                                                 \
    ((condition) ? (void)0 : parser_fail(parser, format " in class file %s", ##__VA_ARGS__, (parser)->name))

/* Memory that lasts until the next call, or the end of the parse. */
void *parser_scratch(Parser *parser, size_t size);

static inline const uint8_t *parser_take(Parser *parser, size_t size) {
    const uint8_t *start = parser->reader.at;
    if (size > (size_t)(parser->reader.end - start))
        parser_fail(parser, "Truncated class file");
    parser->reader.at = start + size;
    return start;
}

static inline uint8_t parser_u1(Parser *parser) {
    return *parser_take(parser, 1);
}

static inline uint16_t parser_u2(Parser *parser) {
    return read_u2(parser_take(parser, 2));
}

static inline uint32_t parser_u4(Parser *parser) {
    return read_u4(parser_take(parser, 4));
}

static inline bool parser_is(const Parser *parser, uint32_t index, ConstantTag tag) {
    return constant_tag(parser->file, index) == tag;
}

/* constant_pool.c */
void parse_constant_pool(Parser *parser);
void check_constant_pool(Parser *parser);

/* attributes.c */
void parse_field_attributes(Parser *parser, FieldInfo *field);
void parse_method_attributes(Parser *parser, MethodInfo *method);
void parse_class_attributes(Parser *parser);
/* Whether an attribute was defined only after the version of this file, which is then not checked for it. */
bool attribute_is_too_new(const ClassFile *file, const char *name);

/* rows.c */
void check_inner_class_rows(Parser *parser, const uint8_t *rows, size_t count);
/* `size` is that of the Code attribute. */
void check_variable_rows(Parser *parser, const MethodInfo *method, size_t size);

/* classfile.c: the body of the next attribute with this name. `rest` moves past it. */
Bytes attributes_next(const ClassFile *file, Attributes *rest, const char *name);

/* names.c */
bool is_modified_utf8(const uint8_t *text, size_t length, uint16_t version);
void check_class_name(Parser *parser, const char *name);
void check_field(Parser *parser, const char *name, const char *descriptor);
/* `name` is NULL for a MethodType. */
void check_method(Parser *parser, const char *name, const char *descriptor);

/* modifiers.c */
uint16_t parse_class_modifiers(Parser *parser);
void check_field_modifiers(Parser *parser, uint16_t access);
void check_method_modifiers(Parser *parser, uint16_t access, const char *name);
