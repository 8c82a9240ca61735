/* The fast paths of entering and leaving a monitor, which report nothing to observers. thread.h has the slow paths. */
#pragma once

#include "runtime/vm_state.h"

/* False if another thread holds the monitor. */
bool monitor_acquire(Vm *vm, Ref object);

/* The thread may enter the monitor, and its list has spare capacity. */
static inline void monitor_add_entry(Vm *vm, Ref object) {
    uint64_t *mark = &object_at(vm->arena, object)->mark;
    vm->thread->locks[vm->thread->lock_count++] = (HeldLock){.object = object, .is_first = !(*mark & MARK_LOCKED)};
    *mark |= MARK_LOCKED;
}

/* Enters a monitor that is free, if the thread's list has spare capacity; or one that the thread has just entered. */
static inline bool monitor_try_fast_enter(Vm *vm, Ref object) {
    const Thread *thread = vm->thread;
    uint32_t count = thread->lock_count;
    bool is_free = !(object_at(vm->arena, object)->mark & MARK_LOCKED);
    if (count == thread->lock_capacity || !(is_free || (count > 0 && thread->locks[count - 1].object == object)))
        return false;
    monitor_add_entry(vm, object);
    return true;
}

/* Leaves the monitor that was entered last, unless somebody has to be woken. */
static inline bool monitor_try_fast_exit(Vm *vm, Ref object) {
    Thread *thread = vm->thread;
    if (thread->lock_count == 0 || thread->locks[thread->lock_count - 1].object != object)
        return false;
    uint64_t *mark = &object_at(vm->arena, object)->mark;
    if (thread->locks[thread->lock_count - 1].is_first) {
        if (*mark & MARK_CONTENDED)
            return false;
        *mark &= ~MARK_LOCKED;
    }
    thread->lock_count--;
    return true;
}
