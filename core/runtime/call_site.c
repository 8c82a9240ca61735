/* The entries that java.lang.invoke resolves for the VM: method types and handles (JVMS 5.4.3.5), dynamic constants
 * and call sites (5.4.3.6), and signature-polymorphic calls. A call site comes back as a method to call, and an
 * appendix to pass to it after the arguments. */
#include "classfile/descriptor.h"
#include "runtime/exceptions.h"
#include "runtime/objects.h"
#include "runtime/resolve.h"
#include "runtime/signature.h"
#include "runtime/vm_procedure.h"

enum { START, HAS_TYPE, CALLED };

/* The arguments of these VM procedures. */
enum { FROM, INDEX, APPENDIX };
enum { METHOD_INDEX = 2, PC };

Slot procedure_method_type(Vm *vm, Slot *args) {
    if (native_phase(vm) == CALLED)
        return native_result(vm);
    const Class *from = mirror_class(vm, args[FROM].ref);
    const char *descriptor = constant_text(from->file, (uint16_t)args[INDEX].i);
    int32_t count = 0;
    for (const char *type = descriptor + 1; *type != ')'; type = descriptor_next(type), count++)
        access_require_class(vm, from, class_of_descriptor(vm, from->loader, type));
    const Class *result =
        access_require_class(vm, from, class_of_descriptor(vm, from->loader, descriptor_result(descriptor)));
    Ref parameters = array_new_of(vm, vm->state->class_class, count);
    count = 0;
    for (const char *type = descriptor + 1; *type != ')'; type = descriptor_next(type))
        array_set(vm, parameters, count++, class_mirror(class_of_descriptor(vm, from->loader, type)));
    native_call(vm, CALLED, well_known_method(vm, WK_MethodHandleNatives_findMethodHandleType),
                (Slot[]){slot_ref(class_mirror(result)), slot_ref(parameters)});
}

/* The Class or MethodType for the descriptor of a member or dynamic entry. Leaves the VM procedure in HAS_TYPE. */
static Slot type_of_entry(Vm *vm, const Class *from, uint16_t index) {
    uint16_t descriptor = from->file->constants[from->file->constants[index].second].second;
    if (*constant_text(from->file, descriptor) != '(')
        return slot_ref(class_mirror(class_of_descriptor(vm, from->loader, constant_text(from->file, descriptor))));
    if (native_phase(vm) == START)
        native_call(vm, HAS_TYPE, procedure_method(vm, PROCEDURE_method_type),
                    (Slot[]){slot_ref(class_mirror(from)), slot_int(descriptor)});
    return native_result(vm);
}

/* For a MethodHandle entry gives the handle, and for a signature-polymorphic Methodref a MemberName. */
Slot procedure_link_member(Vm *vm, Slot *args) {
    if (native_phase(vm) == CALLED)
        return native_result(vm);
    Class *from = mirror_class(vm, args[FROM].ref);
    const ClassFile *file = from->file;
    uint16_t index = (uint16_t)args[INDEX].i;
    bool is_handle = file->tags[index] == CONSTANT_METHOD_HANDLE;
    uint16_t member = is_handle ? file->constants[index].second : index;
    Slot named = slot_ref(class_mirror(resolve_class(vm, from, file->constants[member].first)));
    if (is_handle)
        resolve_check_handle(vm, from, index);
    Slot type = type_of_entry(vm, from, member);
    Slot name = slot_ref(string_intern_text(vm, constant_member(file, member).name));
    Method *link = is_handle ? well_known_method(vm, WK_MethodHandleNatives_linkMethodHandleConstant)
                             : well_known_method(vm, WK_MethodHandleNatives_linkMethod);
    Slot kind = slot_int(is_handle ? file->constants[index].first : REF_INVOKE_VIRTUAL);
    native_call(vm, CALLED, link, (Slot[]){args[FROM], kind, named, name, type, args[APPENDIX]});
}

