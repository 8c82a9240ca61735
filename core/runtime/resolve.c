#include "runtime/resolve.h"

#include "classfile/descriptor.h"
#include "runtime/constraints.h"
#include "runtime/exceptions.h"
#include "runtime/module.h"
#include "runtime/objects.h"
#include "runtime/signature.h"
#include "runtime/vm_procedure.h"

#define ICCE "java/lang/IncompatibleClassChangeError"
#define ILLEGAL_ACCESS "java/lang/IllegalAccessError"

void resolve_record(Vm *vm, Class *from, uint16_t index, PoolEntry entry, EntryState state) {
    from->pool[index] = entry;
    from->pool_states[index] = (uint8_t)state;
    if (state != ENTRY_FAILED)
        host_report_stop_event(vm->host, &(Event){.kind = EVENT_RESOLVE, .resolve = {from, index}});
}

/* JVMS 5.4.3: an entry that has failed fails again in the same way. */
static bool is_resolved(Vm *vm, const Class *from, uint16_t index) {
    if (from->pool_states[index] == ENTRY_FAILED)
        throw_object(vm, *from->pool[index].object);
    return from->pool_states[index] != ENTRY_SYMBOLIC;
}

static bool reaches_everything(const Class *from) {
    return from->is_trusted || from->is_accessor;
}

bool access_allows_class(Vm *vm, const Class *from, const Class *type) {
    while (type->component)
        type = type->component;
    if (reaches_everything(from) || type->primitive || class_same_package(from, type))
        return true;
    return (type->access & ACC_PUBLIC) && !module_denies(vm, from, type);
}

static bool access_allows_member(Vm *vm, Class *from, const Class *named, Class *owner, uint16_t access) {
    if ((access & ACC_PUBLIC) || from == owner)
        return true;
    if (access & ACC_PRIVATE)
        return class_nest_host(vm, from) == class_nest_host(vm, owner);
    if (class_same_package(from, owner))
        return true;
    return (access & ACC_PROTECTED) && !class_is_interface(from) && class_extends(from, owner) &&
           ((access & ACC_STATIC) || class_extends(named, from) || class_extends(from, named));
}

/* An array's clone is public (JLS 10.7). */
bool access_allows_method(Vm *vm, Class *from, const Class *named, const Method *method) {
    return (named->component && strcmp(method->name, "clone") == 0) ||
           access_allows_member(vm, from, named, method->owner, method->access);
}

Class *access_require_class(Vm *vm, const Class *from, Class *type) {
    if (access_allows_class(vm, from, type))
        return type;
    while (type->component)
        type = type->component;
    if (type->access & ACC_PUBLIC)
        throw_new(vm, ILLEGAL_ACCESS, "%s", module_denies(vm, from, type));
    throw_new(vm, ILLEGAL_ACCESS, "failed to access class %s from class %s (%s)", class_java_name(vm, type),
              class_java_name(vm, from), module_describe_both(vm, type, from));
}

/* Why a private member is out of reach although the class says that it is in a nest; or nothing. */
static const char *nest_remark(Vm *vm, const Class *type) {
    const char *claimed = class_claimed_host(type);
    const Class *host = claimed && type->nest_host == type ? loader_find(type->loader, claimed) : NULL;
    if (!host)
        return "";
    return host_format(vm->host, ", (Type %s (loader: %s) is not a nest member of type %s (loader: %s): %s)",
                       class_java_name(vm, type), module_describe_loader(vm, type->loader), class_java_name(vm, host),
                       module_describe_loader(vm, host->loader),
                       class_same_package(type, host) ? "current type is not listed as a nest member"
                                                      : "types are in different packages");
}

static const char *member_denial(Vm *vm, const Class *from, const Class *owner, uint16_t access, const char *member) {
    return host_format(vm->host, "class %s tried to access %s%s%s (%s)%s", class_java_name(vm, from),
                       access & ACC_ABSTRACT ? "abstract " : "",
                       access & ACC_PRIVATE     ? "private "
                       : access & ACC_PROTECTED ? "protected "
                                                : "",
                       member, module_describe_both(vm, from, owner),
                       access & ACC_PRIVATE ? nest_remark(vm, from) : "");
}

const char *access_method_denial(Vm *vm, const Class *from, const Method *method) {
    const char *signature = method_format(vm, method->owner, method->name, method->descriptor);
    return member_denial(vm, from, method->owner, method->access, host_format(vm->host, "method '%s'", signature));
}

