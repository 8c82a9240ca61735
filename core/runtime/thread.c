/* The life of a thread, from its stack to its end. */
#include "host/io.h"
#include "host/signals.h"
#include "runtime/exceptions.h"
#include "runtime/no_abort_scope.h"
#include "runtime/objects.h"
#include "runtime/system_threads.h"
#include "runtime/vm_procedure.h"

/* What HotSpot keeps of a stack for guard pages and for its own use. Here the VM procedures may use it. */
#define STACK_RESERVE ((uint64_t)102 * 1024)
#define MIN_STACK_SIZE ((uint64_t)128 * 1024)

/* Programs start virtual threads by the hundred thousand. Once a quarter of the budget is spent, they get less. */
#define LEAN_STACK ((uint64_t)96 * 1024)
#define LEAN_RESERVE ((uint64_t)16 * 1024)

typedef enum Role { ROLE_MAIN, ROLE_STARTED, ROLE_SHUTDOWN, ROLE_SIGNAL, ROLE_EXIT } Role;

typedef struct FreeStack {
    struct FreeStack *next;
    Slot *stack;
    uint64_t size;
} FreeStack;

static Slot *take_stack(Vm *vm, uint64_t size) {
    Scheduler *scheduler = &vm->state->scheduler;
    for (FreeStack **link = &scheduler->free_stacks; *link; link = &(*link)->next) {
        FreeStack *found = *link;
        if (found->size == size) {
            Slot *stack = found->stack;
            *link = found->next;
            metadata_free(vm->host->metadata, found, sizeof *found);
            return stack;
        }
    }
    if (size > (uint64_t)(scheduler->stacks_end - scheduler->stacks_top))
        return NULL;
    scheduler->stacks_top += size;
    return (Slot *)(scheduler->stacks_top - size);
}

uint64_t thread_stack_size(const Vm *vm, int64_t requested_size) {
    uint64_t size = requested_size > 0 ? (uint64_t)requested_size : vm->options->stack_size;
    return align_up(size < MIN_STACK_SIZE ? MIN_STACK_SIZE : size, ARENA_PAGE);
}

/* NULL if its stack cannot be allocated. */
static Thread *create_thread(Vm *vm, Role role, uint64_t stack_size) {
    Scheduler *scheduler = &vm->state->scheduler;
    bool affordable = scheduler->stack_bytes + stack_size <= vm->options->stack_budget;
    Slot *stack = affordable && metadata_has_capacity(vm->host->metadata) ? take_stack(vm, stack_size) : NULL;
    if (!stack)
        return NULL;
    Thread *thread = metadata_allocate(vm->host->metadata, sizeof *thread);
    *thread = (Thread){
        .id = ++scheduler->started,
        .is_system = role == ROLE_STARTED && vm->state->phase == PHASE_BOOTING,
        .top = (Frame *)(stack + 1),
        .stack = stack,
        .stack_limit = stack + (stack_size - (stack_size == LEAN_STACK ? LEAN_RESERVE : STACK_RESERVE)) / sizeof(Slot),
        .stack_size = stack_size,
        .deadline = IO_NO_DEADLINE,
    };
    stack[0] = slot_int(role);
    *thread->top = (Frame){.method = vm->state->procedures ? procedure_method(vm, PROCEDURE_thread) : NULL};
    thread->previous = scheduler->newest;
    *(thread->previous ? &thread->previous->next : &scheduler->threads) = thread;
    scheduler->newest = thread;
    thread_requeue(vm, thread);
    if (++scheduler->alive > scheduler->peak_alive)
        scheduler->peak_alive = scheduler->alive;
    scheduler->stack_bytes += stack_size;
    return thread;
}

void thread_create_main(Vm *vm) {
    vm->thread = vm->state->scheduler.current = create_thread(vm, ROLE_MAIN, thread_stack_size(vm, 0));
    if (!vm->thread)
        host_fail(vm->host, "the stack of the main thread is larger than the budget for all stacks");
}

