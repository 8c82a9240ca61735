/* java.lang.ClassLoader and Module, and the bootstrap loader's stand-in, BootLoader. */
#include "jdk/natives/addresses.h"
#include "jdk/natives/reflection.h"
#include "runtime/module.h"

/* The flags of Lookup.defineClass, from MethodHandleNatives.Constants. */
enum { NESTMATE_CLASS = 1, HIDDEN_CLASS = 2 };

static const char *optional_text(Vm *vm, Slot string) {
    return string.ref ? string_to_utf8(vm, string.ref) : NULL;
}

/* ---- Defining and finding classes ---- */

static Bytes bytes_in_array(Vm *vm, Ref array, int32_t offset, int32_t length) {
    int32_t size = array_length(vm, require_non_null(vm, array));
    if (length < 0)
        throw_new(vm, "java/lang/ArrayIndexOutOfBoundsException", NULL);
    if (offset < 0 || offset > size - length)
        throw_new(vm, "java/lang/ArrayIndexOutOfBoundsException", "Array region %d..%lld out of bounds for length %d",
                  offset, (long long)offset + length, size);
    return (Bytes){(uint8_t *)array_data(vm, array) + offset, length};
}

/* `args` are a name, a byte[] or a direct ByteBuffer, an offset, a length and a ProtectionDomain. */
static Definition definition_of(Vm *vm, Loader *loader, const Slot *args) {
    Ref holder = args[1].ref;
    Bytes bytes = !holder || object_class(vm, holder)->component
                      ? bytes_in_array(vm, holder, args[2].i, args[3].i)
                      : memory_bytes(vm, well_known_get(vm, holder, WK_Buffer_address).j + args[2].i, args[3].i);
    return (Definition){.loader = loader,
                        .name = args[0].ref ? name_with_slashes(vm, args[0].ref) : NULL,
                        .bytes = bytes,
                        .protection_domain = args[4].ref};
}

static Slot define_class(Vm *vm, Slot *args) {
    Definition definition = definition_of(vm, loader_of(vm, args[0].ref), args + 1);
    definition.source = optional_text(vm, args[6]);
    return slot_class(class_define(vm, &definition));
}

static Slot define_class_for_lookup(Vm *vm, Slot *args) {
    Ref *defined = native_roots(vm);
    if (!*defined) {
        Class *lookup = class_argument(vm, args[1]);
        int32_t flags = args[8].i;
        Definition definition = definition_of(vm, lookup->loader, args + 2);
        definition.is_hidden = flags & HIDDEN_CLASS;
        definition.nest_host = flags & NESTMATE_CLASS ? class_nest_host(vm, lookup) : NULL;
        definition.class_data = args[9].ref;
        definition.source = definition.is_hidden ? class_java_name(vm, lookup) : "__JVM_LookupDefineClass__";
        *defined = class_mirror(class_define(vm, &definition));
    }
    if (args[7].i)
        class_initialize(vm, mirror_class(vm, *defined));
    else
        class_link(vm, mirror_class(vm, *defined));
    return slot_ref(*defined);
}

static Slot find_bootstrap_class(Vm *vm, Slot *args) {
    const char *name = args[0].ref ? name_with_slashes(vm, args[0].ref) : "";
    if (!*name || *name == '[')
        return slot_ref(0);
    Loader *boot = vm->state->boot_loader;
    if (!(vm->thread->top->flags & FRAME_RETRY))
        delegation_report(vm, loader_find(boot, name) ? LOAD_CHECK : LOAD_SEARCH, boot, name);
    Class *type = class_load_boot(vm, name);
    if (!type)
        delegation_descend(vm, name);
    return slot_class(type);
}

static Slot find_loaded_class(Vm *vm, Slot *args) {
    if (!args[1].ref)
        return slot_ref(0);
    const Loader *loader = loader_of(vm, args[0].ref);
    const char *name = name_with_slashes(vm, args[1].ref);
    delegation_report(vm, LOAD_CHECK, loader, name);
    return slot_class(loader_find(loader, name));
}

/* ---- The packages from which the bootstrap loader has loaded a class ---- */

static const Class *first_class_in(const Vm *vm, const char *package, size_t length) {
    const Class *type = vm->state->boot_loader->classes;
    while (type && !(type->file && class_package_length(type->name) == length && !strncmp(type->name, package, length)))
        type = type->next;
    return type;
}

static Slot get_package_location(Vm *vm, Slot *args) {
    const char *package = string_to_name(vm, args[0].ref);
    const Class *type = first_class_in(vm, package, strlen(package));
    if (!type)
        return slot_ref(0);
    const ModuleDeclaration *module = module_declaration(vm, type);
    const char *location = module ? module->location : type->source;
    return slot_ref(location ? string_new(vm, location) : 0);
}

