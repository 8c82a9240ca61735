/* The round-robin scheduler. Threads get time slices in the order in which they started. The length of a slice, in
 * ticks, comes from the seed. The user may choose a thread out of that order. */
#include "classfile/typeflow.h"
#include "host/io.h"
#include "host/signals.h"
#include "runtime/exceptions.h"
#include "runtime/native.h"
#include "runtime/no_abort_scope.h"
#include "runtime/objects.h"
#include "runtime/system_threads.h"

#define MIN_TIME_SLICE 1000
#define MAX_TIME_SLICE 9000

/* With only one runnable thread, the scheduler runs only to check timers, input and signals. */
#define SINGLE_THREAD_TIME_SLICE 100000

/* Enough for a chosen thread to link a lambda or a concatenation, and yet one that spins does not starve the rest. */
#define CHOSEN_TIME_SLICE 3000000

static uint64_t slice_end(Vm *vm, bool is_only_thread) {
    uint64_t clock = vm->state->progress.clock;
    if (is_only_thread)
        return clock + SINGLE_THREAD_TIME_SLICE;
    if (vm->options->switch_at_every_chance)
        return clock + 1;
    return clock + MIN_TIME_SLICE + random_next(&vm->state->scheduler.random) % (MAX_TIME_SLICE - MIN_TIME_SLICE);
}

static void update_queue(Vm *vm, bool belongs, QueueId id, Thread *thread, uint64_t key) {
    if (belongs)
        queue_put(vm, id, thread, key);
    else
        queue_remove(vm, id, thread);
}

/* The key of the next time slice of `thread`: in the current round, unless that has already passed its id. */
static uint64_t get_next_slice_key(const Scheduler *scheduler, const Thread *thread) {
    uint64_t round = (scheduler->last_slice_key >> 32) + (thread->id <= (uint32_t)scheduler->last_slice_key);
    return round << 32 | thread->id;
}

void thread_requeue(Vm *vm, Thread *thread) {
    WaitKind kind = thread->waiting;
    update_queue(vm, kind == WAIT_NONE && !thread->is_suspended, QUEUE_READY, thread,
                 get_next_slice_key(&vm->state->scheduler, thread));
    update_queue(vm, thread->deadline != IO_NO_DEADLINE, thread->is_system ? QUEUE_SYSTEM_TIMERS : QUEUE_TIMERS, thread,
                 (uint64_t)thread->deadline);
    update_queue(vm, kind == WAIT_MONITOR || kind == WAIT_NOTIFY, QUEUE_MONITORS, thread, 0);
    update_queue(vm, kind == WAIT_CLASS || kind == WAIT_INPUT || kind == WAIT_REFERENCES, QUEUE_EVENTS, thread, 0);
}

void thread_block(Vm *vm, WaitKind kind, int64_t deadline) {
    Thread *thread = vm->thread;
    thread->waiting = kind;
    thread->times_blocked += kind == WAIT_MONITOR;
    thread->times_waited += kind == WAIT_NOTIFY || kind == WAIT_SLEEP || kind == WAIT_PARK;
    thread->deadline = deadline;
    thread->ticket = vm->state->scheduler.tickets++;
    thread->top->flags |= FRAME_RETRY;
    thread_requeue(vm, thread);
    thread_publish_status(vm, thread);
    thread_yield(vm);
    host_abort_tick(vm->host, ABORT_RETRY);
}

void thread_wake(Vm *vm, Thread *thread) {
    NO_ABORT_SCOPE(vm->host);
    Scheduler *scheduler = &vm->state->scheduler;
    thread->waiting = WAIT_NONE;
    thread->waiting_on = 0;
    thread->awaited_class = NULL;
    thread->deadline = IO_NO_DEADLINE;
    thread_requeue(vm, thread);
    thread_publish_status(vm, thread);
    uint64_t end = slice_end(vm, false);
    scheduler->slice_end = end < scheduler->slice_end ? end : scheduler->slice_end;
}

/* Any thread that waits for this kind of event, or NULL. */
static Thread *find_waiter(const Vm *vm, WaitKind kind) {
    const Queue *waiters = &vm->state->scheduler.queues[QUEUE_EVENTS];
    for (uint32_t i = 0; i < waiters->count; i++) {
        if (waiters->entries[i].thread->waiting == kind)
            return waiters->entries[i].thread;
    }
    return NULL;
}

void thread_wake_all(Vm *vm, WaitKind kind) {
    for (Thread *thread; (thread = find_waiter(vm, kind));)
        thread_wake(vm, thread);
}

void thread_yield(Vm *vm) {
    vm->state->scheduler.slice_end = 0;
    if (vm->state->scheduler.chosen == vm->thread)
        vm->state->scheduler.chosen = NULL;
}

Thread *thread_ready_with_id(const Vm *vm, uint32_t id) {
    const Queue *ready = &vm->state->scheduler.queues[QUEUE_READY];
    for (uint32_t i = 0; i < ready->count; i++) {
        if (ready->entries[i].thread->id == id)
            return ready->entries[i].thread;
    }
    return NULL;
}

void thread_choose(Vm *vm, uint32_t id) {
    Scheduler *scheduler = &vm->state->scheduler;
    scheduler->chosen = thread_ready_with_id(vm, id);
    scheduler->chosen_until = vm->state->progress.clock + CHOSEN_TIME_SLICE;
    scheduler->choices_taken++;
    scheduler->slice_end = 0;
}

static int64_t get_first_deadline(const Vm *vm, QueueId id) {
    const Queue *timers = &vm->state->scheduler.queues[id];
    return timers->count ? timers->entries[0].thread->deadline : IO_NO_DEADLINE;
}

