/* java.lang.invoke.MethodHandleNatives: the VM ties each MemberName to the field or method that it names. The library
 * builds method handles out of those, and out of bytecode that it writes. */
#include "classfile/descriptor.h"
#include "jdk/natives/reflection.h"
#include "runtime/resolve.h"
#include "runtime/vtable.h"

/* The bits of MemberName.flags above the access flags. */
enum {
    IS_METHOD = 0x10000,
    IS_CONSTRUCTOR = 0x20000,
    IS_FIELD = 0x40000,
    CALLER_SENSITIVE = 0x100000,
    TRUSTED_FINAL = 0x200000,
    HIDDEN_MEMBER = 0x400000,
    KIND_SHIFT = 24,
};

static const void *target_of(Vm *vm, Ref member, WellKnownField link) {
    uint32_t offset = (uint32_t)well_known_get(vm, member, link).i;
    return offset ? arena_at(vm->arena, offset) : NULL;
}

/* One of `field` and `method` is NULL. */
static void set_target(Vm *vm, Ref member, const Class *named, const Field *field, const Method *method,
                       int32_t flags) {
    well_known_put(vm, member, WK_MemberName_clazz, slot_class(named));
    well_known_put(vm, member, WK_MemberName_flags, slot_int(flags));
    well_known_put(vm, member, WK_MemberName_vm_field, slot_int(field ? (int32_t)arena_offset(vm->arena, field) : 0));
    well_known_put(vm, member, WK_MemberName_vm_method,
                   slot_int(method ? (int32_t)arena_offset(vm->arena, method) : 0));
    well_known_put(vm, member, WK_MemberName_vm_holder, slot_class(field ? field->owner : method->owner));
}

static void set_field(Vm *vm, Ref member, const Field *field, bool is_setter) {
    ReferenceKind getter = field->access & ACC_STATIC ? REF_GET_STATIC : REF_GET_FIELD;
    int32_t kind = (int32_t)getter + (is_setter ? REF_PUT_FIELD - REF_GET_FIELD : 0);
    set_target(vm, member, field->owner, field, NULL,
               field->access | IS_FIELD | (field_is_trusted_final(field) ? TRUSTED_FINAL : 0) | kind << KIND_SHIFT);
}

int32_t member_flags(const Vm *vm, const Method *method) {
    return method->access | (method_is_constructor(method) ? IS_CONSTRUCTOR : IS_METHOD) |
           (method_is_caller_sensitive(method) ? CALLER_SENSITIVE : 0) |
           (vm->profile->natives.has_class_frame_info && (method->flags & METHOD_HIDDEN) ? HIDDEN_MEMBER : 0);
}

/* The kind of reference says how the method is called, so one that nothing can override is marked as special. */
static void set_method(Vm *vm, Ref member, const Class *named, const Method *method, bool is_special) {
    const Class *owner = method->owner;
    ReferenceKind kind = REF_INVOKE_VIRTUAL;
    if (method->access & ACC_STATIC)
        kind = REF_INVOKE_STATIC;
    else if (is_special || (method->access & (ACC_PRIVATE | ACC_FINAL)) || (owner->access & ACC_FINAL) ||
             method_is_constructor(method))
        kind = REF_INVOKE_SPECIAL;
    else if (class_is_interface(owner) && class_is_interface(named))
        kind = REF_INVOKE_INTERFACE;
    else if (class_is_interface(owner))
        owner = named;
    set_target(vm, member, owner, NULL, method, member_flags(vm, method) | (int32_t)kind << KIND_SHIFT);
}

void member_name_set_method(Vm *vm, Ref member, Method *method) {
    set_method(vm, member, method->owner, method, false);
}

/* From a Field, Method or Constructor. */
static Slot init(Vm *vm, Slot *args) {
    Ref member = require_non_null(vm, args[0].ref), reflected = require_non_null(vm, args[1].ref);
    if (object_class(vm, reflected) == well_known_class(vm, WK_Field)) {
        set_field(vm, member, reflected_field(vm, reflected), false);
        return SLOT_VOID;
    }
    Method *method = reflected_method(vm, reflected);
    if (!(method->flags & METHOD_POLYMORPHIC))
        member_name_set_method(vm, member, method);
    return SLOT_VOID;
}

/* Fills in the name and the type, where the library has left them out. */
static Slot expand(Vm *vm, Slot *args) {
    Ref member = args[0].ref;
    const Field *field = target_of(vm, member, WK_MemberName_vm_field);
    const Method *method = field ? NULL : member_name_method(vm, member);
    if (!well_known_get(vm, member, WK_MemberName_name).ref)
        well_known_put(vm, member, WK_MemberName_name, slot_interned(vm, field ? field->name : method->name));
    if (!well_known_get(vm, member, WK_MemberName_type).ref)
        well_known_put(vm, member, WK_MemberName_type,
                       slot_interned(vm, field ? field->descriptor : method->descriptor));
    return SLOT_VOID;
}

/* ---- Resolving ---- */

typedef struct Request {
    Ref member;
    Class *named, *caller;
    const char *name, *descriptor;
    ReferenceKind kind;
} Request;

