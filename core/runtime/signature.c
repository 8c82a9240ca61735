#include "runtime/signature.h"

#include "classfile/descriptor.h"
#include "runtime/exceptions.h"

#define MEMBER_NAME "Ljava/lang/invoke/MemberName;"

typedef struct BasicTypes {
    struct BasicTypes *next;
    char letters[];
} BasicTypes;

static char basic_type(char first) {
    return descriptor_is_reference(first) ? 'L' : strchr("JFDV", first) ? first : 'I';
}

/* In scratch memory, with capacity for one more. `receiver` may be 0. */
static char *format_arguments(Vm *vm, char receiver, const char *descriptor) {
    char *letters = host_scratch(vm->host, strlen(descriptor)), *end = letters;
    if (receiver)
        *end++ = receiver;
    for (const char *p = descriptor + 1; *p != ')'; p = descriptor_next(p))
        *end++ = basic_type(*p);
    return letters;
}

static const char *intern(Vm *vm, const char *letters) {
    VmState *vm_state = vm->state;
    for (const BasicTypes *each = vm_state->basic_types; each; each = each->next) {
        if (strcmp(each->letters, letters) == 0)
            return each->letters;
    }
    size_t size = strlen(letters) + 1;
    BasicTypes *added = metaspace_arena_allocate(&vm_state->boot_loader->metaspace, sizeof *added + size);
    added->next = vm_state->basic_types;
    vm_state->basic_types = added;
    return memcpy(added->letters, letters, size);
}

static const Class *if_relied_on(const Class *type) {
    return type->super && !class_is_interface(type) ? type : NULL;
}

static const Class *relied_on(Vm *vm, const Class *from, const char *descriptor) {
    return descriptor_is_reference(*descriptor) ? if_relied_on(class_declared_as(vm, from->loader, descriptor)) : NULL;
}

static const Signature *signature_of(Vm *vm, Method *method) {
    if (method->signature)
        return method->signature;
    class_link(vm, method->owner);
    bool has_receiver = !(method->access & ACC_STATIC);
    ClassedArgument *classed = host_scratch(vm->host, (method->argument_slots + 1U) * sizeof *classed);
    classed[0].type = has_receiver ? if_relied_on(method->owner) : NULL;
    uint32_t count = classed[0].type != NULL, slot = has_receiver;
    for (const char *p = method->descriptor + 1; *p != ')'; p = descriptor_next(p)) {
        classed[count] = (ClassedArgument){relied_on(vm, method->owner, p), slot};
        count += classed[count].type != NULL;
        slot += (uint32_t)descriptor_slots(*p);
    }
    Signature *signature =
        metaspace_arena_allocate(&method->owner->loader->metaspace, sizeof *signature + count * sizeof *classed);
    signature->basic_types = intern(vm, format_arguments(vm, has_receiver ? 'R' : 0, method->descriptor));
    signature->result = basic_type(method->result);
    signature->count = count;
    memcpy(signature->classed, classed, count * sizeof *classed);
    return method->signature = signature;
}

static bool ends_with_member_name(const char *descriptor) {
    const char *last = descriptor;
    for (const char *p = descriptor + 1; *p != ')'; p = descriptor_next(p))
        last = p;
    return strncmp(last, MEMBER_NAME, strlen(MEMBER_NAME)) == 0;
}

void signature_describe_site(Vm *vm, Class *from, uint16_t index, CallSite *site) {
    const char *descriptor = constant_member(from->file, index).descriptor;
    char *letters = format_arguments(vm, site->is_static ? 0 : 'L', descriptor);
    size_t count = strlen(letters);
    if (site->appendix)
        letters[count] = 'L';
    if (site->form >= CALL_LINK_TO_STATIC) {
        bool has_receiver = site->form != CALL_LINK_TO_STATIC;
        if (!ends_with_member_name(descriptor) || (has_receiver && (count < 2 || *letters != 'L')))
            throw_new(vm, "java/lang/LinkageError", "no method can be linked to with the descriptor %s", descriptor);
        letters[count - 1] = '\0';
        if (has_receiver)
            *letters = 'R';
    }
    site->result_class = relied_on(vm, from, descriptor_result(descriptor));
    site->result = basic_type(*descriptor_result(descriptor));
    site->basic_types = intern(vm, letters);
    site->argument_slots = (uint16_t)(descriptor_argument_slots(descriptor) + !site->is_static);
}

static _Noreturn void throw_invalid_call(Vm *vm, const Method *target) {
    throw_new(vm, "java/lang/InternalError", "a method handle does not fit its method, '%s'",
              method_format(vm, target->owner, target->name, target->descriptor));
}

/* The JDK's adapters take Objects, but for the handle itself and the appendix. */
void signature_check_adapter(Vm *vm, const Class *from, uint16_t index, const CallSite *site) {
    const Signature *signature = signature_of(vm, site->target);
    bool fits = signature->basic_types == site->basic_types && signature->result == site->result;
    for (const ClassedArgument *each = signature->classed; fits && each < signature->classed + signature->count;
         each++) {
        if (each->slot == site->argument_slots)
            fits = object_is_instance(vm, *site->appendix, each->type);
        else
            fits = each->slot == 0 && !site->is_static && class_extends(class_named_by(from, index), each->type);
    }
    if (!fits)
        throw_invalid_call(vm, site->target);
}

void signature_check_call(Vm *vm, const CallSite *site, Method *target, const Slot *args) {
    signature_of(vm, target);
    if (!signature_admits(vm, site, target, args))
        throw_invalid_call(vm, target);
}

void signature_throw_invalid_result(Vm *vm, const Class *found) {
    throw_new(vm, "java/lang/InternalError", "a method handle returned a %s, which its type does not allow",
              class_java_name(vm, found));
}
