/* Threads, their stacks and their frames (JVMS 2.5.2, 2.6). Threads are green: one runs at a time.
 *
 * A frame is its local variables, a header and its operand stack, in that order. Its first variables are the very slots
 * in which the caller pushed the arguments. The header is as large as that of HotSpot's interpreter, so that a stack
 * overflows at much the same depth. */
#pragma once

#include "gc/collector.h"
#include "host/registry.h"
#include "runtime/class.h"
#include "runtime/queue.h"
#include "runtime/well_known.h"

enum {
    FRAME_RETRY = 1,         /* the instruction at `pc` has been attempted, so its next attempt is not a step */
    FRAME_INTERPOSED = 2,    /* the VM called it: when it returns, the frame below is left as it was */
    FRAME_ENTERING = 4,      /* a synchronized method that does not have its monitor yet */
    FRAME_CATCHES = 8,       /* a native that is resumed when its call throws */
    FRAME_SEARCHED = 512,    /* `continuation` caches a search for a handler; not part of the state */
    FRAME_JNI = 256,         /* it has called into the user's library: see frame_native_refs */
    FRAME_RESULT_IS_REF = 16 /* `result` is a root */
};

#define NATIVE_ROOTS 4

constexpr size_t CONTINUATION_SIZE = 16;

struct Frame {
    Method *method;
    Frame *caller;
    uint16_t pc;            /* in a caller, that of its invoke instruction */
    uint16_t sp;            /* slots on the operand stack; in a caller, without the arguments */
    uint32_t return_offset; /* in the compiled code of its caller, or 0 to deoptimise; not part of the state */
    uint32_t depth;         /* frames that are not hidden, down from and with this one */
    uint16_t flags;
    uint16_t context; /* see typeflow.h */
    Ref lock;         /* what a synchronized method holds */

    union {
        int32_t monitor_count; /* its completed monitorenter instructions, less its monitorexit instructions */
        int32_t phase;         /* this and the rest only in the frame of a native */
    };
    Slot result;
    Ref roots[NATIVE_ROOTS];
    Ref caught;
    alignas(int64_t) unsigned char continuation[CONTINUATION_SIZE]; /* see FRAME_CONTINUATION */
};

#define FRAME_HEADER_SLOTS 11
_Static_assert(sizeof(Frame) == FRAME_HEADER_SLOTS * sizeof(Slot), "the header takes whole slots");

/* The continuation state of `frame`, as a pointer to the struct `Type`, which the frame's native declares. It is zero
 * at first, and lasts from one attempt to the next. The collector does not scan it, and it is part of the state hash,
 * so it holds neither a Ref nor a host pointer. */
#define FRAME_CONTINUATION(frame, Type)                                                                                \
    ((void)sizeof(struct {                                                                                             \
         static_assert(sizeof(Type) <= CONTINUATION_SIZE);                                                             \
         char unused;                                                                                                  \
     }),                                                                                                               \
     (Type *)(frame)->continuation)

static inline Slot *frame_locals(const Frame *frame) {
    return (Slot *)frame - frame->method->max_locals;
}

static inline Slot *frame_stack(const Frame *frame) {
    return (Slot *)(frame + 1);
}

/* A reference that native code holds through JNI, and a table of them. */
typedef struct NativeRef {
    Ref ref;
    uint32_t serial;
} NativeRef;

typedef struct NativeRefs {
    NativeRef *items;
    uint32_t count, capacity, first_free;
} NativeRefs;

/* The start of the continuation state of every frame that has FRAME_JNI. */
typedef struct JniContinuation {
    uint64_t call_offset; /* in the arena, of its JniCall, which starts with its local references */
} JniContinuation;

/* The frame's local references, or NULL if it is not in a call through JNI. */
static inline NativeRefs *frame_native_refs(const Arena *arena, const Frame *frame) {
    return frame->flags & FRAME_JNI ? arena_at(arena, FRAME_CONTINUATION(frame, const JniContinuation)->call_offset)
                                    : NULL;
}

/* One entry to a monitor. */
typedef struct HeldLock {
    Ref object;
    uint32_t is_first : 1;           /* of the entries for `object`, so leaving it releases the monitor */
    uint32_t index_before_wait : 31; /* only while the thread is in Object.wait on another object */
} HeldLock;

struct Thread {
    Thread *next, *previous;
    uint32_t id;     /* in order of starting; main is 1 */
    uint32_t number; /* in Scheduler.bound */
    Ref object;      /* its java.lang.Thread */
    bool is_daemon;
    bool is_system; /* started while the library booted */

    Frame *top;
    Slot *stack, *stack_limit; /* Java frames end below the limit; the VM procedures may pass it */
    uint64_t stack_size;

    WaitKind waiting;
    Ref waiting_on;                      /* WAIT_MONITOR, WAIT_NOTIFY */
    Class *awaited_class;                /* WAIT_CLASS */
    int64_t deadline;                    /* by io_now, or IO_NO_DEADLINE */
    uint64_t ticket;                     /* orders the threads that wait for one thing */
    bool is_suspended;                   /* by Thread.suspend: it gets no time slice, whatever it waits for */
    uint32_t queue_indexes[QUEUE_COUNT]; /* 1 + its index in each queue, or 0 */
    uint32_t times_blocked, times_waited;
    bool has_permit;   /* LockSupport's */
    bool is_signalled; /* the channel that it waits for is being closed */

