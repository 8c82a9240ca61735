#include "support/toy_heap.h"

#include <criterion/criterion.h>
#include <stdlib.h>

#include "host/io.h"

static ToyHeap *toy_of(Vm *vm) {
    return (ToyHeap *)vm;
}

static void visit_roots(Vm *vm, RootVisitor *visit, void *context) {
    for (uint32_t i = 0; i < TOY_ROOTS; i++)
        visit(context, &toy_of(vm)->roots[i], &(Root){.kind = ROOT_VM, .index = i});
}

static void visit_weak(Vm *vm, WeakVisitor *visit, void *context) {
    for (Ref *slot_address = toy_of(vm)->weak; slot_address < toy_of(vm)->weak + TOY_WEAK_SLOTS; slot_address++) {
        if (*slot_address && !visit(context, slot_address))
            *slot_address = 0;
    }
}

static void empty_tlabs(Vm *vm) {
    toy_of(vm)->tlab = (Tlab){0};
}

static void unload(Vm *vm, HandleGroup *group) {
    toy_of(vm)->unloaded = group;
}

static void attribute(Vm *vm, Event *event) {
    (void)vm;
    event->by_user = true;
}

HeapOptions toy_options(void) {
    return (HeapOptions){.initial_size = 20 << 20,
                         .max_size = 20 << 20,
                         .young_size = 10 << 20,
                         .max_young_size = 10 << 20,
                         .min_free_ratio = 40,
                         .max_free_ratio = 70,
                         .new_ratio = 2,
                         .survivor_ratio = 8,
                         .max_tenuring_threshold = 15,
                         .target_survivor_ratio = 50,
                         .soft_ms_per_mb = 1000};
}

ObjectLayout *toy_layout(ToyHeap *toy, LayoutKind kind, HandleGroup *group) {
    static const uint32_t fields[] = {NODE_LEFT, NODE_RIGHT, NODE_THIRD};
    ObjectLayout *layout = metaspace_arena_allocate(&toy->metaspace, sizeof *layout);
    *layout =
        (ObjectLayout){.kind = (uint8_t)kind, .element_shift = kind == LAYOUT_REFERENCE_ARRAY ? 2 : 0, .group = group};
    if (kind < LAYOUT_PRIMITIVE_ARRAY) {
        layout->size = NODE_SIZE;
        layout->references = fields;
        layout->reference_count = 3;
    }
    return layout;
}

ToyHeap *toy_create(HeapOptions options) {
    ToyHeap *toy = calloc(1, sizeof *toy);
    VmError error;
    size_t reservation = heap_get_reservation(&options, &error);
    cr_assert(reservation, "%s", error.message);
    toy->options = (VmOptions){.heap = options, .object_ids = true, .start_time_ms = 1};
    Arena *arena = arena_create(reservation + 2 * METADATA_REGION_SIZE);
    toy->metaspace.metadata =
        metadata_allocator_create(arena_add_region(arena, METADATA_REGION_SIZE), METADATA_REGION_SIZE);
    toy->host = (Host){.vm = (Vm *)toy,
                       .options = &toy->options,
                       .arena = arena,
                       .metadata = toy->metaspace.metadata,
                       .progress = &toy->progress,
                       .attribute = attribute,
                       .limit = VM_NO_LIMIT};
    cr_assert(io_create(&toy->host, &error), "%s", error.message);
    toy->client = (HeapClient){&toy->host, visit_roots, visit_weak, empty_tlabs, unload, NULL};
    toy->heap = heap_create(&toy->host);
    toy->heap->references = (ReferenceLayout){NODE_LEFT, NODE_RIGHT, NODE_THIRD, NODE_VALUE, NULL, 0};
    toy->boot = metaspace_arena_allocate(&toy->metaspace, sizeof *toy->boot);
    heap_add_group(toy->heap, toy->boot);
    toy->node = toy_layout(toy, LAYOUT_INSTANCE, toy->boot);
    toy->bytes = toy_layout(toy, LAYOUT_PRIMITIVE_ARRAY, toy->boot);
    toy->array = toy_layout(toy, LAYOUT_REFERENCE_ARRAY, toy->boot);
    for (Strength strength = STRENGTH_SOFT; strength <= STRENGTH_PHANTOM; strength++) {
        toy->references[strength] = toy_layout(toy, LAYOUT_REFERENCE, toy->boot);
        toy->references[strength]->strength = (uint8_t)strength;
    }
    heap_log_start(toy->heap, &toy->host);
    return toy;
}

void toy_destroy(ToyHeap *toy) {
    host_free_scratch(&toy->host);
    io_destroy(&toy->host);
    arena_destroy(toy->host.arena);
    free(toy);
}

static void check(const ToyHeap *toy) {
    VmError error;
    if (!heap_check(toy->heap, &toy->client, &error))
        cr_assert_fail("%s", error.message);
}

Ref toy_new(ToyHeap *toy, const ObjectLayout *layout, int32_t length) {
    uint64_t size = layout->size ? layout->size : array_size(layout, length);
    Object *object;
    for (int attempt = 0; !(object = heap_allocate(toy->heap, &toy->tlab, size, attempt)); attempt++) {
        if (!heap_collect_for(toy->heap, &toy->client, size, attempt))
            return 0;
        check(toy);
    }
    object->layout = (uint32_t)arena_offset(toy->host.arena, layout);
    object->length = length;
    return object_ref(toy->host.arena, object);
}

Ref toy_assign_id(ToyHeap *toy, Ref object) {
    heap_set_tag(toy->heap, object, (ObjectTag){toy->next_object_id++, 0});
    return object;
}

void toy_young(ToyHeap *toy) {
    if (!heap_collect_for(toy->heap, &toy->client, NODE_SIZE, 0))
        abort();
    check(toy);
}

void toy_collect(ToyHeap *toy, CollectionRequest why) {
    heap_collect(toy->heap, &toy->client, why);
    check(toy);
}

Ref *toy_field_address(const ToyHeap *toy, Ref object, uint32_t offset) {
    return (Ref *)((char *)object_at(toy->host.arena, heap_follow(toy->heap, object)) + offset);
}

Ref toy_get(const ToyHeap *toy, Ref object, uint32_t offset) {
    return heap_follow(toy->heap, *toy_field_address(toy, object, offset));
}

void toy_set(ToyHeap *toy, Ref object, uint32_t offset, Ref value) {
    access_store_reference(toy->heap, toy_field_address(toy, object, offset), value);
}