typedef struct SystemThreadContinuation {
    int64_t argument; /* the signal number or the exit status */
} SystemThreadContinuation;

static bool start_system_thread(Vm *vm, Role role, int argument) {
    Thread *thread = create_thread(vm, role, thread_stack_size(vm, 0));
    if (!thread)
        return false;
    thread->is_daemon = true;
    FRAME_CONTINUATION(thread->top, SystemThreadContinuation)->argument = argument;
    vm->state->scheduler.slice_end = 0;
    return true;
}

bool thread_start_signal_dispatcher(Vm *vm, int number) {
    return start_system_thread(vm, ROLE_SIGNAL, number);
}

bool thread_start_exit(Vm *vm, int status) {
    return start_system_thread(vm, ROLE_EXIT, status);
}

void *thread_field(Vm *vm, Ref object, WellKnownField in_thread, WellKnownField in_holder) {
    const Field *field = well_known_field_if_any(vm, in_thread);
    if (field)
        return object_address(vm, object, field->offset);
    Ref holder = well_known_get(vm, object, WK_Thread_holder).ref;
    return holder ? object_address(vm, holder, well_known_field(vm, in_holder)->offset) : NULL;
}

int32_t thread_status(const Thread *thread) {
    /* The bits of JVM TI, which Thread.getState decodes. */
    enum { ALIVE = 1, TERMINATED = 2, RUNNABLE = 4, FOREVER = 0x10, TIMED = 0x20, SLEEPING = 0x40, WAITING = 0x80 };
    enum { IN_WAIT = 0x100, PARKED = 0x200, BLOCKED = 0x400 };
    int32_t waits = ALIVE | WAITING | (thread->deadline == IO_NO_DEADLINE ? FOREVER : TIMED);
    switch (thread->waiting) {
    case WAIT_MONITOR: return ALIVE | BLOCKED;
    case WAIT_NOTIFY: return waits | IN_WAIT;
    case WAIT_SLEEP: return waits | SLEEPING;
    case WAIT_PARK: return waits | PARKED;
    case WAIT_ENDED: return TERMINATED;
    default: return ALIVE | RUNNABLE;
    }
}

void thread_publish_status(Vm *vm, const Thread *thread) {
    int32_t *status = thread->object
                          ? thread_field(vm, thread->object, WK_Thread_threadStatus, WK_Thread_FieldHolder_threadStatus)
                          : NULL;
    if (status)
        *status = thread_status(thread);
}

static void bind(Vm *vm, Thread *thread, Ref object) {
    thread->object = object;
    thread->number = registry_add(&vm->state->scheduler.bound, vm->host->metadata, thread);
    well_known_put(vm, object, WK_Thread_eetop, slot_long(thread->number));
}

bool thread_is_virtual(Vm *vm, Ref object) {
    return well_known_is_class(vm, object_class(vm, object), WK_BoundVirtualThread);
}

void thread_start(Vm *vm, Ref object) {
    const int64_t *requested_size = thread_field(vm, object, WK_Thread_stackSize, WK_Thread_FieldHolder_stackSize);
    if (!requested_size || thread_of(vm, object))
        throw_new(vm, "java/lang/IllegalThreadStateException", NULL);
    bool is_daemon = *(uint8_t *)thread_field(vm, object, WK_Thread_daemon, WK_Thread_FieldHolder_daemon);
    const char *name = string_to_name(vm, well_known_get(vm, object, WK_Thread_name).ref);
    bool is_lean = vm->state->scheduler.stack_bytes > vm->options->stack_budget / 4 && thread_is_virtual(vm, object);
    Thread *thread = create_thread(vm, ROLE_STARTED, is_lean ? LEAN_STACK : thread_stack_size(vm, *requested_size));
    if (!thread)
        throw_new(vm, "java/lang/OutOfMemoryError",
                  "unable to create native thread: possibly out of memory or process/resource limits reached");
    NO_ABORT_SCOPE(vm->host);
    thread->is_daemon = is_daemon;
    /* The library starts this one when it first needs it, which may be after it has booted. */
    thread->is_system |= strcmp(name, "Common-Cleaner") == 0;
    bind(vm, thread, object);
    thread_wake(vm, thread);
}

