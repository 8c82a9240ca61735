/* The JNI functions for classes, objects, fields and methods. */
#include "classfile/descriptor.h"
#include "jdk/natives/reflection.h"
#include "jni/jni.h"

/* ---- Classes ---- */

static const char *require_text(const Request *request, int i) {
    if (!jni_text(request, i))
        jni_misuse(request, " with null where it needs a string");
    return jni_text(request, i);
}

Slot jni_find_class(Request *request) {
    Vm *vm = request->vm;
    const char *name = jni_text(request, 0);
    if (!name)
        throw_new(vm, "java/lang/NoClassDefFoundError", "No class name given");
    size_t length = strlen(name);
    if (length > 2 && name[0] == 'L' && name[length - 1] == ';')
        name = host_format(vm->host, "%.*s", (int)length - 2, name + 1);
    if (length == 0 || length > UINT16_MAX || strchr(name, '.'))
        throw_new(vm, "java/lang/NoClassDefFoundError", "%s", name);
    Class *type = class_load(vm, request->call->loader, name);
    class_initialize(vm, type);
    return jni_local(request, class_mirror(type));
}

Slot jni_define_class(Request *request) {
    Vm *vm = request->vm;
    Ref loader =
        request->values[1].j ? jni_instance(request, request->values[1], well_known_class(vm, WK_ClassLoader)) : 0;
    Definition definition = {.loader = loader_of(vm, loader),
                             .name = jni_text(request, 0),
                             .bytes = jni_bytes(request, 2, (uint32_t)request->values[3].i)};
    return jni_local(request, class_mirror(class_define(vm, &definition)));
}

Slot jni_get_superclass(Request *request) {
    const Class *type = jni_class(request, request->values[0]);
    return jni_local(request, class_is_interface(type) ? 0 : slot_class(type->super).ref);
}

Slot jni_is_assignable(Request *request) {
    return slot_int(
        class_is_assignable(jni_class(request, request->values[0]), jni_class(request, request->values[1])));
}

Slot jni_get_object_class(Request *request) {
    return jni_local(request, class_mirror(object_class(request->vm, jni_object(request, request->values[0]))));
}

Slot jni_is_instance(Request *request) {
    Ref object = jni_any(request, request->values[0]);
    return slot_int(!object || object_is_instance(request->vm, object, jni_class(request, request->values[1])));
}

Slot jni_get_module(Request *request) {
    Ref mirror = class_mirror(jni_class(request, request->values[0]));
    return jni_local(request, well_known_get(request->vm, mirror, WK_Class_module).ref);
}

/* ---- IDs ---- */

/* An ID lasts for the whole run, and so keeps its class loaded. */
static Slot get_member_id(Vm *vm, Member member) {
    Jni *jni = jni_state(vm);
    for (uint32_t i = 0; i < jni->member_count; i++) {
        if (jni->members[i].method == member.method && jni->members[i].field == member.field)
            return slot_long(i + 1);
    }
    const Class *owner = member.method ? member.method->owner : member.field->owner;
    if (owner->loader->group.owner)
        loader_handle(vm->state->boot_loader, class_mirror(owner));
    jni->members = jni_grow(vm, jni->members, jni->member_count, sizeof member);
    jni->members[jni->member_count++] = member;
    return slot_long(jni->member_count);
}

/* The native side needs the descriptor to read a variable list of arguments. */
static Slot method_id(Request *request, Method *method) {
    request->reply = (Bytes){(const uint8_t *)method->descriptor, strlen(method->descriptor)};
    return get_member_id(request->vm, (Member){.method = method});
}

static Member get_member(const Request *request, int i, bool is_method) {
    const Jni *jni = request->vm->state->jni;
    uint64_t index = (uint64_t)request->values[i].j - 1;
    if (index >= jni->member_count || (jni->members[index].method != NULL) != is_method)
        jni_misuse(request, request->values[i].j ? " with something that is not a %s ID" : " with a null %s ID",
                   is_method ? "method" : "field");
    return jni->members[index];
}

