/* The wait-for graph of the threads, and the scheduler. See inspect.h for the rules. */
#pragma once

#include "jvmscope/value.h"

typedef enum Dependence {
    DEPENDS_ON_NOBODY,
    DEPENDS_FOR_MONITOR, /* `on` holds the monitor of `object` */
    DEPENDS_FOR_LOCK,    /* `on` holds `object`, a lock of java.util.concurrent */
    DEPENDS_FOR_CLASS,   /* `on` is initialising `type` */
    DEPENDS_FOR_END,     /* it joins `on` */
} Dependence;

typedef struct DependenceView {
    Dependence kind;
    const Thread *on;
    Ref object;
    const Class *type;
} DependenceView;

/* The one thread that can end this thread's wait, where there is such a thread. */
DependenceView inspect_dependence(const Vm *vm, const Thread *thread);

/* Whether `thread` is in a wait-for cycle: each thread in it waits for the next with no timeout. */
bool inspect_is_deadlocked(const Vm *vm, const Thread *thread);

/* The thread that holds a ReentrantLock or a write lock; NULL if none does, or it is no such object. */
const Thread *inspect_lock_owner(const Vm *vm, Ref object);

/* How many times its owner has taken such a lock. */
uint32_t inspect_lock_entries(const Vm *vm, Ref lock);

/* The thread that holds the class's initialisation lock, or NULL. */
const Thread *inspect_initializer(const Class *type);

/* The class whose initialisation lock the frame holds, if it is a VM procedure that does; else NULL. */
const Class *inspect_initialized_by(const Vm *vm, const Frame *frame);

/* The name of its java.lang.Thread.State, as getState gives it. */
const char *inspect_thread_state(const Thread *thread);

/* ThreadView.is_system and stack_size, without the cost of a whole ThreadView. */
bool inspect_is_system_thread(const Thread *thread);
uint64_t inspect_stack_size(const Thread *thread);

typedef struct SchedulerView {
    uint32_t alive, started;
    uint64_t stack_bytes, stack_budget; /* the bytes that the stacks have reserved, and their limit */
    uint64_t usual_stack;               /* what -Xss gives a thread */
    const Thread *chosen;               /* by the user, while that choice holds; else NULL */
} SchedulerView;

SchedulerView inspect_scheduler(const Vm *vm);
