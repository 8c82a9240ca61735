#include "host/io.h"
#include "inspect/slots.h"
#include "jvmscope/inspect_threads.h"
#include "runtime/vm_procedure.h"

/* The thread that a java.lang.Thread stands for, if it is one and is alive. */
static const Thread *find_live_thread(const Vm *vm, Ref object) {
    const Field *field = object ? inspect_library_field(vm, object, "eetop") : NULL;
    if (!field || strcmp(field->owner->name, "java/lang/Thread") != 0)
        return NULL;
    return registry_find(&vm->state->scheduler.bound, inspect_field_value(vm, object, field).slot.j);
}

static bool is_joining(const Thread *thread) {
    const Frame *frame = thread->top;
    while (frame && frame->method->owner->super == NULL)
        frame = frame->caller;
    return frame && strcmp(frame->method->owner->name, "java/lang/Thread") == 0;
}

/* A thread parks on a lock's inner synchronizer, but the program knows the lock, whose method is on the stack. */
static Ref find_enclosing_lock(const Vm *vm, const Thread *thread, Ref synchronizer) {
    for (const Frame *frame = thread->top; frame && !(frame->method->flags & METHOD_USER); frame = frame->caller) {
        Value self = inspect_frame(vm, frame).local_count ? inspect_local_value(vm, frame, 0) : (Value){0};
        if (self.kind == KIND_REFERENCE && reference_named(vm, self.slot.ref, "sync") == synchronizer)
            return self.slot.ref;
    }
    return synchronizer;
}

DependenceView inspect_dependence(const Vm *vm, const Thread *thread) {
    DependenceView view = {.object = inspect_load_ref(vm, &thread->waiting_on)};
    if (thread->waiting == WAIT_MONITOR) {
        view.kind = DEPENDS_FOR_MONITOR;
        view.on = inspect_monitor_owner(vm, view.object);
    } else if (thread->waiting == WAIT_NOTIFY && is_joining(thread)) {
        view.kind = DEPENDS_FOR_END;
        view.on = find_live_thread(vm, view.object);
    } else if (thread->waiting == WAIT_PARK) {
        view.kind = DEPENDS_FOR_LOCK;
        view.object = reference_named(vm, inspect_load_ref(vm, &thread->object), "parkBlocker");
        view.on = find_live_thread(vm, reference_named(vm, view.object, "exclusiveOwnerThread"));
        if (view.on)
            view.object = find_enclosing_lock(vm, thread, view.object);
    } else if (thread->waiting == WAIT_CLASS) {
        view = (DependenceView){DEPENDS_FOR_CLASS, thread->awaited_class->initializer, 0, thread->awaited_class};
    }
    return view.on ? view : (DependenceView){.kind = DEPENDS_ON_NOBODY};
}

bool inspect_is_deadlocked(const Vm *vm, const Thread *thread) {
    /* A thread waits for at most one other. The path may lead into a wait-for cycle of other threads, which Brent's
     * algorithm detects. */
    const Thread *at = thread, *stop_event = NULL;
    for (uint32_t length = 1;; length++) {
        at = at->deadline == IO_NO_DEADLINE ? inspect_dependence(vm, at).on : NULL;
        if (!at || at == thread || at == stop_event)
            return at == thread;
        if ((length & (length - 1)) == 0)
            stop_event = at;
    }
}

const Thread *inspect_lock_owner(const Vm *vm, Ref object) {
    const char *name = inspect_object(vm, object).type->name;
    if (strcmp(name, "java/util/concurrent/locks/ReentrantLock") != 0 &&
        strcmp(name, "java/util/concurrent/locks/ReentrantReadWriteLock$WriteLock") != 0)
        return NULL;
    return find_live_thread(vm, reference_named(vm, reference_named(vm, object, "sync"), "exclusiveOwnerThread"));
}

uint32_t inspect_lock_entries(const Vm *vm, Ref lock) {
    Ref synchronizer = reference_named(vm, lock, "sync");
    Value state = inspect_named_field(vm, synchronizer, "state");
    /* A read-write lock counts its readers in the upper half of its state, an int or a long. */
    if (state.kind == KIND_LONG)
        return (uint32_t)state.slot.j;
    return (uint32_t)state.slot.i & (strchr(inspect_object(vm, lock).type->name, '$') ? UINT16_MAX : UINT32_MAX);
}

const Thread *inspect_initializer(const Class *type) {
    return type->initializer;
}

const Class *inspect_initialized_by(const Vm *vm, const Frame *frame) {
    if (frame->method != procedure_method(vm, PROCEDURE_initialize) || frame->phase == 0)
        return NULL;
    const Class *type = inspect_object(vm, inspect_load_ref(vm, &frame_locals(frame)->ref)).mirrored;
    return type->initializer ? type : NULL;
}

const char *inspect_thread_state(const Thread *thread) {
    switch (thread->waiting) {
    case WAIT_MONITOR: return "BLOCKED";
    case WAIT_NOTIFY:
    case WAIT_SLEEP:
    case WAIT_PARK: return thread->deadline == IO_NO_DEADLINE ? "WAITING" : "TIMED_WAITING";
    case WAIT_ENDED: return "TERMINATED";
    default: return "RUNNABLE";
    }
}

bool inspect_is_system_thread(const Thread *thread) {
    return thread->is_system;
}

uint64_t inspect_stack_size(const Thread *thread) {
    return thread->stack_size;
}

SchedulerView inspect_scheduler(const Vm *vm) {
    const Scheduler *scheduler = &vm->state->scheduler;
    return (SchedulerView){
        .alive = scheduler->alive,
        .started = scheduler->started,
        .stack_bytes = scheduler->stack_bytes,
        .stack_budget = vm->options->stack_budget,
        .usual_stack = thread_stack_size(vm, 0),
        .chosen = vm->state->progress.clock < scheduler->chosen_until ? scheduler->chosen : NULL,
    };
}
