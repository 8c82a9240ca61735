#include "support/class_builder.h"

#include <criterion/criterion.h>
#include <string.h>

#include "support/class_check.h"

/* The constants after those in the header. */
enum {
    INIT = CP_STRING + 1,
    FIELD,
    TAKE,
    T_THIS,
    T_BASE,
    T_OTHER,
    T_INIT,
    T_VOID,
    T_FIELD,
    T_INT,
    T_TAKE,
    T_TAKES_OTHER,
    T_CODE,
    T_STACK_MAP,
    T_NAME,
    T_DESCRIPTOR,
    CONSTANT_COUNT
};

static void put(uint8_t **at, const void *bytes, size_t size) {
    if (size > 0)
        *at = mempcpy(*at, bytes, size);
}

static void put_shorts(uint8_t **at, const size_t *values, size_t count) {
    for (size_t i = 0; i < count; i++)
        put(at, (uint8_t[]){(uint8_t)(values[i] >> 8), (uint8_t)values[i]}, 2);
}

#define SHORTS(at, ...) put_shorts(at, (size_t[]){__VA_ARGS__}, sizeof((size_t[]){__VA_ARGS__}) / sizeof(size_t))

static void put_constants(uint8_t **at, const Sketch *sketch) {
    static const uint8_t references[][3] = {
        {CONSTANT_CLASS, T_THIS},
        {CONSTANT_CLASS, T_BASE},
        {CONSTANT_CLASS, T_OTHER},
        {CONSTANT_METHODREF, CP_BASE, INIT},
        {CONSTANT_METHODREF, CP_OTHER, INIT},
        {CONSTANT_FIELDREF, CP_BASE, FIELD},
        {CONSTANT_METHODREF, CP_THIS, TAKE},
        {CONSTANT_STRING, T_THIS},
        {CONSTANT_NAME_AND_TYPE, T_INIT, T_VOID},
        {CONSTANT_NAME_AND_TYPE, T_FIELD, T_INT},
        {CONSTANT_NAME_AND_TYPE, T_TAKE, T_TAKES_OTHER},
    };
    const char *texts[] = {"T",
                           "Base",
                           "Other",
                           "<init>",
                           "()V",
                           "field",
                           "I",
                           "take",
                           "(LOther;)V",
                           "Code",
                           "StackMapTable",
                           sketch->name ? sketch->name : "m",
                           sketch->descriptor ? sketch->descriptor : "()V"};
    SHORTS(at, CONSTANT_COUNT);
    for (size_t i = 0; i < sizeof references / sizeof *references; i++) {
        put(at, references[i], 1);
        put_shorts(at, (size_t[]){references[i][1], references[i][2]}, references[i][2] ? 2 : 1);
    }
    for (size_t i = 0; i < sizeof texts / sizeof *texts; i++) {
        put(at, (uint8_t[]){CONSTANT_UTF8}, 1);
        SHORTS(at, strlen(texts[i]));
        put(at, texts[i], strlen(texts[i]));
    }
}

static void put_code(uint8_t **at, const Sketch *sketch) {
    Handler handler = sketch->handler;
    size_t map = sketch->stack_map.size;
    size_t length = 12 + sketch->code.size + (handler.end_pc ? 8 : 0) + (map ? 6 + map : 0);
    SHORTS(at, T_CODE, length >> 16, length, sketch->max_stack, sketch->max_locals, 0, sketch->code.size);
    put(at, sketch->code.data, sketch->code.size);
    SHORTS(at, handler.end_pc != 0);
    if (handler.end_pc)
        SHORTS(at, handler.start_pc, handler.end_pc, handler.handler_pc, handler.catch_type);
    SHORTS(at, map != 0);
    if (map)
        SHORTS(at, T_STACK_MAP, 0, map);
    put(at, sketch->stack_map.data, map);
}

uint8_t *class_build(const Sketch *sketch, size_t *size) {
    static uint8_t bytes[1 << 18];
    uint8_t *at = bytes;
    SHORTS(&at, 0xCAFE, 0xBABE, 0, sketch->version ? sketch->version : JAVA_17);
    put_constants(&at, sketch);
    SHORTS(&at, ACC_PUBLIC | ACC_SUPER, CP_THIS, CP_BASE, 0, 0, 1);
    SHORTS(&at, sketch->access ? sketch->access : ACC_STATIC, T_NAME, T_DESCRIPTOR, 1);
    put_code(&at, sketch);
    SHORTS(&at, 0);
    *size = (size_t)(at - bytes);
    return bytes;
}

const ClassFile *class_build_parsed(const Sketch *sketch) {
    MetaspaceArena metaspace = class_check_pool();
    Bytes bytes;
    bytes.data = class_build(sketch, &bytes.size);
    ClassError error;
    const ClassFile *file = classfile_parse(&metaspace, bytes, &(ParseOptions){.max_version = JAVA_17}, &error);
    cr_assert(file, "%s", error.message);
    return file;
}
