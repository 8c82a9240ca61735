/* How large the generations are at first, and how they grow and shrink. */
#include "gc/serial/serial_heap.h"

constexpr uint64_t HEAP_ALIGNMENT = 2 * MB;
constexpr uint64_t SPACE_ALIGNMENT = 64 * KB;
constexpr uint64_t DEFAULT_INITIAL_SIZE = 20 * MB;
constexpr uint64_t DEFAULT_MAX_SIZE = 256 * MB;

/* A Ref reaches 32G into the arena, of which the VM's own regions take the first few. */
constexpr int MAX_HEAP_GB = 24;

/* HotSpot's defaults for NewSize, OldSize, MinHeapDeltaBytes and NewSizeThreadIncrease. */
constexpr uint64_t DEFAULT_NEW_SIZE = 1280 * KB;
constexpr uint64_t DEFAULT_OLD_SIZE = 5312 * KB;
constexpr uint64_t MIN_HEAP_DELTA = 192 * KB;
constexpr uint64_t THREAD_INCREASE = 5320;

static uint64_t align_space_size(uint64_t size) {
    return max_size(size & ~(SPACE_ALIGNMENT - 1), SPACE_ALIGNMENT);
}

static bool check_options(const HeapOptions *options, VmError *error) {
    if (max_size(max_size(options->max_size, options->initial_size), options->young_size) > MAX_HEAP_GB * KB * MB)
        return vm_error_set(error, "Too large a heap: the most that jvmscope can address is -Xmx%dg", MAX_HEAP_GB);
    if (options->max_size && options->initial_size > options->max_size)
        return vm_error_set(error, "Initial heap size set to a larger value than the maximum heap size");
    if (options->max_size && options->max_size < 2 * MB)
        return vm_error_set(error, "Too small maximum heap");
    if (options->initial_size && options->initial_size < MB)
        return vm_error_set(error, "Too small initial heap");
    if (options->new_ratio < 1 || options->new_ratio > UINT32_MAX || options->survivor_ratio < 1 ||
        options->survivor_ratio > UINT32_MAX)
        return vm_error_set(error, "Invalid young gen ratio specified");
    if (options->max_tenuring_threshold > GC_AGES)
        return vm_error_set(error, "MaxTenuringThreshold is outside the allowed range [ 0 ... %d ]", GC_AGES);
    if (options->target_survivor_ratio > 100)
        return vm_error_set(error, "TargetSurvivorRatio is outside the allowed range [ 0 ... 100 ]");
    if (options->min_free_ratio > options->max_free_ratio)
        return vm_error_set(error, "MinHeapFreeRatio (%d) must be less than or equal to MaxHeapFreeRatio (%d)",
                            (int)options->min_free_ratio, (int)options->max_free_ratio);
    return true;
}

bool serial_compute_sizes(const HeapOptions *options, GenerationSizes *sizes, VmError *error) {
    if (!check_options(options, error))
        return false;
    uint64_t initial = options->initial_size;
    if (!initial)
        initial = max_size(DEFAULT_INITIAL_SIZE, options->young_size + DEFAULT_OLD_SIZE);
    uint64_t max =
        align_up(options->max_size ? options->max_size : max_size(DEFAULT_MAX_SIZE, initial), HEAP_ALIGNMENT);
    initial = min_size(align_up(initial, HEAP_ALIGNMENT), max);

    uint64_t requested_young = options->young_size ? align_space_size(options->young_size) : DEFAULT_NEW_SIZE;
    uint64_t young = max_size(min_size(requested_young, initial - SPACE_ALIGNMENT), 3 * SPACE_ALIGNMENT);
    uint64_t max_young =
        max_size(min_size(align_space_size(options->max_young_size), max - SPACE_ALIGNMENT), 3 * SPACE_ALIGNMENT);
    if (options->max_young_size && !options->young_size)
        young = min_size(young, max_young);
    max_young = max_size(max_young, young);
    if (young + DEFAULT_OLD_SIZE > max)
        young = max_size(align_space_size(young * (max / KB) / ((young + DEFAULT_OLD_SIZE) / KB)), 3 * SPACE_ALIGNMENT);
    if (!options->max_young_size)
        max_young = max_size(align_space_size(max / (options->new_ratio + 1)), young);
    if (initial == max)
        young = max_young = options->young_size ? young : max_young;
    else if (!options->young_size)
        young = min_size(max_size(align_space_size(initial / (options->new_ratio + 1)), young), max_young);
    uint64_t initial_old = min_size(initial - young, max - max_young);
    *sizes = (GenerationSizes){initial - initial_old, max_young, initial_old, max - max_young};
    return true;
}

