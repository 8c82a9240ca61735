/* Finding a class by its name (JVMS 5.3.1 to 5.3.3). */
#include "classfile/descriptor.h"
#include "runtime/constraints.h"
#include "runtime/exceptions.h"
#include "runtime/loader.h"
#include "runtime/module.h"
#include "runtime/objects.h"
#include "runtime/vm_procedure.h"

static Class *load_element(Vm *vm, Loader *loader, const char *name, bool for_name, int dimensions);

static Class *load_from_source(Vm *vm, const char *name) {
    const char *module = boot_source_find_module(&vm->boot_source, name, class_package_length(name));
    if (!module)
        boot_append_search(vm, name);
    if (!module || !module_is_boot(vm, module))
        return NULL;
    Bytes bytes = boot_source_find_class(&vm->boot_source, module, name);
    if (!bytes.data)
        return NULL;
    constraints_check(vm, vm->state->boot_loader, name, NULL);
    return class_define_from_source(vm, name, bytes, module);
}

static Class *load_array(Vm *vm, Loader *loader, const char *name, bool for_name) {
    size_t dimensions = strspn(name, "["), length = strlen(name);
    const char *element = name + dimensions;
    Class *type = NULL;
    if (dimensions > MAX_ARRAY_DIMENSIONS)
        return NULL;
    if (*element == 'L' && name[length - 1] == ';' && element[1] != '[')
        type = load_element(vm, loader, host_format(vm->host, "%.*s", (int)strlen(element) - 2, element + 1), for_name,
                            (int)dimensions);
    else if (length == dimensions + 1 && *element != 'V' && descriptor_primitive_name(*element))
        type = class_primitive(vm, *element);
    for (size_t i = 0; type && i < dimensions; i++)
        type = class_array_of(vm, type);
    return type;
}

/* `dimensions` are those of the array for which it is needed, or 0. */
static Class *load_element(Vm *vm, Loader *loader, const char *name, bool for_name, int dimensions) {
    Class *type = loader_find(loader, name);
    if (type)
        return type;
    if (!loader->object)
        return load_from_source(vm, name);
    Ref java_name = string_new(vm, name_with_dots(vm, name));
    delegation_report(vm, LOAD_NEEDED, loader, name);
    procedure_run(vm, PROCEDURE_load,
                  (Slot[]){slot_ref(*loader->object), slot_ref(java_name), slot_int(for_name), slot_int(dimensions)});
}

/* NULL only if the bootstrap loader has no such class, or the name cannot be one. */
static Class *load(Vm *vm, Loader *loader, const char *name, bool for_name) {
    return name[0] == '[' ? load_array(vm, loader, name, for_name) : load_element(vm, loader, name, for_name, 0);
}

static _Noreturn void throw_not_found(Vm *vm, const char *name, bool for_name, Ref cause) {
    throw_caused(vm, cause, for_name ? "java/lang/ClassNotFoundException" : "java/lang/NoClassDefFoundError", "%s",
                 name);
}

static const char *name_with_dimensions(Vm *vm, const char *name, int dimensions) {
    for (int i = 0; i < dimensions; i++)
        name = host_format(vm->host, i == 0 ? "[L%s;" : "[%s", name);
    return name;
}

/* A loader that has not registered as parallel capable is asked for one class at a time: the VM holds its monitor. */
static bool must_be_locked(Vm *vm, Ref loader) {
    return !well_known_get(vm, loader, WK_ClassLoader_parallelLockMap).ref;
}

static void ask_loader(Vm *vm, const Slot *args) {
    enum { START, ASKED, ANSWERED };
    Ref loader = args[0].ref;
    if (native_phase(vm) == START) {
        Method *load_class = well_known_method(vm, WK_ClassLoader_loadClass);
        load_class = method_select(vm, object_class(vm, loader), load_class);
        if (must_be_locked(vm, loader))
            monitor_enter(vm, loader);
        /* Another thread may have had it loaded while this one waited. */
        if (!loader_find(loader_of(vm, loader), name_with_slashes(vm, args[1].ref)))
            native_call_catching(vm, ASKED, load_class, args);
    }
    if (native_phase(vm) != ANSWERED && must_be_locked(vm, loader))
        monitor_exit(vm, loader);
    native_enter_phase(vm, ANSWERED);
}

