/* Monitors. An object's mark says only that its monitor is held; the holder has it in its list of locks. */
#include "runtime/monitor.h"

#include "host/io.h"
#include "runtime/exceptions.h"
#include "runtime/native.h"
#include "runtime/no_abort_scope.h"

typedef struct WaitContinuation {
    int64_t entry_count; /* of the monitor, to be restored after the wait */
    bool is_notified;
} WaitContinuation;

static uint64_t *mark_of(const Vm *vm, Ref object) {
    return &object_at(vm->arena, object)->mark;
}

static void report(Vm *vm, MonitorAction action, Ref object) {
    if (host_is_event_enabled(vm->host, EVENT_MONITOR))
        host_report_trace_event(vm->host, &(Event){.kind = EVENT_MONITOR, .monitor = {action, object}});
}

static HeldLock *last_entry(const Thread *thread, Ref object) {
    for (uint32_t i = thread->lock_count; i-- > 0;) {
        if (thread->locks[i].object == object)
            return &thread->locks[i];
    }
    return NULL;
}

bool monitor_is_held(const Thread *thread, Ref object) {
    return last_entry(thread, object) != NULL;
}

Thread *monitor_owner(const Vm *vm, Ref object) {
    Thread *thread = vm->state->scheduler.threads;
    while (thread && !monitor_is_held(thread, object))
        thread = thread->next;
    return thread;
}

bool monitor_acquire(Vm *vm, Ref object) {
    Thread *thread = vm->thread;
    if ((*mark_of(vm, object) & MARK_LOCKED) && !monitor_is_held(thread, object))
        return false;
    if (thread->lock_count == thread->lock_capacity) {
        uint32_t capacity = thread->lock_capacity ? thread->lock_capacity * 2 : 8;
        thread->locks = metadata_resize(vm->host->metadata, thread->locks, thread->lock_capacity * sizeof(HeldLock),
                                        capacity * sizeof(HeldLock));
        thread->lock_capacity = capacity;
    }
    monitor_add_entry(vm, object);
    return true;
}

bool monitor_try_enter(Vm *vm, Ref object) {
    if (!monitor_acquire(vm, object))
        return false;
    report(vm, MONITOR_ENTER, object);
    return true;
}

void monitor_enter(Vm *vm, Ref object) {
    if (monitor_try_enter(vm, object))
        return;
    *mark_of(vm, object) |= MARK_CONTENDED;
    vm->thread->waiting_on = object;
    report(vm, MONITOR_BLOCK, object);
    thread_block(vm, WAIT_MONITOR, IO_NO_DEADLINE);
}

/* The thread that has waited longest in this way for the object, or NULL. */
static Thread *first_waiter(const Vm *vm, Ref object, WaitKind kind) {
    Thread *first = NULL;
    const Queue *waiters = &vm->state->scheduler.queues[QUEUE_MONITORS];
    for (uint32_t i = 0; i < waiters->count; i++) {
        Thread *thread = waiters->entries[i].thread;
        if (thread->waiting == kind && thread->waiting_on == object && (!first || thread->ticket < first->ticket))
            first = thread;
    }
    return first;
}

/* One waiter is woken to try again. The mark stays contended until a release finds that nobody is left. */
static void release(Vm *vm, Ref object) {
    uint64_t *mark = mark_of(vm, object);
    *mark &= ~MARK_LOCKED;
    if (!(*mark & MARK_CONTENDED))
        return;
    Thread *next = first_waiter(vm, object, WAIT_MONITOR);
    if (next)
        thread_wake(vm, next);
    else
        *mark &= ~MARK_CONTENDED;
}

static void leave(Vm *vm, HeldLock *entry) {
    Thread *thread = vm->thread;
    HeldLock left = *entry;
    thread->lock_count--;
    memmove(entry, entry + 1, (size_t)(thread->locks + thread->lock_count - entry) * sizeof *entry);
    if (left.is_first)
        release(vm, left.object);
}

static HeldLock *require_owner(Vm *vm, Ref object) {
    HeldLock *entry = last_entry(vm->thread, object);
    if (!entry)
        throw_new(vm, "java/lang/IllegalMonitorStateException", "current thread is not owner");
    return entry;
}