/* Wakes the threads whose time, or input, has come, and starts one for each signal. Returns how many can run. */
static uint32_t wake_due_threads(Vm *vm) {
    for (int number; (number = signals_take_pending());) {
        if (!thread_start_signal_dispatcher(vm, number) && signals_is_termination(number))
            vm_halt(vm, 128 + number);
    }
    const Queue *queues = vm->state->scheduler.queues;
    for (QueueId id = QUEUE_TIMERS; id <= QUEUE_SYSTEM_TIMERS; id++) {
        while (queues[id].count && get_first_deadline(vm, id) <= io_now(vm->host))
            thread_wake(vm, queues[id].entries[0].thread);
    }
    if (find_waiter(vm, WAIT_INPUT) && io_is_input_ready(vm->host))
        thread_wake_all(vm, WAIT_INPUT);
    return queues[QUEUE_READY].count;
}

/* The scheduler runs after each tick until the thread is at an instruction that can throw. */
static void deliver_stop(Vm *vm) {
    Thread *thread = vm->thread;
    const Frame *top = thread->top;
    if ((top->method->flags & METHOD_NATIVE) || (top->flags & FRAME_ENTERING) ||
        !typeflow_can_throw(top->method->code[top->pc])) {
        vm->state->scheduler.slice_end = vm->state->progress.clock + 1;
        return;
    }
    Ref exception = thread->stop;
    thread->stop = 0;
    throw_object(vm, exception);
}

static Thread *start_time_slice(Vm *vm) {
    Scheduler *scheduler = &vm->state->scheduler;
    Thread *chosen = scheduler->chosen;
    if (chosen && chosen->queue_indexes[QUEUE_READY] && vm->state->progress.clock < scheduler->chosen_until)
        return chosen;
    QueueEntry first = scheduler->queues[QUEUE_READY].entries[0];
    scheduler->chosen = NULL;
    scheduler->last_slice_key = first.key;
    queue_put(vm, QUEUE_READY, first.thread, get_next_slice_key(scheduler, first.thread));
    return first.thread;
}

VmStop thread_schedule(Vm *vm) {
    Scheduler *scheduler = &vm->state->scheduler;
    while (!wake_due_threads(vm)) {
        bool awaits_input = find_waiter(vm, WAIT_INPUT) != NULL;
        int64_t deadline = get_first_deadline(vm, QUEUE_TIMERS);
        if (!awaits_input && deadline == IO_NO_DEADLINE)
            return VM_DEADLOCKED;
        if (!io_idle(vm->host, deadline, awaits_input))
            return VM_NEEDS_INPUT;
    }
    Thread *from = scheduler->current;
    const Queue *ready = &scheduler->queues[QUEUE_READY];
    vm->thread = scheduler->current = start_time_slice(vm);
    scheduler->slice_end = slice_end(vm, ready->count == 1);
    if (vm->thread != from)
        host_report_stop_event(vm->host, &(Event){.kind = EVENT_SWITCH, .switched = {from}});
    if (vm->thread->stop)
        deliver_stop(vm);
    return VM_PAUSED;
}

int64_t thread_deadline(Vm *vm, int64_t nanos) {
    int64_t deadline;
    if (nanos == THREAD_FOREVER)
        return IO_NO_DEADLINE;
    /* A wait that outlasts the clock is still a timed one. */
    bool overflows = __builtin_add_overflow(io_now(vm->host), nanos, &deadline);
    return overflows || deadline == IO_NO_DEADLINE ? IO_NO_DEADLINE - 1 : deadline;
}

bool thread_take_interrupt(Vm *vm) {
    bool interrupted = well_known_get(vm, vm->thread->object, WK_Thread_interrupted).i;
    if (interrupted)
        well_known_put(vm, vm->thread->object, WK_Thread_interrupted, slot_int(0));
    return interrupted;
}

void thread_interrupt(Vm *vm, Thread *thread) {
    /* The thread may have noticed, and cleared, its status since the library set it. */
    if ((thread->waiting == WAIT_SLEEP || thread->waiting == WAIT_NOTIFY) &&
        well_known_get(vm, thread->object, WK_Thread_interrupted).i)
        thread_wake(vm, thread);
    thread_unpark(vm, thread);
}

void thread_stop(Vm *vm, Thread *thread, Ref exception) {
    if (thread == vm->thread)
        throw_object(vm, exception);
    thread->stop = exception;
    well_known_put(vm, thread->object, WK_Thread_interrupted, slot_int(true));
    thread_interrupt(vm, thread);
}

void thread_unpark(Vm *vm, Thread *thread) {
    thread->has_permit = true;
    if (thread->waiting == WAIT_PARK)
        thread_wake(vm, thread);
}

void thread_sleep(Vm *vm, int64_t nanos) {
    if (thread_take_interrupt(vm))
        throw_new(vm, "java/lang/InterruptedException", "sleep interrupted");
    if (native_phase(vm) == 0) {
        native_enter_phase(vm, 1);
        thread_block(vm, WAIT_SLEEP, thread_deadline(vm, nanos == THREAD_FOREVER ? nanos - 1 : nanos));
    }
}

void thread_park(Vm *vm, int64_t nanos) {
    Thread *thread = vm->thread;
    if (native_phase(vm) == 0 && !thread->has_permit && nanos > 0 &&
        !well_known_get(vm, thread->object, WK_Thread_interrupted).i) {
        native_enter_phase(vm, 1);
        thread_block(vm, WAIT_PARK, thread_deadline(vm, nanos));
    }
    thread->has_permit = false;
}
