/* The execution engine: hot methods, their register code, and escape analysis. See inspect.h for the rules. */
#pragma once

#include "jvmscope/types.h"

typedef struct EngineView {
    uint64_t threshold; /* the sum of the invocation and backedge counters at which a method is hot */
    bool has_compiled_tier, has_stack_allocation;
    uint32_t hot_method_count;
    uint64_t stack_allocation_count; /* objects that the user's code has stack-allocated so far */
} EngineView;

EngineView inspect_engine(const Vm *vm);

/* ---- Register code ---- */

typedef struct RegisterOp {
    const char *name;
    /* vN is variable N and sN a slot of the operand stack; tN belongs to an inlined method. A target is →N, a row. */
    char operands[96];
    uint32_t pc;           /* of the method's own bytecode from which it was compiled */
    uint32_t last_pc;      /* `pc`, or that of a following store that was folded into it */
    const Method *inlined; /* the method inlined at `pc` to which it belongs, or NULL */
} RegisterOp;

typedef struct RegisterCode {
    size_t count;
    size_t bytes; /* its size in the code cache */
    RegisterOp ops[];
} RegisterCode;

/* Compiles `method`, which has bytecode, at the current position. The receiver type profile is ignored, because it
 * depends on how the position was reached. The caller frees the result. Returns NULL if the compiler bails out. */
RegisterCode *inspect_register_code(const Vm *vm, const Method *method);

/* ---- Escape analysis ---- */

typedef enum EscapeReason {
    NO_ESCAPE,
    ESCAPES_RETURNED,
    ESCAPES_THROWN,
    ESCAPES_TO_STATIC,
    ESCAPES_TO_FIELD,
    ESCAPES_TO_ARRAY,
    ESCAPES_TO_NATIVE,
    ESCAPES_TO_UNKNOWN,     /* an argument of a call whose target is not statically known */
    ESCAPES_LOOP_ITERATION, /* it is still live when the same instruction allocates the next object */
    ESCAPES_TO_COLLECTOR,   /* it has a finalizer, or is a Reference */
    ESCAPE_NOT_LOADED,      /* the answer needs a class that has not been linked yet */
    ESCAPE_TOO_COMPLEX,
} EscapeReason;

typedef struct EscapeView {
    EscapeReason reason;
    uint32_t pc;             /* the instruction of the same method at which the object escapes */
    const Method *callee;    /* if that is a call, the method in which the object escapes; else NULL */
    bool is_stack_allocated; /* the method is hot, and allocates this object in its frame */
} EscapeView;

/* Analyses the new, newarray or anewarray at `pc`. */
EscapeView inspect_escape(const Vm *vm, const Method *method, uint32_t pc);

/* The stack-allocated objects of `frame` that are still referenced, by `index` from 0; null after the last. */
Ref inspect_stack_object(const Vm *vm, const Frame *frame, uint32_t index);