Thread *thread_of(Vm *vm, Ref object) {
    return registry_find(&vm->state->scheduler.bound, well_known_get(vm, object, WK_Thread_eetop).j);
}

/* Gives a thread that the VM made a java.lang.Thread with the given name. */
Slot procedure_attach(Vm *vm, Slot *args) {
    if (native_phase(vm) == 0) {
        Method *constructor = well_known_method(vm, WK_Thread_init);
        class_initialize(vm, constructor->owner);
        Ref object = object_new(vm, constructor->owner);
        /* JDK 17's constructor takes the priority from the current thread, which is the one being made. */
        const Field *priority = well_known_field_if_any(vm, WK_Thread_priority);
        if (priority)
            field_put(vm, object, priority, well_known_get(vm, 0, WK_Thread_NORM_PRIORITY));
        bind(vm, vm->thread, object);
        native_call(vm, 1, constructor, (Slot[]){slot_ref(object), slot_ref(*vm->state->main_group), args[0]});
    }
    thread_publish_status(vm, vm->thread);
    return SLOT_VOID;
}

static void release_resources(Vm *vm, Thread *thread) {
    Scheduler *scheduler = &vm->state->scheduler;
    MetadataAllocator *metadata = vm->host->metadata;
    *(thread->previous ? &thread->previous->next : &scheduler->threads) = thread->next;
    *(thread->next ? &thread->next->previous : &scheduler->newest) = thread->previous;
    thread_requeue(vm, thread);
    registry_remove(&scheduler->bound, thread->number);
    scheduler->alive--;
    scheduler->stack_bytes -= thread->stack_size;
    FreeStack *freed = metadata_allocate(metadata, sizeof *freed);
    *freed = (FreeStack){scheduler->free_stacks, thread->stack, thread->stack_size};
    scheduler->free_stacks = freed;
    thread->tlab = (Tlab){0};
    metadata_free(metadata, thread->locks, thread->lock_capacity * sizeof(HeldLock));
    metadata_free(metadata, thread->message, thread->message_capacity);
    *thread = (Thread){.id = thread->id, .is_daemon = thread->is_daemon, .waiting = WAIT_ENDED};
}

static bool only_daemons_left(const Vm *vm) {
    const Thread *thread = vm->state->scheduler.threads;
    while (thread && thread->is_daemon)
        thread = thread->next;
    return !thread;
}

/* Thread.join waits on the Thread object, whose monitor `thread` must have entered. */
static void terminate(Vm *vm, Thread *thread) {
    NO_ABORT_SCOPE(vm->host);
    thread->waiting = WAIT_ENDED;
    if (thread->object) {
        thread_publish_status(vm, thread);
        well_known_put(vm, thread->object, WK_Thread_eetop, slot_long(0));
        monitor_notify(vm, thread->object, true);
        monitor_exit(vm, thread->object);
    }
    release_resources(vm, thread);
}

/* When the last thread that is not a daemon ends, the VM shuts down. */
static _Noreturn void end(Vm *vm) {
    Thread *thread = vm->thread;
    if (thread->object)
        monitor_enter(vm, thread->object);
    terminate(vm, thread);
    if (!thread->is_daemon && only_daemons_left(vm) && !create_thread(vm, ROLE_SHUTDOWN, thread_stack_size(vm, 0)))
        vm_halt(vm, vm->state->exit_status);
    thread_yield(vm);
    host_abort_tick(vm->host, ABORT_RETRY);
}