/* Asks a ClassLoader object for a class, and records its answer. */
Slot procedure_load(Vm *vm, Slot *args) {
    ask_loader(vm, args);
    const char *name = name_with_slashes(vm, args[1].ref);
    bool for_name = args[2].i;
    Ref thrown = native_caught(vm);
    if (thrown && (for_name || !object_is_instance(vm, thrown, well_known_class(vm, WK_ClassNotFoundException))))
        throw_object(vm, thrown);
    Loader *loader = loader_of(vm, args[0].ref);
    if (!thrown && loader_find(loader, name))
        return SLOT_VOID;
    Class *type = !thrown && native_result(vm).ref ? mirror_class(vm, native_result(vm).ref) : NULL;
    if (!type || !type->file || type->is_hidden || strcmp(type->name, name) != 0)
        throw_not_found(vm, name_with_dimensions(vm, name, args[3].i), for_name, thrown);
    constraints_check(vm, loader, name, type);
    loader_record(vm, loader, type);
    return SLOT_VOID;
}

Class *class_load_boot(Vm *vm, const char *name) {
    return load(vm, vm->state->boot_loader, name, false);
}

Class *class_try_load(Vm *vm, int phase, Loader *loader, const char *name) {
    if (!loader->object)
        return class_load_boot(vm, name);
    Class *type = loader_find(loader, name);
    if (type || native_phase(vm) >= phase)
        return type;
    native_call_catching(vm, phase, procedure_method(vm, PROCEDURE_load),
                         (Slot[]){slot_ref(*loader->object), slot_ref(string_new(vm, name_with_dots(vm, name))),
                                  slot_int(false), slot_int(0)});
}

Class *class_load(Vm *vm, Loader *loader, const char *name) {
    Class *type = load(vm, loader, name, false);
    if (!type)
        throw_not_found(vm, name, false, 0);
    return type;
}

Class *class_for_name(Vm *vm, Loader *loader, const char *name) {
    Class *type = load(vm, loader, name, true);
    if (!type)
        throw_not_found(vm, name, true, 0);
    return type;
}

Class *loader_load_super(Vm *vm, Loader *loader, const char *name) {
    if (!loader->object || loader_find(loader, name))
        return class_load(vm, loader, name);
    int waiting = 0;
    for (const Frame *frame = vm->thread->top; frame; frame = frame->caller) {
        const Slot *args = frame_locals(frame);
        if (frame->method != procedure_method(vm, PROCEDURE_load))
            continue;
        if (args[0].ref == *loader->object && strcmp(name_with_slashes(vm, args[1].ref), name) == 0)
            throw_new(vm, "java/lang/ClassCircularityError", "%s", name);
        if (++waiting > MAX_HIERARCHY_DEPTH)
            throw_new(vm, "java/lang/LinkageError",
                      "more than %d classes wait for their supertypes, which is jvmscope's limit", MAX_HIERARCHY_DEPTH);
    }
    return class_load(vm, loader, name);
}

Class *class_of_descriptor(Vm *vm, Loader *loader, const char *descriptor) {
    if (*descriptor == 'L') {
        /* Not in scratch memory, since one tick may ask for a long name thousands of times. */
        const char *name = strndupa(descriptor + 1, strcspn(descriptor + 1, ";"));
        Class *loaded = loader_find(loader, name);
        return loaded ? loaded : class_load(vm, loader, host_format(vm->host, "%s", name));
    }
    if (*descriptor == '[')
        return class_array_of(vm, class_of_descriptor(vm, loader, descriptor + 1));
    return class_primitive(vm, *descriptor);
}

bool class_name_is_basic(const Vm *vm, const char *name, size_t length) {
    if (strncmp(name, "java/", 5) != 0)
        return false;
    const char *module =
        boot_source_find_module(&vm->boot_source, name, (size_t)((const char *)memrchr(name, '/', length) - name));
    return module && strcmp(module, "java.base") == 0;
}

Class *class_declared_as(Vm *vm, Loader *loader, const char *descriptor) {
    const char *element = descriptor + strspn(descriptor, "[");
    bool is_basic = *element == 'L' && class_name_is_basic(vm, element + 1, strcspn(element + 1, ";"));
    return class_of_descriptor(vm, is_basic ? vm->state->boot_loader : loader, descriptor);
}

Class *class_primitive(Vm *vm, char letter) {
    return vm->state->primitives[letter - 'A'];
}

Class *class_array_of(Vm *vm, Class *component) {
    return component->array_class ? component->array_class : class_create_array(vm, component);
}

void class_announce(Vm *vm, Class *type) {
    vm->state->classes_loaded++;
    type->loader->class_count++;
    if (type->is_user) {
        type->causes = metaspace_arena_allocate(&type->loader->metaspace, 2 * sizeof(Cause));
        type->causes[0] = delegation_cause(vm, type->name);
    }
    if (vm->options->verbose_class)
        class_log(vm, "class,load",
                  host_format(vm->host, "%s source: %s", class_java_name(vm, type),
                              type->source ? type->source : "__JVM_DefineClass__"));
    class_report(vm, EVENT_LOAD, type);
}
