#include "classfile/descriptor.h"
#include "classfile/typeflow.h"
#include "host/io.h"
#include "inspect/slots.h"
#include "runtime/oop_maps.h"

const Thread *inspect_current_thread(const Vm *vm) {
    return vm->state->scheduler.current;
}

const Thread *inspect_next_thread(const Vm *vm, const Thread *thread) {
    return thread ? thread->next : vm->state->scheduler.threads;
}

ThreadView inspect_thread(const Vm *vm, const Thread *thread) {
    Ref object = inspect_load_ref(vm, &thread->object);
    const Frame *top = thread->top;
    bool awaits_object = thread->waiting == WAIT_MONITOR || thread->waiting == WAIT_NOTIFY;
    return (ThreadView){
        .id = thread->id,
        .object = object,
        .name = object ? inspect_field_value(vm, object, inspect_library_field(vm, object, "name")).slot.ref : 0,
        .is_daemon = thread->is_daemon,
        .is_system = thread->is_system,
        .waiting = thread->waiting,
        .waiting_on = awaits_object ? inspect_load_ref(vm, &thread->waiting_on) : 0,
        .awaited_class = thread->waiting == WAIT_CLASS ? thread->awaited_class : NULL,
        .has_deadline = thread->waiting != WAIT_NONE && thread->deadline != IO_NO_DEADLINE,
        .exception = inspect_load_ref(vm, &thread->exception),
        .top = top,
        .lock_count = thread->lock_count,
        .stack_used = top ? (uint64_t)(frame_stack(top) + top->method->max_stack - thread->stack) * sizeof(Slot) : 0,
        .stack_size = thread->stack_size,
    };
}

Ref inspect_thread_lock(const Vm *vm, const Thread *thread, uint32_t index) {
    return inspect_load_ref(vm, &thread->locks[index].object);
}

FrameView inspect_frame(const Vm *vm, const Frame *frame) {
    const Method *method = frame->method;
    bool is_native = method->flags & METHOD_NATIVE;
    return (FrameView){
        .method = method,
        .caller = frame->caller,
        .pc = is_native ? 0 : frame->pc,
        .depth = frame->depth,
        .local_count = method->max_locals,
        .operand_count = is_native ? 0 : frame->sp,
        .is_user = method->flags & METHOD_USER,
        .is_hidden = method->flags & METHOD_HIDDEN,
        .is_native = is_native,
        .is_vm_procedure = method->flags & METHOD_VM_PROCEDURE,
        .is_interposed = frame->flags & FRAME_INTERPOSED,
        .is_retrying = frame->flags & FRAME_RETRY,
        .lock = method->access & ACC_SYNCHRONIZED ? inspect_load_ref(vm, &frame->lock) : 0,
    };
}

const Frame *inspect_user_frame(const Thread *thread) {
    const Frame *frame = thread ? thread->top : NULL;
    while (frame && !(frame->method->flags & METHOD_USER))
        frame = frame->caller;
    return frame;
}

/* The first letter of the type of the argument that starts in this slot, or V if none does. */
static char argument_type(const Method *method, uint32_t slot) {
    uint32_t at = method->access & ACC_STATIC ? 0 : 1;
    if (slot < at)
        return 'L';
    for (const char *type = method->descriptor + 1; *type != ')' && at <= slot; type = descriptor_next(type)) {
        if (at == slot)
            return *type;
        at += (uint32_t)descriptor_slots(*type);
    }
    return 'V';
}

/* `index` counts the variables and then the operands. */
static SlotKind flow_kind(const Vm *vm, const Frame *frame, uint32_t index) {
    /* The analysis is cached in the Vm, but outside the arena. */
    const uint8_t *kinds = frame_kinds((Vm *)vm, frame);
    const TypeFlow *flow = method_get_type_flow((Vm *)vm, frame->method);
    if (!kinds || index >= frame->method->max_locals + (uint32_t)typeflow_depth(flow, frame->context, frame->pc))
        return KIND_UNSET;
    return kinds[index];
}

Value inspect_local_value(const Vm *vm, const Frame *frame, uint32_t slot) {
    const Method *method = frame->method;
    if (slot >= method->max_locals)
        return (Value){.kind = KIND_UNSET};
    SlotKind kind =
        method->flags & METHOD_NATIVE ? kind_of_type(argument_type(method, slot)) : flow_kind(vm, frame, slot);
    return slot_value(vm, frame_locals(frame) + slot, kind);
}

LocalView inspect_local(const Vm *vm, const Frame *frame, uint32_t slot) {
    Value value = inspect_local_value(vm, frame, slot);
    VariableView variable = inspect_variable(frame->method, slot, frame->pc);
    char declared = variable.descriptor ? *variable.descriptor : argument_type(frame->method, slot);
    if (value.kind == KIND_INT && kind_of_type(declared) == KIND_INT)
        value.type = declared;
    return (LocalView){value, variable.name, variable.descriptor};
}

Value inspect_operand(const Vm *vm, const Frame *frame, uint32_t slot) {
    if (frame->method->flags & METHOD_NATIVE || slot >= frame->sp)
        return (Value){.kind = KIND_UNSET};
    return slot_value(vm, frame_stack(frame) + slot, flow_kind(vm, frame, frame->method->max_locals + slot));
}
