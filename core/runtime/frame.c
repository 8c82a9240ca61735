#include "runtime/frame.h"

#include "classfile/descriptor.h"
#include "runtime/exceptions.h"
#include "runtime/method_counters.h"
#include "runtime/no_abort_scope.h"
#include "runtime/objects.h"
#include "runtime/resolve.h"
#include "runtime/signature.h"
#include "runtime/stack_allocation.h"
#include "runtime/vm_procedure.h"

/* What is always left for the VM procedure that throws StackOverflowError. */
#define LAST_RESERVE 4096

static const Slot *limit_for(const Vm *vm, const Method *method) {
    const Thread *thread = vm->thread;
    if (!(method->flags & METHOD_VM_PROCEDURE))
        return thread->stack_limit;
    size_t reserve = method == procedure_method(vm, PROCEDURE_overflow) ? 0 : LAST_RESERVE;
    return thread->stack + (thread->stack_size - reserve) / sizeof(Slot);
}

static void report(Vm *vm, EventKind kind, const Frame *frame, Slot result) {
    if (host_is_event_enabled(vm->host, kind) && !(frame->method->flags & METHOD_VM_PROCEDURE))
        host_report_trace_event(vm->host, &(Event){.kind = kind, .code = {frame, frame->method, frame->pc, result}});
}

/* Assigns object IDs to the references among a frame's arguments. */
static void frame_assign_argument_ids(Vm *vm, const Frame *frame) {
    const Method *method = frame->method;
    const Slot *slot = frame_locals(frame);
    if (!(method->access & ACC_STATIC))
        object_assign_id(vm, slot++->ref, method->code);
    for (const char *type = method->descriptor + 1; *type != ')'; type = descriptor_next(type)) {
        if (descriptor_is_reference(*type))
            object_assign_id(vm, slot->ref, method->code);
        slot += descriptor_slots(*type);
    }
}

static Frame *check_stack_space(Vm *vm, const Method *method, uint16_t base) {
    Frame *frame = (Frame *)(frame_stack(vm->thread->top) + base + method->max_locals);
    if (!frame_fits(frame, method, limit_for(vm, method)))
        throw_stack_overflow(vm);
    return frame;
}

void frame_push(Vm *vm, Method *method, uint16_t base, uint16_t flags) {
    Frame *caller = vm->thread->top;
    if (method->access & ACC_ABSTRACT)
        throw_new(vm, "java/lang/AbstractMethodError", "'%s'",
                  method_format(vm, method->owner, method->name, method->descriptor));
    Frame *frame = check_stack_space(vm, method, base);
    NO_ABORT_SCOPE(vm->host);
    uint32_t depth = caller->depth + !(method->flags & METHOD_HIDDEN);
    *frame = (Frame){.method = method, .caller = caller, .depth = depth, .flags = flags};
    caller->sp = base;
    vm->thread->top = frame;

    if (vm->options->object_ids && frame_is_user(frame))
        frame_assign_argument_ids(vm, frame);
    if (!(method->flags & METHOD_NATIVE))
        method_count_invocation(vm, method);
    report(vm, EVENT_FRAME_PUSH, frame, SLOT_VOID);
    if (method->access & ACC_SYNCHRONIZED) {
        frame->lock = method->access & ACC_STATIC ? class_mirror(method->owner) : frame_locals(frame)[0].ref;
        if (!monitor_try_enter(vm, frame->lock))
            frame->flags |= FRAME_ENTERING;
    }
}

void frame_call(Vm *vm, Method *method, const Slot *args, uint16_t flags) {
    Frame *top = vm->thread->top;
    check_stack_space(vm, method, top->sp);
    if (method->argument_slots)
        memmove(frame_stack(top) + top->sp, args, method->argument_slots * sizeof(Slot));
    frame_push(vm, method, top->sp, flags);
}

void frame_finish_entering(Vm *vm) {
    Frame *frame = vm->thread->top;
    monitor_enter(vm, frame->lock);
    frame->flags &= (uint16_t)~(FRAME_ENTERING | FRAME_RETRY);
}

void frame_pop(Vm *vm) {
    NO_ABORT_SCOPE(vm->host);
    Frame *frame = vm->thread->top;
    if ((frame->method->access & ACC_SYNCHRONIZED) && monitor_is_held(vm->thread, frame->lock))
        monitor_exit(vm, frame->lock);
    if (frame->method->stack_allocation_sites)
        stack_allocation_release(vm, frame);
    vm->thread->top = frame->caller;
}

/* NULL unless the frame is in a signature-polymorphic call or an invokedynamic. */
static const CallSite *site_of_call(const Frame *frame) {
    const uint8_t *invoke = frame->method->code + frame->pc;
    if (*invoke == OP_invokedynamic)
        return resolve_linked_call_site(frame->method, frame->pc);
    const Class *owner = frame->method->owner;
    uint16_t index = read_u2(invoke + 1);
    return owner->pool_states[index] == ENTRY_CALL_SITE ? owner->pool[index].call_site : NULL;
}

void frame_return(Vm *vm, Slot result) {
    const Frame *frame = vm->thread->top;
    report(vm, EVENT_FRAME_POP, frame, result);
    frame_pop(vm);
    if (frame->flags & FRAME_INTERPOSED)
        return;

    Frame *caller = frame->caller;
    char type = frame->method->result;
    if (caller->method->flags & METHOD_NATIVE) {
        caller->result = result;
        caller->flags &= (uint16_t)~FRAME_CATCHES;
        caller->flags |= descriptor_is_reference(type) ? FRAME_RESULT_IS_REF : 0;
        return;
    }
    const CallSite *site = site_of_call(caller);
    if (site && site->result == 'V')
        type = 'V';
    if (site && site->result_class && result.ref && !object_is_instance(vm, result.ref, site->result_class))
        signature_throw_invalid_result(vm, object_class(vm, result.ref));
    const uint8_t *invoke = caller->method->code + caller->pc;
    if (descriptor_is_reference(type) && vm->options->object_ids && frame_is_user(caller))
        object_assign_id(vm, result.ref, invoke);
    frame_stack(caller)[caller->sp] = result;
    caller->sp += (uint16_t)descriptor_slots(type);
    caller->pc += *invoke == OP_invokeinterface || *invoke == OP_invokedynamic ? 5 : 3;
}
