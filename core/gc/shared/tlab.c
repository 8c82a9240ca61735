#include "gc/shared/tlab.h"

#include "gc/shared/collected_heap.h"

constexpr uint64_t TLABS_PER_EDEN = 50;
constexpr uint64_t REFILL_WASTE_FRACTION = 64;
constexpr uint64_t MIN_TLAB_SIZE = 2 * KB;

/* Takes a new buffer for `size` bytes and more, unless too much of the old one would be wasted. */
static bool refill_tlab(Tlab *tlab, Space *eden, uint64_t size) {
    uint64_t desired_size = space_get_capacity(eden) / TLABS_PER_EDEN & ~UINT64_C(7);
    uint64_t new_size = min_size(desired_size + size, space_get_free(eden));
    if ((uint64_t)(tlab->end - tlab->top) > desired_size / REFILL_WASTE_FRACTION ||
        new_size < max_size(size, MIN_TLAB_SIZE))
        return false;
    char *start = memset(eden->top, 0, new_size);
    eden->top += new_size;
    *tlab = (Tlab){start, start, start + new_size};
    return true;
}

Object *tlab_allocate(Tlab *tlab, Space *eden, uint64_t size) {
    if (size > (uint64_t)(tlab->end - tlab->top) && !refill_tlab(tlab, eden, size))
        return nullptr;
    Object *object = (Object *)tlab->top;
    object->mark = 0;
    tlab->top += size;
    if (tlab->top < tlab->end)
        ((Object *)tlab->top)->mark = mark_make_filler((uint64_t)(tlab->end - tlab->top));
    return object;
}
