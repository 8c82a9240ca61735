/* java.lang.Thread, and the monitor methods of Object. The scheduler does the work. */
#include "jdk/natives/addresses.h"
#include "jdk/natives/reflection.h"

#define NANOS_PER_MILLI 1000000

static int64_t checked_timeout(Vm *vm, int64_t timeout) {
    if (timeout < 0)
        throw_new(vm, "java/lang/IllegalArgumentException", "timeout value is negative");
    return timeout;
}

static int64_t millis_to_nanos(Vm *vm, int64_t millis) {
    return checked_timeout(vm, millis) > THREAD_FOREVER / NANOS_PER_MILLI ? THREAD_FOREVER : millis * NANOS_PER_MILLI;
}

/* ---- Monitors ---- */

static Slot wait_on(Vm *vm, Slot *args) {
    monitor_wait(vm, args[0].ref, args[1].j ? millis_to_nanos(vm, args[1].j) : THREAD_FOREVER);
    return SLOT_VOID;
}

static Slot notify(Vm *vm, Slot *args) {
    monitor_notify(vm, args[0].ref, false);
    return SLOT_VOID;
}

static Slot notify_all(Vm *vm, Slot *args) {
    monitor_notify(vm, args[0].ref, true);
    return SLOT_VOID;
}

static Slot holds_lock(Vm *vm, Slot *args) {
    return slot_int(monitor_is_held(vm->thread, require_non_null(vm, args[0].ref)));
}

/* ---- Threads ---- */

static Slot current_thread(Vm *vm, Slot *args) {
    return slot_ref(vm->thread->object);
}

static Slot start(Vm *vm, Slot *args) {
    thread_start(vm, args[0].ref);
    return SLOT_VOID;
}

/* A native only in the early updates of JDK 17, and until JDK 20. */
static Slot is_alive(Vm *vm, Slot *args) {
    return slot_int(thread_of(vm, args[0].ref) != NULL);
}

static Slot yield(Vm *vm, Slot *args) {
    thread_yield(vm);
    return SLOT_VOID;
}

static Slot sleep_millis(Vm *vm, Slot *args) {
    thread_sleep(vm, millis_to_nanos(vm, args[0].j));
    return SLOT_VOID;
}

static Slot sleep_nanos(Vm *vm, Slot *args) {
    thread_sleep(vm, checked_timeout(vm, args[0].j));
    return SLOT_VOID;
}

static Slot interrupt(Vm *vm, Slot *args) {
    Thread *thread = thread_of(vm, args[0].ref);
    if (thread)
        thread_interrupt(vm, thread);
    return SLOT_VOID;
}

/* The scheduler takes no notice of priorities, like Linux with HotSpot's defaults. They are only remembered. */
static Slot set_priority(Vm *vm, Slot *args) {
    int32_t *priority = thread_field(vm, args[0].ref, WK_Thread_priority, WK_Thread_FieldHolder_priority);
    if (priority)
        *priority = args[1].i;
    return SLOT_VOID;
}

/* The library counts with Unsafe, at an address of the VM's. HotSpot starts where it does. */
static Slot new_id_counter(Vm *vm, Slot *args) {
    uint64_t address = memory_allocate(vm, sizeof(int64_t));
    *(int64_t *)arena_at(vm->arena, address) = vm->profile->natives.first_thread_id;
    return slot_long((int64_t)address);
}

/* JDK 17 is the last to have stop, suspend and resume. */
static Slot stop(Vm *vm, Slot *args) {
    Thread *thread = thread_of(vm, args[0].ref);
    if (thread)
        thread_stop(vm, thread, require_instance(vm, args[1].ref, well_known_class(vm, WK_Throwable)));
    return SLOT_VOID;
}

static Slot set_suspended(Vm *vm, Ref object, bool is_suspended) {
    Thread *thread = thread_of(vm, object);
    if (thread) {
        thread->is_suspended = is_suspended;
        thread_requeue(vm, thread);
    }
    thread_yield(vm);
    return SLOT_VOID;
}

static Slot suspend(Vm *vm, Slot *args) {
    return set_suspended(vm, args[0].ref, true);
}

static Slot resume(Vm *vm, Slot *args) {
    return set_suspended(vm, args[0].ref, false);
}

static bool is_listed(Vm *vm, const Thread *thread) {
    return thread->object && thread_of(vm, thread->object) == thread && !thread_is_virtual(vm, thread->object);
}