Slot jni_get_method_id(Request *request) {
    Vm *vm = request->vm;
    Class *type = jni_class(request, request->values[0]);
    const char *name = require_text(request, 1), *descriptor = require_text(request, 2);
    bool is_static = request->function->type == 'S';
    if (!type->primitive)
        class_initialize(vm, type);
    Method *method = type->primitive ? NULL
                     : *name == '<'  ? class_declared_method(type, name, descriptor)
                                     : class_find_method(type, name, descriptor);
    if (!method || (method->flags & METHOD_POLYMORPHIC) || ((method->access & ACC_STATIC) != 0) != is_static) {
        if (!class_declared_method(type, name, NULL))
            throw_new(vm, "java/lang/NoSuchMethodError", "%s", name);
        throw_new(vm, "java/lang/NoSuchMethodError", "%sL%s;.%s%s", is_static ? "static " : "", type->name, name,
                  descriptor);
    }
    return method_id(request, method);
}

/* Unlike resolution (JVMS 5.4.3.2), it looks past a field of the other kind. */
static Field *find_field(const Class *type, const char *name, const char *descriptor, bool is_static) {
    for (; type; type = type->super) {
        Field *field = class_declared_field(type, name, descriptor);
        if (field && field->info && ((field->access & ACC_STATIC) != 0) == is_static)
            return field;
        for (uint32_t i = 0; is_static && i < type->interface_count; i++) {
            if ((field = class_find_field(type->interfaces[i], name, descriptor)))
                return field;
        }
    }
    return NULL;
}

Slot jni_get_field_id(Request *request) {
    Vm *vm = request->vm;
    Class *type = jni_class(request, request->values[0]);
    const char *name = require_text(request, 1), *descriptor = require_text(request, 2);
    if (!type->primitive)
        class_initialize(vm, type);
    bool is_static = request->function->type == 'S';
    Field *field = find_field(type, name, descriptor, is_static);
    if (!field) {
        if (is_static)
            throw_new(vm, "java/lang/NoSuchFieldError", "%s", name);
        throw_new(vm, "java/lang/NoSuchFieldError", "%s.%s %s", class_java_name(vm, type), name, descriptor);
    }
    return get_member_id(vm, (Member){.field = field});
}

Slot jni_from_reflected_method(Request *request) {
    Vm *vm = request->vm;
    Method *method =
        reflected_method(vm, jni_instance(request, request->values[0], well_known_class(vm, WK_Executable)));
    class_initialize(vm, method->owner);
    return method_id(request, method);
}

Slot jni_from_reflected_field(Request *request) {
    Vm *vm = request->vm;
    Field *field = reflected_field(vm, jni_instance(request, request->values[0], well_known_class(vm, WK_Field)));
    class_initialize(vm, field->owner);
    return get_member_id(vm, (Member){.field = field});
}

Slot jni_to_reflected_method(Request *request) {
    return jni_local(request, reflect_method(request->vm, get_member(request, 1, true).method));
}

Slot jni_to_reflected_field(Request *request) {
    return jni_local(request, reflect_field(request->vm, get_member(request, 1, false).field));
}

/* ---- Fields ---- */

static char jni_type(char first) {
    return (char)(first == '[' ? 'L' : first);
}

static Slot to_native(const Request *request, Slot value) {
    return request->function->type == 'L' ? jni_local(request, value.ref) : value;
}

static Field *require_field(const Request *request, bool is_static, Ref *object) {
    Field *field = get_member(request, 1, false).field;
    if (((field->access & ACC_STATIC) != 0) != is_static || jni_type(*field->descriptor) != request->function->type)
        jni_misuse(request, " for the %sfield %s, whose descriptor is %s", field->access & ACC_STATIC ? "static " : "",
                   field->name, field->descriptor);
    *object = is_static ? 0 : jni_instance(request, request->values[0], field->owner);
    return field;
}

