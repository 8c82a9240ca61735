/* The invoke instructions (JVMS 6.5). Each first tries the method selection of opcode_semantics.h, which is all that
 * compiled code does. If that finds no method to run, a link_ function fills in the missing table entry or throws. */
#include "interpreter/call_profile.h"
#include "interpreter/interpreter.h"
#include "interpreter/opcode_semantics.h"
#include "interpreter/read_events.h"
#include "runtime/frame.h"
#include "runtime/resolve.h"

static bool is_concrete(const Method *method) {
    return method && !(method->access & ACC_ABSTRACT);
}

static Method *link_method_handle_call(Vm *vm, const CallSite *site, const Slot *arguments) {
    Method *target = semantics_get_member_target(vm, site, arguments);
    if (!target)
        throw_null_pointer(vm);
    signature_check_call(vm, site, target, arguments);
    if (site->form == CALL_LINK_TO_STATIC)
        class_initialize(vm, target->owner);
    if (site->form >= CALL_LINK_TO_SPECIAL)
        require_non_null(vm, arguments[0].ref);
    return site->form >= CALL_LINK_TO_VIRTUAL ? method_select(vm, object_class(vm, arguments[0].ref), target) : target;
}

/* An invokedynamic or a signature-polymorphic call. A linkTo call does not pass on its last argument, the MemberName.
 */
static void invoke_call_site(Vm *vm, Frame *frame, const CallSite *site) {
    uint16_t base = frame->sp - site->argument_slots;
    Slot *arguments = frame_stack(frame) + base;
    Method *target = site->target;
    if (site->form != CALL_ADAPTER) {
        target = semantics_select_method_handle(vm, site, arguments);
        if (!is_concrete(target))
            target = link_method_handle_call(vm, site, arguments);
    }
    if (!target)
        throw_null_pointer(vm);
    if (site->appendix)
        arguments[site->argument_slots] = slot_ref(*site->appendix);
    frame_push(vm, target, base, 0);
}

static Method *link_instance_call(Vm *vm, const Class *from, Opcode op, const Class *named, Method *resolved,
                                  Class *receiver) {
    if (op == OP_invokespecial) {
        if (semantics_special_checks_receiver(from, resolved) && !class_is_assignable(receiver, from))
            throw_new(vm, "java/lang/IllegalAccessError",
                      "Receiver class %s must be the current class or a subtype of interface %s",
                      class_java_name(vm, receiver), class_java_name(vm, from));
        return method_select_special(vm, from, named, resolved);
    }
    if (op == OP_invokevirtual)
        return method_select_virtual(vm, receiver, resolved);
    if (!class_is_assignable(receiver, named))
        throw_not_implemented(vm, receiver, named);
    return method_select(vm, receiver, resolved);
}

static Method *select_instance_method(Vm *vm, const Class *from, const Instruction *instruction, Method *resolved,
                                      Class *receiver) {
    const Class *named = class_named_by(from, instruction->index);
    Method *target = semantics_select_method(from, instruction->op, named, resolved, receiver);
    return is_concrete(target) ? target : link_instance_call(vm, from, instruction->op, named, resolved, receiver);
}

/* Throws if `receiver` is null. An invokespecial reports no read, because it does not select by the class. */
static inline Class *read_receiver_class(Vm *vm, Opcode op, Ref receiver) {
    require_non_null(vm, receiver);
    if (op != OP_invokespecial)
        report_header_read(vm, receiver);
    return semantics_get_class(vm->arena, receiver);
}

static void invoke_signature_polymorphic(Vm *vm, Frame *frame, const Instruction *instruction) {
    const Class *from = frame->method->owner;
    const CallSite *site = from->pool[instruction->index].call_site;
    bool is_static = instruction->op == OP_invokestatic;
    if (site->is_static != is_static) {
        const char *name = constant_member(from->file, instruction->index).name;
        resolve_require_static(vm, class_find_method(class_named_by(from, instruction->index), name, nullptr),
                               is_static);
    }
    if (!is_static)
        read_receiver_class(vm, instruction->op, frame_stack(frame)[frame->sp - site->argument_slots].ref);
    invoke_call_site(vm, frame, site);
}

void interpreter_execute_invoke(Vm *vm, Frame *frame, const Instruction *instruction) {
    Class *from = frame->method->owner;
    report_pool_read(vm, from, instruction->index);
    if (instruction->op == OP_invokedynamic) {
        invoke_call_site(vm, frame, resolve_call_site(vm, frame->method, frame->pc));
        return;
    }
    Method *resolved = resolve_method(vm, from, instruction->index);
    if (!resolved) {
        invoke_signature_polymorphic(vm, frame, instruction);
        return;
    }
    resolve_require_static(vm, resolved, instruction->op == OP_invokestatic);
    uint16_t base = frame->sp - resolved->argument_slots;
    Method *target = resolved;
    Class *receiver = nullptr;
    if (instruction->op == OP_invokestatic) {
        class_initialize(vm, resolved->owner);
    } else {
        receiver = read_receiver_class(vm, instruction->op, frame_stack(frame)[base].ref);
        target = select_instance_method(vm, from, instruction, resolved, receiver);
    }
    call_profile_record(vm, frame->method->code + frame->pc, instruction->op == OP_invokespecial ? nullptr : receiver,
                        resolved);
    frame_push(vm, target, base, 0);
}
