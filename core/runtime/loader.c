/* Class loaders as the VM sees them: a table of names, and the memory of their classes. */
#include "runtime/loader.h"

#include <inttypes.h>

#include "host/io.h"
#include "runtime/constraints.h"
#include "runtime/no_abort_scope.h"
#include "runtime/objects.h"
#include "runtime/oop_maps.h"

/* More than any chain of delegation that fits in a stack. */
#define MAX_UNREGISTERED_ANCESTORS 100000

static Loader *loader_create(Vm *vm, LoaderKind kind) {
    VmState *vm_state = vm->state;
    Loader *loader = metadata_allocate(vm->host->metadata, sizeof *loader), *boot = vm_state->boot_loader;
    *loader = (Loader){
        .previous = boot ? boot->previous : loader,
        .metaspace = {.metadata = vm->host->metadata},
        .kind = kind,
        .number = vm_state->loaders_made++,
        .object_id = UINT32_MAX,
        .is_library = kind <= LOADER_PLATFORM,
    };
    if (boot)
        boot->previous = boot->previous->next = loader;
    vm_state->loader_count++;
    heap_add_group(vm->heap, &loader->group);
    return loader;
}

void loader_create_boot(Vm *vm) {
    vm->state->boot_loader = loader_create(vm, LOADER_BOOTSTRAP);
}

Loader *loader_if_registered(const Vm *vm, Ref object) {
    uint64_t data = vm->state->loader_data ? *(uint64_t *)object_address(vm, object, vm->state->loader_data) : 0;
    return data ? arena_at(vm->arena, data) : NULL;
}

Loader *loader_numbered(const Vm *vm, uint32_t number) {
    Loader *boot = vm->state->boot_loader, *loader = boot;
    /* Those that are asked about are mostly the JDK's three, or the newest. */
    if (number <= LOADER_APPLICATION) {
        while (loader && loader->number < number)
            loader = loader->next;
    } else {
        for (loader = boot->previous; loader->number > number;)
            loader = loader->previous;
    }
    return loader && loader->number == number ? loader : NULL;
}

static Ref parent_of(Vm *vm, Ref object) {
    return well_known_get(vm, object, WK_ClassLoader_parent).ref;
}

static void register_loader(Vm *vm, Ref object) {
    if (!metadata_has_capacity(vm->host->metadata))
        metaspace_ensure_capacity(vm);
    const Class *type = object_class(vm, object);
    LoaderKind kind = well_known_is_class(vm, type, WK_PlatformClassLoader) ? LOADER_PLATFORM
                      : well_known_is_class(vm, type, WK_AppClassLoader)    ? LOADER_APPLICATION
                                                                            : LOADER_CUSTOM;
    Ref parent = parent_of(vm, object), name = well_known_get(vm, object, WK_ClassLoader_name).ref;
    const char *title = name ? string_to_utf8(vm, name) : type->name + class_package_length(type->name);
    title += !name && *title == '/';

    NO_ABORT_SCOPE(vm->host);
    Loader *loader = loader_create(vm, kind);
    loader->object = loader_handle(loader, object);
    loader->parent = parent ? loader_if_registered(vm, parent)->number : 0;
    loader->title = metaspace_arena_copy_text(&loader->metaspace, title, strlen(title));
    if (object_at(vm->arena, object)->mark & MARK_TAGGED)
        loader->object_id = vm->heap->tags[object >> 1].object_id;
    loader->is_for_reflection = well_known_is_class(vm, type, WK_DelegatingClassLoader);
    if (kind == LOADER_CUSTOM)
        loader->group.owner = loader->object;
    *(uint64_t *)object_address(vm, object, vm->state->loader_data) = arena_offset(vm->arena, loader);
}

Loader *loader_of(Vm *vm, Ref object) {
    if (!object)
        return vm->state->boot_loader;
    const Field *data = well_known_field(vm, WK_ClassLoader_vm_loader);
    vm->state->loader_class = data->owner;
    vm->state->loader_data = data->offset;
    while (!loader_if_registered(vm, object)) {
        Ref ancestor = object;
        int depth = 0;
        for (Ref parent; (parent = parent_of(vm, ancestor)) && !loader_if_registered(vm, parent); ancestor = parent) {
            if (++depth > MAX_UNREGISTERED_ANCESTORS)
                throw_new(vm, "java/lang/LinkageError", "the parents of a class loader do not end");
        }
        register_loader(vm, ancestor);
    }
    return loader_if_registered(vm, object);
}

