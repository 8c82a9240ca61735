#include "runtime/well_known.h"

#include "runtime/objects.h"

const WellKnownSymbols well_known_default_symbols = {
#define CLASS(id, name) .class_names[WK_##id] = name,
#define FIELD(owner, name, descriptor) .fields[WK_##owner##_##name] = {WK_##owner, #name, descriptor},
#define METHOD(owner, name, descriptor) .methods[WK_##owner##_##name] = {WK_##owner, #name, descriptor},
#define CONSTRUCTOR(owner, suffix, descriptor) .methods[WK_##owner##_##suffix] = {WK_##owner, "<init>", descriptor},
#include "runtime/well_known.def"
};

bool well_known_is_class(const Vm *vm, const Class *type, WellKnownClass id) {
    const char *name = vm->profile->well_known.class_names[id];
    return name && type->is_trusted && !type->loader->object && strcmp(type->name, name) == 0;
}

Class *well_known_class_if_any(Vm *vm, WellKnownClass id) {
    Class **cached = &vm->well_known.classes[id];
    if (*cached)
        return *cached;
    const char *name = vm->profile->well_known.class_names[id];
    Class *type = name ? class_load_boot(vm, name) : nullptr;
    /* Where this JDK lacks a class, a program might define one of that name. */
    return *cached = type && type->is_trusted ? type : nullptr;
}

Field *well_known_field_if_any(Vm *vm, WellKnownField id) {
    WellKnownCache *cache = &vm->well_known;
    if (cache->fields[id] || cache->is_field_absent[id])
        return cache->fields[id];
    MemberSymbol symbol = vm->profile->well_known.fields[id];
    const Class *owner = well_known_class_if_any(vm, symbol.owner);
    cache->fields[id] = owner ? class_find_field(owner, symbol.name, symbol.descriptor) : nullptr;
    cache->is_field_absent[id] = !cache->fields[id];
    return cache->fields[id];
}

Method *well_known_method_if_any(Vm *vm, WellKnownMethod id) {
    Method **cached = &vm->well_known.methods[id];
    if (*cached)
        return *cached;
    MemberSymbol symbol = vm->profile->well_known.methods[id];
    const Class *owner = well_known_class_if_any(vm, symbol.owner);
    return *cached = owner ? class_declared_method(owner, symbol.name, symbol.descriptor) : nullptr;
}

[[noreturn]] static void fail_missing(Vm *vm, const char *name) {
    host_fail(vm->host, "this JDK has no %s; jvmscope works with JDK 17, 21 and 25", name);
}

[[noreturn]] static void fail_missing_member(Vm *vm, MemberSymbol symbol) {
    const char *owner = well_known_default_symbols.class_names[symbol.owner];
    fail_missing(vm, host_format(vm->host, "%s.%s:%s", owner, symbol.name, symbol.descriptor ? symbol.descriptor : ""));
}

Class *well_known_class(Vm *vm, WellKnownClass id) {
    Class *type = well_known_class_if_any(vm, id);
    if (!type)
        fail_missing(vm, well_known_default_symbols.class_names[id]);
    return type;
}

Field *well_known_field(Vm *vm, WellKnownField id) {
    Field *field = well_known_field_if_any(vm, id);
    if (!field)
        fail_missing_member(vm, vm->profile->well_known.fields[id]);
    return field;
}

Method *well_known_method(Vm *vm, WellKnownMethod id) {
    Method *method = well_known_method_if_any(vm, id);
    if (!method)
        fail_missing_member(vm, vm->profile->well_known.methods[id]);
    return method;
}

static const Field *require_field(Vm *vm, Ref object, WellKnownField id) {
    const Field *field = well_known_field(vm, id);
    if (!(field->access & ACC_STATIC))
        require_instance(vm, object, field->owner);
    return field;
}

Slot well_known_get(Vm *vm, Ref object, WellKnownField id) {
    return field_get(vm, object, require_field(vm, object, id));
}

void well_known_put(Vm *vm, Ref object, WellKnownField id, Slot value) {
    field_put(vm, object, require_field(vm, object, id), value);
}
