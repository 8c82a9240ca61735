/* Finding methods: lookup for resolution (JVMS 5.4.3.3) and selection (5.4.6).
 *
 * A class's methods are selected through the vtable (vtable.h). The methods of an interface have a table of their own,
 * the itable, in each class that implements it. */
#include "runtime/constraints.h"
#include "runtime/exceptions.h"
#include "runtime/loader.h"
#include "runtime/vtable.h"

static Itable *find_itable(const Class *type, const Class *interface) {
    for (uint32_t i = 0; i < type->itable_count; i++) {
        if (type->itables[i].interface == interface)
            return &type->itables[i];
    }
    return NULL;
}

static void add_interface(Class *type, Class *interface) {
    if (!find_itable(type, interface))
        type->itables[type->itable_count++].interface = interface;
}

static void add_interfaces_of(Class *type, const Class *super) {
    for (uint32_t i = 0; i < super->itable_count; i++)
        add_interface(type, super->itables[i].interface);
}

void dispatch_build_tables(Vm *vm, Class *type) {
    size_t capacity = type->super ? type->super->itable_count : 0;
    for (uint32_t i = 0; i < type->interface_count; i++)
        capacity += 1 + type->interfaces[i]->itable_count;
    type->itables = metaspace_arena_allocate(&type->loader->metaspace, capacity * sizeof(Itable));
    for (uint32_t i = 0; i < type->interface_count; i++) {
        add_interface(type, type->interfaces[i]);
        add_interfaces_of(type, type->interfaces[i]);
    }
    if (type->super)
        add_interfaces_of(type, type->super);
    vtable_build(vm, type);
}

bool class_is_assignable(const Class *from, const Class *to) {
    while (from->component && to->component) {
        from = from->component;
        to = to->component;
    }
    return class_extends(from, to) || (class_is_interface(to) && find_itable(from, to));
}

Method *class_declared_method(const Class *type, const char *name, const char *descriptor) {
    for (Method *method = type->methods; method < type->methods + type->method_count; method++) {
        if (method_has_signature(method, name, method->flags & METHOD_POLYMORPHIC ? NULL : descriptor))
            return method;
    }
    return NULL;
}

static Method *virtual_method(const Class *type, const char *name, const char *descriptor) {
    Method *method = class_declared_method(type, name, descriptor);
    return method && method_is_virtual(method) ? method : NULL;
}

static bool is_maximally_specific(const Class *type, const Method *method) {
    for (uint32_t i = 0; i < type->itable_count; i++) {
        const Class *other = type->itables[i].interface;
        if (find_itable(other, method->owner) && virtual_method(other, method->name, method->descriptor))
            return false;
    }
    return true;
}

typedef struct Inherited {
    Method *defaults[2]; /* the first two maximally specific ones that are not abstract */
    Method *any;
} Inherited;

static Inherited search_interfaces(const Class *type, const char *name, const char *descriptor) {
    Inherited found = {0};
    for (uint32_t i = 0; i < type->itable_count && !found.defaults[1]; i++) {
        Method *method = virtual_method(type->itables[i].interface, name, descriptor);
        if (method && !found.any)
            found.any = method;
        if (method && !(method->access & ACC_ABSTRACT) && is_maximally_specific(type, method))
            found.defaults[found.defaults[0] != NULL] = method;
    }
    return found;
}

Method *class_find_method(const Class *type, const char *name, const char *descriptor) {
    for (const Class *holder = type; holder; holder = holder->super) {
        Method *method = class_declared_method(holder, name, descriptor);
        bool hidden_from_interface = method && holder != type && class_is_interface(type) &&
                                     (method->access & (ACC_PUBLIC | ACC_STATIC)) != ACC_PUBLIC;
        if (method && !hidden_from_interface)
            return method;
    }
    Inherited found = search_interfaces(type, name, descriptor);
    return found.defaults[0] && !found.defaults[1] ? found.defaults[0] : found.any;
}

static _Noreturn void throw_abstract(Vm *vm, const Class *receiver, const Method *resolved) {
    const Class *owner = resolved->owner;
    throw_new(vm, "java/lang/AbstractMethodError",
              "Receiver class %s does not define or inherit an implementation of the resolved method '%s%s' of %s %s.",
              class_java_name(vm, receiver), resolved->access & ACC_ABSTRACT ? "abstract " : "",
              method_format(vm, NULL, resolved->name, resolved->descriptor), class_kind(owner),
              class_java_name(vm, owner));
}

