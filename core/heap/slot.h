/* Making a Slot, the value of a local variable, an operand, a field or an element. */
#pragma once

#include "jvmscope/types.h"

/* Slots are written whole: a load that is wider than the store before it would stall the processor. */
static inline Slot slot_int(int32_t value) {
    return (Slot){.j = (uint32_t)value};
}

static inline Slot slot_long(int64_t value) {
    return (Slot){.j = value};
}

static inline Slot slot_float(float value) {
    return slot_int((Slot){.f = value}.i);
}

static inline Slot slot_double(double value) {
    return (Slot){.d = value};
}

static inline Slot slot_ref(Ref value) {
    return (Slot){.j = value};
}

#define SLOT_VOID ((Slot){0})