void loader_forget_clone(Vm *vm, Ref copy) {
    if (class_is_loader(vm, object_class(vm, copy)))
        *(uint64_t *)object_address(vm, copy, vm->state->loader_data) = 0;
}

Ref loader_object(const Loader *loader) {
    return loader->object ? *loader->object : 0;
}

Ref *loader_handle(Loader *loader, Ref value) {
    return handle_new(&loader->group, &loader->metaspace, value);
}

uint32_t name_hash(const char *name) {
    uint32_t hash = 0;
    for (const char *c = name; *c; c++)
        hash = hash * 31 + (uint8_t)*c;
    return hash;
}

/* The entry for `name` in the loader's table, or the free entry where it would be inserted. */
static Class **find_entry(const Loader *loader, const char *name) {
    for (uint32_t i = name_hash(name) * 2654435761U >> 8;; i++) {
        Class **entry = &loader->table[i & (loader->capacity - 1)];
        if (!*entry || strcmp((*entry)->name, name) == 0)
            return entry;
    }
}

Class *loader_find(const Loader *loader, const char *name) {
    return loader->capacity ? *find_entry(loader, name) : NULL;
}

static void grow_table(MetadataAllocator *metadata, Loader *loader) {
    Class **old = loader->table;
    uint32_t old_capacity = loader->capacity;
    loader->capacity = old_capacity ? old_capacity * 2 : 8;
    loader->table = metadata_allocate(metadata, loader->capacity * sizeof(Class *));
    for (uint32_t i = 0; i < old_capacity; i++) {
        if (old[i])
            *find_entry(loader, old[i]->name) = old[i];
    }
    metadata_free(metadata, old, old_capacity * sizeof(Class *));
}

void loader_record(Vm *vm, Loader *loader, Class *type) {
    if (loader->count * 2 >= loader->capacity)
        grow_table(vm->host->metadata, loader);
    *find_entry(loader, type->name) = type;
    loader->count++;
    /* A loader that has seen a class keeps it, and so its defining loader, alive. */
    if (type->loader != loader && type->loader->group.owner)
        loader_handle(loader, class_mirror(type));
}

void class_report(Vm *vm, EventKind kind, const Class *type) {
    assert_may_abort(vm->host);
    host_report_stop_event(vm->host,
                           &(Event){.kind = kind, .load = {.type = type, .name = type->name, .loader = type->loader}});
}

void class_log(Vm *vm, const char *tags, const char *text) {
    /* HotSpot pads the tags to the widest so far. */
    int width = (int)strlen(vm->state->classes_unloaded ? "class,unload" : tags);
    const char *line = host_format(vm->host, "[%.3fs][info][%-*s] %s\n", vm_uptime(vm), width, tags, text);
    io_write_output(vm->host, 1, (Bytes){(const uint8_t *)line, strlen(line)});
}

static void unload_class(Vm *vm, const Class *type) {
    vm->state->classes_unloaded++;
    if (vm->options->verbose_class)
        class_log(vm, "class,unload",
                  host_format(vm->host, "unloading class %s 0x%016" PRIx64, class_java_name(vm, type),
                              arena_offset(vm->arena, type)));
    class_report(vm, EVENT_UNLOAD, type);
}

void loader_unload(Vm *vm, HandleGroup *group) {
    VmState *vm_state = vm->state;
    Loader *loader = (Loader *)group;
    for (const Class *type = loader->classes; type; type = type->next) {
        if (type->file)
            unload_class(vm, type);
    }
    for (const Class *type = loader->classes; type; type = type->next)
        oop_maps_invalidate_class(vm, type);
    loader->previous->next = loader->next;
    (loader->next ? loader->next : vm_state->boot_loader)->previous = loader->previous;
    vm_state->loader_count--;
    metaspace_release_loader(vm, loader);
    constraints_forget(vm, loader);
    metaspace_arena_free(&loader->metaspace);
    metadata_free(vm->host->metadata, loader->table, loader->capacity * sizeof(Class *));
    metadata_free(vm->host->metadata, loader, sizeof *loader);
    vm->code_is_stale = true;
}
