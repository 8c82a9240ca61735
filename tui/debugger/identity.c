#include "debugger/identity.h"

/* `type` is NULL for the owner of one of the VM procedures. */
static ClassIdentity identity_of_class(const Vm *vm, const Class *type) {
    return (ClassIdentity){(uintptr_t)type, type ? inspect_loader(vm, inspect_class(vm, type).loader).number : 0};
}

FieldIdentity identity_of_field(const Vm *vm, const Field *field) {
    return (FieldIdentity){(uintptr_t)field, identity_of_class(vm, inspect_field(field).owner)};
}

FrameIdentity identity_of_frame(const Vm *vm, const Thread *thread, const Frame *frame) {
    FrameView view = inspect_frame(vm, frame);
    MethodIdentity method = {(uintptr_t)view.method, identity_of_class(vm, inspect_method(view.method).owner)};
    return (FrameIdentity){(uintptr_t)frame, inspect_thread(vm, thread).id, view.depth, method};
}

bool identity_matches_class(ClassIdentity identity, const Vm *vm, const Class *type) {
    return identity.address == (uintptr_t)type && identity.loader_number == identity_of_class(vm, type).loader_number;
}

bool identity_matches_field(FieldIdentity identity, const Vm *vm, const Field *field) {
    return identity.address == (uintptr_t)field &&
           identity_matches_class(identity.owner, vm, inspect_field(field).owner);
}

bool identity_may_match_method(MethodIdentity identity, const Method *method) {
    return identity.address == (uintptr_t)method;
}

bool identity_matches_frame(FrameIdentity identity, const Vm *vm, const Thread *thread, const Frame *frame) {
    if (!frame || identity.address != (uintptr_t)frame)
        return false;
    FrameView view = inspect_frame(vm, frame);
    return identity.depth == view.depth && identity_may_match_method(identity.method, view.method) &&
           identity_matches_class(identity.method.owner, vm, inspect_method(view.method).owner) &&
           identity.thread_id == inspect_thread(vm, thread).id;
}

const Frame *identity_resolve_frame(FrameIdentity identity, const Vm *vm, const Thread *thread) {
    for (const Frame *frame = inspect_thread(vm, thread).top; frame;) {
        if (identity_matches_frame(identity, vm, thread, frame))
            return frame;
        FrameView view = inspect_frame(vm, frame);
        frame = view.depth < identity.depth ? nullptr : view.caller;
    }
    return nullptr;
}
