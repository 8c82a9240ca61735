/* java.lang.management: the runtime, its classes and its threads. What is not recorded, such as processor time, is
 * declared unsupported, so that the library throws UnsupportedOperationException. */
#include "classfile/bytecode.h"
#include "host/platform.h"
#include "jdk/natives/reflection.h"
#include "runtime/stack_allocation.h"

#define VM_BEAN "sun/management/VMManagementImpl."
#define THREAD_BEAN "sun/management/ThreadImpl."
#define THREAD_INFO "java/lang/management/ThreadInfo"
#define NANOS_PER_MILLI 1000000
#define UNKNOWN (-1)

/* ---- The runtime ---- */

static Slot interface_version(Vm *vm, Slot *args) {
    return slot_interned(vm, "4.0");
}

static Slot declare_support(Vm *vm, Slot *args) {
    well_known_put(vm, 0, WK_VMManagementImpl_objectMonitorUsageSupport, slot_int(true));
    well_known_put(vm, 0, WK_VMManagementImpl_synchronizerUsageSupport, slot_int(true));
    return SLOT_VOID;
}

/* Answers with what a static method that takes nothing does. */
static Slot answer_as(Vm *vm, WellKnownMethod method) {
    if (native_phase(vm) == 0)
        native_call(vm, 1, well_known_method(vm, method), &SLOT_VOID);
    return native_result(vm);
}

static Slot vm_arguments(Vm *vm, Slot *args) {
    return answer_as(vm, WK_VM_getRuntimeArguments);
}

static Slot startup_time(Vm *vm, Slot *args) {
    return slot_long(vm->state->start_time / NANOS_PER_MILLI);
}

static Slot uptime(Vm *vm, Slot *args) {
    return slot_long((io_now(vm->host) - vm->state->start_time) / NANOS_PER_MILLI);
}

static Slot process_id(Vm *vm, Slot *args) {
    return slot_int((int32_t)platform_get_id(vm->host, PLATFORM_PID));
}

static Slot processors(Vm *vm, Slot *args) {
    return slot_int(VM_PROCESSORS);
}

static Slot classes_loaded(Vm *vm, Slot *args) {
    return slot_long((int64_t)vm->state->classes_loaded);
}

static Slot classes_unloaded(Vm *vm, Slot *args) {
    return slot_long((int64_t)vm->state->classes_unloaded);
}

static Slot verbose_class(Vm *vm, Slot *args) {
    return slot_int(vm->options->verbose_class);
}

/* ---- Counting threads ---- */

static Slot threads_started(Vm *vm, Slot *args) {
    return slot_long(vm->state->scheduler.started);
}

static Slot threads_alive(Vm *vm, Slot *args) {
    return slot_int((int32_t)vm->state->scheduler.alive);
}

static Slot threads_at_peak(Vm *vm, Slot *args) {
    return slot_int((int32_t)vm->state->scheduler.peak_alive);
}

static Slot reset_thread_peak(Vm *vm, Slot *args) {
    vm->state->scheduler.peak_alive = vm->state->scheduler.alive;
    return SLOT_VOID;
}

static Slot daemons_alive(Vm *vm, Slot *args) {
    int32_t count = 0;
    for (const Thread *thread = vm->state->scheduler.threads; thread; thread = thread->next)
        count += thread->is_daemon;
    return slot_int(count);
}

static Slot all_threads(Vm *vm, Slot *args) {
    return answer_as(vm, WK_Thread_getThreads);
}

/* ---- Who waits for whom ---- */

/* The monitor that a thread waits for or on, or the object that it is parked for; or null. */
static Ref awaited_object(Vm *vm, const Thread *thread) {
    if (thread->waiting == WAIT_PARK)
        return well_known_get(vm, thread->object, WK_Thread_parkBlocker).ref;
    return thread->waiting == WAIT_MONITOR || thread->waiting == WAIT_NOTIFY ? thread->waiting_on : 0;
}

