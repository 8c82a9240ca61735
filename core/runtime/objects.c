#include "runtime/objects.h"

#include "runtime/frame.h"
#include "runtime/loader.h"
#include "runtime/no_abort_scope.h"
#include "runtime/stack_allocation.h"

Ref require_instance(Vm *vm, Ref object, const Class *type) {
    const Class *found = object_class(vm, require_non_null(vm, object));
    if (!class_is_a(found, type))
        throw_class_cast(vm, found, type);
    return object;
}

Class *require_class(Vm *vm, Ref mirror) {
    return mirror_class(vm, require_instance(vm, mirror, vm->state->class_class));
}

void require_index(Vm *vm, Ref array, int32_t index) {
    int32_t length = array_length(vm, require_non_null(vm, array));
    if ((uint32_t)index >= (uint32_t)length)
        throw_index(vm, index, length);
}

static void require_storable(Vm *vm, Ref array, int32_t index, Slot value) {
    require_index(vm, array, index);
    const Class *component = object_class(vm, array)->component;
    if (!component->primitive && value.ref && !object_is_instance(vm, value.ref, component))
        throw_new(vm, "java/lang/ArrayStoreException", "%s", class_java_name(vm, object_class(vm, value.ref)));
}

Ref array_get(Vm *vm, Ref array, int32_t index) {
    require_index(vm, array, index);
    return access_load_reference((Ref *)array_data(vm, array) + index);
}

void array_set(Vm *vm, Ref array, int32_t index, Ref value) {
    require_storable(vm, array, index, slot_ref(value));
    access_store_reference(vm->heap, (Ref *)array_data(vm, array) + index, value);
}

/* The user's instruction for which the running tick works, directly or as its native; else NULL. */
static const Frame *user_frame(const Vm *vm) {
    const Frame *frame = vm->thread->top;
    if ((frame->method->flags & METHOD_NATIVE) && frame->caller)
        frame = frame->caller;
    return frame_is_user(frame) ? frame : NULL;
}

static Ref allocate(Vm *vm, const Class *type, uint64_t size) {
    assert_may_abort(vm->host);
    VmState *vm_state = vm->state;
    bool forced = vm->options->heap.collect_at_every_allocation && vm_state->attempt == 0 &&
                  vm_state->phase == PHASE_RUNNING && user_frame(vm);
    int attempt = vm_state->attempt > 0 ? vm_state->attempt : 0;
    Object *object = forced ? NULL : heap_allocate(vm->heap, &vm->thread->tlab, size, attempt);
    if (!object) {
        vm_state->failed_size = forced ? 0 : size;
        host_abort_tick(vm->host, ABORT_COLLECT);
    }
    object->layout = (uint32_t)arena_offset(vm->arena, type);
    Ref ref = object_ref(vm->arena, object);
    if (type->has_finalizer)
        vm->thread->unregistered = ref;
    return ref;
}

static Ref allocate_array(Vm *vm, const Class *type, int32_t length) {
    if (length < 0)
        throw_new(vm, "java/lang/NegativeArraySizeException", "%d", length);
    if (length > MAX_ARRAY_LENGTH)
        throw_out_of_memory(vm, OUT_OF_ARRAY_SIZE);
    Ref array = allocate(vm, type, array_size(&type->layout, length));
    object_at(vm->arena, array)->length = length;
    return array;
}

static Ref announce(Vm *vm, Ref object) {
    if (host_is_event_enabled(vm->host, EVENT_ALLOCATE)) {
        uint64_t size = object_size(vm->arena, object_at(vm->arena, object));
        host_report_trace_event(vm->host,
                                &(Event){.kind = EVENT_ALLOCATE, .allocate = {object, object_class(vm, object), size}});
    }
    return object;
}

static Ref assign_id_and_announce(Vm *vm, Ref object) {
    const Frame *frame = vm->options->object_ids ? user_frame(vm) : NULL;
    if (frame)
        object_assign_id(vm, object, frame->method->code + frame->pc);
    return announce(vm, object);
}

