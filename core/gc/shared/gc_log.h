/* The GC log, in the format of HotSpot's unified logging. */
#pragma once

#include "gc/shared/collected_heap.h"

[[gnu::format(printf, 5, 6)]] void gc_log_write(CollectedHeap *collected, Host *host, const char *level,
                                                const char *tags, const char *format, ...);

/* Whether the collection under way writes a line that `is_selected` by its own flag, or by -XX:+PrintGCDetails. */
static inline bool gc_log_is_enabled(const CollectedHeap *collected, bool is_selected) {
    return !collected->cycle->is_unreported && (is_selected || collected->options.print_details);
}