/* The java.lang.Thread that holds a lock of java.util.concurrent; null if none does, or it is no such lock. */
static Ref synchronizer_owner(Vm *vm, Ref object) {
    if (!object_is_instance(vm, object, well_known_class(vm, WK_AbstractOwnableSynchronizer)))
        return 0;
    return well_known_get(vm, object, WK_AbstractOwnableSynchronizer_exclusiveOwnerThread).ref;
}

static Ref awaited_owner(Vm *vm, const Thread *thread) {
    Ref object = awaited_object(vm, thread);
    if (!object || thread->waiting == WAIT_PARK)
        return synchronizer_owner(vm, object);
    const Thread *owner = monitor_owner(vm, object);
    return owner ? owner->object : 0;
}

/* Each thread waits for at most one other, so it is in a cycle if following them leads back to it. */
static bool is_deadlocked(Vm *vm, const Thread *thread, bool with_synchronizers) {
    const Thread *at = thread;
    for (uint32_t i = 0; i < vm->state->scheduler.alive; i++) {
        bool is_blocked = at->waiting == WAIT_MONITOR || (with_synchronizers && at->waiting == WAIT_PARK);
        Ref owner = is_blocked ? awaited_owner(vm, at) : 0;
        at = owner ? thread_of(vm, owner) : NULL;
        if (!at || at == thread)
            break;
    }
    return at == thread;
}

/* References that are gathered for an array. */
typedef struct Gathered {
    Ref *items;
    int32_t count;
} Gathered;

static Gathered gather_start(Vm *vm, size_t capacity) {
    return (Gathered){host_scratch(vm->host, capacity * sizeof(Ref)), 0};
}

static Ref gather_finish(Vm *vm, Gathered gathered, WellKnownClass component) {
    Ref array = array_new_of(vm, well_known_class(vm, component), gathered.count);
    for (int32_t i = 0; i < gathered.count; i++)
        array_set(vm, array, i, gathered.items[i]);
    return array;
}

static Slot deadlocked_threads(Vm *vm, bool with_synchronizers) {
    Gathered found = gather_start(vm, vm->state->scheduler.alive);
    for (const Thread *thread = vm->state->scheduler.threads; thread; thread = thread->next) {
        if (is_deadlocked(vm, thread, with_synchronizers))
            found.items[found.count++] = thread->object;
    }
    return slot_ref(found.count ? gather_finish(vm, found, WK_Thread) : 0);
}

static Slot find_monitor_deadlocks(Vm *vm, Slot *args) {
    return deadlocked_threads(vm, false);
}

static Slot find_deadlocks(Vm *vm, Slot *args) {
    return deadlocked_threads(vm, true);
}

/* ---- ThreadInfo ---- */

typedef struct InfoRequest {
    Ref ids; /* or null for all threads */
    Ref result;
    int32_t max_depth; /* negative for no limit */
    bool with_monitors, with_synchronizers;
} InfoRequest;

static Ref held_monitors(Vm *vm, const Thread *thread, bool is_requested) {
    Gathered held = gather_start(vm, thread->lock_count);
    for (uint32_t i = thread->lock_count; is_requested && i-- > 0;) {
        /* The heap may not refer to a stack-allocated object. */
        if (!stack_allocation_contains(vm, thread->locks[i].object))
            held.items[held.count++] = thread->locks[i].object;
    }
    return gather_finish(vm, held, WK_Object);
}

/* What the synchronized block with this handler locks. A compiler keeps that in a variable, for the handler to unlock.
 */
static Ref lock_of_block(const Frame *frame, const Handler *handler) {
    static const int start[] = {OP_astore, OP_aload, OP_monitorexit};
    const Method *method = frame->method;
    Instruction found[3];
    uint32_t pc = handler->handler_pc;
    for (int i = 0; i < 3; pc += found[i++].length) {
        bytecode_decode_into(&found[i], method->code, pc);
        if ((int)found[i].general != start[i])
            return 0;
    }
    return frame_locals(frame)[found[1].local].ref;
}

