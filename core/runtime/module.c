#include "runtime/module.h"

#define XXH_INLINE_ALL
#include <xxhash.h>

#include "runtime/exceptions.h"
#include "runtime/objects.h"

#define PACKAGE_BUCKETS 256
#define ALL_UNNAMED 0

/* The arena offset of its Module, and the ClassLoader in whose Metaspace arena that lies. */

/* Modules name each other by number, since the one that is named may be unloaded with its loader. */
typedef struct ModuleSet {
    struct ModuleSet *next;
    uint32_t id;
} ModuleSet;

typedef struct Module {
    struct Module *next; /* among those of the bootstrap loader */
    ModuleDeclaration declaration;
    Loader *loader;
    Ref *object;
    uint32_t id;
    ModuleSet *reads;
} Module;

typedef struct Package {
    struct Package *next;
    const char *name;
    Module *module;
    bool is_exported;   /* to everybody */
    ModuleSet *friends; /* to whom it is exported otherwise */
} Package;

/* The packages of a loader's named modules. Any other package of that loader is in its unnamed module. */
struct Packages {
    Package *buckets[PACKAGE_BUCKETS];
};

struct Modules {
    Module *java_base, *boot_modules;
    Ref *boot_unnamed;
    uint32_t count;
};

static struct Modules *modules(Vm *vm) {
    if (!vm->state->modules)
        vm->state->modules = metaspace_arena_allocate(&vm->state->boot_loader->metaspace, sizeof(struct Modules));
    return vm->state->modules;
}

static Module *java_base(const Vm *vm) {
    return vm->state->modules ? vm->state->modules->java_base : NULL;
}

static bool set_has(const ModuleSet *set, uint32_t id) {
    while (set && set->id != id)
        set = set->next;
    return set != NULL;
}

static void set_add(ModuleSet **set, MetaspaceArena *metaspace, uint32_t id) {
    if (set_has(*set, id))
        return;
    ModuleSet *member = metaspace_arena_allocate(metaspace, sizeof *member);
    *member = (ModuleSet){*set, id};
    *set = member;
}

/* ---- Finding ---- */

static Package **bucket_of(const Loader *loader, const char *name, size_t length) {
    return &loader->packages->buckets[XXH3_64bits(name, length) % PACKAGE_BUCKETS];
}

static Package *find_package(const Loader *loader, const char *name, size_t length) {
    Package *package = loader->packages ? *bucket_of(loader, name, length) : NULL;
    while (package && (strncmp(package->name, name, length) != 0 || package->name[length]))
        package = package->next;
    return package;
}

static const Class *element_of(const Class *type) {
    while (type->component)
        type = type->component;
    return type;
}

static Package *package_of(const Class *type) {
    return find_package(type->loader, type->name, class_package_length(type->name));
}

/* NULL for a class in an unnamed module. */
static Module *named_module(const Vm *vm, const Class *type) {
    type = element_of(type);
    if (type->primitive)
        return java_base(vm);
    Package *package = package_of(type);
    return package ? package->module : NULL;
}

static Ref unnamed_module(Vm *vm, const Loader *loader) {
    if (loader->object)
        return well_known_get(vm, *loader->object, WK_ClassLoader_unnamedModule).ref;
    return modules(vm)->boot_unnamed ? *modules(vm)->boot_unnamed : 0;
}

/* The VM's record of a java.lang.Module, which an unnamed one gets only when another module names it. */
static Module *record_of(Vm *vm, Ref object) {
    uint32_t offset = (uint32_t)well_known_get(vm, object, WK_Module_vm_record).i;
    if (offset)
        return arena_at(vm->arena, offset);
    Loader *loader = loader_of(vm, well_known_get(vm, object, WK_Module_loader).ref);
    Module *module = metaspace_arena_allocate(&loader->metaspace, sizeof *module);
    *module = (Module){.loader = loader, .object = loader_handle(loader, object), .id = ++modules(vm)->count};
    well_known_put(vm, object, WK_Module_vm_record, slot_int((int32_t)arena_offset(vm->arena, module)));
    well_known_put(vm, object, WK_Module_vm_holder, slot_ref(loader_object(loader)));
    return module;
}

Ref module_of_class(Vm *vm, const Class *type) {
    if (!java_base(vm))
        return 0;
    const Module *module = named_module(vm, type);
    return module ? *module->object : unnamed_module(vm, element_of(type)->loader);
}

