/* heap_check: every header is valid, every reference leads to an object, and the collector's own invariants hold. */
#include <stdlib.h>

#include "gc/collector.h"

typedef struct HeapVerifier {
    const Heap *heap;
    Ref first_ref;
    uint64_t ref_count;
    uint8_t *object_starts; /* a bit for each Ref from `first_ref` on, set where an object starts */
    VmError *error;
    bool is_valid;
} HeapVerifier;

static void report_violation(HeapVerifier *verifier, const char *message, const void *address) {
    if (verifier->is_valid)
        vm_error_set(verifier->error, "%s, at 0x%llx", message,
                     (unsigned long long)arena_offset(verifier->heap->arena, address));
    verifier->is_valid = false;
}

static bool verify_slot(void *context, Ref *slot) {
    HeapVerifier *verifier = context;
    uint64_t index = (uint64_t)*slot - verifier->first_ref;
    if (*slot && (index >= verifier->ref_count || !(verifier->object_starts[index / 8] >> index % 8 & 1)))
        report_violation(verifier, "a reference leads to no object", slot);
    return true;
}

static void verify_root(void *context, Ref *slot, const Root *) {
    verify_slot(context, slot);
}

static void verify_field(void *context, Object *, Ref *slot) {
    verify_slot(context, slot);
}

static void verify_header(HeapVerifier *verifier, const Space *space, Object *object) {
    const Arena *arena = verifier->heap->arena;
    if (!object->layout || object->layout % 8 || (object->mark & MARK_COLLECTOR_BITS)) {
        report_violation(verifier, "an object has a bad header", object);
        return;
    }
    uint64_t size = object_size(arena, object), index = object_ref(arena, object) - verifier->first_ref;
    if (size < sizeof(Object) || size > (uint64_t)(space->top - (char *)object))
        report_violation(verifier, "an object has a bad size", object);
    verifier->object_starts[index / 8] |= 1 << index % 8;
}

static void verify_contents(HeapVerifier *verifier, const Space *, Object *object) {
    const CollectedHeap *collected = as_collected_heap(verifier->heap);
    object_iterate(verifier->heap->arena, object, 0, verify_field, verifier);
    const char *violation = collected->ops->verify_object(collected, object);
    if (violation)
        report_violation(verifier, violation, object);
}

static void verify_objects(HeapVerifier *verifier, void (*verify)(HeapVerifier *, const Space *, Object *)) {
    const Heap *heap = verifier->heap;
    for (SpaceId id = 0; id < heap->space_count && verifier->is_valid; id++) {
        for (Ref ref = heap_first_object(heap, id); ref; ref = heap_next_object(heap, id, ref)) {
            verify(verifier, &heap->spaces[id], object_at(heap->arena, ref));
            if (!verifier->is_valid)
                return;
        }
    }
}

bool heap_check(const Heap *heap, const HeapClient *client, VmError *error) {
    Ref first_ref = object_ref(heap->arena, heap->reserved_start);
    uint64_t ref_count = object_ref(heap->arena, heap->spaces[heap->space_count - 1].top) - first_ref;
    HeapVerifier verifier = {heap, first_ref, ref_count, calloc(ref_count / 8 + 1, 1), error, true};
    if (!verifier.object_starts)
        return vm_error_set(error, "no memory to check the heap with");
    verify_objects(&verifier, verify_header);
    verify_objects(&verifier, verify_contents);
    collected_heap_visit_roots(as_collected_heap(heap), client, verify_root, &verifier);
    client->visit_weak(client->host->vm, verify_slot, &verifier);
    free(verifier.object_starts);
    return verifier.is_valid;
}
