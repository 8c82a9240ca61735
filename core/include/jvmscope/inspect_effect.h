/* What a thread's next instruction will do (JVMS 6.5). See inspect.h for the rules.
 *
 * The prediction uses the definitions that the interpreter executes. It loads and resolves nothing, so a member that
 * depends on a class that is not loaded is NULL or KIND_UNSET. It does not foresee a LinkageError, an OutOfMemoryError
 * or a StackOverflowError, nor what another thread or a class initialiser changes before the instruction completes. */
#pragma once

#include "jvmscope/observer.h"
#include "jvmscope/opcodes.h"
#include "jvmscope/value.h"

/* The run-time exceptions that an instruction throws because of its operands. */
typedef enum EffectException {
    THROWS_NOTHING, /* also for an athrow whose operand is not null */
    THROWS_NULL_POINTER,
    THROWS_ARITHMETIC,
    THROWS_INDEX_OUT_OF_BOUNDS,
    THROWS_ARRAY_STORE,
    THROWS_NEGATIVE_ARRAY_SIZE,
    THROWS_CLASS_CAST,
    THROWS_ILLEGAL_MONITOR_STATE,
} EffectException;

/* Members that do not apply to the instruction are zero. */
typedef struct InstructionEffect {
    bool has_instruction; /* false if the thread has no frame, or its top frame has no bytecode */
    Instruction instruction;
    EffectException exception;
    EventMask read_events; /* those of READ_EVENTS that it emits */

    /* If it does not throw. */
    uint32_t next_pc; /* in the same frame; for an invoke, after the call has returned */
    bool is_branch_taken;
    int shift_distance; /* the bits of the distance operand that count */

    /* The one value that it pushes, stores or returns, narrowed to the type of its destination. It is KIND_UNSET for
     * a stack instruction, an invoke, an allocation, and an ldc of an object. With THROWS_NEGATIVE_ARRAY_SIZE it is the
     * negative length. */
    Value value;

    /* What its constant pool entry resolves to. */
    const Class *named_class;
    const Field *field;
    const Method *resolved_method;

    /* The method that an invoke selects (JVMS 5.4.6). For a signature-polymorphic call it is `resolved_method`. */
    const Method *selected_method;

    /* The class whose initialisation it has to start first (JVMS 5.5). */
    const Class *uninitialized_class;

    /* monitorenter and monitorexit */
    uint32_t monitor_entry_count;  /* the thread's entries to the monitor afterwards */
    const Thread *blocking_thread; /* another thread that owns the monitor to be entered */
} InstructionEffect;

/* Predicts the instruction at the PC of the top frame of `thread`. The result is meaningful before a tick, and at an
 * EVENT_INSTRUCTION or an EVENT_RESOLVE. */
InstructionEffect inspect_get_next_effect(const Vm *vm, const Thread *thread);

/* Such as "java/lang/NullPointerException"; NULL for THROWS_NOTHING. */
const char *inspect_get_exception_name(EffectException exception);

/* The result of the arithmetic, conversion or comparison `op` (iadd to dcmpg, except iinc). `b` is ignored if `op` has
 * one operand. Returns KIND_UNSET if `op` throws for these operands. */
Value inspect_evaluate_operation(Opcode op, Value a, Value b);

/* An int `value` as a variable whose descriptor starts with `type` holds it. Other values are returned unchanged. */
Value inspect_narrow_value(Value value, char type);