static Slot get_threads(Vm *vm, Slot *args) {
    int32_t count = 0;
    for (const Thread *thread = vm->state->scheduler.threads; thread; thread = thread->next)
        count += is_listed(vm, thread);
    Ref threads = array_new_of(vm, well_known_class(vm, WK_Thread), count);
    count = 0;
    for (const Thread *thread = vm->state->scheduler.threads; thread; thread = thread->next) {
        if (is_listed(vm, thread))
            array_set(vm, threads, count++, thread->object);
    }
    return slot_ref(threads);
}

static Slot get_stack_trace(Vm *vm, Slot *args) {
    const Thread *thread = thread_of(vm, args[0].ref);
    return slot_ref(thread ? stack_trace_of(vm, thread) : 0);
}

static Slot dump_threads(Vm *vm, Slot *args) {
    int32_t count = array_length(vm, require_non_null(vm, args[0].ref));
    Ref traces = array_new_of(vm, well_known_class(vm, WK_StackTraceElement_array), count);
    for (int32_t i = 0; i < count; i++) {
        Slot thread = slot_ref(array_get(vm, args[0].ref, i));
        array_set(vm, traces, i, thread.ref ? get_stack_trace(vm, &thread).ref : 0);
    }
    return slot_ref(traces);
}

/* ---- Scoped values ---- */

static Slot scoped_value_cache(Vm *vm, Slot *args) {
    return slot_ref(vm->thread->scoped_values);
}

static Slot set_scoped_value_cache(Vm *vm, Slot *args) {
    vm->thread->scoped_values = args[0].ref;
    return SLOT_VOID;
}

/* The innermost bindings are the first argument of the nearest runWith. */
static Slot find_scoped_value_bindings(Vm *vm, Slot *args) {
    const Class *thread = well_known_class(vm, WK_Thread), *carrier = well_known_class(vm, WK_ScopedValue_Carrier);
    for (const Frame *frame = vm->thread->top; frame; frame = frame->caller) {
        const Method *method = frame->method;
        if ((method->owner == thread || method->owner == carrier) && strcmp(method->name, "runWith") == 0 &&
            frame_locals(frame)[1].ref)
            return frame_locals(frame)[1];
    }
    return slot_ref(0);
}

#define THREAD "java/lang/Thread."

const Native natives_thread[] = {
    {"java/lang/Object.wait:(J)V", wait_on, 0},
    {"java/lang/Object.wait0:(J)V", wait_on, 0},
    {"java/lang/Object.notify:()V", notify, 0},
    {"java/lang/Object.notifyAll:()V", notify_all, 0},
    {THREAD "holdsLock:(Ljava/lang/Object;)Z", holds_lock, 0},
    {THREAD "currentThread:()Ljava/lang/Thread;", current_thread, NATIVE_PURE},
    {THREAD "currentCarrierThread:()Ljava/lang/Thread;", current_thread, NATIVE_PURE},
    {THREAD "start0:()V", start, 0},
    {THREAD "isAlive:()Z", is_alive, 0},
    {THREAD "isAlive0:()Z", is_alive, 0},
    {THREAD "yield:()V", yield, 0},
    {THREAD "yield0:()V", yield, 0},
    {THREAD "sleep:(J)V", sleep_millis, 0},
    {THREAD "sleep0:(J)V", sleep_nanos, 0},
    {THREAD "sleepNanos0:(J)V", sleep_nanos, 0},
    {THREAD "interrupt0:()V", interrupt, 0},
    {THREAD "clearInterruptEvent:()V", native_nothing, NATIVE_PURE},
    {THREAD "setPriority0:(I)V", set_priority, 0},
    {THREAD "setNativeName:(Ljava/lang/String;)V", native_nothing, 0},
    {THREAD "getNextThreadIdOffset:()J", new_id_counter, 0},
    {THREAD "stop0:(Ljava/lang/Object;)V", stop, 0},
    {THREAD "suspend0:()V", suspend, 0},
    {THREAD "resume0:()V", resume, 0},
    {THREAD "getThreads:()[Ljava/lang/Thread;", get_threads, 0},
    {THREAD "getStackTrace0:()Ljava/lang/Object;", get_stack_trace, 0},
    {THREAD "dumpThreads:([Ljava/lang/Thread;)[[Ljava/lang/StackTraceElement;", dump_threads, 0},
    {THREAD "scopedValueCache:()[Ljava/lang/Object;", scoped_value_cache, NATIVE_PURE},
    {THREAD "setScopedValueCache:([Ljava/lang/Object;)V", set_scoped_value_cache, NATIVE_PURE},
    {THREAD "findScopedValueBindings:()Ljava/lang/Object;", find_scoped_value_bindings, 0},
    {THREAD "ensureMaterializedForStackWalk:(Ljava/lang/Object;)V", native_nothing, NATIVE_PURE},
    {0},
};
