#include "runtime/constraints.h"

#include "classfile/descriptor.h"
#include "runtime/exceptions.h"
#include "runtime/module.h"

#define LINKAGE_ERROR "java/lang/LinkageError"

typedef struct LoadingConstraint {
    struct LoadingConstraint *next;
    const Loader *loaders[2];
    char name[];
} LoadingConstraint;

/* Loaders that must agree on a name, directly or through others. */
typedef struct Party {
    const Loader **loaders;
    size_t count;
} Party;

static bool party_has(const Party *party, const Loader *loader) {
    for (size_t i = 0; i < party->count; i++) {
        if (party->loaders[i] == loader)
            return true;
    }
    return false;
}

static Party party_of(Vm *vm, const Loader *loader, const char *name) {
    size_t capacity = 1;
    for (const LoadingConstraint *c = vm->state->constraints; c; c = c->next)
        capacity += strcmp(c->name, name) == 0;
    Party party = {(const Loader **)host_scratch(vm->host, capacity * sizeof(Loader *)), 1};
    party.loaders[0] = loader;
    for (size_t i = 0; capacity > 1 && i < party.count; i++) {
        for (const LoadingConstraint *c = vm->state->constraints; c; c = c->next) {
            const Loader *other = c->loaders[c->loaders[0] == party.loaders[i]];
            bool joins = c->loaders[0] == party.loaders[i] || c->loaders[1] == party.loaders[i];
            if (joins && strcmp(c->name, name) == 0 && !party_has(&party, other))
                party.loaders[party.count++] = other;
        }
    }
    return party;
}

/* The class that the name means to any of them, or NULL. */
static const Class *party_class(const Party *party, const char *name) {
    const Class *type = NULL;
    for (size_t i = 0; !type && i < party->count; i++)
        type = loader_find(party->loaders[i], name);
    return type;
}

static void join(Vm *vm, const Loader *a, const Loader *b, const char *name) {
    Party party = party_of(vm, a, name);
    if (party_has(&party, b))
        return;
    size_t size = strlen(name) + 1;
    LoadingConstraint *constraint = metadata_allocate(vm->host->metadata, sizeof *constraint + size);
    *constraint = (LoadingConstraint){vm->state->constraints, {a, b}};
    memcpy(constraint->name, name, size);
    vm->state->constraints = constraint;
}

/* A class's defining loader joins the party that has agreed on it, and keeps the agreement when others are unloaded. */
static bool constrain(Vm *vm, const Loader *a, const Loader *b, const char *name) {
    const Class *one = loader_find(a, name), *other = loader_find(b, name);
    if (!one || !other) {
        Party first = party_of(vm, a, name), second = party_of(vm, b, name);
        one = party_class(&first, name);
        other = party_class(&second, name);
    }
    if (one && other)
        return one == other;
    join(vm, a, b, name);
    if (one || other)
        join(vm, a, (one ? one : other)->loader, name);
    return true;
}

/* The first name in the descriptor on which the two classes' loaders disagree, or NULL. */
static char *constrain_descriptor(Vm *vm, const Class *a, const Class *b, const char *descriptor) {
    if (a->loader == b->loader)
        return NULL;
    for (const char *at = descriptor; (at = strchr(at, 'L')); at = descriptor_next(at)) {
        size_t length = (size_t)(descriptor_next(at) - at - 2);
        if (class_name_is_basic(vm, at + 1, length))
            continue;
        const char *name = strndupa(at + 1, length); /* one tick may come here for thousands of methods */
        if (!constrain(vm, a->loader, b->loader, name))
            return host_format(vm->host, "%s", name);
    }
    return NULL;
}

static const char *loader_name(Vm *vm, const Class *type) {
    return module_describe_loader(vm, type->loader);
}

void constraints_add_field(Vm *vm, const Class *from, const Field *field) {
    const Class *owner = field->owner;
    const char *name = constrain_descriptor(vm, from, owner, field->descriptor);
    if (name)
        throw_new(vm, LINKAGE_ERROR,
                  "loader constraint violation: when resolving field \"%s\" of type %s, the class loader %s of the "
                  "current class, %s, and the class loader %s for the field's defining %s, %s, have different Class "
                  "objects for type %s (%s; %s)",
                  field->name, name_with_dots(vm, name), loader_name(vm, from), class_java_name(vm, from),
                  loader_name(vm, owner), class_kind(owner), class_java_name(vm, owner), name_with_dots(vm, name),
                  module_describe(vm, from), module_describe(vm, owner));
}

