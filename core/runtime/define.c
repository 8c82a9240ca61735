/* Deriving a class from its class file (JVMS 5.3.5). */
#include <stdio.h>

#include "classfile/bytecode.h"
#include "classfile/descriptor.h"
#include "runtime/constraints.h"
#include "runtime/exceptions.h"
#include "runtime/loader.h"
#include "runtime/module.h"
#include "runtime/no_abort_scope.h"
#include "runtime/resolve.h"
#include "runtime/vm_procedure.h"

#define ICCE "java/lang/IncompatibleClassChangeError"

/* In a whole run: the id of an unloaded method is not used again, and tables outside the arena go by it. */
#define MAX_METHOD_COUNT (1 << 28)

static const ClassFile *parse(Vm *vm, MetaspaceArena *metaspace, Bytes bytes, const char *name, bool trusted,
                              ClassError *error) {
    ParseOptions options = {.name = name,
                            .max_version = vm->profile->class_file_version,
                            .trusted = trusted,
                            .preview = vm->options->preview};
    return classfile_parse(metaspace, bytes, &options, error);
}

static bool is_signature_polymorphic(const Class *type, const MethodInfo *info) {
    return (info->access & (ACC_NATIVE | ACC_VARARGS)) == (ACC_NATIVE | ACC_VARARGS) &&
           (strcmp(type->name, "java/lang/invoke/MethodHandle") == 0 ||
            strcmp(type->name, "java/lang/invoke/VarHandle") == 0);
}

static uint16_t method_flags(const Vm *vm, const Class *type, const MethodInfo *info) {
    bool hidden = type->is_hidden || (type->is_library && classfile_has_annotation(type->file, info->attributes,
                                                                                   vm->profile->hidden_annotation));
    bool garbled = !type->is_trusted && !bytecode_is_legible(info->code, info->code_length);
    return (type->is_user ? METHOD_USER : 0) | (hidden ? METHOD_HIDDEN : 0) | (garbled ? METHOD_GARBLED : 0) |
           (info->access & ACC_NATIVE ? METHOD_NATIVE : 0) |
           (is_signature_polymorphic(type, info) ? METHOD_POLYMORPHIC : 0);
}

static void create_methods(Vm *vm, Class *type) {
    type->method_count = type->file->method_count;
    type->methods = metaspace_arena_allocate(&type->loader->metaspace, type->method_count * sizeof(Method));
    for (uint32_t i = 0; i < type->method_count; i++) {
        const MethodInfo *info = &type->file->methods[i];
        uint16_t access = strcmp(info->name, "<clinit>") == 0 ? ACC_STATIC : info->access;
        uint16_t slots = (uint16_t)(descriptor_argument_slots(info->descriptor) + !(access & ACC_STATIC));
        type->methods[i] = (Method){
            .owner = type,
            .name = info->name,
            .descriptor = info->descriptor,
            .info = info,
            .code = info->code,
            .id = vm->state->method_count++,
            .vtable_index = NO_VTABLE_INDEX,
            .access = access,
            .flags = method_flags(vm, type, info),
            .argument_slots = slots,
            .max_locals = info->code ? info->max_locals : slots,
            .max_stack = info->max_stack,
            .result = *descriptor_result(info->descriptor),
        };
    }
    if (type->is_trusted)
        native_bind_intrinsics(vm, type);
    /* JLS 12.6.1 lets a finalizer that only returns be left out. */
    const Method *finalize = class_declared_method(type, "finalize", "()V");
    bool overrides = finalize && !(finalize->access & ACC_STATIC);
    type->has_finalizer = overrides ? finalize->info->code_length != 1 : type->super && type->super->has_finalizer;
}