static Slot get_package_names(Vm *vm, Slot *args) {
    const char **names = (const char **)host_scratch(vm->host, vm->state->classes_loaded * sizeof(char *));
    int32_t count = 0;
    for (const Class *type = vm->state->boot_loader->classes; type; type = type->next) {
        size_t length = class_package_length(type->name);
        if (length && first_class_in(vm, type->name, length) == type)
            names[count++] = host_format(vm->host, "%.*s", (int)length, type->name);
    }
    Ref array = array_new_of(vm, vm->state->string_class, count);
    for (int32_t i = 0; i < count; i++)
        array_set(vm, array, i, string_new(vm, names[i]));
    return slot_ref(array);
}

/* ---- Modules ---- */

/* Of one module. Its array may have one long name many times over. */
#define MAX_PACKAGE_NAMES_SIZE (4 << 20)

static Slot define_module(Vm *vm, Slot *args) {
    Ref packages = args[4].ref;
    ModuleDeclaration declaration = {
        .name = string_to_name(vm, well_known_get(vm, args[0].ref, WK_Module_name).ref),
        .is_open = args[1].i,
        .version = optional_text(vm, args[2]),
        .location = optional_text(vm, args[3]),
        .package_count = packages ? array_length(vm, packages) : 0,
    };
    declaration.packages = (const char **)host_scratch(vm->host, (declaration.package_count + 1) * sizeof(char *));
    for (size_t i = 0, size = 0; i < declaration.package_count; i++) {
        declaration.packages[i] = name_with_slashes(vm, array_get(vm, packages, (int32_t)i));
        size += strlen(declaration.packages[i]) + 1;
        if (size > MAX_PACKAGE_NAMES_SIZE)
            throw_out_of_memory(vm, OUT_OF_METASPACE);
    }
    module_define(vm, args[0].ref, &declaration);
    return SLOT_VOID;
}

static Slot set_boot_unnamed_module(Vm *vm, Slot *args) {
    module_set_boot_unnamed(vm, args[0].ref);
    return SLOT_VOID;
}

static Slot add_reads(Vm *vm, Slot *args) {
    module_add_reads(vm, args[0].ref, args[1].ref);
    return SLOT_VOID;
}

static Slot export_to(Vm *vm, Slot *args) {
    module_export_to(vm, args[0].ref, name_with_slashes(vm, args[1].ref), require_non_null(vm, args[2].ref));
    return SLOT_VOID;
}

static Slot export_to_unnamed(Vm *vm, Slot *args) {
    module_export_to(vm, args[0].ref, name_with_slashes(vm, args[1].ref), 0);
    return SLOT_VOID;
}

static Slot export_to_all(Vm *vm, Slot *args) {
    module_export_to_all(vm, args[0].ref, name_with_slashes(vm, args[1].ref));
    return SLOT_VOID;
}

#define LOADER "java/lang/ClassLoader."
#define BOOT_LOADER "jdk/internal/loader/BootLoader."
#define MODULE "java/lang/Module."

const Native natives_class_loader[] = {
    {LOADER "defineClass0:(Ljava/lang/ClassLoader;Ljava/lang/Class;Ljava/lang/String;[BII"
            "Ljava/security/ProtectionDomain;ZILjava/lang/Object;)Ljava/lang/Class;",
     define_class_for_lookup, 0},
    {LOADER "defineClass1:(Ljava/lang/ClassLoader;Ljava/lang/String;[BII"
            "Ljava/security/ProtectionDomain;Ljava/lang/String;)Ljava/lang/Class;",
     define_class, 0},
    {LOADER "defineClass2:(Ljava/lang/ClassLoader;Ljava/lang/String;Ljava/nio/ByteBuffer;II"
            "Ljava/security/ProtectionDomain;Ljava/lang/String;)Ljava/lang/Class;",
     define_class, 0},
    {LOADER "findBootstrapClass:(Ljava/lang/String;)Ljava/lang/Class;", find_bootstrap_class, 0},
    {LOADER "findLoadedClass0:(Ljava/lang/String;)Ljava/lang/Class;", find_loaded_class, 0},
    {BOOT_LOADER "getSystemPackageLocation:(Ljava/lang/String;)Ljava/lang/String;", get_package_location, 0},
    {BOOT_LOADER "getSystemPackageNames:()[Ljava/lang/String;", get_package_names, 0},
    {BOOT_LOADER "setBootLoaderUnnamedModule0:(Ljava/lang/Module;)V", set_boot_unnamed_module, 0},
    {MODULE "defineModule0:(Ljava/lang/Module;ZLjava/lang/String;Ljava/lang/String;[Ljava/lang/Object;)V",
     define_module, 0},
    {MODULE "addReads0:(Ljava/lang/Module;Ljava/lang/Module;)V", add_reads, 0},
    {MODULE "addExports0:(Ljava/lang/Module;Ljava/lang/String;Ljava/lang/Module;)V", export_to, 0},
    {MODULE "addExportsToAllUnnamed0:(Ljava/lang/Module;Ljava/lang/String;)V", export_to_unnamed, 0},
    {MODULE "addExportsToAll0:(Ljava/lang/Module;Ljava/lang/String;)V", export_to_all, 0},
    {0},
};