/* A LinkageError, which is thrown unless the library was only trying its luck. No type means success. */
typedef struct LinkError {
    const char *type, *message;
} LinkError;

static const char *class_descriptor(Vm *vm, Ref mirror) {
    const Class *type = require_class(vm, mirror);
    if (type->primitive)
        return host_format(vm->host, "%c", type->primitive);
    return type->component ? type->name : host_format(vm->host, "L%s;", type->name);
}

/* Of a Class, or for a method of a MethodType. The library resolves no member whose type is still a String. */
static const char *descriptor_of(Vm *vm, Ref type, bool is_field) {
    if (is_field)
        return class_descriptor(vm, type);
    Ref parameters = well_known_get(vm, type, WK_MethodType_ptypes).ref;
    if (array_length(vm, require_non_null(vm, parameters)) > UINT8_MAX)
        throw_new(vm, "java/lang/IllegalArgumentException", "bad parameter count");
    const char *list = "";
    for (int32_t i = 0; i < array_length(vm, parameters); i++) {
        list = host_format(vm->host, "%s%s", list, class_descriptor(vm, array_get(vm, parameters, i)));
        if (strlen(list) > UINT16_MAX)
            throw_new(vm, "java/lang/NoSuchMethodError", "no method has so long a descriptor");
    }
    Ref result = well_known_get(vm, type, WK_MethodType_rtype).ref;
    return host_format(vm->host, "(%s)%s", list, class_descriptor(vm, result));
}

static LinkError resolve_field_name(Vm *vm, const Request *request) {
    const Field *field = class_find_field(request->named, request->name, request->descriptor);
    if (!field || !field->info)
        return (LinkError){"java/lang/NoSuchFieldError",
                           vm->profile->messages.format_no_such_field(
                               vm, request->named, (NameAndType){request->name, request->descriptor})};
    set_field(vm, request->member, field, request->kind == REF_PUT_FIELD || request->kind == REF_PUT_STATIC);
    return (LinkError){0};
}

static LinkError create_link_error(Vm *vm, const Request *request, const Class *owner, const char *type,
                                   const char *before) {
    const char *method = method_format(vm, owner, request->name, request->descriptor);
    return (LinkError){type, host_format(vm->host, "%s'%s'", before, method)};
}

/* Of the signature-polymorphic methods, the VM itself runs invokeBasic and linkTo*. The library links the others. */
static bool is_left_to_library(const Method *method) {
    return (method->flags & METHOD_POLYMORPHIC) && (method->access & ACC_PUBLIC);
}

static LinkError resolve_method_name(Vm *vm, const Request *request) {
    static const char *const incompatible = "java/lang/IncompatibleClassChangeError";
    const Class *named = request->named;
    ReferenceKind kind = request->kind;
    if (kind == (class_is_interface(named) ? REF_INVOKE_VIRTUAL : REF_INVOKE_INTERFACE))
        return (LinkError){incompatible,
                           host_format(vm->host,
                                       kind == REF_INVOKE_VIRTUAL ? "Found interface %s, but class was expected"
                                                                  : "Found class %s, but interface was expected",
                                       class_java_name(vm, named))};
    Method *method = request->name[0] == '<' ? class_declared_method(named, request->name, request->descriptor)
                                             : class_find_method(named, request->name, request->descriptor);
    if (!method || is_left_to_library(method) || strcmp(method->name, "<clinit>") == 0)
        return create_link_error(vm, request, named, "java/lang/NoSuchMethodError", "");
    if (request->caller && !access_allows_method(vm, request->caller, named, method))
        return (LinkError){"java/lang/IllegalAccessError", access_method_denial(vm, request->caller, method)};
    if ((kind == REF_INVOKE_STATIC) != ((method->access & ACC_STATIC) != 0))
        return create_link_error(vm, request, method->owner, incompatible,
                                 kind == REF_INVOKE_STATIC    ? "Expected static method "
                                 : kind == REF_INVOKE_VIRTUAL ? "Expecting non-static method "
                                                              : "Expected instance not static method ");
    if (kind == REF_INVOKE_SPECIAL && request->caller)
        method = method_select_special(vm, request->caller, named, method);
    if (kind == REF_INVOKE_SPECIAL && (method->access & ACC_ABSTRACT))
        return create_link_error(vm, request, named, "java/lang/AbstractMethodError", "");
    set_method(vm, request->member, named, method, kind == REF_INVOKE_SPECIAL);
    return (LinkError){0};
}