/* A sealed class admits those that it lists, from its own module; from another package, only public ones. */
static bool is_permitted(const Vm *vm, const Class *type, const Class *super) {
    Bytes permitted = classfile_attribute(super->file, super->file->attributes, "PermittedSubclasses");
    if (!permitted.data || super->file->major_version < 61)
        return true;
    for (size_t at = 2; at < permitted.size; at += 2) {
        if (strcmp(constant_name(super->file, read_u2(permitted.data + at)), type->name) == 0)
            return type->loader == super->loader && module_declaration(vm, type) == module_declaration(vm, super) &&
                   ((type->access & ACC_PUBLIC) || class_same_package(type, super));
    }
    return false;
}

static void check_super_access(Vm *vm, const Class *type, const Class *super, bool as_interface) {
    if (!(super->access & ACC_PUBLIC) && !class_same_package(type, super))
        throw_new(vm, "java/lang/IllegalAccessError", "class %s cannot access its %s %s (%s)",
                  class_java_name(vm, type),
                  as_interface                   ? "superinterface"
                  : super->access & ACC_ABSTRACT ? "abstract superclass"
                                                 : "superclass",
                  class_java_name(vm, super), module_describe_both(vm, type, super));
    if (!access_allows_class(vm, type, super))
        throw_new(vm, "java/lang/IllegalAccessError", "%s check failed: %s",
                  as_interface ? "superinterface" : "superclass access", module_denies(vm, type, super));
}

static void check_super(Vm *vm, const Class *type, const Class *super, bool as_interface) {
    if (type->is_trusted)
        return;
    const char *name = class_java_name(vm, type), *super_name = class_java_name(vm, super);
    if (as_interface && !class_is_interface(super))
        throw_new(vm, ICCE, "class %s can not implement %s, because it is not an interface (%s)", name, super_name,
                  module_describe(vm, super));
    if (!as_interface && class_is_interface(super))
        throw_new(vm, ICCE, "class %s has interface %s as super class", name, super_name);
    if (super->access & ACC_FINAL)
        throw_new(vm, ICCE, "class %s cannot inherit from final class %s", name, super_name);
    if (!is_permitted(vm, type, super))
        throw_new(vm, ICCE, "%s", vm->profile->messages.format_unpermitted_subclass(vm, type, super));
    if (!type->is_accessor)
        check_super_access(vm, type, super, as_interface);
    if (super->depth + super->itable_count >= MAX_HIERARCHY_DEPTH)
        throw_new(vm, "java/lang/LinkageError", "class %s has more than %d supertypes, which is jvmscope's limit", name,
                  MAX_HIERARCHY_DEPTH);
}

static void attach_supers(Vm *vm, Class *type) {
    const ClassFile *file = type->file;
    MetaspaceArena *metaspace = &type->loader->metaspace;
    if (type->super) {
        check_super(vm, type, type->super, false);
        type->depth = type->super->depth + 1;
    }
    type->supers = metaspace_arena_allocate(metaspace, (type->depth + 1) * sizeof(Class *));
    if (type->super)
        memcpy(type->supers, type->super->supers, type->depth * sizeof(Class *));
    type->supers[type->depth] = type;

    type->interface_count = file->interface_count;
    type->interfaces = metaspace_arena_allocate(metaspace, file->interface_count * sizeof(Class *));
    for (uint32_t i = 0; i < file->interface_count; i++) {
        type->interfaces[i] = loader_load_super(vm, type->loader, constant_name(file, file->interfaces[i]));
        check_super(vm, type, type->interfaces[i], true);
    }
}

static bool has_superclass(const Vm *vm, const Class *type, WellKnownClass id) {
    for (const Class *super = type->super; super; super = super->super) {
        if (well_known_is_class(vm, super, id))
            return true;
    }
    return false;
}

bool class_is_in_library_package(const Vm *vm, const char *name) {
    const Strings *prefixes = &vm->options->library_packages;
    for (size_t i = 0; i < prefixes->count; i++) {
        if (strncmp(name, prefixes->items[i], strlen(prefixes->items[i])) == 0)
            return true;
    }
    return false;
}