static _Noreturn void throw_conflict(Vm *vm, Inherited found) {
    const Method *first = found.defaults[0], *second = found.defaults[1];
    throw_new(vm, "java/lang/IncompatibleClassChangeError", "Conflicting default methods: %s.%s %s.%s",
              first->owner->name, first->name, second->owner->name, second->name);
}

static Method *search_classes(const Class *type, const Method *resolved) {
    Method *method = NULL;
    for (; type && !method; type = type->super)
        method = virtual_method(type, resolved->name, resolved->descriptor);
    return method;
}

static Method *only_default(const Class *type, const Method *resolved) {
    Inherited found = search_interfaces(type, resolved->name, resolved->descriptor);
    return found.defaults[1] ? NULL : found.defaults[0];
}

Method *method_implementation(const Class *type, const Method *declared) {
    Method *method = search_classes(type, declared);
    return method ? method : only_default(type, declared);
}

/* For when neither a class nor one default method has the answer. */
static _Noreturn void throw_unselected(Vm *vm, const Class *type, const Method *resolved) {
    Inherited found = search_interfaces(type, resolved->name, resolved->descriptor);
    if (found.defaults[1])
        throw_conflict(vm, found);
    throw_abstract(vm, type, resolved);
}

static Method *select_for_interface(Vm *vm, const Class *receiver, const Method *resolved) {
    Method *method = method_implementation(receiver, resolved);
    if (!method)
        throw_unselected(vm, receiver, resolved);
    if (!(method->access & ACC_PUBLIC))
        throw_new(vm, "java/lang/IllegalAccessError", "'%s'",
                  method_format(vm, receiver, method->name, method->descriptor));
    return method;
}

Method *method_selected(const Class *receiver, Method *resolved) {
    if (resolved->vtable_index == NO_VTABLE_INDEX)
        return resolved;
    if (!class_is_interface(resolved->owner))
        return receiver->vtable[resolved->vtable_index];
    const Itable *table = find_itable(receiver, resolved->owner);
    return table && table->methods ? table->methods[resolved->vtable_index] : NULL;
}

Method *method_select(Vm *vm, Class *receiver, Method *resolved) {
    Method *method = method_selected(receiver, resolved);
    if (!method) {
        Itable *table = find_itable(receiver, resolved->owner);
        if (!table)
            throw_not_implemented(vm, receiver, resolved->owner);
        method = select_for_interface(vm, receiver, resolved);
        constraints_add_override(vm, receiver, method, resolved);
        if (!table->methods)
            table->methods = metaspace_arena_allocate(&receiver->loader->metaspace,
                                                      resolved->owner->method_count * sizeof(Method *));
        table->methods[resolved->vtable_index] = method;
    }
    if (method->access & ACC_ABSTRACT)
        throw_abstract(vm, receiver, resolved);
    return method;
}

Method *method_select_virtual(Vm *vm, Class *receiver, Method *resolved) {
    Method *method = method_selected(receiver, resolved) ? NULL : search_classes(receiver, resolved);
    if (!method || (method->access & ACC_PUBLIC))
        return method_select(vm, receiver, resolved);
    constraints_add_override(vm, receiver, method, resolved);
    return method;
}

/* A call to a superclass's method starts at the direct superclass, whichever one it names. */
static const Class *special_start(const Class *from, const Class *named, const Method *resolved) {
    bool calls_super = resolved->name[0] != '<' && named != from && !from->is_accessor && !class_is_interface(named) &&
                       class_extends(from, named);
    return calls_super ? from->super : named;
}

/* JVMS 6.5, invokespecial: only an instance method is looked for. */
Method *method_selected_special(const Class *from, const Class *named, Method *resolved) {
    const Class *start = special_start(from, named, resolved);
    if (start == named && (resolved->owner == named || !class_is_interface(resolved->owner)))
        return resolved->access & ACC_STATIC ? NULL : resolved;
    for (const Class *holder = start; holder && !class_is_interface(start); holder = holder->super) {
        Method *method = class_declared_method(holder, resolved->name, resolved->descriptor);
        if (method && !(method->access & ACC_STATIC))
            return method;
    }
    return only_default(start, resolved);
}

Method *method_select_special(Vm *vm, const Class *from, const Class *named, Method *resolved) {
    Method *method = method_selected_special(from, named, resolved);
    if (!method)
        throw_unselected(vm, special_start(from, named, resolved), resolved);
    if (method != resolved)
        constraints_add_method(vm, from, method);
    return method;
}
