/* java.lang.management: the memory pools, and the collectors that manage them. */
#include "gc/collector.h"
#include "jdk/natives/reflection.h"

#define MANAGEMENT "java/lang/management/"
#define MEMORY "sun/management/MemoryImpl."
#define POOL "sun/management/MemoryPoolImpl."
#define MANAGER "sun/management/MemoryManagerImpl."
#define POOLS "[L" MANAGEMENT "MemoryPoolMXBean;"
#define MANAGERS "[L" MANAGEMENT "MemoryManagerMXBean;"
#define USAGE MANAGEMENT "MemoryUsage"
#define NO_LIMIT (-1)

typedef enum PoolId { POOL_METASPACE, POOL_OLD, POOL_EDEN, POOL_SURVIVOR, POOL_COUNT } PoolId;
typedef enum ManagerId { MANAGER_METASPACE, MANAGER_YOUNG, MANAGER_FULL, MANAGER_COUNT } ManagerId;

static const bool manages[MANAGER_COUNT][POOL_COUNT] = {
    [MANAGER_METASPACE] = {[POOL_METASPACE] = true},
    [MANAGER_YOUNG] = {[POOL_EDEN] = true, [POOL_SURVIVOR] = true},
    [MANAGER_FULL] = {[POOL_OLD] = true, [POOL_EDEN] = true, [POOL_SURVIVOR] = true},
};

/* For a pool of the heap. */
static SpaceId get_pool_space(const Vm *vm, PoolId pool) {
    return heap_find_space(vm->heap, pool == POOL_OLD    ? SPACE_KIND_OLD
                                     : pool == POOL_EDEN ? SPACE_KIND_EDEN
                                                         : SPACE_KIND_SURVIVOR);
}

static const char *get_pool_name(const Vm *vm, PoolId pool) {
    if (pool == POOL_METASPACE)
        return vm->options->model == MODEL_JDK8 ? "Metaspace" : "Perm Gen";
    return heap_describe_space(vm->heap, get_pool_space(vm, pool))->pool_name;
}

static const char *get_manager_name(const Vm *vm, ManagerId manager) {
    const CollectorOps *ops = as_collected_heap(vm->heap)->ops;
    return manager == MANAGER_METASPACE ? "Metaspace Manager"
           : manager == MANAGER_YOUNG   ? ops->young_bean_name
                                        : ops->full_bean_name;
}

/* A bean with a forged name counts as the last. */
static PoolId pool_of(Vm *vm, Ref bean) {
    const char *name = string_to_utf8(vm, well_known_get(vm, bean, WK_MemoryPoolImpl_name).ref);
    PoolId pool = 0;
    while (pool < POOL_COUNT - 1 && strcmp(get_pool_name(vm, pool), name) != 0)
        pool++;
    return pool;
}

static ManagerId manager_of(Vm *vm, Ref bean) {
    const char *name = string_to_utf8(vm, well_known_get(vm, bean, WK_MemoryManagerImpl_name).ref);
    ManagerId manager = 0;
    while (manager < MANAGER_COUNT - 1 && strcmp(get_manager_name(vm, manager), name) != 0)
        manager++;
    return manager;
}

/* ---- Making the beans. Each call of a factory is a phase, whose number says how many have been made. ---- */

static int collect_beans(Vm *vm, WellKnownClass array_class, int count) {
    int made = native_phase(vm);
    if (!native_roots(vm)[0])
        native_roots(vm)[0] = array_new(vm, well_known_class(vm, array_class), count);
    if (made)
        array_set(vm, native_roots(vm)[0], made - 1, native_result(vm).ref);
    return made;
}

