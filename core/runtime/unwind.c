/* Finding the handler of an exception (JVMS 2.10). */
#include "runtime/exceptions.h"
#include "runtime/frame.h"
#include "runtime/objects.h"
#include "runtime/resolve.h"

/* The class of a catch clause, if the exception is one of it. Only a superclass of the exception can be, so nothing is
 * loaded to find out; and a verified class's loader has already seen every class that it catches, but Throwable. */
static Class *caught_as(const Class *from, uint16_t index, Class *thrown) {
    if (from->pool_states[index] == ENTRY_RESOLVED)
        return class_extends(thrown, from->pool[index].type) ? from->pool[index].type : NULL;
    const char *name = constant_name(from->file, index);
    for (Class *type = thrown; type; type = type->super) {
        if (strcmp(type->name, name) == 0) {
            const Class *seen = loader_find(from->loader, name);
            return (seen ? seen == type : type->is_trusted) ? type : NULL;
        }
    }
    return NULL;
}

/* Whether resolving the class of a catch clause fails, as it does if the method may not access it (JVMS 5.4.4). */
static bool is_unresolvable(Vm *vm, const Class *from, uint16_t index) {
    if (from->pool_states[index] != ENTRY_SYMBOLIC || from->is_trusted)
        return from->pool_states[index] == ENTRY_FAILED;
    const Class *seen = loader_find(from->loader, constant_name(from->file, index));
    return seen && !access_allows_class(vm, from, seen);
}

/* The first row of the frame's exception table at which the search ends, or -1. */
static inline int32_t find_row(Vm *vm, const Frame *frame, Class *thrown, bool with_finally) {
    const Method *method = frame->method;
    if ((method->flags & METHOD_NATIVE) || (frame->flags & FRAME_ENTERING))
        return -1;
    for (int32_t row = 0; row < method->info->handler_count; row++) {
        const Handler *handler = &method->info->handlers[row];
        uint16_t index = handler->catch_type;
        if (handler_covers(handler, frame->pc) &&
            (index ? caught_as(method->owner, index, thrown) || is_unresolvable(vm, method->owner, index)
                   : with_finally))
            return row;
    }
    return -1;
}

/* The frames below a frame do not change while it lives, so a search through them caches its result in the continuation
 * state, which a Java frame does not use. Otherwise each finally clause on the way would search them again. */
typedef struct HandlerSearch {
    int64_t key; /* the exception's class, and the count of unloaded classes, whose addresses may be reused */
    bool is_uncaught;
} HandlerSearch;

static int64_t get_search_key(const Vm *vm, const Class *thrown) {
    return (int64_t)(vm->state->classes_unloaded << 32 | arena_offset(vm->arena, thrown));
}

/* In a recursion, one look at the exception table serves for all the frames. */
static bool repeats(const Frame *frame, const Frame *above) {
    return above && above->method == frame->method && above->pc == frame->pc && !(above->flags & FRAME_ENTERING);
}

/* A finally clause throws the exception on, and the frame at the bottom catches it only to report it. */
static bool is_uncaught(Vm *vm, Class *thrown) {
    int64_t key = get_search_key(vm, thrown);
    bool uncaught = true;
    Frame *last = vm->thread->top;
    for (const Frame *above = NULL; last->caller; above = last, last = last->caller) {
        if ((last->flags & FRAME_CATCHES) || (!repeats(last, above) && find_row(vm, last, thrown, false) >= 0)) {
            uncaught = false;
            break;
        }
        const HandlerSearch *cached = FRAME_CONTINUATION(last, HandlerSearch);
        if ((last->flags & FRAME_SEARCHED) && cached->key == key) {
            uncaught = cached->is_uncaught;
            break;
        }
    }
    for (Frame *frame = vm->thread->top; frame != last; frame = frame->caller) {
        if (!(frame->method->flags & METHOD_NATIVE)) {
            frame->flags |= FRAME_SEARCHED;
            *FRAME_CONTINUATION(frame, HandlerSearch) = (HandlerSearch){key, uncaught};
        }
    }
    return uncaught;
}

static void report(Vm *vm, EventKind kind, int32_t row, bool uncaught) {
    const Frame *frame = vm->thread->top;
    host_report_stop_event(
        vm->host,
        &(Event){.kind = kind, .exception = {vm->thread->exception, frame->method, frame->pc, row, uncaught}});
}

static void enter_handler(Vm *vm, Frame *frame, int32_t row, Class *thrown) {
    Class *owner = frame->method->owner;
    const Handler *handler = &frame->method->info->handlers[row];
    bool fails = handler->catch_type && is_unresolvable(vm, owner, handler->catch_type);
    if (handler->catch_type && !fails) {
        owner->pool[handler->catch_type].type = caught_as(owner, handler->catch_type, thrown);
        owner->pool_states[handler->catch_type] = ENTRY_RESOLVED;
    }
    if (vm->options->object_ids && frame_is_user(frame))
        object_assign_id(vm, vm->thread->exception, frame->method->code + frame->pc);
    if (!fails)
        report(vm, EVENT_CATCH, row, false);
    frame->pc = handler->handler_pc;
    frame->sp = 1;
    frame->flags &= (uint16_t)~FRAME_RETRY;
    frame_stack(frame)[0] = slot_ref(vm->thread->exception);
    vm->thread->exception = 0;
    /* As in HotSpot, the error replaces the exception, and is thrown at the handler's first instruction. */
    if (fails)
        resolve_class_recording(vm, owner, handler->catch_type);
}

/* Exits the monitors that `frame` has entered, and replaces the exception by an IllegalMonitorStateException. */
static void unlock_unbalanced_frame(Vm *vm, Frame *frame, const Class *thrown) {
    Thread *thread = vm->thread;
    for (; frame->monitor_count > 0 && thread->lock_count > 0; frame->monitor_count--)
        monitor_exit(vm, thread->locks[thread->lock_count - 1].object);
    frame->monitor_count = 0;
    if (strcmp(thrown->name, "java/lang/IllegalMonitorStateException") == 0)
        return;
    thread->exception = 0;
    throw_new(vm, "java/lang/IllegalMonitorStateException", NULL);
}

static bool is_passive_procedure(const Frame *frame) {
    return (frame->method->flags & METHOD_VM_PROCEDURE) && !(frame->flags & FRAME_CATCHES) && frame->caller;
}

void exception_unwind(Vm *vm) {
    Thread *thread = vm->thread;
    Class *thrown = object_class(vm, thread->exception);
    while (is_passive_procedure(thread->top))
        frame_pop(vm);
    if (vm->options->object_ids && frame_is_user(thread->top))
        object_assign_id(vm, thread->exception, thread->top->method->code + thread->top->pc);
    report(vm, EVENT_THROW, -1, host_is_event_enabled(vm->host, EVENT_THROW) && is_uncaught(vm, thrown));
    for (;; frame_pop(vm)) {
        Frame *frame = thread->top;
        if ((frame->flags & FRAME_CATCHES) || !frame->caller) {
            frame->flags &= (uint16_t)~FRAME_CATCHES;
            frame->caught = thread->exception;
            break;
        }
        int32_t row = find_row(vm, frame, thrown, true);
        if (row >= 0) {
            enter_handler(vm, frame, row, thrown);
            break;
        }
        if (frame_is_unbalanced(frame))
            unlock_unbalanced_frame(vm, frame, thrown);
        if (!(frame->method->flags & METHOD_VM_PROCEDURE))
            report(vm, EVENT_UNWIND, -1, false);
    }
    thread->exception = 0;
}
