/* Linking: verification and preparation (JVMS 5.4.1, 5.4.2). Resolution waits until an entry is used. */
#include "runtime/constraints.h"
#include "runtime/exceptions.h"
#include "runtime/loader.h"
#include "runtime/objects.h"

/* The name by which the verifier knows a class. A hidden one has a name that no class file can contain: wherever its
 * own file gives its old name, but through this_class, it means some other class. */
static const char *own_name(Vm *vm, const Class *type) {
    return type->is_hidden ? host_format(vm->host, "%s.hidden", type->file->name) : type->name;
}

static const ClassFile *file_to_verify(Vm *vm, const Class *type) {
    if (!type->is_hidden)
        return type->file;
    size_t size = type->file->constant_count * sizeof(Constant);
    Constant *constants = memcpy(host_scratch(vm->host, size), type->file->constants, size);
    ClassFile *file = memcpy(host_scratch(vm->host, sizeof *file), type->file, sizeof *file);
    /* Entry 0 is free. */
    file->name = constants[0].text = own_name(vm, type);
    constants[file->this_class].first = 0;
    file->constants = constants;
    return file;
}

static Class *named_class(Vm *vm, Class *type, const char *name) {
    return strcmp(name, own_name(vm, type)) == 0 ? type : class_load(vm, type->loader, name);
}

static bool is_foreign_protected(const Class *type, const Constraint *constraint) {
    const Class *super = type->super;
    while (super && strcmp(super->name, constraint->to) != 0)
        super = super->super;
    if (!super)
        return false;
    NameAndType member = constraint->member;
    if (*member.descriptor == '(') {
        const Method *method = class_find_method(super, member.name, member.descriptor);
        return method && (method->access & ACC_PROTECTED) && !class_same_package(type, method->owner);
    }
    const Field *field = class_find_field(super, member.name, member.descriptor);
    return field && (field->access & ACC_PROTECTED) && !class_same_package(type, field->owner);
}

static bool holds(Vm *vm, Class *type, const Constraint *constraint) {
    if (constraint->kind == CONSTRAINT_PROTECTED)
        return type->is_accessor || !is_foreign_protected(type, constraint) ||
               class_is_assignable(named_class(vm, type, constraint->from), type);
    const Class *to = named_class(vm, type, constraint->to);
    return class_is_interface(to) || class_extends(named_class(vm, type, constraint->from), to);
}

static void find_constraints(Vm *vm, Class *type, bool by_inference) {
    ClassError error;
    type->is_verified = (by_inference ? verify_by_inference : verify_class)(
        file_to_verify(vm, type), type->is_accessor, &type->loader->metaspace, &type->constraints, &error);
    if (!type->is_verified)
        throw_new(vm, error.type, "%s", error.message);
}

static void verify(Vm *vm, Class *type) {
    if (!type->is_verified)
        find_constraints(vm, type, false);
    type->loader->verifying = type;
    for (Constraints *left = &type->constraints; left->count;) {
        if (holds(vm, type, left->items))
            left->items++, left->count--;
        else if (left->may_infer)
            find_constraints(vm, type, true);
        else
            throw_new(vm, "java/lang/VerifyError", "%s", left->items->message);
    }
}

void class_link(Vm *vm, Class *type) {
    if (type->stage != CLASS_LOADED)
        return;
    if (type->super)
        class_link(vm, type->super);
    for (uint32_t i = 0; i < type->interface_count; i++)
        class_link(vm, type->interfaces[i]);
    if (!type->is_trusted) {
        verify(vm, type);
        constraints_add_overrides(vm, type);
    }
    /* A stop event is a position, which recordings name. The JDK's own classes have none here. */
    if (!type->is_library)
        class_report(vm, EVENT_VERIFY, type);
    /* Preparation has nothing left to do: the statics got their first values with the mirror, as in HotSpot. */
    metaspace_record_linking(vm, type);
    type->stage = CLASS_LINKED;
    class_report(vm, EVENT_LINK, type);
}