/* The pools have no thresholds, and say so. */
static Slot make_pools(Vm *vm, Slot *args) {
    int next = collect_beans(vm, WK_MemoryPoolMXBean_array, POOL_COUNT);
    if (next == POOL_COUNT)
        return slot_ref(native_roots(vm)[0]);
    Method *factory = well_known_method(vm, WK_ManagementFactoryHelper_createMemoryPool);
    native_call(vm, next + 1, factory,
                (Slot[]){slot_interned(vm, get_pool_name(vm, next)), slot_int(next != POOL_METASPACE),
                         slot_long(NO_LIMIT), SLOT_VOID, slot_long(NO_LIMIT), SLOT_VOID});
}

static Slot make_managers(Vm *vm, Slot *args) {
    int next = collect_beans(vm, WK_MemoryManagerMXBean_array, MANAGER_COUNT);
    if (next == MANAGER_COUNT)
        return slot_ref(native_roots(vm)[0]);
    Method *factory = next == MANAGER_METASPACE
                          ? well_known_method(vm, WK_ManagementFactoryHelper_createMemoryManager)
                          : well_known_method(vm, WK_ManagementFactoryHelper_createGarbageCollector);
    native_call(vm, next + 1, factory, (Slot[]){slot_interned(vm, get_manager_name(vm, next)), slot_ref(0)});
}

/* Of the `total` beans that the last call returned, those that are selected, cyclically from `first`. */
static Slot choose_beans(Vm *vm, const bool *is_selected, int32_t total, int32_t first) {
    Ref all = require_non_null(vm, native_result(vm).ref);
    int32_t count = 0;
    for (int32_t i = 0; i < total; i++)
        count += is_selected[i];
    Ref chosen = array_new(vm, object_class(vm, all), count);
    for (int32_t i = first, next = 0; next < count; i = (i + 1) % total) {
        if (is_selected[i])
            array_set(vm, chosen, next++, array_get(vm, all, i));
    }
    return slot_ref(chosen);
}

static Slot pools_of_manager(Vm *vm, Slot *args) {
    if (native_phase(vm) == 0)
        native_call(vm, 1, well_known_method(vm, WK_MemoryImpl_getMemoryPools), args);
    return choose_beans(vm, manages[manager_of(vm, args[0].ref)], POOL_COUNT, POOL_EDEN);
}

static Slot managers_of_pool(Vm *vm, Slot *args) {
    if (native_phase(vm) == 0)
        native_call(vm, 1, well_known_method(vm, WK_MemoryImpl_getMemoryManagers), args);
    PoolId pool = pool_of(vm, args[0].ref);
    return choose_beans(vm, (bool[]){manages[0][pool], manages[1][pool], manages[2][pool]}, MANAGER_COUNT, 0);
}

/* ---- Usage statistics ---- */

typedef struct Usage {
    uint64_t initial, used, committed;
    int64_t max;
} Usage;

static Slot usage_object(Vm *vm, Usage usage) {
    Ref object = reflect_instance(vm, WK_MemoryUsage);
    well_known_put(vm, object, WK_MemoryUsage_init, slot_long((int64_t)usage.initial));
    well_known_put(vm, object, WK_MemoryUsage_used, slot_long((int64_t)usage.used));
    well_known_put(vm, object, WK_MemoryUsage_committed, slot_long((int64_t)usage.committed));
    well_known_put(vm, object, WK_MemoryUsage_max, slot_long(usage.max));
    return slot_ref(object);
}

static Usage pool_usage(const Vm *vm, PoolId pool, const Space *spaces) {
    if (pool == POOL_METASPACE) {
        uint64_t limit = metaspace_limit(vm);
        return (Usage){0, metaspace_used(vm), metaspace_committed(vm), limit ? (int64_t)limit : NO_LIMIT};
    }
    const CollectedHeap *collected = as_collected_heap(vm->heap);
    SpaceId space = get_pool_space(vm, pool);
    return (Usage){collected->initial_capacities[space], space_get_used(&spaces[space]),
                   space_get_capacity(&spaces[space]), (int64_t)collected->max_capacities[space]};
}