Slot procedure_resolve_class(Vm *vm, Slot *args) {
    Class *from = mirror_class(vm, args[0].ref);
    uint16_t index = (uint16_t)args[1].i;
    Ref thrown = native_caught(vm);
    if (!thrown) {
        native_catch(vm);
        if (!is_resolved(vm, from, index))
            access_require_class(vm, from, class_load(vm, from->loader, constant_name(from->file, index)));
        return SLOT_VOID;
    }
    if (from->pool_states[index] == ENTRY_SYMBOLIC &&
        object_is_instance(vm, thrown, well_known_class(vm, WK_LinkageError)))
        resolve_record(vm, from, index, (PoolEntry){.object = loader_handle(from->loader, thrown)}, ENTRY_FAILED);
    throw_object(vm, thrown);
}

void resolve_class_recording(Vm *vm, Class *from, uint16_t index) {
    procedure_run(vm, PROCEDURE_resolve_class, (Slot[]){slot_ref(class_mirror(from)), slot_int(index)});
}

Class *resolve_class(Vm *vm, Class *from, uint16_t index) {
    if (is_resolved(vm, from, index))
        return from->pool[index].type;
    const char *name = constant_name(from->file, index);
    /* A loader of the program's own might answer otherwise if it were asked again, so its failure is recorded. */
    if (from->loader->group.owner && *name != '[' && !loader_find(from->loader, name))
        resolve_class_recording(vm, from, index);
    Class *type = class_load(vm, from->loader, name);
    /* So is a denial of access, which would not be repeated after a module has exported the package. */
    if (!access_allows_class(vm, from, type))
        resolve_class_recording(vm, from, index);
    resolve_record(vm, from, index, (PoolEntry){.type = type}, ENTRY_RESOLVED);
    return type;
}

Field *resolve_field(Vm *vm, Class *from, uint16_t index) {
    if (is_resolved(vm, from, index))
        return from->pool[index].field;
    Class *named = resolve_class(vm, from, from->file->constants[index].first);
    NameAndType member = constant_member(from->file, index);
    Field *field = class_find_field(named, member.name, member.descriptor);
    if (!field || !field->info)
        throw_new(vm, "java/lang/NoSuchFieldError", "%s",
                  vm->profile->messages.format_no_such_field(vm, named, member));
    if (!reaches_everything(from) && !access_allows_member(vm, from, named, field->owner, field->access))
        throw_new(vm, ILLEGAL_ACCESS, "%s",
                  member_denial(vm, from, field->owner, field->access,
                                host_format(vm->host, "field %s.%s", class_java_name(vm, field->owner), field->name)));
    constraints_add_field(vm, from, field);
    resolve_record(vm, from, index, (PoolEntry){.field = field}, ENTRY_RESOLVED);
    return field;
}

static CallForm polymorphic_form(const Method *method) {
    static const char *const names[] = {
        [CALL_INVOKE_BASIC] = "invokeBasic",          [CALL_LINK_TO_STATIC] = "linkToStatic",
        [CALL_LINK_TO_SPECIAL] = "linkToSpecial",     [CALL_LINK_TO_VIRTUAL] = "linkToVirtual",
        [CALL_LINK_TO_INTERFACE] = "linkToInterface",
    };
    for (CallForm form = CALL_INVOKE_BASIC; form <= CALL_LINK_TO_INTERFACE; form++) {
        if (strcmp(method->name, names[form]) == 0)
            return form;
    }
    return CALL_ADAPTER;
}

static _Noreturn void resolve_in_java(Vm *vm, Class *from, uint16_t index, const Method *method, uint32_t pc) {
    procedure_run(vm, PROCEDURE_resolve,
                  (Slot[]){slot_ref(class_mirror(from)), slot_int(index),
                           slot_int(method ? (int32_t)(method - from->methods) : -1), slot_int((int32_t)pc)});
}

/* The JDK links invoke, invokeExact and the access modes of a VarHandle. The rest are instructions of the VM's own. */
static void resolve_polymorphic(Vm *vm, Class *from, uint16_t index, const Method *method) {
    CallForm form = polymorphic_form(method);
    if (form == CALL_ADAPTER)
        resolve_in_java(vm, from, index, NULL, 0);
    VmState *vm_state = vm->state;
    vm_state->handle_form = well_known_field(vm, WK_MethodHandle_form)->offset;
    vm_state->form_entry = well_known_field(vm, WK_LambdaForm_vmentry)->offset;
    vm_state->member_target = well_known_field(vm, WK_MemberName_vm_method)->offset;
    CallSite described = {.form = form, .is_static = method->access & ACC_STATIC};
    signature_describe_site(vm, from, index, &described);
    CallSite *site = memcpy(metaspace_arena_allocate(&from->loader->metaspace, sizeof *site), &described, sizeof *site);
    resolve_record(vm, from, index, (PoolEntry){.call_site = site}, ENTRY_CALL_SITE);
}

