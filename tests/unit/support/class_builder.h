/* Handmade class files: a class T that extends Base, with a fixed constant pool and one method. */
#pragma once

#include "classfile/bytecode.h"

/* The constants that code can name. Each is below 256, so its two bytes are 0 and itself. */
enum {
    CP_THIS = 1,    /* class T */
    CP_BASE,        /* class Base */
    CP_OTHER,       /* class Other */
    CP_BASE_INIT,   /* Base.<init>()V */
    CP_OTHER_INIT,  /* Other.<init>()V */
    CP_BASE_FIELD,  /* Base.field:I */
    CP_TAKES_OTHER, /* T.take(LOther;)V */
    CP_STRING,
};

typedef struct Sketch {
    uint16_t version;              /* 0 for 61 */
    const char *name, *descriptor; /* NULL for m and ()V */
    uint16_t access;               /* 0 for static */
    uint16_t max_stack, max_locals;
    Bytes code, stack_map; /* the map is the attribute's body */
    Handler handler;       /* if its end_pc is not 0 */
} Sketch;

#define BYTES(...) {(const uint8_t[]){__VA_ARGS__}, sizeof((const uint8_t[]){__VA_ARGS__})}

/* The bytes last until the next call, and may be changed. */
uint8_t *class_build(const Sketch *sketch, size_t *size);

/* Builds it and parses it as untrusted, which must succeed. */
const ClassFile *class_build_parsed(const Sketch *sketch);