static _Noreturn void fail_to_boot(Vm *vm, Ref thrown) {
    Ref message = well_known_get(vm, thrown, WK_Throwable_detailMessage).ref;
    Ref backtrace = well_known_get(vm, thrown, WK_Throwable_backtrace).ref;
    const Method *where = backtrace ? backtrace_element(vm, backtrace, 0).method : vm->thread->top->method;
    host_fail(vm->host, "the JDK failed to start: %s in %s.%s%s%s", class_java_name(vm, object_class(vm, thrown)),
              class_java_name(vm, where->owner), where->name, message ? ": " : "",
              message ? string_to_utf8(vm, message) : "");
}

static void report_failed_handler(Vm *vm, Ref thrown) {
    Ref name = well_known_get(vm, vm->thread->object, WK_Thread_name).ref;
    const char *text =
        host_format(vm->host, "\nException: %s thrown from the UncaughtExceptionHandler in thread \"%s\"\n",
                    class_java_name(vm, object_class(vm, thrown)), name ? string_to_utf8(vm, name) : "");
    io_write_output(vm->host, 2, (Bytes){(const uint8_t *)text, strlen(text)});
}

/* If the heap is too full for the call, a request to end the program still ends it. */
[[noreturn]] static void run_system_thread(Vm *vm, Role role) {
    enum { START, ATTACHED, CALLED };
    Slot argument = slot_int((int32_t)NATIVE_CONTINUATION(vm, SystemThreadContinuation)->argument);
    native_catch(vm);
    if (native_caught(vm)) {
        if (role == ROLE_EXIT || signals_is_termination(argument.i))
            vm_halt(vm, role == ROLE_EXIT ? argument.i : 128 + argument.i);
    } else if (native_phase(vm) == START) {
        Ref name = string_new(vm, role == ROLE_SIGNAL ? "Signal Dispatcher" : "Shutdown");
        native_call_catching(vm, ATTACHED, procedure_method(vm, PROCEDURE_attach), (Slot[]){slot_ref(name)});
    } else if (native_phase(vm) == ATTACHED) {
        Method *method =
            role == ROLE_SIGNAL ? well_known_method(vm, WK_Signal_dispatch) : well_known_method(vm, WK_Shutdown_exit);
        native_call_catching(vm, CALLED, method, &argument);
    }
    end(vm);
}

/* The frame at the bottom of every stack. */
Slot procedure_thread(Vm *vm, Slot *args) {
    enum { START, RAN, REPORTED, EXITED };
    Role role = (Role)args[0].i;
    if (role == ROLE_SIGNAL || role == ROLE_EXIT)
        run_system_thread(vm, role);
    Slot self = slot_ref(vm->thread->object);
    Ref thrown = native_caught(vm);
    if (native_phase(vm) == START) {
        Method *body = role == ROLE_MAIN ? procedure_method(vm, PROCEDURE_launch)
                       : role == ROLE_SHUTDOWN
                           ? procedure_method(vm, PROCEDURE_shut_down)
                           : method_select(vm, object_class(vm, self.ref), well_known_method(vm, WK_Thread_run));
        native_enter_phase(vm, RAN);
        native_call_catching(vm, RAN, body, &self);
    }
    if (role == ROLE_SHUTDOWN)
        vm_halt(vm, vm->state->exit_status);
    if (native_phase(vm) == RAN && thrown) {
        if (vm->state->phase == PHASE_BOOTING)
            fail_to_boot(vm, thrown);
        vm->state->exit_status |= role == ROLE_MAIN;
        native_call_catching(vm, REPORTED, well_known_method(vm, WK_Thread_dispatchUncaughtException),
                             (Slot[]){self, slot_ref(thrown)});
    }
    if (native_phase(vm) == REPORTED && thrown)
        report_failed_handler(vm, thrown);
    if (native_phase(vm) != EXITED)
        native_call_catching(vm, EXITED, well_known_method(vm, WK_Thread_exit), &self);
    end(vm);
}