static Ref boxed_constant(Vm *vm, Class *from, uint16_t index) {
    Slot value = resolve_constant(vm, from, index);
    switch (from->file->tags[index]) {
    case CONSTANT_INTEGER: return box_new(vm, 'I', value);
    case CONSTANT_FLOAT: return box_new(vm, 'F', value);
    case CONSTANT_LONG: return box_new(vm, 'J', value);
    case CONSTANT_DOUBLE: return box_new(vm, 'D', value);
    case CONSTANT_DYNAMIC: return *from->pool[index].object;
    default: return value.ref;
    }
}

static Ref static_arguments(Vm *vm, Class *from, const BootstrapMethod *bootstrap) {
    if (!bootstrap->argument_count)
        return 0;
    for (uint32_t i = 0; i < bootstrap->argument_count; i++)
        resolve_constant(vm, from, bootstrap->arguments[i]);
    Ref arguments = array_new_of(vm, vm->state->object_class, bootstrap->argument_count);
    for (int32_t i = 0; i < bootstrap->argument_count; i++)
        array_set(vm, arguments, i, boxed_constant(vm, from, bootstrap->arguments[i]));
    return arguments;
}

/* For a Dynamic entry gives the value, and for an InvokeDynamic a MemberName. */
Slot procedure_bootstrap(Vm *vm, Slot *args) {
    if (native_phase(vm) == CALLED)
        return native_result(vm);
    Class *from = mirror_class(vm, args[FROM].ref);
    uint16_t index = (uint16_t)args[INDEX].i;
    const BootstrapMethod *bootstrap = &from->file->bootstraps[from->file->constants[index].first];
    Slot handle = resolve_constant(vm, from, bootstrap->handle);
    Slot type = type_of_entry(vm, from, index);
    if (from->file->tags[index] == CONSTANT_DYNAMIC)
        access_require_class(vm, from, mirror_class(vm, type.ref));
    Slot arguments = slot_ref(static_arguments(vm, from, bootstrap));
    Slot name = slot_ref(string_intern_text(vm, constant_member(from->file, index).name));

    bool is_call = from->file->tags[index] == CONSTANT_INVOKE_DYNAMIC;
    Method *link = well_known_method(vm, is_call ? WK_MethodHandleNatives_linkCallSite
                                                 : WK_MethodHandleNatives_linkDynamicConstant);
    /* Older releases also take the constant pool index. */
    if (strstr(link->descriptor, ";IL"))
        native_call(vm, CALLED, link, (Slot[]){args[FROM], args[INDEX], handle, name, type, arguments, args[APPENDIX]});
    native_call(vm, CALLED, link, (Slot[]){args[FROM], handle, name, type, arguments, args[APPENDIX]});
}

Method *member_name_method(Vm *vm, Ref member) {
    uint32_t offset = (uint32_t)well_known_get(vm, member, WK_MemberName_vm_method).i;
    if (!offset)
        throw_new(vm, "java/lang/InternalError", "mname not resolved");
    return arena_at(vm->arena, offset);
}

static CallSite *new_call_site(Vm *vm, Class *from, uint16_t index, Ref member_name, Ref appendix) {
    CallSite site = {.target = member_name_method(vm, member_name),
                     .appendix = appendix ? &appendix : NULL,
                     .is_static = from->file->tags[index] == CONSTANT_INVOKE_DYNAMIC};
    signature_describe_site(vm, from, index, &site);
    signature_check_adapter(vm, from, index, &site);
    if (site.target->owner->loader->group.owner)
        loader_handle(from->loader, class_mirror(site.target->owner));
    site.appendix = appendix ? loader_handle(from->loader, appendix) : NULL;
    return memcpy(metaspace_arena_allocate(&from->loader->metaspace, sizeof site), &site, sizeof site);
}

