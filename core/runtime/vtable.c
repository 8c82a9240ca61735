#include "runtime/vtable.h"

#include <stdlib.h>

#include "runtime/exceptions.h"

typedef struct MethodList {
    Method **items;
    uint32_t count;
} MethodList;

/* ---- Overriding (JVMS 5.4.5) ---- */

static bool is_package_private(const Method *method) {
    return !(method->access & (ACC_PUBLIC | ACC_PROTECTED | ACC_PRIVATE));
}

static bool can_override(const Method *method, const Method *inherited) {
    return !is_package_private(inherited) || class_same_package(method->owner, inherited->owner);
}

/* Since class-file version 51, overriding is transitive: any method that a superclass had in the slot counts. */
static bool can_override_slot(const Method *method, uint32_t slot) {
    for (const Class *super = method->owner->super; super && slot < super->vtable_length; super = super->super) {
        if (can_override(method, super->vtable[slot]))
            return true;
        if (method->owner->file->major_version < JAVA_7)
            break;
    }
    return false;
}

static void check_final_override(Vm *vm, const Method *method) {
    for (const Class *super = method->owner->super; super; super = super->super) {
        const Method *inherited = class_declared_method(super, method->name, method->descriptor);
        if (inherited && method_is_virtual(inherited) && (inherited->access & ACC_FINAL) &&
            can_override(method, inherited))
            throw_new(vm, "java/lang/IncompatibleClassChangeError", "class %s overrides final method %s.%s%s",
                      class_java_name(vm, method->owner), class_java_name(vm, super), method->name, method->descriptor);
    }
}

/* Puts `method` in each of the `inherited` slots that it overrides. Returns whether it needs a new slot too. A
 * package-private method always does, since a class in another package may override the inherited method and not it. */
static bool override_slots(MethodList inherited, Method *method) {
    for (uint32_t slot = 0; slot < inherited.count; slot++) {
        if (!method_has_signature(inherited.items[slot], method->name, method->descriptor) ||
            !can_override_slot(method, slot))
            continue;
        inherited.items[slot] = method;
        if (!is_package_private(method))
            method->vtable_index = (int32_t)slot;
    }
    return method->vtable_index == NO_VTABLE_INDEX && !((method->access | method->owner->access) & ACC_FINAL);
}

/* ---- The order of new slots ---- */

typedef struct RankedMethod {
    Method *method;
    int rank;
} RankedMethod;

static int get_name_rank(const Vm *vm, const Method *method) {
    const char *const *names = vm->profile->object_slot_names;
    for (int i = 0; !method->owner->super && names[i]; i++) {
        if (strcmp(method->name, names[i]) == 0)
            return i;
    }
    return method->info->name_index;
}

static int compare_ranks(const void *left, const void *right) {
    const RankedMethod *a = left, *b = right;
    return a->rank != b->rank ? a->rank - b->rank : (a->method->id > b->method->id) - (a->method->id < b->method->id);
}

/* Sorts the methods of `list` from index `first` on. */
static void sort_methods(Vm *vm, MethodList list, uint32_t first) {
    uint32_t count = list.count - first;
    if (count < 2)
        return;
    RankedMethod *ranked = host_scratch(vm->host, count * sizeof *ranked);
    for (uint32_t i = 0; i < count; i++)
        ranked[i] = (RankedMethod){list.items[first + i], get_name_rank(vm, list.items[first + i])};
    qsort(ranked, count, sizeof *ranked, compare_ranks);
    for (uint32_t i = 0; i < count; i++)
        list.items[first + i] = ranked[i].method;
}

/* ---- The methods of interfaces ---- */

static int32_t find_signature(MethodList list, const Method *method) {
    for (uint32_t i = 0; i < list.count; i++) {
        if (method_has_signature(list.items[i], method->name, method->descriptor))
            return (int32_t)i;
    }
    return NO_VTABLE_INDEX;
}

static bool is_new_interface(const Class *type, const Class *interface) {
    return !class_is_assignable(type->super, interface);
}

/* The most specific abstract declaration of `method` among the interfaces of `type`; `method` if defaults conflict. */
static Method *find_abstract_declaration(const Class *type, Method *method) {
    Method *found = nullptr;
    for (uint32_t i = 0; i < type->itable_count; i++) {
        Method *other = class_declared_method(type->itables[i].interface, method->name, method->descriptor);
        if (other && (other->access & ACC_ABSTRACT) && (!found || class_is_assignable(other->owner, found->owner)))
            found = other;
    }
    return found ? found : method;
}

/* One method for each signature that the new interfaces of `type` declare and no class does: the default method that
 * is selected, or else an abstract declaration. */
static MethodList list_interface_methods(Vm *vm, const Class *type) {
    size_t capacity = 0;
    for (uint32_t i = 0; i < type->itable_count; i++)
        capacity += type->itables[i].interface->method_count;
    MethodList list = {host_scratch(vm->host, capacity * sizeof(Method *)), 0};
    for (uint32_t i = 0; type->interface_count && i < type->itable_count; i++) {
        const Class *interface = type->itables[i].interface;
        if (!is_new_interface(type, interface))
            continue;
        uint32_t first = list.count;
        for (Method *method = interface->methods; method < interface->methods + interface->method_count; method++) {
            if (!method_is_virtual(method) || find_signature((MethodList){list.items, first}, method) >= 0)
                continue;
            Method *selected = method_implementation(type, method);
            if (!selected || class_is_interface(selected->owner))
                list.items[list.count++] = selected ? selected : find_abstract_declaration(type, method);
        }
        sort_methods(vm, list, first);
    }
    return list;
}