const ModuleDeclaration *module_declaration(const Vm *vm, const Class *type) {
    static const ModuleDeclaration while_booting = {.name = "java.base"};
    if (!java_base(vm))
        return &while_booting;
    const Module *module = named_module(vm, type);
    return module ? &module->declaration : NULL;
}

bool module_is_boot(Vm *vm, const char *module_name) {
    if (strcmp(module_name, "java.base") == 0)
        return true;
    const Module *module = modules(vm)->boot_modules;
    while (module && strcmp(module->declaration.name, module_name) != 0)
        module = module->next;
    return module != NULL;
}

/* ---- Defining ---- */

static const char *keep(MetaspaceArena *metaspace, const char *text) {
    return text ? metaspace_arena_copy_text(metaspace, text, strlen(text)) : NULL;
}

static void add_package(Module *module, const char *name) {
    Loader *loader = module->loader;
    if (!loader->packages)
        loader->packages = metaspace_arena_allocate(&loader->metaspace, sizeof(struct Packages));
    Package **bucket = bucket_of(loader, name, strlen(name));
    Package *package = metaspace_arena_allocate(&loader->metaspace, sizeof *package);
    *package = (Package){.next = *bucket, .name = keep(&loader->metaspace, name), .module = module};
    *bucket = package;
}

static void set_mirror_modules(Vm *vm, const Class *type) {
    for (; type; type = type->array_class)
        well_known_put(vm, class_mirror(type), WK_Class_module, slot_ref(module_of_class(vm, type)));
}

/* Hundreds of classes have been loaded by the time that there is a Module for them. */
static void fix_up_early_mirrors(Vm *vm) {
    const VmState *vm_state = vm->state;
    for (const Class *type = vm_state->boot_loader->classes; type; type = type->next)
        set_mirror_modules(vm, type);
    for (size_t i = 0; i < sizeof vm_state->primitives / sizeof vm_state->primitives[0]; i++)
        set_mirror_modules(vm, vm_state->primitives[i]);
}

static void check_packages(Vm *vm, const Loader *loader, const ModuleDeclaration *declaration) {
    for (size_t i = 0; i < declaration->package_count; i++) {
        const char *name = declaration->packages[i];
        const Package *taken = find_package(loader, name, strlen(name));
        if (taken)
            throw_new(vm, "java/lang/IllegalStateException",
                      "Package %s for module %s is already in another module, %s, defined to the class loader", name,
                      declaration->name, taken->module->declaration.name);
    }
}

void module_define(Vm *vm, Ref object, const ModuleDeclaration *declaration) {
    Module *module = record_of(vm, object);
    if (module->declaration.name)
        throw_new(vm, "java/lang/IllegalStateException", "Module %s is already defined", module->declaration.name);
    check_packages(vm, module->loader, declaration);
    MetaspaceArena *metaspace = &module->loader->metaspace;
    module->declaration = (ModuleDeclaration){.name = keep(metaspace, declaration->name),
                                              .version = keep(metaspace, declaration->version),
                                              .location = keep(metaspace, declaration->location),
                                              .is_open = declaration->is_open};
    for (size_t i = 0; i < declaration->package_count; i++)
        add_package(module, declaration->packages[i]);
    if (module->loader != vm->state->boot_loader)
        return;
    module->next = modules(vm)->boot_modules;
    modules(vm)->boot_modules = module;
    if (strcmp(declaration->name, "java.base") == 0) {
        modules(vm)->java_base = module;
        fix_up_early_mirrors(vm);
    }
}

void module_set_boot_unnamed(Vm *vm, Ref module) {
    modules(vm)->boot_unnamed = loader_handle(vm->state->boot_loader, module);
}

static uint32_t target_id(Vm *vm, Ref to) {
    return to ? record_of(vm, to)->id : ALL_UNNAMED;
}

void module_add_reads(Vm *vm, Ref from, Ref to) {
    Module *module = record_of(vm, from);
    set_add(&module->reads, &module->loader->metaspace, target_id(vm, to));
}

/* NULL for an unnamed module, which exports everything as it is. */
static Package *package_in(Vm *vm, Ref from, const char *name) {
    const Module *module = record_of(vm, from);
    if (!module->declaration.name)
        return NULL;
    Package *package = find_package(module->loader, name, strlen(name));
    if (!package || package->module != module)
        throw_new(vm, "java/lang/IllegalArgumentException", "Package %s not found in from_module %s", name,
                  module->declaration.name);
    return package;
}