/* The library converts a dynamic constant to its type, and the verifier counts on that. */
static void check_dynamic_constant(Vm *vm, const Class *from, uint16_t index, Ref value) {
    const Class *type = class_declared_as(vm, from->loader, constant_member(from->file, index).descriptor);
    Slot opened;
    bool fits = type->primitive ? value && box_open(vm, value, &opened) == type->primitive
                                : !value || object_is_instance(vm, value, type);
    if (!fits)
        throw_new(vm, "java/lang/InternalError", "a dynamic constant is no %s", class_source_name(vm, type));
}

static void record_call_site(Vm *vm, Class *from, const Slot *args, CallSite *site) {
    Method *method = &from->methods[args[METHOD_INDEX].i];
    site->pc = (uint32_t)args[PC].i;
    site->next = method->call_sites;
    method->call_sites = site;
    if (!site->error)
        resolve_record(vm, from, (uint16_t)args[INDEX].i, (PoolEntry){.call_site = site}, ENTRY_CALL_SITE);
}

/* Only a LinkageError is remembered (JVMS 5.4.3); after any other, the entry may be tried again. */
static _Noreturn void record_failure(Vm *vm, Class *from, const Slot *args, Ref thrown) {
    if (object_is_instance(vm, thrown, well_known_class(vm, WK_LinkageError))) {
        Ref *error = loader_handle(from->loader, thrown);
        if (args[METHOD_INDEX].i >= 0) {
            CallSite *site = metaspace_arena_allocate(&from->loader->metaspace, sizeof *site);
            site->error = error;
            record_call_site(vm, from, args, site);
        } else {
            resolve_record(vm, from, (uint16_t)args[INDEX].i, (PoolEntry){.object = error}, ENTRY_FAILED);
        }
    }
    throw_object(vm, thrown);
}

static _Noreturn void start_resolving(Vm *vm, const Class *from, const Slot *args) {
    ConstantTag tag = from->file->tags[args[INDEX].i];
    if (tag == CONSTANT_METHOD_TYPE)
        native_call_catching(vm, CALLED, procedure_method(vm, PROCEDURE_method_type),
                             (Slot[]){args[FROM], slot_int(from->file->constants[args[INDEX].i].first)});
    Ref appendix = native_roots(vm)[0] = array_new_of(vm, vm->state->object_class, 1);
    bool has_bootstrap = tag == CONSTANT_DYNAMIC || tag == CONSTANT_INVOKE_DYNAMIC;
    native_call_catching(vm, CALLED, procedure_method(vm, has_bootstrap ? PROCEDURE_bootstrap : PROCEDURE_link_member),
                         (Slot[]){args[FROM], args[INDEX], slot_ref(appendix)});
}

/* Resolves an entry, or links the invokedynamic at a PC of one of the class's methods. */
Slot procedure_resolve(Vm *vm, Slot *args) {
    Class *from = mirror_class(vm, args[FROM].ref);
    uint16_t index = (uint16_t)args[INDEX].i;
    if (native_phase(vm) == START)
        start_resolving(vm, from, args);

    /* If another thread got there first, its result stands. */
    bool is_call = args[METHOD_INDEX].i >= 0;
    if (is_call ? resolve_linked_call_site(&from->methods[args[METHOD_INDEX].i], (uint32_t)args[PC].i) != NULL
                : from->pool_states[index] != ENTRY_SYMBOLIC)
        return SLOT_VOID;
    if (native_caught(vm))
        record_failure(vm, from, args, native_caught(vm));

    Ref result = native_result(vm).ref;
    if (from->file->tags[index] == CONSTANT_DYNAMIC)
        check_dynamic_constant(vm, from, index, result);
    if (!is_call && from->file->tags[index] != CONSTANT_METHODREF) {
        resolve_record(vm, from, index, (PoolEntry){.object = loader_handle(from->loader, result)}, ENTRY_RESOLVED);
        return SLOT_VOID;
    }
    CallSite *site = new_call_site(vm, from, index, result, array_get(vm, native_roots(vm)[0], 0));
    if (is_call)
        record_call_site(vm, from, args, site);
    else
        resolve_record(vm, from, index, (PoolEntry){.call_site = site}, ENTRY_CALL_SITE);
    return SLOT_VOID;
}