void monitor_exit(Vm *vm, Ref object) {
    leave(vm, require_owner(vm, object));
    report(vm, MONITOR_EXIT, object);
}

/* The index of the first entry for `object`, whose monitor the thread holds. */
static uint32_t find_first_entry(const Thread *thread, Ref object) {
    uint32_t index = 0;
    while (thread->locks[index].object != object)
        index++;
    return index;
}

/* The entry belongs to no frame, so it moves to the start of the list. */
void monitor_enter_from_jni(Vm *vm, Ref object) {
    Thread *thread = vm->thread;
    monitor_enter(vm, object);
    thread->locks[find_first_entry(thread, object)].is_first = false;
    memmove(thread->locks + 1, thread->locks, (thread->lock_count - 1) * sizeof(HeldLock));
    thread->locks[0] = (HeldLock){.object = object, .is_first = true};
}

void monitor_exit_from_jni(Vm *vm, Ref object) {
    Thread *thread = vm->thread;
    const HeldLock *last = require_owner(vm, object);
    HeldLock *first = &thread->locks[find_first_entry(thread, object)];
    bool is_reentered = first != last;
    first->is_first = !is_reentered;
    leave(vm, first);
    if (is_reentered)
        thread->locks[find_first_entry(thread, object)].is_first = true;
    report(vm, MONITOR_EXIT, object);
}

/* Removes every entry for `object`, and returns their number. */
static int64_t release_for_wait(Vm *vm, Ref object) {
    NO_ABORT_SCOPE(vm->host);
    Thread *thread = vm->thread;
    uint32_t old_count = thread->lock_count;
    for (uint32_t i = 0; i < old_count; i++)
        thread->locks[i].index_before_wait = i;
    for (HeldLock *entry; (entry = last_entry(thread, object));)
        leave(vm, entry);
    return old_count - thread->lock_count;
}

/* The thread has entered the monitor once more. Puts `entry_count` entries back at the indexes that they had. */
static void restore_after_wait(Vm *vm, Ref object, int64_t entry_count) {
    Thread *thread = vm->thread;
    uint32_t other_count = thread->lock_count - 1;
    thread->lock_count = other_count + (uint32_t)entry_count;
    for (uint32_t i = thread->lock_count; i-- > other_count;) {
        if (other_count > 0 && thread->locks[other_count - 1].index_before_wait == i)
            thread->locks[i] = thread->locks[--other_count];
        else
            thread->locks[i] = (HeldLock){.object = object, .is_first = i == other_count};
    }
}

void monitor_wait(Vm *vm, Ref object, int64_t nanos) {
    WaitContinuation *state = NATIVE_CONTINUATION(vm, WaitContinuation);
    if (native_phase(vm) == 0) {
        require_owner(vm, object);
        if (thread_take_interrupt(vm))
            throw_new(vm, "java/lang/InterruptedException", NULL);
        state->entry_count = release_for_wait(vm, object);
        native_enter_phase(vm, 1);
        vm->thread->waiting_on = object;
        report(vm, MONITOR_WAIT, object);
        thread_block(vm, WAIT_NOTIFY, thread_deadline(vm, nanos));
    }
    monitor_enter(vm, object);
    restore_after_wait(vm, object, state->entry_count);
    if (!state->is_notified && thread_take_interrupt(vm))
        throw_new(vm, "java/lang/InterruptedException", NULL);
}

/* A notified thread goes on to wait for the monitor, which the notifier still holds. */
void monitor_notify(Vm *vm, Ref object, bool all) {
    require_owner(vm, object);
    NO_ABORT_SCOPE(vm->host);
    report(vm, MONITOR_NOTIFY, object);
    for (Thread *thread; (thread = first_waiter(vm, object, WAIT_NOTIFY));) {
        thread->waiting = WAIT_MONITOR;
        thread->deadline = IO_NO_DEADLINE;
        FRAME_CONTINUATION(thread->top, WaitContinuation)->is_notified = true;
        thread_requeue(vm, thread);
        thread_publish_status(vm, thread);
        *mark_of(vm, object) |= MARK_CONTENDED;
        if (!all)
            break;
    }
}
