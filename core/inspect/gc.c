#include "jvmscope/inspect_gc.h"

#include "gc/collector.h"
#include "gc/shared/card_table.h"
#include "inspect/slots.h"

CollectionView inspect_collection(const Vm *vm) {
    const CollectedHeap *heap = as_collected_heap(vm->heap);
    const GcCycle *cycle = heap->cycle;
    if (!heap->is_collecting || cycle->is_unreported)
        return (CollectionView){0};
    return (CollectionView){&cycle->record, cycle->phase, cycle->events, cycle->event_count};
}

const Field *inspect_source_field(const GcSource *source) {
    const GcObject *holder = &source->holder;
    return holder->ref && holder->length < 0 ? class_field_at(holder->type, source->offset, holder->is_class) : NULL;
}

GenerationsView inspect_generations(const Vm *vm) {
    const CollectedHeap *heap = as_collected_heap(vm->heap);
    const GcHistory *history = &heap->history;
    GenerationsView view = {
        .threshold = heap->age_table.tenuring_threshold,
        .desired_survivor_size = age_table_get_desired_size(heap),
        .pretenure_threshold = heap->options.pretenure_threshold,
        .young_collections = history->counts[false],
        .full_collections = history->counts[true],
        .boot_collections = history->boot_collections,
        .allocated = history->allocated + (heap->is_collecting ? 0 : heap_used_memory(vm->heap) - history->last_used),
    };
    memcpy(view.ages, heap->age_table.sizes, sizeof view.ages);
    memcpy(view.boot_used, history->boot_used, sizeof view.boot_used);
    return view;
}

const GcRecord *inspect_gc_record(const Vm *vm, uint32_t id) {
    const GcHistory *history = &as_collected_heap(vm->heap)->history;
    bool is_retained = id < history->collections && history->collections - id <= GC_HISTORY_RECORDS;
    return is_retained ? &history->records[id % GC_HISTORY_RECORDS] : NULL;
}

uint64_t inspect_dirty_cards(const Vm *vm) {
    const Space *old = &vm->heap->spaces[heap_find_space(vm->heap, SPACE_KIND_OLD)];
    uint64_t count = 0;
    for (const char *address = old->bottom; address < old->top; address += CARD_SIZE)
        count += card_is_dirty(vm->heap, address);
    return count;
}

static uint64_t counter_value(const Vm *vm, const Class *type, const char *name) {
    Ref counter = inspect_field_value(vm, 0, inspect_find_field(type, name)).slot.ref;
    return counter ? (uint64_t)inspect_named_field(vm, counter, "value").slot.j : 0;
}

/* The library keeps these accounts itself. */
DirectView inspect_direct_memory(const Vm *vm) {
    uint64_t limit = vm->options->max_direct_memory;
    DirectView view = {.limit = limit ? limit : heap_max_memory(vm->heap), .is_limited = limit != 0};
    const Class *bits = vm->state->boot_loader->classes;
    while (bits && strcmp(bits->name, "java/nio/Bits") != 0)
        bits = bits->next;
    if (bits && inspect_class(vm, bits).stage == CLASS_INITIALIZED) {
        view.buffers = counter_value(vm, bits, "COUNT");
        view.used = counter_value(vm, bits, "TOTAL_CAPACITY");
    }
    return view;
}

TlabView inspect_tlab(const Vm *vm, const Thread *thread) {
    const Tlab *tlab = &thread->tlab;
    if (!tlab->start)
        return (TlabView){0};
    return (TlabView){heap_get_address(vm->heap, tlab->start), (uint64_t)(tlab->top - tlab->start),
                      (uint64_t)(tlab->end - tlab->start)};
}

size_t inspect_moves(const Vm *vm, uint32_t object_id, GcMove *out, size_t capacity, bool *is_complete) {
    const GcHistory *history = &as_collected_heap(vm->heap)->history;
    size_t count = 0;
    for (uint64_t i = history->move_count - min_size(history->move_count, GC_HISTORY_MOVES); i < history->move_count;
         i++) {
        const GcMove *move = &history->moves[i % GC_HISTORY_MOVES];
        if (move->object_id == object_id && count++ < capacity)
            out[count - 1] = *move;
    }
    *is_complete = object_id < history->first_incomplete;
    return count;
}
