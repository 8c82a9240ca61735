/* Threads and their frames. See inspect.h for the rules. */
#pragma once

#include "jvmscope/value.h"

typedef struct ThreadView {
    uint32_t id; /* in order of starting; main is 1 */
    Ref object;  /* its java.lang.Thread */
    Ref name;    /* a String, or null */
    bool is_daemon;
    bool is_system; /* started while the library booted */
    WaitKind waiting;
    Ref waiting_on;             /* WAIT_MONITOR, WAIT_NOTIFY */
    const Class *awaited_class; /* WAIT_CLASS */
    bool has_deadline;
    Ref exception;    /* while it is being thrown */
    const Frame *top; /* or NULL */
    uint32_t lock_count;
    uint64_t stack_used, stack_size; /* in bytes */
} ThreadView;

/* The one that runs, or that ran last. */
const Thread *inspect_current_thread(const Vm *vm);

/* The threads that have not ended, in order of starting: pass NULL for the first. */
const Thread *inspect_next_thread(const Vm *vm, const Thread *thread);

ThreadView inspect_thread(const Vm *vm, const Thread *thread);

/* The object of one of `lock_count` entries to monitors, in order of entry. */
Ref inspect_thread_lock(const Vm *vm, const Thread *thread, uint32_t index);

typedef struct FrameView {
    const Method *method;
    const Frame *caller; /* or NULL */
    uint32_t pc;         /* in a caller, that of its invoke instruction */
    uint32_t depth;      /* frames that are not hidden, down from and with this one */
    uint32_t local_count;
    uint32_t operand_count; /* slots in use; in a caller, without the arguments */
    bool is_user, is_hidden, is_native;
    bool is_vm_procedure; /* one of the VM's own procedures, with no class */
    bool is_interposed;   /* the VM called it, not the instruction of the frame below */
    bool is_retrying;     /* the instruction at `pc` has begun, and will be attempted again */
    Ref lock;             /* what a synchronized method holds */
} FrameView;

/* Takes constant time. */
FrameView inspect_frame(const Vm *vm, const Frame *frame);

/* The frame nearest the top that runs the user's code, or NULL. */
const Frame *inspect_user_frame(const Thread *thread);

typedef struct LocalView {
    Value value;                   /* KIND_UNSET in the second slot of a long or double */
    const char *name, *descriptor; /* both NULL unless a variable is in scope */
} LocalView;

LocalView inspect_local(const Vm *vm, const Frame *frame, uint32_t slot);

/* inspect_local without the look-up of the variable, so an int is never narrowed. */
Value inspect_local_value(const Vm *vm, const Frame *frame, uint32_t slot);

/* Slot 0 is the bottom of the operand stack. The second slot of a long or double is KIND_UNSET. */
Value inspect_operand(const Vm *vm, const Frame *frame, uint32_t slot);
