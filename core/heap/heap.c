#include "heap/heap.h"

void heap_add_group(Heap *heap, HandleGroup *group) {
    group->next = heap->groups;
    heap->groups = group;
}

void heap_visit_handles(const Heap *heap, bool only_permanent, RootVisitor *visit, void *context) {
    for (HandleGroup *group = heap->groups; group; group = group->next) {
        if (!only_permanent || !group->owner)
            handle_group_visit(group, visit, context);
    }
    visit(context, (Ref *)&heap->pending, &(Root){.kind = ROOT_VM, .index = ROOT_PENDING_LIST});
}

SpaceId heap_find_containing_space(const Heap *heap, Ref ref) {
    const char *address = (const char *)object_at(heap->arena, ref);
    SpaceId space = (SpaceId)(heap->space_count - 1);
    while (space > 0 && address < heap->spaces[space].bottom)
        space--;
    return space;
}

static Ref skip_fillers(const Heap *heap, SpaceId space, const char *address) {
    while (address < heap->spaces[space].top) {
        uint64_t mark = ((const Object *)address)->mark;
        if (!(mark & MARK_FILLER))
            return object_ref(heap->arena, address);
        address += mark_get_filler_size(mark);
    }
    return 0;
}

Ref heap_first_object(const Heap *heap, SpaceId space) {
    return skip_fillers(heap, space, heap->spaces[space].bottom);
}

Ref heap_next_object(const Heap *heap, SpaceId space, Ref object) {
    const Object *start = object_at(heap->arena, object);
    return skip_fillers(heap, space, (const char *)start + object_size(heap->arena, start));
}

/* HotSpot reserves the heap above 2G, and so that it ends at 4G or else at 32G, the limits of unscaled and of
 * zero-based compressed references. */
static bool has_unscaled_references(const Heap *heap) {
    return heap->reserved_end - heap->reserved_start <= INT64_C(2) << 30;
}

uint64_t heap_get_address(const Heap *heap, const void *location) {
    uint64_t end_address = (uint64_t)(has_unscaled_references(heap) ? 4 : 32) << 30;
    return end_address - (uint64_t)(heap->reserved_end - (const char *)location);
}

uint32_t heap_compress_reference(const Heap *heap, Ref ref) {
    int shift = has_unscaled_references(heap) ? 0 : 3;
    return ref ? (uint32_t)(heap_get_address(heap, object_at(heap->arena, ref)) >> shift) : 0;
}
