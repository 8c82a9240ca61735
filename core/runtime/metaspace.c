#include "runtime/metaspace.h"

#include "runtime/exceptions.h"
#include "runtime/metadata_size.h"

/* MinMetaspaceFreeRatio and MaxMetaspaceFreeRatio, and the same for PermGen. */
#define MIN_FREE_PERCENT 40
#define MAX_FREE_PERCENT 70

#define GRANULE (UINT64_C(64) << 10)

static bool is_permgen(const Vm *vm) {
    return vm->options->model != MODEL_JDK8;
}

uint64_t metaspace_limit(const Vm *vm) {
    return is_permgen(vm) ? vm->options->max_perm_size : vm->options->max_metaspace_size;
}

static uint64_t within_limit(const Vm *vm, uint64_t size) {
    uint64_t limit = metaspace_limit(vm);
    return limit && size > limit ? limit : size;
}

static uint64_t first_trigger(const Vm *vm) {
    return within_limit(vm, is_permgen(vm) ? vm->options->perm_size : vm->options->metaspace_size);
}

void metaspace_create(Vm *vm) {
    vm->state->metaspace.trigger = first_trigger(vm);
}

/* ---- Accounting ---- */

/* The size of an arena's chunk with this `index`. They grow, so that a loader with one small class commits only 6K. */
static uint64_t get_chunk_size(const Loader *loader, MetadataKind kind, uint32_t index) {
    static constexpr uint8_t usual[METADATA_KIND_COUNT][5] = {{4, 4, 4, 8, 16}, {2, 2, 4, 8, 16}};
    if (loader->is_for_reflection)
        return kind == METADATA_NON_CLASS && index == 0 ? 2048 : 1024;
    return usual[kind][index < 4 ? index : 4] * UINT64_C(1024);
}

static void record_allocation(Vm *vm, Loader *loader, MetadataKind kind, uint64_t size) {
    MetaspaceAccount *arena = &loader->arenas[kind], *total = &vm->state->metaspace.totals[kind];
    uint64_t old_chunk_bytes = arena->chunk_bytes;
    arena->used += size;
    /* The bootstrap loader's chunks are large, and are committed as they fill. */
    if (!loader->object)
        arena->chunk_bytes = arena->used;
    while (arena->chunk_bytes < arena->used)
        arena->chunk_bytes += get_chunk_size(loader, kind, arena->chunk_count++);
    total->used += size;
    total->chunk_bytes += arena->chunk_bytes - old_chunk_bytes;
}

/* The default archive has the classes of the JDK's class list, and their arrays. HotSpot also archives the objects that
 * most of start-up makes, and so never loads the other classes that this VM needs for it. */
static bool is_archived(Vm *vm, const Class *type) {
    if (type->component)
        return type->component->is_archived || type->component->primitive;
    if (!type->is_library)
        return false;
    if (vm->state->phase != PHASE_RUNNING)
        return true;
    Bytes list = vm->boot_source.class_list;
    const char *line = host_format(vm->host, "\n%s\n", type->name);
    return list.data && memmem(list.data, list.size, line, strlen(line));
}

void metaspace_record_loading(Vm *vm, Class *type) {
    type->is_archived = is_archived(vm, type);
    if (type->is_archived)
        return;
    record_allocation(vm, type->loader, METADATA_CLASS, metadata_estimate_klass(vm, type));
    record_allocation(vm, type->loader, METADATA_NON_CLASS, metadata_estimate_loading(vm, type));
}

void metaspace_record_linking(Vm *vm, const Class *type) {
    if (!type->is_archived)
        record_allocation(vm, type->loader, METADATA_NON_CLASS, metadata_estimate_linking(vm, type));
}

void metaspace_release_loader(Vm *vm, const Loader *loader) {
    Metaspace *space = &vm->state->metaspace;
    space->class_objects -= loader->class_objects;
    for (int kind = 0; kind < METADATA_KIND_COUNT; kind++) {
        space->totals[kind].used -= loader->arenas[kind].used;
        space->totals[kind].chunk_bytes -= loader->arenas[kind].chunk_bytes;
    }
}

uint64_t metaspace_get_loader_usage(const Loader *loader) {
    return loader->arenas[METADATA_NON_CLASS].used + loader->arenas[METADATA_CLASS].used + loader->class_objects;
}

/* ---- The trigger and the limit ---- */

static uint64_t sum_used(const Metaspace *space) {
    return space->totals[METADATA_NON_CLASS].used + space->totals[METADATA_CLASS].used + space->class_objects +
           space->strings;
}

/* The bytes that the trigger and the limit count. PermGen is one compacted space. Metaspace is chunks that each belong
 * to one loader, committed a granule at a time. Capacity is checked before a class is defined, so this may exceed the
 * limit.
 */
static uint64_t get_demand(const Vm *vm) {
    const Metaspace *space = &vm->state->metaspace;
    return is_permgen(vm) ? sum_used(space)
                          : align_up(space->totals[METADATA_NON_CLASS].chunk_bytes, GRANULE) +
                                align_up(space->totals[METADATA_CLASS].chunk_bytes, GRANULE);
}

uint64_t metaspace_used(const Vm *vm) {
    return within_limit(vm, sum_used(&vm->state->metaspace));
}

static uint64_t occupied(const Vm *vm) {
    return within_limit(vm, get_demand(vm));
}

uint64_t metaspace_committed(const Vm *vm) {
    uint64_t capacity = is_permgen(vm) ? vm->state->metaspace.trigger : 0;
    return capacity > occupied(vm) ? capacity : occupied(vm);
}

void metaspace_adapt(Vm *vm) {
    Metaspace *space = &vm->state->metaspace;
    uint64_t min_trigger = align_up(occupied(vm) * 100 / (100 - MIN_FREE_PERCENT) + 1, GRANULE);
    uint64_t max_trigger = align_up(occupied(vm) * 100 / (100 - MAX_FREE_PERCENT) + 1, GRANULE);
    max_trigger = max_trigger > first_trigger(vm) ? max_trigger : first_trigger(vm);
    uint32_t percent = space->shrink_percent;
    space->shrink_percent = 0;
    if (space->trigger < min_trigger) {
        space->trigger = within_limit(vm, min_trigger);
    } else if (space->trigger > max_trigger) {
        /* It comes down by 0, 10, 40 and then 100% of the excess, so that one quiet position index does not undo its
         * growth. */
        space->trigger -= (space->trigger - max_trigger) * percent / 100 / GRANULE * GRANULE;
        space->shrink_percent = percent == 0 ? 10 : percent < 25 ? percent * 4 : 100;
    }
}

static bool is_full(const Vm *vm) {
    return (metaspace_limit(vm) && get_demand(vm) > metaspace_limit(vm)) || !metadata_has_capacity(vm->host->metadata);
}

void metaspace_ensure_capacity(Vm *vm) {
    if (vm->state->phase == PHASE_BOOTING || (get_demand(vm) <= vm->state->metaspace.trigger && !is_full(vm)))
        return;
    vm_collect(vm, COLLECT_METADATA);
    if (is_full(vm))
        vm_collect(vm, COLLECT_METADATA_LAST_RESORT);
    if (is_full(vm))
        throw_out_of_memory(vm, is_permgen(vm) ? OUT_OF_PERMGEN : OUT_OF_METASPACE);
    /* The caller's references died in the collection. */
    vm->thread->top->flags |= FRAME_RETRY;
    host_abort_tick(vm->host, ABORT_RETRY);
}
