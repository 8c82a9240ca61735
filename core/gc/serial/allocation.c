/* Where a new object goes: a TLAB, Eden, From or Old. */
#include "gc/serial/serial_heap.h"

/* The end of the From space that is withheld until the first OutOfMemoryError, so that a program which catches it can
 * print a short stack trace. On HotSpot, dropping the preallocated errors frees a few kilobytes to the same effect. */
constexpr uint64_t OUT_OF_MEMORY_HEADROOM = 8 * KB;

Object *serial_allocate_old(SerialHeap *serial, uint64_t size, bool may_expand) {
    Space *old = &serial->heap.spaces[SERIAL_OLD];
    if (may_expand && size > space_get_free(old))
        serial_expand_old(serial, size);
    Object *object = space_allocate(old, size);
    if (object)
        serial_update_block_offsets(serial, (char *)object, size);
    return object;
}

bool serial_is_pretenured(const SerialHeap *serial, uint64_t size) {
    uint64_t threshold = serial->collected.options.pretenure_threshold;
    return threshold && size >= threshold;
}

static Object *allocate_outside_tlab(SerialHeap *serial, uint64_t size, bool has_collected) {
    Space *eden = &serial->heap.spaces[SERIAL_EDEN];
    if (!serial_is_pretenured(serial, size)) {
        Object *object = space_allocate(eden, size);
        Space *from = &serial->heap.spaces[serial->from];
        uint64_t headroom = serial->has_been_exhausted ? 0 : OUT_OF_MEMORY_HEADROOM;
        if (!object && serial->incremental_collection_failed && size + headroom <= space_get_free(from))
            object = space_allocate(from, size);
        /* If a young collection could free enough of Eden, that is better than filling Old. */
        if (object || !(has_collected || serial->incremental_collection_failed || size > space_get_capacity(eden)))
            return object;
    }
    return serial_allocate_old(serial, size, has_collected);
}

Object *serial_allocate(CollectedHeap *collected, Tlab *tlab, uint64_t size, int attempt) {
    bool uses_tlab = collected->options.use_tlab && attempt == 0;
    Object *object = uses_tlab ? tlab_allocate(tlab, &collected->heap.spaces[SERIAL_EDEN], size) : nullptr;
    if (object)
        return object;
    object = allocate_outside_tlab(as_serial_heap(collected), size, attempt > 0);
    return object ? memset(object, 0, size) : nullptr;
}

Object *serial_allocate_permanent(CollectedHeap *collected, uint64_t size) {
    Object *object = serial_allocate_old(as_serial_heap(collected), size, true);
    if (object) {
        memset(object, 0, size);
        object->mark = MARK_PERMANENT;
    }
    return object;
}