bool vtable_has_overpasses(const Class *type) {
    for (uint32_t i = 0; i < type->itable_count; i++) {
        if (type->itables[i].interface->has_default_methods)
            return true;
    }
    return false;
}

/* Adds the methods of `list` that are abstract, or those that are not. One that has an inherited slot takes that. */
static void add_interface_methods(const Class *type, MethodList *table, MethodList list, bool is_abstract) {
    for (uint32_t i = 0; i < list.count; i++) {
        if (((list.items[i]->access & ACC_ABSTRACT) != 0) != is_abstract)
            continue;
        int32_t slot = find_signature((MethodList){table->items, type->super->vtable_length}, list.items[i]);
        table->items[slot >= 0 ? (uint32_t)slot : table->count++] = list.items[i];
    }
}

/* ---- Building ---- */

static void build_class_table(Vm *vm, Class *type) {
    uint32_t inherited_count = type->super ? type->super->vtable_length : 0;
    MethodList from_interfaces = list_interface_methods(vm, type);
    size_t capacity = (size_t)inherited_count + type->method_count + from_interfaces.count;
    MethodList table = {host_scratch(vm->host, capacity * sizeof(Method *)), inherited_count};
    if (inherited_count)
        memcpy(table.items, type->super->vtable, inherited_count * sizeof(Method *));
    for (Method *method = type->methods; method < type->methods + type->method_count; method++) {
        if (method_is_virtual(method) && override_slots((MethodList){table.items, inherited_count}, method))
            table.items[table.count++] = method;
    }
    sort_methods(vm, table, inherited_count);
    for (uint32_t slot = inherited_count; slot < table.count; slot++)
        table.items[slot]->vtable_index = (int32_t)slot;

    bool has_overpasses = vtable_has_overpasses(type);
    if (has_overpasses)
        add_interface_methods(type, &table, from_interfaces, true);
    type->table_first_group_end = table.count;
    add_interface_methods(type, &table, from_interfaces, !has_overpasses);

    size_t size = table.count * sizeof(Method *);
    type->vtable = memcpy(metaspace_arena_allocate(&type->loader->metaspace, size), table.items, size);
    type->vtable_length = table.count;
}

static bool redeclares_object_method(const Method *method) {
    const Method *inherited = class_declared_method(method->owner->super, method->name, method->descriptor);
    return inherited && (inherited->access & ACC_PUBLIC);
}

static bool needs_itable_slot(const Method *method) {
    return method_is_virtual(method) && !redeclares_object_method(method);
}

uint32_t itable_count_methods(const Class *interface) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < interface->method_count; i++)
        count += needs_itable_slot(&interface->methods[i]);
    return count;
}

/* HotSpot calls a redeclared method of Object through the vtable. Here those have the indexes after the itable's. */
static void number_interface_methods(Vm *vm, Class *type) {
    type->vtable = type->super->vtable;
    type->vtable_length = type->super->vtable_length;
    MethodList list = {host_scratch(vm->host, type->method_count * sizeof(Method *)), 0};
    for (Method *method = type->methods; method < type->methods + type->method_count; method++) {
        if (needs_itable_slot(method))
            list.items[list.count++] = method;
        type->has_default_methods |= !(method->access & (ACC_STATIC | ACC_ABSTRACT));
    }
    sort_methods(vm, list, 0);
    for (Method *method = type->methods; method < type->methods + type->method_count; method++) {
        if (method_is_virtual(method) && redeclares_object_method(method))
            list.items[list.count++] = method;
    }
    for (uint32_t i = 0; i < list.count; i++)
        list.items[i]->vtable_index = (int32_t)i;
}

void vtable_build(Vm *vm, Class *type) {
    for (uint32_t i = 0; !type->is_trusted && i < type->method_count; i++) {
        if (method_is_virtual(&type->methods[i]))
            check_final_override(vm, &type->methods[i]);
    }
    (class_is_interface(type) ? number_interface_methods : build_class_table)(vm, type);
}

/* ---- Queries ---- */

int32_t vtable_find_slot(const Class *named, const Method *resolved) {
    if (!class_is_interface(resolved->owner))
        return (resolved->access | resolved->owner->access) & ACC_FINAL ? NO_VTABLE_INDEX : resolved->vtable_index;
    if (class_is_interface(named) && !redeclares_object_method(resolved))
        return NO_VTABLE_INDEX;
    return find_signature((MethodList){named->vtable, named->vtable_length}, resolved);
}

bool vtable_is_slot_exact(const Class *type, uint32_t slot) {
    while (type->super && slot < type->super->vtable_length)
        type = type->super;
    if (!type->super)
        return true;
    uint32_t boundary = type->table_first_group_end;
    return (slot < boundary ? boundary - type->super->vtable_length : type->vtable_length - boundary) == 1;
}