static void set_monitor_depth(Vm *vm, Ref monitors, int32_t *depths, Ref object, int32_t depth) {
    for (int32_t i = 0; i < array_length(vm, monitors); i++) {
        if (depths[i] == UNKNOWN && array_get(vm, monitors, i) == object) {
            depths[i] = depth;
            return;
        }
    }
}

/* For each monitor, the stack depth of the frame that entered it, which is derived from the bytecode. */
static Ref monitor_depths(Vm *vm, const Thread *thread, Ref monitors, Ref trace) {
    Ref array = array_new(vm, well_known_class(vm, WK_int_array), array_length(vm, monitors));
    int32_t *depths = memset(array_data(vm, array), UNKNOWN, (size_t)array_length(vm, array) * sizeof(int32_t));
    const Frame *frame = stack_trace_visible(vm, thread->top);
    for (int32_t depth = 0; depth < array_length(vm, trace); depth++, frame = stack_trace_visible(vm, frame->caller)) {
        const MethodInfo *info = frame->method->info;
        for (uint32_t row = 0; !(frame->method->flags & METHOD_NATIVE) && row < info->handler_count; row++) {
            if (handler_covers(&info->handlers[row], frame->pc))
                set_monitor_depth(vm, monitors, depths, lock_of_block(frame, &info->handlers[row]), depth);
        }
        if (frame->method->access & ACC_SYNCHRONIZED)
            set_monitor_depth(vm, monitors, depths, frame->lock, depth);
    }
    return array;
}

/* Counts them, and lists them if there is a buffer for that. Only the heap knows of them. */
static void find_synchronizers(Vm *vm, const Thread *thread, Gathered *held) {
    for (SpaceId space = 0; space < vm->heap->space_count; space++) {
        for (Ref at = heap_first_object(vm->heap, space); at; at = heap_next_object(vm->heap, space, at)) {
            if (synchronizer_owner(vm, at) != thread->object)
                continue;
            if (held->items)
                held->items[held->count] = at;
            held->count++;
        }
    }
}

static Ref held_synchronizers(Vm *vm, const Thread *thread, bool is_requested) {
    Gathered held = {0};
    if (is_requested) {
        find_synchronizers(vm, thread, &held);
        held = gather_start(vm, (size_t)held.count);
        find_synchronizers(vm, thread, &held);
    }
    return gather_finish(vm, held, WK_Object);
}

static Ref limited_stack_trace(Vm *vm, const Thread *thread, int32_t max_depth) {
    Ref trace = stack_trace_of(vm, thread);
    if (max_depth < 0 || array_length(vm, trace) <= max_depth)
        return trace;
    return gather_finish(vm, (Gathered){array_data(vm, trace), max_depth}, WK_StackTraceElement);
}

/* Stores a new ThreadInfo in the result, and has it constructed. */
static _Noreturn void describe_thread(Vm *vm, const InfoRequest *request, int32_t index, const Thread *thread) {
    Method *constructor = well_known_method(vm, WK_ThreadInfo_init);
    Ref info = reflect_instance(vm, WK_ThreadInfo), monitors = held_monitors(vm, thread, request->with_monitors);
    Ref trace = limited_stack_trace(vm, thread, request->max_depth);
    Ref depths = monitor_depths(vm, thread, monitors, trace);
    Ref synchronizers = held_synchronizers(vm, thread, request->with_synchronizers);
    const Slot args[] = {
        slot_ref(info),
        slot_ref(thread->object),
        slot_int(thread_status(thread)),
        slot_ref(awaited_object(vm, thread)),
        slot_ref(awaited_owner(vm, thread)),
        [5] = slot_long(thread->times_blocked),
        [7] = slot_long(UNKNOWN),
        [9] = slot_long(thread->times_waited),
        [11] = slot_long(UNKNOWN),
        [13] = slot_ref(trace),
        slot_ref(monitors),
        slot_ref(depths),
        slot_ref(synchronizers),
    };
    array_set(vm, request->result, index, info);
    native_call(vm, index + 1, constructor, args);
}