/* A program can say what it likes about a class's source, so that decides only whose code the screen takes it for. */
static void classify(const Vm *vm, Class *type) {
    bool from_image = type->source && strncmp(type->source, "jrt:/", 5) == 0;
    bool generated_in_library = type->loader->is_library && (!type->source || strncmp(type->source, "file:", 5) != 0);
    type->is_accessor = type->loader->is_for_reflection && has_superclass(vm, type, WK_MagicAccessorImpl);
    type->is_library = from_image || generated_in_library || type->is_accessor;
    type->is_user = !type->is_library && !type->is_hidden && !has_superclass(vm, type, WK_Proxy) &&
                    strcmp(type->name, "sun/reflect/misc/Trampoline") != 0 &&
                    !class_is_in_library_package(vm, type->name);
}

static const char *hidden_name(Vm *vm, MetaspaceArena *metaspace, const char *given) {
    const char *name = host_format(vm->host, "%s+0x%016x", given, ++vm->state->hidden_class_count);
    return metaspace_arena_copy_text(metaspace, name, strlen(name));
}

static void add_to_loader(Vm *vm, Class *type) {
    NO_ABORT_SCOPE(vm->host);
    Loader *loader = type->loader;
    type->next = loader->classes;
    loader->classes = type;
    if (!type->is_hidden)
        loader_record(vm, loader, type);
    metaspace_record_loading(vm, type);
}

static Class *derive(Vm *vm, const ClassFile *file, const Definition *definition, bool is_trusted) {
    Loader *loader = definition->loader;
    MetaspaceArena *metaspace = &loader->metaspace;
    Class *super = file->super_class ? loader_load_super(vm, loader, constant_name(file, file->super_class)) : NULL;
    Class *type = metaspace_arena_allocate(metaspace, sizeof *type);
    *type = (Class){
        .layout.group = &loader->group,
        .name = definition->is_hidden ? hidden_name(vm, metaspace, definition->name ? definition->name : file->name)
                                      : file->name,
        .loader = loader,
        .file = file,
        .source = definition->source
                      ? metaspace_arena_copy_text(metaspace, definition->source, strlen(definition->source))
                      : NULL,
        .access = file->access,
        .is_trusted = is_trusted,
        .is_hidden = definition->is_hidden,
        .super = super,
        .nest_host = definition->nest_host,
        .pool = metaspace_arena_allocate(metaspace, file->constant_count * sizeof(PoolEntry)),
        .pool_states = metaspace_arena_allocate(metaspace, file->constant_count),
    };
    if (type->is_hidden) {
        /* No loader can find it by its name. */
        type->pool[file->this_class].type = type;
        type->pool_states[file->this_class] = ENTRY_RESOLVED;
    }
    classify(vm, type);
    attach_supers(vm, type);
    layout_fields(vm, type);
    create_methods(vm, type);
    dispatch_build_tables(vm, type);
    if (vm->state->class_class)
        class_create_mirror(vm, type, definition);
    add_to_loader(vm, type);
    class_announce(vm, type);
    return type;
}

Class *class_define_from_source(Vm *vm, const char *name, Bytes bytes, const char *module) {
    Loader *boot = vm->state->boot_loader;
    ClassError error;
    const ClassFile *file = parse(vm, &boot->metaspace, bytes, name, true, &error);
    if (!file)
        host_fail(vm->host, "the JDK's class %s cannot be read: %s", name, error.message);
    return derive(vm, file, &(Definition){.loader = boot, .source = host_format(vm->host, "jrt:/%s", module)}, true);
}

/* The class's own name and then those of its direct supertypes, up to a NULL. The file is parsed for this alone, since
 * loading the supertypes takes several attempts, and each would leave a copy in the loader's Metaspace arena. */
