/* A value with its type, as inspect.h returns it. */
#pragma once

#include "jvmscope/types.h"

typedef struct Value {
    SlotKind kind;
    /* Z, B, C or S for a KIND_INT that is declared so. Otherwise I, F, J, D or L, and 0 for the other kinds. */
    char type;
    Slot slot;
} Value;

/* How many variables or operand slots it takes. */
static inline uint32_t value_width(Value value) {
    return value.kind == KIND_LONG || value.kind == KIND_DOUBLE ? 2 : 1;
}

static inline bool value_equals(Value a, Value b) {
    return a.kind == b.kind && a.slot.j == b.slot.j;
}

/* Gives a slot from an event the type whose descriptor starts with `type`. */
Value inspect_value(const Vm *vm, char type, Slot slot);

#define NUMBER_TEXT_SIZE 32

/* An int, long, float or double as Java prints it (1.0E10, NaN); the PC of a returnAddress; else nothing. */
void value_format_number(Value value, char out[NUMBER_TEXT_SIZE]);