/* The phase is the index of the next to describe. The element for a thread that has ended stays null. */
static void describe_threads(Vm *vm, const InfoRequest *request) {
    for (int32_t index = native_phase(vm); index < array_length(vm, require_non_null(vm, request->result)); index++) {
        if (request->ids)
            require_index(vm, request->ids, index);
        int32_t thread_index = 0;
        for (const Thread *thread = vm->state->scheduler.threads; thread; thread = thread->next, thread_index++) {
            if (!thread->object)
                continue;
            int64_t id = well_known_get(vm, thread->object, WK_Thread_tid).j;
            if (request->ids ? ((int64_t *)array_data(vm, request->ids))[index] == id : thread_index == index)
                describe_thread(vm, request, index, thread);
        }
    }
}

static Slot thread_info(Vm *vm, Slot *args) {
    describe_threads(vm, &(InfoRequest){args[0].ref, args[2].ref, args[1].i, false, false});
    return SLOT_VOID;
}

static Slot dump_threads(Vm *vm, Slot *args) {
    Ref ids = args[0].ref, *result = native_roots(vm);
    if (!*result) {
        int32_t count = ids ? array_length(vm, ids) : (int32_t)vm->state->scheduler.alive;
        *result = array_new_of(vm, well_known_class(vm, WK_ThreadInfo), count);
    }
    describe_threads(vm, &(InfoRequest){ids, *result, args[3].i, args[1].i, args[2].i});
    return slot_ref(*result);
}

const Native natives_management[] = {
    {VM_BEAN "getVersion0:()Ljava/lang/String;", interface_version, 0},
    {VM_BEAN "initOptionalSupportFields:()V", declare_support, 0},
    {VM_BEAN "getVmArguments0:()[Ljava/lang/String;", vm_arguments, 0},
    {VM_BEAN "getStartupTime:()J", startup_time, 0},
    {VM_BEAN "getUptime0:()J", uptime, 0},
    {VM_BEAN "getProcessId:()I", process_id, 0},
    {VM_BEAN "getAvailableProcessors:()I", processors, 0},
    {VM_BEAN "getTotalClassCount:()J", classes_loaded, 0},
    {VM_BEAN "getUnloadedClassCount:()J", classes_unloaded, 0},
    {VM_BEAN "getVerboseClass:()Z", verbose_class, 0},
    {VM_BEAN "getTotalThreadCount:()J", threads_started, 0},
    {VM_BEAN "getLiveThreadCount:()I", threads_alive, 0},
    {VM_BEAN "getPeakThreadCount:()I", threads_at_peak, 0},
    {VM_BEAN "getDaemonThreadCount:()I", daemons_alive, 0},
    {VM_BEAN "isThreadCpuTimeEnabled:()Z", native_nothing, 0},
    {VM_BEAN "isThreadAllocatedMemoryEnabled:()Z", native_nothing, 0},
    {VM_BEAN "isThreadContentionMonitoringEnabled:()Z", native_nothing, 0},
    {THREAD_BEAN "resetPeakThreadCount0:()V", reset_thread_peak, 0},
    {THREAD_BEAN "getThreads:()[Ljava/lang/Thread;", all_threads, 0},
    {THREAD_BEAN "findMonitorDeadlockedThreads0:()[Ljava/lang/Thread;", find_monitor_deadlocks, 0},
    {THREAD_BEAN "findDeadlockedThreads0:()[Ljava/lang/Thread;", find_deadlocks, 0},
    {THREAD_BEAN "getThreadInfo1:([JI[L" THREAD_INFO ";)V", thread_info, 0},
    {THREAD_BEAN "dumpThreads0:([JZZI)[L" THREAD_INFO ";", dump_threads, 0},
    {"com/sun/management/internal/OperatingSystemImpl.initialize0:()V", native_nothing, 0},
    {0},
};