static const char **read_names(Vm *vm, const Definition *definition) {
    MetaspaceArena trial = {.metadata = vm->host->metadata};
    ClassError error;
    const ClassFile *file = parse(vm, &trial, definition->bytes, definition->name, false, &error);
    const char **names = NULL;
    if (file) {
        names = host_scratch(vm->host, (file->interface_count + 3U) * sizeof(char *));
        size_t count = 0;
        names[count++] = host_format(vm->host, "%s", file->name);
        for (uint32_t i = 0; i < file->interface_count; i++)
            names[count++] = host_format(vm->host, "%s", constant_name(file, file->interfaces[i]));
        if (file->super_class)
            names[count] = host_format(vm->host, "%s", constant_name(file, file->super_class));
    }
    metaspace_arena_free(&trial);
    if (!file)
        throw_new(vm, error.type, "%s", error.message);
    return names;
}

/* Trusted code is safe only as long as each name in it means the class that it was compiled against. */
static bool is_in_boot_source(Vm *vm, const char *name) {
    const char *module = boot_source_find_module(&vm->boot_source, name, class_package_length(name));
    return module && boot_source_find_class(&vm->boot_source, module, name).data;
}

static bool is_prohibited(const Vm *vm, const Loader *loader, const char *name) {
    if (loader->is_library)
        return loader->object && class_name_is_basic(vm, name, strlen(name));
    return strncmp(name, "java/", 5) == 0;
}

static void check_name(Vm *vm, const Definition *definition, const char *name) {
    if (definition->is_hidden && definition->name && strpbrk(definition->name, ";["))
        throw_new(vm, "java/lang/NoClassDefFoundError", "IllegalName: %s", definition->name);
    /* Only a file of this name may have no superclass. */
    if (definition->is_hidden && strcmp(name, "java/lang/Object") == 0)
        throw_new(vm, "java/lang/NoClassDefFoundError", "IllegalName: %s", name);
    if (definition->is_hidden)
        return;
    if (definition->name && strcmp(definition->name, name) != 0)
        throw_new(vm, "java/lang/NoClassDefFoundError", "%s (wrong name: %s)", definition->name, name);
    if (is_prohibited(vm, definition->loader, name)) {
        const char *package = host_format(vm->host, "%.*s", (int)class_package_length(name), name);
        throw_new(vm, "java/lang/SecurityException",
                  "Class loader (instance of): %s tried to load prohibited package name: %s",
                  module_describe_loader(vm, definition->loader), name_with_dots(vm, package));
    }
    const Class *existing = loader_find(definition->loader, name);
    if (existing)
        throw_new(vm, "java/lang/LinkageError", "loader %s attempted duplicate %s definition for %s. (%s)",
                  module_describe_loader(vm, definition->loader), class_kind(existing), class_java_name(vm, existing),
                  module_describe(vm, existing));
    if (!definition->loader->object && is_in_boot_source(vm, name))
        throw_new(vm, "java/lang/LinkageError", "the JDK has a class %s, which a program cannot replace",
                  name_with_dots(vm, name));
    constraints_check(vm, definition->loader, name, NULL);
}

Class *class_define(Vm *vm, const Definition *definition) {
    if (definition->loader->object || !metadata_has_capacity(vm->host->metadata))
        metaspace_ensure_capacity(vm);
    if (vm->state->method_count > MAX_METHOD_COUNT)
        throw_out_of_memory(vm, OUT_OF_METASPACE);
    const char **names = read_names(vm, definition);
    if (!definition->is_hidden && !(vm->thread->top->flags & FRAME_RETRY))
        delegation_report(vm, LOAD_DEFINE, definition->loader, names[0]);
    check_name(vm, definition, names[0]);
    for (size_t i = 1; names[i]; i++) {
        if (strcmp(names[i], names[0]) == 0)
            throw_new(vm, "java/lang/ClassCircularityError", "%s", names[0]);
        loader_load_super(vm, definition->loader, names[i]);
    }
    MetaspaceArena *metaspace = &definition->loader->metaspace;
    Bytes copy = {memcpy(metaspace_arena_allocate(metaspace, definition->bytes.size), definition->bytes.data,
                         definition->bytes.size),
                  definition->bytes.size};
    ClassError error;
    return derive(vm, parse(vm, metaspace, copy, definition->name, true, &error), definition, false);
}