    /* The entries that JNI has made, and then the others in order of entry. So the top frame's come last. */
    HeldLock *locks;
    uint32_t lock_count, lock_capacity;

    Ref exception;     /* while it is being thrown */
    Ref stop;          /* what Thread.stop has left for it to throw */
    Ref unregistered;  /* a new object whose finalizer is yet to be registered */
    Ref scoped_values; /* the cache that Thread.scopedValueCache keeps */
    char *message;     /* for a VM procedure that is about to start */
    size_t message_capacity;
    Tlab tlab;
    struct StackObjectBlock *stack_objects; /* stack-allocated, those of the top frame first */
};

typedef struct Scheduler {
    Thread *threads, *newest; /* those that have not ended, in order of starting */
    Thread *current;
    Registry bound; /* those that have a java.lang.Thread, by the number in its `eetop` */
    Queue queues[QUEUE_COUNT];
    uint64_t last_slice_key; /* the key by which the current thread was chosen: a round, and then its id */
    uint32_t started, alive, peak_alive;
    uint64_t slice_end; /* the clock at which the time slice ends */
    uint64_t random, tickets;
    Thread *chosen; /* by the user: it keeps the processor until it yields, or the clock reaches `chosen_until` */
    uint64_t chosen_until;
    uint32_t choices_taken;
    char *stacks_top, *stacks_end;
    struct FreeStack *free_stacks;
    uint64_t stack_bytes; /* taken from the budget */
} Scheduler;

/* ---- Threads ---- */

/* Makes the thread that boots the library and runs main. */
void thread_create_main(Vm *vm);

/* Chooses the thread that runs next, waiting for one if it must. VM_PAUSED if there is one. */
VmStop thread_schedule(Vm *vm);

/* The thread with this id if it can run, else NULL. */
Thread *thread_ready_with_id(const Vm *vm, uint32_t id);

/* Takes the user's choice of such a thread: the scheduler switches to it before the next tick. */
void thread_choose(Vm *vm, uint32_t id);

/* The size of the stack that a thread gets if it asks for `requested_size`; 0 gives the default. */
uint64_t thread_stack_size(const Vm *vm, int64_t requested_size);

/* Puts a thread in the queues that fit what it now waits for, and takes it out of the others. */
void thread_requeue(Vm *vm, Thread *thread);

/* Sets the threadStatus of its java.lang.Thread by what it is waiting for. */
void thread_publish_status(Vm *vm, const Thread *thread);

/* Whether its interrupt status was set; it is then cleared. */
bool thread_take_interrupt(Vm *vm);

/* The deadline that is so far from now. */
int64_t thread_deadline(Vm *vm, int64_t nanos);

/* From JDK 19 on, some of a java.lang.Thread's fields lie in a holder. Gives the address of one by its ID in
 * either class, or NULL while there is no holder. */
void *thread_field(Vm *vm, Ref object, WellKnownField in_thread, WellKnownField in_holder);
bool thread_is_virtual(Vm *vm, Ref object);

/* Starts a java.lang.Thread. */
void thread_start(Vm *vm, Ref object);

/* NULL if it has not started, or has ended. */
Thread *thread_of(Vm *vm, Ref object);

/* Aborts the tick until the thread is woken or the deadline (by io_now) has come. */
_Noreturn void thread_block(Vm *vm, WaitKind kind, int64_t deadline);
void thread_wake(Vm *vm, Thread *thread);
void thread_wake_all(Vm *vm, WaitKind kind);

/* What a java.lang.Thread keeps in `threadStatus`. */
int32_t thread_status(const Thread *thread);

/* Lets another thread run after this tick. */
void thread_yield(Vm *vm);

/* After Java code has set the thread's `interrupted` field. */
void thread_interrupt(Vm *vm, Thread *thread);
void thread_unpark(Vm *vm, Thread *thread);

/* Has the thread throw this as soon as it can. */
void thread_stop(Vm *vm, Thread *thread, Ref exception);

/* Each of these is the whole body of a native, and uses its phases. Times are in nanoseconds from now. */
#define THREAD_FOREVER INT64_MAX
void thread_sleep(Vm *vm, int64_t nanos);
void thread_park(Vm *vm, int64_t nanos);
void monitor_wait(Vm *vm, Ref object, int64_t nanos);

/* ---- Monitors (JVMS 2.11.10) ---- */

void monitor_enter(Vm *vm, Ref object);
bool monitor_try_enter(Vm *vm, Ref object);
void monitor_exit(Vm *vm, Ref object);
void monitor_enter_from_jni(Vm *vm, Ref object);
void monitor_exit_from_jni(Vm *vm, Ref object);
void monitor_notify(Vm *vm, Ref object, bool all);
bool monitor_is_held(const Thread *thread, Ref object);

/* NULL if it is free. Changes nothing. */
Thread *monitor_owner(const Vm *vm, Ref object);
