/* Spaces, and the objects in them. */
#include "gc/collector.h"
#include "inspect/slots.h"
#include "runtime/stack_allocation.h"

const char *inspect_collector_name(const Vm *vm) {
    return as_collected_heap(vm->heap)->ops->name;
}

SpaceId inspect_space_count(const Vm *vm) {
    return vm->heap->space_count;
}

SpaceView inspect_space(const Vm *vm, SpaceId id) {
    if (id == SPACE_PERMANENT)
        return (SpaceView){.name = "PermGen", .kind = SPACE_KIND_PERMANENT};
    if (id == SPACE_FRAME)
        return (SpaceView){.name = "frame", .kind = SPACE_KIND_FRAME};
    const Heap *heap = vm->heap;
    const Space *space = &heap->spaces[id];
    return (SpaceView){.name = heap_describe_space(heap, id)->name,
                       .kind = heap_describe_space(heap, id)->kind,
                       .is_to_space = heap_is_to_space(heap, id),
                       .address = heap_get_address(heap, space->bottom),
                       .used = space_get_used(space),
                       .capacity = space_get_capacity(space),
                       .max_capacity = as_collected_heap(heap)->max_capacities[id]};
}

bool inspect_has_startup_collection(const Vm *vm) {
    return !vm->options->heap.startup_in_eden;
}

SpaceId inspect_find_space(const Vm *vm, SpaceKind kind) {
    return heap_find_space(vm->heap, kind);
}

uint32_t inspect_object_id(const Vm *vm, Ref object) {
    object = heap_follow(vm->heap, object);
    return heap_is_tagged(vm->heap, object) ? vm->heap->tags[object >> 1].object_id : NO_OBJECT_ID;
}

uint64_t inspect_address(const Vm *vm, Ref ref) {
    return heap_get_address(vm->heap, object_at(vm->arena, ref));
}

uint32_t inspect_compressed_reference(const Vm *vm, Ref ref) {
    return heap_compress_reference(vm->heap, heap_shown_address(vm->heap, ref));
}

ObjectView inspect_object(const Vm *vm, Ref ref) {
    ref = heap_follow(vm->heap, ref);
    const Object *object = object_at(vm->arena, ref);
    const Class *type = object_class(vm, ref);
    return (ObjectView){
        .ref = ref,
        .address = inspect_address(vm, heap_shown_address(vm->heap, ref)),
        .object_id = inspect_object_id(vm, ref),
        .type = type,
        .size = object_size(vm->arena, object),
        .space = stack_allocation_contains(vm, ref) ? SPACE_FRAME
                 : object->mark & MARK_PERMANENT    ? SPACE_PERMANENT
                                                    : heap_space_of(vm->heap, ref),
        .is_array = type->component != NULL,
        .length = type->component ? object->length : 0,
        .element_type = type->component ? type->name[1] : 0,
        .element_size = type->component ? 1U << type->layout.element_shift : 0,
        .mirrored = type->layout.kind == LAYOUT_MIRROR ? mirror_class(vm, ref) : NULL,
        .age = mark_get_age(object->mark),
        .hash = (int32_t)(object->mark >> MARK_HASH_SHIFT),
        .is_locked = object->mark & MARK_LOCKED,
    };
}

Value inspect_element(const Vm *vm, Ref array, int32_t index) {
    array = heap_follow(vm->heap, array);
    const Class *type = object_class(vm, array);
    if (!type->component || index < 0 || index >= array_length(vm, array))
        return (Value){.kind = KIND_UNSET};
    return inspect_load_value(vm, (char *)array_data(vm, array) + ((size_t)index << type->layout.element_shift),
                              type->name[1]);
}

Value inspect_named_field(const Vm *vm, Ref object, const char *name) {
    return inspect_field_value(vm, object, inspect_library_field(vm, object, name));
}

const Thread *inspect_monitor_owner(const Vm *vm, Ref object) {
    object = heap_follow(vm->heap, object);
    for (const Thread *thread = vm->state->scheduler.threads; thread; thread = thread->next) {
        for (uint32_t i = 0; i < thread->lock_count; i++) {
            if (inspect_thread_lock(vm, thread, i) == object)
                return thread;
        }
    }
    return NULL;
}

bool inspect_is_string(const Vm *vm, Ref object) {
    return object_class(vm, object) == vm->state->string_class;
}

Value inspect_box(const Vm *vm, Ref object) {
    Slot value;
    char type = box_open(vm, heap_follow(vm->heap, object), &value);
    return type ? inspect_value(vm, type, value) : (Value){.kind = KIND_UNSET};
}

static SiteView site_in_class(const Class *type, const uint8_t *instruction) {
    for (const Method *method = type->methods; method < type->methods + type->method_count; method++) {
        if (method->code && instruction >= method->code && instruction < method->code + method->info->code_length)
            return (SiteView){method, (uint32_t)(instruction - method->code)};
    }
    return (SiteView){0};
}

SiteView inspect_site(const Vm *vm, Ref object) {
    SiteView site = {0};
    if (inspect_object_id(vm, object) == NO_OBJECT_ID)
        return site;
    const uint8_t *instruction = arena_at(vm->arena, vm->heap->tags[heap_follow(vm->heap, object) >> 1].site);
    for (const Loader *loader = vm->state->boot_loader; loader && !site.method; loader = loader->next) {
        for (const Class *type = loader->classes; type && !site.method; type = type->next) {
            if (type->is_user)
                site = site_in_class(type, instruction);
        }
    }
    return site;
}