/* Both survivor spaces belong to one pool. */
static bool is_in_pool(const Vm *vm, SpaceId space, PoolId pool) {
    return strcmp(heap_describe_space(vm->heap, space)->pool_name, get_pool_name(vm, pool)) == 0;
}

static Slot usage_now(Vm *vm, Slot *args) {
    return usage_object(vm, pool_usage(vm, pool_of(vm, args[0].ref), vm->heap->spaces));
}

static Slot usage_after_collection(Vm *vm, Slot *args) {
    PoolId pool = pool_of(vm, args[0].ref);
    if (pool == POOL_METASPACE)
        return slot_ref(0);
    return usage_object(vm, pool_usage(vm, pool, as_collected_heap(vm->heap)->history.collected));
}

static Slot usage_at_peak(Vm *vm, Slot *args) {
    PoolId pool = pool_of(vm, args[0].ref);
    Usage usage = pool_usage(vm, pool, vm->heap->spaces);
    for (SpaceId space = 0; space < vm->heap->space_count; space++) {
        if (is_in_pool(vm, space, pool))
            usage.used = max_size(usage.used, as_collected_heap(vm->heap)->history.peak[space]);
    }
    usage.committed = max_size(usage.committed, usage.used);
    return usage_object(vm, usage);
}

static Slot reset_peak(Vm *vm, Slot *args) {
    PoolId pool = pool_of(vm, args[0].ref);
    for (SpaceId space = 0; space < vm->heap->space_count; space++) {
        if (is_in_pool(vm, space, pool))
            as_collected_heap(vm->heap)->history.peak[space] = 0;
    }
    return SLOT_VOID;
}

static Slot total_usage(Vm *vm, Slot *args) {
    if (!args[1].i)
        return usage_object(vm, pool_usage(vm, POOL_METASPACE, NULL));
    return usage_object(vm, (Usage){heap_initial_size(vm->heap), heap_used_memory(vm->heap),
                                    heap_total_memory(vm->heap), (int64_t)heap_max_memory(vm->heap)});
}

static Slot collection_count(Vm *vm, Slot *args) {
    return slot_long(as_collected_heap(vm->heap)->history.counts[manager_of(vm, args[0].ref) == MANAGER_FULL]);
}

static Slot collection_millis(Vm *vm, Slot *args) {
    return slot_long(as_collected_heap(vm->heap)->history.nanos[manager_of(vm, args[0].ref) == MANAGER_FULL] / 1000000);
}

static Slot is_verbose(Vm *vm, Slot *args) {
    return slot_int(as_collected_heap(vm->heap)->options.log_gc);
}

static Slot set_verbose(Vm *vm, Slot *args) {
    as_collected_heap(vm->heap)->options.log_gc = args[1].i;
    return SLOT_VOID;
}

const Native natives_management_memory[] = {
    {MEMORY "getMemoryPools0:()" POOLS, make_pools, 0},
    {MEMORY "getMemoryManagers0:()" MANAGERS, make_managers, 0},
    {MEMORY "getMemoryUsage0:(Z)L" USAGE ";", total_usage, 0},
    {MEMORY "setVerboseGC:(Z)V", set_verbose, 0},
    {"sun/management/VMManagementImpl.getVerboseGC:()Z", is_verbose, 0},
    {MANAGER "getMemoryPools0:()" POOLS, pools_of_manager, 0},
    {POOL "getMemoryManagers0:()" MANAGERS, managers_of_pool, 0},
    {POOL "getUsage0:()L" USAGE ";", usage_now, 0},
    {POOL "getCollectionUsage0:()L" USAGE ";", usage_after_collection, 0},
    {POOL "getPeakUsage0:()L" USAGE ";", usage_at_peak, 0},
    {POOL "resetPeakUsage0:()V", reset_peak, 0},
    {"sun/management/GarbageCollectorImpl.getCollectionCount:()J", collection_count, 0},
    {"sun/management/GarbageCollectorImpl.getCollectionTime:()J", collection_millis, 0},
    {0},
};
