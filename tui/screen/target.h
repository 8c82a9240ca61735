/* A thing on screen that can be selected. Its handles are good until the next move. */
#pragma once

#include "jvmscope/inspect.h"

typedef enum TargetKind {
    TARGET_NONE,
    TARGET_THREAD,         /* thread */
    TARGET_FRAME,          /* frame */
    TARGET_LOCAL,          /* frame; index is the slot */
    TARGET_OPERAND,        /* frame; index is the operand stack slot */
    TARGET_OBJECT,         /* object */
    TARGET_FIELD,          /* field, and object unless it is static */
    TARGET_ELEMENT,        /* object, index */
    TARGET_CLASS,          /* type */
    TARGET_CONSTANT,       /* type, index */
    TARGET_METHOD,         /* method */
    TARGET_INSTRUCTION,    /* method; index is the PC */
    TARGET_LINE,           /* type; index is the line of its source */
    TARGET_POSITION_INDEX, /* index; following it goes there */
    TARGET_ITEM,           /* index means what its panel likes */
} TargetKind;

/* Members that the kind has no use for are zero. No two targets in one panel are equal: where a panel shows a thing
 * twice, `variant` tells them apart. */
typedef struct Target {
    TargetKind kind;
    uint32_t variant;
    Ref object;
    int64_t index;
    union {
        const void *handle;
        const Thread *thread;
        const Frame *frame;
        const Field *field;
        const Class *type;
        const Method *method;
    };
} Target;

bool target_equals(Target a, Target b);

/* What a slot, field or element holds; a reference to an object; else KIND_UNSET. */
Value target_value(const Vm *vm, Target target);

/* The object that it is or refers to, or null. */
Ref target_referent(const Vm *vm, Target target);

/* The name of the field or the local variable, or NULL. */
const char *target_get_variable_name(const Vm *vm, Target target);