void constraints_add_method(Vm *vm, const Class *from, const Method *method) {
    const Class *owner = method->owner;
    const char *name = constrain_descriptor(vm, from, owner, method->descriptor);
    if (name)
        throw_new(vm, LINKAGE_ERROR,
                  "loader constraint violation: when resolving %smethod '%s' the class loader %s of the current class, "
                  "%s, and the class loader %s for the method's defining class, %s, have different Class objects for "
                  "the type %s used in the signature (%s; %s)",
                  class_is_interface(owner) ? "interface " : "",
                  method_format(vm, owner, method->name, method->descriptor), loader_name(vm, from), from->name,
                  loader_name(vm, owner), owner->name, name, module_describe(vm, from), module_describe(vm, owner));
}

void constraints_add_override(Vm *vm, const Class *type, const Method *selected, const Method *inherited) {
    const Class *own = selected->owner, *super = inherited->owner;
    const char *name = constrain_descriptor(vm, own, super, selected->descriptor);
    if (!name)
        return;
    const char *ending = host_format(vm->host, "have different Class objects for the type %s used in the signature",
                                     name_with_dots(vm, name));
    if (class_is_interface(super))
        throw_new(vm, LINKAGE_ERROR,
                  "loader constraint violation in interface itable initialization for class %s: when selecting method "
                  "'%s' the class loader %s for super interface %s, and the class loader %s of the selected method's "
                  "%s, %s %s (%s; %s)",
                  class_java_name(vm, type), method_format(vm, super, inherited->name, inherited->descriptor),
                  loader_name(vm, super), class_java_name(vm, super), loader_name(vm, own), class_kind(own),
                  class_java_name(vm, own), ending, module_describe(vm, super), module_describe(vm, own));
    throw_new(vm, LINKAGE_ERROR,
              "loader constraint violation for class %s: when selecting overriding method '%s' the class loader %s of "
              "the selected method's type %s, and the class loader %s for its super type %s %s (%s; %s)",
              class_java_name(vm, type), method_format(vm, own, selected->name, selected->descriptor),
              loader_name(vm, own), class_java_name(vm, own), loader_name(vm, super), class_java_name(vm, super),
              ending, module_describe(vm, own), module_describe(vm, super));
}

/* The JDK's interfaces are large, and only a loader of the program's own can disagree with them. */
static void constrain_implementations(Vm *vm, const Class *type, const Class *interface) {
    for (const Method *method = interface->methods; method < interface->methods + interface->method_count; method++) {
        if (method->vtable_index == NO_VTABLE_INDEX || (interface->is_trusted && type->loader->kind != LOADER_CUSTOM))
            continue;
        const Method *selected = method_implementation(type, method);
        if (selected)
            constraints_add_override(vm, type, selected, method);
    }
}

void constraints_add_overrides(Vm *vm, const Class *type) {
    if (class_is_interface(type) || !type->super)
        return;
    for (uint32_t i = 0; i < type->super->vtable_length; i++)
        constraints_add_override(vm, type, type->vtable[i], type->super->vtable[i]);
    for (uint32_t i = 0; i < type->itable_count; i++)
        constrain_implementations(vm, type, type->itables[i].interface);
}

void constraints_check(Vm *vm, const Loader *loader, const char *name, const Class *type) {
    if (!vm->state->constraints)
        return;
    Party party = party_of(vm, loader, name);
    const Class *agreed = party_class(&party, name);
    if (agreed && agreed != type)
        throw_new(vm, LINKAGE_ERROR,
                  "loader constraint violation: loader %s wants to load %s %s. A different %s with the same name was "
                  "previously loaded by %s. (%s)",
                  module_describe_loader(vm, loader), class_kind(type ? type : agreed), class_java_name(vm, agreed),
                  class_kind(agreed), loader_name(vm, agreed), module_describe(vm, agreed));
    if (type && party.count > 1)
        join(vm, loader, type->loader, name);
}

/* Objects may have passed through a loader, so those that had to agree with it must still agree with each other. */
static void hand_over(const LoadingConstraint *dropped, const Loader *loader) {
    const Loader *heir = dropped->loaders[dropped->loaders[0] == loader];
    for (LoadingConstraint *c = dropped->next; c; c = c->next) {
        int side = c->loaders[1] == loader;
        if (c->loaders[side] == loader && strcmp(c->name, dropped->name) == 0)
            c->loaders[side] = heir;
    }
}

void constraints_forget(Vm *vm, const Loader *loader) {
    for (LoadingConstraint **link = &vm->state->constraints; *link;) {
        LoadingConstraint *constraint = *link;
        if (constraint->loaders[0] == loader || constraint->loaders[1] == loader) {
            hand_over(constraint, loader);
            *link = constraint->next;
            metadata_free(vm->host->metadata, constraint, sizeof *constraint + strlen(constraint->name) + 1);
        } else {
            link = &constraint->next;
        }
    }
}