static Slot resolve(Vm *vm, Slot *args) {
    Ref member = args[0].ref;
    if (target_of(vm, member, WK_MemberName_vm_method) || target_of(vm, member, WK_MemberName_vm_field))
        return args[0];
    Slot owner = well_known_get(vm, member, WK_MemberName_clazz);
    Ref name = well_known_get(vm, member, WK_MemberName_name).ref,
        type = well_known_get(vm, member, WK_MemberName_type).ref;
    if (!owner.ref || !name || !type)
        throw_new(vm, "java/lang/IllegalArgumentException", "nothing to resolve");
    int32_t flags = well_known_get(vm, member, WK_MemberName_flags).i;
    Request request = {.member = member,
                       .named = class_argument(vm, owner),
                       .caller = args[1].ref ? class_argument(vm, args[1]) : NULL,
                       .name = string_to_name(vm, name),
                       .descriptor = descriptor_of(vm, type, flags & IS_FIELD),
                       .kind = flags >> KIND_SHIFT & 0xf};
    if (request.named->file)
        class_link(vm, request.named);
    LinkError error = flags & IS_FIELD ? resolve_field_name(vm, &request) : resolve_method_name(vm, &request);
    if (!error.type)
        return args[0];
    if (args[3].i)
        return slot_ref(0);
    throw_new(vm, error.type, "%s", error.message);
}

/* ---- Fields and call sites ---- */

static const Field *field_of(Vm *vm, Ref member) {
    const Field *field = target_of(vm, member, WK_MemberName_vm_field);
    if (!field)
        throw_new(vm, "java/lang/InternalError", "mname not resolved");
    return field;
}

static Slot field_offset(Vm *vm, Slot *args) {
    return slot_long(field_of(vm, args[0].ref)->offset);
}

static Slot static_field_base(Vm *vm, Slot *args) {
    return slot_class(field_of(vm, args[0].ref)->owner);
}

/* A call site's target is read at each call, so there is no compiled code to throw away. */
static Slot set_call_site_target(Vm *vm, Slot *args) {
    well_known_put(vm, args[0].ref, WK_CallSite_target, args[1]);
    return SLOT_VOID;
}

/* Only the library's assertions (-esa) ask: {a field's offset, a method's vtable or itable index, or -2 if it is
 * not dispatched; its class or itself}. */
static Slot get_member_info(Vm *vm, Slot *args) {
    int32_t flags = well_known_get(vm, args[0].ref, WK_MemberName_flags).i;
    ReferenceKind kind = flags >> KIND_SHIFT & 0xf;
    const Method *method = target_of(vm, args[0].ref, WK_MemberName_vm_method);
    int64_t index = -2;
    if (flags & IS_FIELD)
        index = field_of(vm, args[0].ref)->offset;
    else if (method && kind == REF_INVOKE_VIRTUAL)
        index = vtable_find_slot(require_class(vm, well_known_get(vm, args[0].ref, WK_MemberName_clazz).ref), method);
    else if (method && kind == REF_INVOKE_INTERFACE)
        index = method->vtable_index;
    Ref info = array_new_of(vm, vm->state->object_class, 2);
    array_set(vm, info, 0, box_new(vm, 'J', slot_long(index)));
    array_set(vm, info, 1, flags & IS_FIELD ? well_known_get(vm, args[0].ref, WK_MemberName_clazz).ref : args[0].ref);
    return slot_ref(info);
}

/* The interpreter handles every call of these, so only reflection can come here. */
static Slot reject_reflective_call(Vm *vm, Slot *args) {
    throw_new(vm, "java/lang/UnsupportedOperationException", "MethodHandle.%s cannot be invoked reflectively",
              vm->thread->top->method->name);
}

#define NATIVES_CLASS "java/lang/invoke/MethodHandleNatives."
#define MEMBER "Ljava/lang/invoke/MemberName;"
#define SITE_AND_TARGET ":(Ljava/lang/invoke/CallSite;Ljava/lang/invoke/MethodHandle;)V"

const Native natives_method_handles[] = {
    {NATIVES_CLASS "init:(" MEMBER "Ljava/lang/Object;)V", init, 0},
    {NATIVES_CLASS "expand:(" MEMBER ")V", expand, 0},
    {NATIVES_CLASS "resolve:(" MEMBER "Ljava/lang/Class;IZ)" MEMBER, resolve, 0},
    {NATIVES_CLASS "objectFieldOffset:(" MEMBER ")J", field_offset, 0},
    {NATIVES_CLASS "staticFieldOffset:(" MEMBER ")J", field_offset, 0},
    {NATIVES_CLASS "staticFieldBase:(" MEMBER ")Ljava/lang/Object;", static_field_base, 0},
    {NATIVES_CLASS "getMemberVMInfo:(" MEMBER ")Ljava/lang/Object;", get_member_info, 0},
    {NATIVES_CLASS "setCallSiteTargetNormal" SITE_AND_TARGET, set_call_site_target, 0},
    {NATIVES_CLASS "setCallSiteTargetVolatile" SITE_AND_TARGET, set_call_site_target, 0},
    {NATIVES_CLASS "clearCallSiteContext:(Ljava/lang/invoke/MethodHandleNatives$CallSiteContext;)V", native_nothing, 0},
    {NATIVES_CLASS "getNamedCon:(I[Ljava/lang/Object;)I", native_nothing, 0},
    {"java/lang/invoke/MethodHandle.invoke:([Ljava/lang/Object;)Ljava/lang/Object;", reject_reflective_call, 0},
    {"java/lang/invoke/MethodHandle.invokeExact:([Ljava/lang/Object;)Ljava/lang/Object;", reject_reflective_call, 0},
    {0},
};
