/* The lines of the GC log that describe Serial's generations. */
#include <inttypes.h>

#include "gc/serial/serial_heap.h"
#include "gc/shared/gc_log.h"

#define EXIT_TAGS "gc,heap,exit"

/* One space, or two together, as 447K(9216K). `second` may be NULL. */
static const char *format_usage(Host *host, const Space *first, const Space *second) {
    uint64_t used = space_get_used(first) + (second ? space_get_used(second) : 0);
    uint64_t capacity = space_get_capacity(first) + (second ? space_get_capacity(second) : 0);
    return host_format(host, "%" PRIu64 "K(%" PRIu64 "K)", used / KB, capacity / KB);
}

static const char *format_change(Host *host, const Space *before, const Space *after) {
    return host_format(host, "%s->%s", format_usage(host, before, nullptr), format_usage(host, after, nullptr));
}

void serial_log_heap_change(SerialHeap *serial, const Pause *pause, SpaceId from_before) {
    CollectedHeap *collected = &serial->collected;
    if (!gc_log_is_enabled(collected, collected->options.log_heap))
        return;
    Host *host = pause->client->host;
    const Space *before = pause->spaces_before, *after = serial->heap.spaces;
    uint32_t id = collected->cycle->record.id;
    gc_log_write(collected, host, "info", "gc,heap", "GC(%u) DefNew: %s->%s Eden: %s From: %s", id,
                 format_usage(host, &before[SERIAL_EDEN], &before[from_before]),
                 format_usage(host, &after[SERIAL_EDEN], &after[serial->from]),
                 format_change(host, &before[SERIAL_EDEN], &after[SERIAL_EDEN]),
                 format_change(host, &before[from_before], &after[serial->from]));
    gc_log_write(collected, host, "info", "gc,heap", "GC(%u) Tenured: %s", id,
                 format_change(host, &before[SERIAL_OLD], &after[SERIAL_OLD]));
}

static const char *format_addresses(const Heap *heap, Host *host, const char *low, const char *middle,
                                    const char *high) {
    return host_format(host, "[0x%016" PRIx64 ", 0x%016" PRIx64 ", 0x%016" PRIx64 ")", heap_get_address(heap, low),
                       heap_get_address(heap, middle), heap_get_address(heap, high));
}

static void log_space(CollectedHeap *collected, Host *host, const char *name, SpaceId id) {
    const Space *space = &collected->heap.spaces[id];
    gc_log_write(collected, host, "info", EXIT_TAGS, "  %s space %" PRIu64 "K, %3d%% used %s", name,
                 space_get_capacity(space) / KB, (int)(space_get_used(space) * 100 / space_get_capacity(space)),
                 format_addresses(&collected->heap, host, space->bottom, space->top, space->end));
}

static void log_generation(CollectedHeap *collected, Host *host, const char *name, uint64_t capacity, uint64_t used,
                           const char *addresses) {
    gc_log_write(collected, host, "info", EXIT_TAGS, " %-20s total %" PRIu64 "K, used %" PRIu64 "K %s", name,
                 capacity / KB, used / KB, addresses);
}

void serial_log_exit(CollectedHeap *collected, Host *host) {
    const SerialHeap *serial = as_serial_heap(collected);
    const Heap *heap = &serial->heap;
    const Space *eden = &heap->spaces[SERIAL_EDEN], *s1 = &heap->spaces[SERIAL_S1], *old = &heap->spaces[SERIAL_OLD];
    gc_log_write(collected, host, "info", EXIT_TAGS, "Heap");
    log_generation(collected, host, "def new generation", space_get_capacity(eden) + space_get_capacity(s1),
                   serial_get_young_used(serial), format_addresses(heap, host, eden->bottom, s1->end, old->bottom));
    log_space(collected, host, "eden", SERIAL_EDEN);
    log_space(collected, host, "from", serial->from);
    log_space(collected, host, "to  ", serial->to);
    log_generation(collected, host, "tenured generation", space_get_capacity(old), space_get_used(old),
                   format_addresses(heap, host, old->bottom, old->end, heap->reserved_end));
    log_space(collected, host, " the", SERIAL_OLD);
}