Ref object_new(Vm *vm, Class *type) {
    return announce(vm, allocate(vm, type, type->layout.size));
}

Ref object_new_here(Vm *vm, Class *type, int32_t length) {
    const Frame *frame = vm->thread->top;
    Ref stack_object = stack_allocation_is_site(frame->method, frame->pc)
                           ? stack_allocation_allocate(vm, frame, frame->pc, type, length)
                           : 0;
    if (stack_object)
        return assign_id_and_announce(vm, stack_object);
    return assign_id_and_announce(vm, type->component ? allocate_array(vm, type, length)
                                                      : allocate(vm, type, type->layout.size));
}

Ref object_new_permanent(Vm *vm, const Class *type, uint64_t size) {
    Object *object = heap_allocate_permanent(vm->heap, size);
    if (!object) {
        vm->state->failed_size = size;
        host_abort_tick(vm->host, ABORT_COLLECT);
    }
    object->layout = (uint32_t)arena_offset(vm->arena, type);
    return object_ref(vm->arena, object);
}

Ref object_new_mirror(Vm *vm, uint32_t size) {
    Ref mirror = (vm->options->model == MODEL_JDK6 ? object_new_permanent : allocate)(vm, vm->state->class_class, size);
    ((Mirror *)object_at(vm->arena, mirror))->size = size;
    return mirror;
}

Ref array_new(Vm *vm, Class *array_class, int32_t length) {
    return announce(vm, allocate_array(vm, array_class, length));
}

Ref array_new_of(Vm *vm, Class *component, int32_t length) {
    return array_new(vm, class_array_of(vm, component), length);
}

static Ref allocate_nested(Vm *vm, const Class *type, int dimensions, const int32_t *lengths) {
    Ref array = allocate_array(vm, type, lengths[0]);
    for (int32_t i = 0; dimensions > 1 && i < lengths[0]; i++)
        array_set(vm, array, i, allocate_nested(vm, type->component, dimensions - 1, lengths + 1));
    return array;
}

static Ref announce_nested(Vm *vm, Ref array, int dimensions) {
    assign_id_and_announce(vm, array);
    for (int32_t i = 0; dimensions > 1 && i < array_length(vm, array); i++)
        announce_nested(vm, array_get(vm, array, i), dimensions - 1);
    return array;
}

/* Nothing is announced until all is allocated, since the tick may be attempted again. */
Ref array_new_multi(Vm *vm, Class *array_class, int dimensions, const int32_t *lengths) {
    for (int i = 0; i < dimensions; i++) {
        if (lengths[i] < 0)
            allocate_array(vm, array_class, lengths[i]);
    }
    return announce_nested(vm, allocate_nested(vm, array_class, dimensions, lengths), dimensions);
}

Ref array_from_bytes(Vm *vm, Bytes bytes) {
    Ref array = array_new_of(vm, class_primitive(vm, 'B'), (int32_t)bytes.size);
    if (bytes.size)
        memcpy(array_data(vm, array), bytes.data, bytes.size);
    return array;
}

Ref object_clone(Vm *vm, Ref object) {
    const Class *type = object_class(vm, object);
    uint64_t size = object_size(vm->arena, object_at(vm->arena, object));
    Ref copy = allocate(vm, type, size);
    access_clone(vm->heap, object_at(vm->arena, copy), object_at(vm->arena, object), size);
    loader_forget_clone(vm, copy);
    return assign_id_and_announce(vm, copy);
}

int32_t object_hash(Vm *vm, Ref object) {
    uint64_t *mark = &object_at(vm->arena, object)->mark;
    while (!(*mark >> MARK_HASH_SHIFT))
        *mark |= random_next(&vm->state->hash_state) >> 33 << MARK_HASH_SHIFT;
    return (int32_t)(*mark >> MARK_HASH_SHIFT);
}

static Ref holder_of(Ref object, const Field *field) {
    return field->access & ACC_STATIC ? class_mirror(field->owner) : object;
}

Field *object_field_at(const Vm *vm, Ref object, uint64_t offset) {
    const Class *type = object_class(vm, object);
    bool is_static = offset >= type->layout.size;
    return class_field_at(is_static ? mirror_class(vm, object) : type, offset, is_static);
}

