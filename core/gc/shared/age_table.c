#include "gc/shared/age_table.h"

#include <inttypes.h>

#include "gc/collector.h"
#include "gc/shared/gc_log.h"

uint64_t age_table_get_desired_size(const CollectedHeap *collected) {
    const Space *survivor = &collected->heap.spaces[heap_find_space(&collected->heap, SPACE_KIND_SURVIVOR)];
    return space_get_capacity(survivor) / 8 * collected->options.target_survivor_ratio / 100 * 8;
}

static void log_age_table(CollectedHeap *collected, Host *host) {
    const AgeTable *table = &collected->age_table;
    uint32_t id = collected->cycle->record.id;
    uint64_t max_threshold = collected->options.max_tenuring_threshold, total = 0;
    gc_log_write(collected, host, "debug", "gc,age",
                 "GC(%u) Desired survivor size %" PRIu64 " bytes, new threshold %u (max threshold %" PRIu64 ")", id,
                 age_table_get_desired_size(collected), table->tenuring_threshold, max_threshold);
    gc_log_write(collected, host, "trace", "gc,age", "GC(%u) Age table with threshold %u (max threshold %" PRIu64 ")",
                 id, table->tenuring_threshold, max_threshold);
    for (int age = 1; age < GC_AGES; age++) {
        total += table->sizes[age];
        if (table->sizes[age])
            gc_log_write(collected, host, "trace", "gc,age",
                         "GC(%u) - age %3d: %10" PRIu64 " bytes, %10" PRIu64 " total", id, age, table->sizes[age],
                         total);
    }
}

void age_table_update_threshold(CollectedHeap *collected, Host *host) {
    AgeTable *table = &collected->age_table;
    GcEvent event = {
        .kind = GC_THRESHOLD,
        .threshold = {.before = table->tenuring_threshold, .desired = age_table_get_desired_size(collected)}};
    uint32_t age = 1, max_threshold = (uint32_t)collected->options.max_tenuring_threshold;
    for (; age < GC_AGES && age <= max_threshold; age++) {
        event.threshold.total += table->sizes[age];
        if (event.threshold.total > event.threshold.desired)
            break;
    }
    table->tenuring_threshold = event.threshold.after = (uint32_t)min_size(age, max_threshold);
    gc_tracer_emit(collected, host, event);
    if (!collected->cycle->is_unreported && collected->options.log_age)
        log_age_table(collected, host);
}
