#include "jvmscope/inspect_link.h"

#include "inspect/slots.h"
#include "interpreter/opcode_semantics.h"
#include "runtime/loader.h"

const Class *inspect_named_class(const Vm *vm, const Class *from, uint32_t index) {
    if (constant_tag(from->file, index) != CONSTANT_CLASS)
        index = from->file->constants[index].first;
    if (from->pool_states[index] != ENTRY_SYMBOLIC)
        return from->pool_states[index] == ENTRY_RESOLVED ? from->pool[index].type : NULL;
    const char *name = constant_name(from->file, (uint16_t)index);
    const Class *type = loader_find(from->loader, name);
    /* No loader of a program's own may define a class in these packages, so each has to delegate. */
    return type || strncmp(name, "java/", strlen("java/")) != 0 ? type : loader_find(vm->state->boot_loader, name);
}

const Field *inspect_linked_field(const Vm *vm, const Class *from, uint32_t index) {
    const Class *named = inspect_named_class(vm, from, index);
    NameAndType member = constant_member(from->file, (uint16_t)index);
    return named ? class_find_field(named, member.name, member.descriptor) : NULL;
}

const Method *inspect_linked_method(const Vm *vm, const Class *from, uint32_t index) {
    const Class *named = inspect_named_class(vm, from, index);
    NameAndType member = constant_member(from->file, (uint16_t)index);
    return named ? class_find_method(named, member.name, member.descriptor) : NULL;
}

const Method *inspect_call_target(const Vm *vm, const Class *from, const Instruction *call, const Class *receiver) {
    Method *resolved = (Method *)inspect_linked_method(vm, from, call->index);
    if (!resolved || call->op == OP_invokestatic || resolved->name[0] == '<')
        return resolved;
    const Class *named = inspect_named_class(vm, from, call->index);
    if (call->op == OP_invokespecial)
        return method_selected_special(from, named, resolved);
    if (!receiver || !class_is_assignable(receiver, resolved->owner))
        return NULL;
    const Method *selected = semantics_select_method(from, call->op, named, resolved, receiver);
    /* An itable entry is filled in by the first call through it. */
    return selected ? selected : method_implementation(receiver, resolved);
}

static const BootstrapMethod *get_bootstrap_method(const Class *from, uint32_t index) {
    return &from->file->bootstraps[from->file->constants[index].first];
}

uint32_t inspect_bootstrap_method(const Class *from, uint32_t index) {
    return get_bootstrap_method(from, index)->handle;
}

uint32_t inspect_bootstrap_argument(const Class *from, uint32_t index, uint32_t argument) {
    const BootstrapMethod *bootstrap = get_bootstrap_method(from, index);
    return argument < bootstrap->argument_count ? bootstrap->arguments[argument] : 0;
}