static Slot get(const Request *request, bool is_static) {
    Ref object;
    const Field *field = require_field(request, is_static, &object);
    return to_native(request, field_get(request->vm, object, field));
}

static Slot set(const Request *request, bool is_static) {
    Ref object;
    const Field *field = require_field(request, is_static, &object);
    Slot value = request->values[2];
    if (request->function->type == 'L')
        value = slot_ref(jni_typed(request, value, field->owner->loader, field->descriptor));
    if (request->function->type == 'Z')
        value = slot_int(value.i & 1); /* as putfield does (JVMS 6.5) */
    field_put(request->vm, object, field, value);
    return SLOT_VOID;
}

Slot jni_get_field(Request *request) {
    return get(request, false);
}

Slot jni_get_static(Request *request) {
    return get(request, true);
}

Slot jni_set_field(Request *request) {
    return set(request, false);
}

Slot jni_set_static(Request *request) {
    return set(request, true);
}

/* ---- Calls ---- */

/* The slots for the method whose ID is argument `i`, with the first left for the receiver, if it has one. */
static Slot *get_arguments(const Request *request, const Method *method, int i) {
    Slot *slots = host_scratch(request->vm->host, (method->argument_slots + 1) * sizeof(Slot));
    Slot *next = method->access & ACC_STATIC ? slots : slots + 1;
    size_t size = 0;
    for (const char *type = method->descriptor + 1; *type != ')'; type = descriptor_next(type)) {
        size += sizeof(Slot);
        memcpy(next, jni_bytes(request, i + 1, size).data + size - sizeof(Slot), sizeof(Slot));
        if (descriptor_is_reference(*type))
            *next = slot_ref(jni_typed(request, *next, method->owner->loader, type));
        next += descriptor_slots(*type);
    }
    return slots;
}

static Slot call(Request *request, int i, bool is_static, bool selects) {
    Vm *vm = request->vm;
    if (request->has_called)
        return to_native(request, native_result(vm));
    Method *method = get_member(request, i, true).method;
    char type = request->function->type;
    /* HotSpot lets a result be dropped, and real libraries rely on it. */
    if (((method->access & ACC_STATIC) != 0) != is_static || (type != 'V' && jni_type(method->result) != type))
        jni_misuse(request, " for the %smethod %s", method->access & ACC_STATIC ? "static " : "",
                   method_format(vm, method->owner, method->name, method->descriptor));
    Slot *slots = get_arguments(request, method, i);
    if (!is_static) {
        require_non_null(vm, jni_any(request, request->values[0]));
        slots[0] = slot_ref(jni_instance(request, request->values[0], method->owner));
    }
    if (selects && *method->name != '<')
        method = method_select(vm, object_class(vm, slots[0].ref), method);
    jni_call_java(request, method, slots);
}

Slot jni_call_virtual(Request *request) {
    return call(request, 1, false, true);
}

Slot jni_call_nonvirtual(Request *request) {
    return call(request, 2, false, false);
}

Slot jni_call_static(Request *request) {
    return call(request, 1, true, false);
}

static Class *require_instantiable_class(const Request *request) {
    return reflect_instantiable(request->vm, jni_class(request, request->values[0]));
}

Slot jni_allocate_object(Request *request) {
    return jni_local(request, object_new(request->vm, require_instantiable_class(request)));
}

Slot jni_new_object(Request *request) {
    Ref *exception = &native_roots(request->vm)[JNI_NEW_OBJECT];
    if (request->has_called)
        return jni_local(request, *exception);
    Class *type = require_instantiable_class(request);
    Method *constructor = get_member(request, 1, true).method;
    if (!method_is_constructor(constructor) || !class_extends(type, constructor->owner))
        jni_misuse(request, " with a method that is no constructor of %s", class_java_name(request->vm, type));
    Slot *slots = get_arguments(request, constructor, 1);
    slots[0] = slot_ref(*exception = object_new(request->vm, type));
    jni_call_java(request, constructor, slots);
}
