/* Throwing, and stack traces. A tick that throws is over: it is never attempted again. */
#pragma once

#include "runtime/vm_state.h"

_Noreturn void throw_object(Vm *vm, Ref exception);

/* Has a new exception of a bootstrap class made and thrown. A NULL format gives a null message. */
_Noreturn void throw_new(Vm *vm, const char *class_name, const char *format, ...) __attribute__((format(printf, 3, 4)));

_Noreturn void throw_caused(Vm *vm, Ref cause, const char *class_name, const char *format, ...)
    __attribute__((format(printf, 4, 5)));

_Noreturn void throw_stack_overflow(Vm *vm);
_Noreturn void throw_null_pointer(Vm *vm);
_Noreturn void throw_class_cast(Vm *vm, const Class *from, const Class *to);
_Noreturn void throw_not_implemented(Vm *vm, const Class *type, const Class *interface);
_Noreturn void throw_index(Vm *vm, int32_t index, int32_t length);

typedef enum OutOfMemoryKind {
    OUT_OF_HEAP,
    OUT_OF_ARRAY_SIZE,
    OUT_OF_METASPACE,
    OUT_OF_PERMGEN,
    OUT_OF_MEMORY_KIND_COUNT
} OutOfMemoryKind;

/* Needs no memory. */
_Noreturn void throw_out_of_memory(Vm *vm, OutOfMemoryKind kind);

/* Makes the errors that throw_out_of_memory throws. */
void out_of_memory_prepare(Vm *vm);

/* Pops frames down to the one that catches the thread's exception. */
void exception_unwind(Vm *vm);

static inline Ref require_non_null(Vm *vm, Ref ref) {
    if (!ref)
        throw_null_pointer(vm);
    return ref;
}

typedef struct TraceElement {
    Method *method;
    uint32_t pc;
} TraceElement;

/* Records the stack in a Throwable's `backtrace` and `depth`, without the frames that are making it. */
void backtrace_fill(Vm *vm, Ref throwable);

/* The same in two parts, of which the second needs no memory. */
Ref backtrace_new(Vm *vm, int32_t frames);
void backtrace_record(Vm *vm, Ref throwable, Ref backtrace);

/* Element `index` of a `backtrace`, counted from the top of the stack. */
TraceElement backtrace_element(Vm *vm, Ref backtrace, int32_t index);

/* Whether the exception arose in a hidden frame, which the backtrace leaves out. */
bool backtrace_top_is_hidden(Vm *vm, Ref backtrace);