void module_export_to(Vm *vm, Ref from, const char *name, Ref to) {
    Package *package = package_in(vm, from, name);
    if (package)
        set_add(&package->friends, &package->module->loader->metaspace, target_id(vm, to));
}

void module_export_to_all(Vm *vm, Ref from, const char *name) {
    Package *package = package_in(vm, from, name);
    if (package)
        package->is_exported = true;
}

/* ---- Access (JVMS 5.4.4) ---- */

static bool set_has_module_of(Vm *vm, const ModuleSet *set, const Class *type) {
    const Module *module = named_module(vm, type);
    if (module)
        return set_has(set, module->id);
    Ref unnamed = unnamed_module(vm, type->loader);
    return set_has(set, ALL_UNNAMED) || (unnamed && set_has(set, record_of(vm, unnamed)->id));
}

static const char *format_module_of(Vm *vm, const Class *type) {
    const Module *module = named_module(vm, type);
    if (module)
        return host_format(vm->host, "module %s", module->declaration.name);
    Ref unnamed = require_non_null(vm, unnamed_module(vm, type->loader));
    return host_format(vm->host, "unnamed module @0x%x", object_hash(vm, unnamed));
}

const char *module_denies(Vm *vm, const Class *from, const Class *type) {
    type = element_of(type);
    if (!java_base(vm) || type->primitive)
        return NULL;
    const Package *package = package_of(type);
    const Module *reader = named_module(vm, from), *owner = package ? package->module : NULL;
    if (reader == owner)
        return NULL;
    bool reads = !reader || owner == java_base(vm) || set_has_module_of(vm, reader->reads, type);
    if (reads &&
        (!owner || owner->declaration.is_open || package->is_exported || set_has_module_of(vm, package->friends, from)))
        return NULL;

    const char *here = format_module_of(vm, from), *there = format_module_of(vm, type),
               *name = class_java_name(vm, type);
    const char *cause = reads ? host_format(vm->host, "%s does not export %.*s to %s", there,
                                            (int)class_package_length(type->name), name, here)
                              : host_format(vm->host, "%s does not read %s", here, there);
    return host_format(vm->host, "class %s (in %s) cannot access class %s (in %s) because %s",
                       class_java_name(vm, from), here, name, there, cause);
}

/* ---- Messages ---- */

const char *module_describe_loader(Vm *vm, const Loader *loader) {
    if (!loader->object)
        return "'bootstrap'";
    Ref name = well_known_get(vm, *loader->object, WK_ClassLoader_nameAndId).ref;
    return name ? string_to_utf8(vm, name) : class_java_name(vm, object_class(vm, *loader->object));
}

static const char *describe_location(Vm *vm, const Class *type) {
    const Loader *loader = element_of(type)->loader;
    const ModuleDeclaration *module = module_declaration(vm, type);
    const char *loader_name = module_describe_loader(vm, loader);
    if (!module)
        return host_format(vm->host, "unnamed module of loader %s", loader_name);
    bool shows_version = module->version && !(module->location && strncmp(module->location, "jrt:/j", 6) == 0);
    return host_format(vm->host, "module %s%s%s of loader %s", module->name, shows_version ? "@" : "",
                       shows_version ? module->version : "", loader_name);
}

const char *module_describe(Vm *vm, const Class *type) {
    const char *text = host_format(vm->host, "%s is in %s", class_java_name(vm, type), describe_location(vm, type));
    if (!type->loader->group.owner)
        return text;
    Ref parent = well_known_get(vm, *type->loader->object, WK_ClassLoader_parent).ref;
    return host_format(vm->host, "%s, parent loader %s", text, module_describe_loader(vm, loader_of(vm, parent)));
}

const char *module_describe_both(Vm *vm, const Class *a, const Class *b) {
    const char *first = class_java_name(vm, a), *second = class_java_name(vm, b);
    if (module_of_class(vm, a) == module_of_class(vm, b))
        return host_format(vm->host, "%s and %s are in %s", first, second, describe_location(vm, a));
    return host_format(vm->host, "%s is in %s; %s is in %s", first, describe_location(vm, a), second,
                       describe_location(vm, b));
}