/* A Methodref names an interface, or an InterfaceMethodref a class. `method` may be NULL. */
static _Noreturn void throw_wrong_kind(Vm *vm, const Class *named, const Method *method) {
    bool is_interface = class_is_interface(named);
    if (method && (method->access & ACC_STATIC))
        throw_new(vm, ICCE, "Method '%s' must be %sMethodref constant",
                  method_format(vm, named, method->name, method->descriptor), is_interface ? "Interface" : "");
    throw_new(vm, ICCE, "Found %s %s, but %s was expected", is_interface ? "interface" : "class",
              class_java_name(vm, named), is_interface ? "class" : "interface");
}

Method *resolve_method(Vm *vm, Class *from, uint16_t index) {
    if (is_resolved(vm, from, index))
        return from->pool_states[index] == ENTRY_CALL_SITE ? NULL : from->pool[index].method;
    Class *named = resolve_class(vm, from, from->file->constants[index].first);
    NameAndType member = constant_member(from->file, index);
    Method *method = class_find_method(named, member.name, member.descriptor);
    if (class_is_interface(named) != (from->file->tags[index] == CONSTANT_INTERFACE_METHODREF))
        throw_wrong_kind(vm, named, method);
    if (!method)
        throw_new(vm, "java/lang/NoSuchMethodError", "'%s'", method_format(vm, named, member.name, member.descriptor));
    if (member.name[0] == '<' && method->owner != named && !reaches_everything(from))
        throw_new(vm, "java/lang/NoSuchMethodError", "%s: method '%s' not found", class_java_name(vm, named),
                  method_format(vm, NULL, member.name, member.descriptor));
    if (!reaches_everything(from) && !access_allows_method(vm, from, named, method))
        throw_new(vm, ILLEGAL_ACCESS, "%s", access_method_denial(vm, from, method));
    if (method->flags & METHOD_POLYMORPHIC) {
        resolve_polymorphic(vm, from, index, method);
        return NULL;
    }
    constraints_add_method(vm, from, method);
    resolve_record(vm, from, index, (PoolEntry){.method = method}, ENTRY_RESOLVED);
    return method;
}

void resolve_check_handle(Vm *vm, Class *from, uint16_t index) {
    Constant handle = from->file->constants[index];
    if (handle.first <= REF_PUT_STATIC)
        return;
    const Class *named = resolve_class(vm, from, from->file->constants[handle.second].first);
    NameAndType member = constant_member(from->file, handle.second);
    const Method *method = class_find_method(named, member.name, member.descriptor);
    if (class_is_interface(named) != (from->file->tags[handle.second] == CONSTANT_INTERFACE_METHODREF))
        throw_wrong_kind(vm, named, method);
    if (method && access_allows_method(vm, from, named, method))
        resolve_require_static(vm, method, handle.first == REF_INVOKE_STATIC);
}

void resolve_require_static(Vm *vm, const Method *method, bool is_static) {
    if (((method->access & ACC_STATIC) != 0) != is_static)
        throw_new(vm, ICCE, is_static ? "Expected static method '%s'" : "Expecting non-static method '%s'",
                  method_format(vm, method->owner, method->name, method->descriptor));
}

Slot resolve_constant(Vm *vm, Class *from, uint16_t index) {
    ConstantTag tag = from->file->tags[index];
    if (tag == CONSTANT_INTEGER || tag == CONSTANT_FLOAT)
        return slot_int(from->file->constants[index].value.i);
    if (tag == CONSTANT_LONG || tag == CONSTANT_DOUBLE)
        return from->file->constants[index].value;
    if (tag == CONSTANT_CLASS)
        return slot_ref(class_mirror(resolve_class(vm, from, index)));
    if (!is_resolved(vm, from, index)) {
        if (tag != CONSTANT_STRING)
            resolve_in_java(vm, from, index, NULL, 0);
        Ref *string = loader_handle(from->loader, string_intern_text(vm, constant_name(from->file, index)));
        resolve_record(vm, from, index, (PoolEntry){.object = string}, ENTRY_RESOLVED);
    }
    Slot value = slot_ref(*from->pool[index].object);
    if (tag == CONSTANT_DYNAMIC && !descriptor_is_reference(*constant_member(from->file, index).descriptor))
        box_open(vm, value.ref, &value);
    return value;
}

CallSite *resolve_linked_call_site(const Method *method, uint32_t pc) {
    CallSite *site = method->call_sites;
    while (site && site->pc != pc)
        site = site->next;
    return site;
}

CallSite *resolve_call_site(Vm *vm, Method *method, uint32_t pc) {
    CallSite *site = resolve_linked_call_site(method, pc);
    if (!site)
        resolve_in_java(vm, method->owner, read_u2(method->code + pc + 1), method, pc);
    if (site->error)
        throw_object(vm, *site->error);
    return site;
}