uint64_t serial_compute_survivor_size(const SerialHeap *serial, uint64_t young_size) {
    return align_space_size(young_size / (serial->collected.options.survivor_ratio + 2));
}

uint64_t serial_get_young_size(const SerialHeap *serial) {
    return (uint64_t)(serial->heap.spaces[SERIAL_S1].end - serial->heap.spaces[SERIAL_EDEN].bottom);
}

void serial_lay_out_young(SerialHeap *serial, uint64_t size) {
    Space *eden = &serial->heap.spaces[SERIAL_EDEN];
    uint64_t survivor = serial_compute_survivor_size(serial, size);
    if (size - 2 * survivor < space_get_used(eden))
        survivor = align_space_size((size - align_up(space_get_used(eden), SPACE_ALIGNMENT)) / 2);
    eden->end = eden->bottom + size - 2 * survivor;
    char *middle = eden->end + survivor;
    serial->heap.spaces[SERIAL_S0] = (Space){eden->end, eden->end, middle};
    serial->heap.spaces[SERIAL_S1] = (Space){middle, middle, middle + survivor};
}

/* The young generation follows Old, but its spaces can be laid out anew only while the survivor spaces are empty. */
void serial_resize_young(SerialHeap *serial) {
    const Space *spaces = serial->heap.spaces;
    if (space_get_used(&spaces[SERIAL_S0]) || space_get_used(&spaces[SERIAL_S1]))
        return;
    uint64_t size = space_get_capacity(&spaces[SERIAL_OLD]) / serial->collected.options.new_ratio + THREAD_INCREASE;
    size = min_size(max_size(align_up(size, SPACE_ALIGNMENT), serial->sizes.initial_young), serial->sizes.max_young);
    if (size > serial_get_young_size(serial) ||
        (size < serial_get_young_size(serial) && !space_get_used(&spaces[SERIAL_EDEN])))
        serial_lay_out_young(serial, size);
}

void serial_expand_old(SerialHeap *serial, uint64_t bytes) {
    Space *old = &serial->heap.spaces[SERIAL_OLD];
    uint64_t uncommitted = serial->sizes.max_old - space_get_capacity(old);
    bytes = align_up(bytes, ARENA_PAGE);
    old->end += bytes < MIN_HEAP_DELTA && MIN_HEAP_DELTA <= uncommitted ? MIN_HEAP_DELTA : min_size(bytes, uncommitted);
}

/* The capacity of Old at which `free_ratio` percent of it would be free. */
static uint64_t compute_old_capacity(const SerialHeap *serial, uint64_t free_ratio) {
    if (free_ratio == 100)
        return serial->sizes.max_old;
    double used_bytes = (double)space_get_used(&serial->heap.spaces[SERIAL_OLD]);
    return max_size((uint64_t)(used_bytes / (1.0 - (double)free_ratio / 100)), serial->sizes.initial_old);
}

void serial_resize_old(SerialHeap *serial, uint64_t capacity_before) {
    Space *old = &serial->heap.spaces[SERIAL_OLD];
    uint64_t capacity = space_get_capacity(old);
    uint64_t min_capacity = compute_old_capacity(serial, serial->collected.options.min_free_ratio);
    uint64_t max_capacity = compute_old_capacity(serial, serial->collected.options.max_free_ratio);
    uint32_t percent = serial->shrink_percent;
    serial->shrink_percent = 0;
    if (capacity < min_capacity) {
        if (min_capacity - capacity >= MIN_HEAP_DELTA)
            serial_expand_old(serial, min_capacity - capacity);
        return;
    }
    uint64_t excess = 0;
    if (capacity > max_capacity) {
        /* By 0, 10, 40 and then 100 percent, so that a program which needs the memory again soon does not lose it. */
        excess = (capacity - max_capacity) / 100 * percent;
        serial->shrink_percent = percent ? (uint32_t)min_size(4 * (uint64_t)percent, 100) : 10;
    }
    if (capacity > capacity_before)
        excess = max_size(excess, min_size(capacity - capacity_before, capacity - min_capacity));
    if (excess >= MIN_HEAP_DELTA)
        old->end -= excess & ~(uint64_t)(ARENA_PAGE - 1);
}