Slot field_get(const Vm *vm, Ref object, const Field *field) {
    const void *address = object_address(vm, holder_of(object, field), field->offset);
    return field->is_referent ? slot_ref(access_load_referent(vm->heap, address))
                              : access_load(address, *field->descriptor);
}

void field_report_write(Vm *vm, Ref holder, const Field *field, Slot old_value) {
    Slot value = field_get(vm, holder, field);
    host_report_trace_event(vm->host,
                            &(Event){.kind = EVENT_FIELD_WRITE, .write = {holder, field, 0, 1, old_value, value}});
}

void field_put(Vm *vm, Ref object, const Field *field, Slot value) {
    Ref holder = holder_of(object, field);
    bool is_observed = host_is_event_enabled(vm->host, EVENT_FIELD_WRITE);
    Slot old_value = is_observed ? field_get(vm, holder, field) : SLOT_VOID;
    access_store(vm->heap, object_address(vm, holder, field->offset), *field->descriptor, value);
    if (is_observed)
        field_report_write(vm, holder, field, old_value);
}

static void *element_address(const Vm *vm, Ref array, int32_t index) {
    return (char *)array_data(vm, array) + ((size_t)index << object_class(vm, array)->layout.element_shift);
}

void element_report_write(Vm *vm, Ref array, int32_t index, Slot old_value) {
    Slot value = access_load(element_address(vm, array, index), object_class(vm, array)->name[1]);
    host_report_trace_event(vm->host,
                            &(Event){.kind = EVENT_ARRAY_WRITE, .write = {array, nullptr, index, 1, old_value, value}});
}

void element_put(Vm *vm, Ref array, int32_t index, Slot value) {
    require_storable(vm, array, index, value);
    void *address = element_address(vm, array, index);
    char type = object_class(vm, array)->name[1];
    bool is_observed = host_is_event_enabled(vm->host, EVENT_ARRAY_WRITE);
    Slot old_value = is_observed ? access_load(address, type) : SLOT_VOID;
    access_store(vm->heap, address, type, value);
    if (is_observed)
        element_report_write(vm, array, index, old_value);
}

void array_written(Vm *vm, Ref array, int32_t index, int32_t count) {
    if (count <= 0)
        return;
    const Class *type = object_class(vm, array);
    void *first = element_address(vm, array, index);
    if (host_is_event_enabled(vm->host, EVENT_ARRAY_WRITE)) {
        Slot value = access_load(first, type->name[1]);
        host_report_trace_event(
            vm->host, &(Event){.kind = EVENT_ARRAY_WRITE, .write = {array, NULL, index, count, value, value}});
    }
}

static const struct {
    char type;
    WellKnownClass box_class;
    WellKnownField value;
} boxes[] = {
    {'I', WK_Integer, WK_Integer_value}, {'J', WK_Long, WK_Long_value},       {'D', WK_Double, WK_Double_value},
    {'F', WK_Float, WK_Float_value},     {'Z', WK_Boolean, WK_Boolean_value}, {'C', WK_Character, WK_Character_value},
    {'B', WK_Byte, WK_Byte_value},       {'S', WK_Short, WK_Short_value},
};

Ref box_new(Vm *vm, char type, Slot value) {
    size_t i = 0;
    while (boxes[i].type != type)
        i++;
    const Field *field = well_known_field(vm, boxes[i].value);
    class_initialize(vm, field->owner);
    Ref box = object_new(vm, field->owner);
    access_store(vm->heap, object_address(vm, box, field->offset), type, value);
    return box;
}

char box_open(const Vm *vm, Ref object, Slot *value) {
    const Class *type = object_class(vm, object);
    for (size_t i = 0; !type->loader->object && i < sizeof boxes / sizeof boxes[0]; i++) {
        if (well_known_is_class(vm, type, boxes[i].box_class)) {
            *value = field_get(vm, object, class_declared_field(type, "value", NULL));
            return boxes[i].type;
        }
    }
    return 0;
}
