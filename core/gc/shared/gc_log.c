#include "gc/shared/gc_log.h"

#include <stdarg.h>

#include "host/io.h"

/* The level and the tags are each padded to the widest so far. */
void gc_log_write(CollectedHeap *collected, Host *host, const char *level, const char *tags, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const char *message = host_vformat(host, format, arguments);
    va_end(arguments);
    uint8_t *widths = collected->log_widths;
    widths[0] = (uint8_t)max_size(widths[0], strlen(level));
    widths[1] = (uint8_t)max_size(widths[1], strlen(tags));
    double uptime = (double)(io_now(host) - collected->start_time) / 1e9;
    const char *line =
        host_format(host, "[%.3fs][%-*s][%-*s] %s\n", uptime, widths[0], level, widths[1], tags, message);
    io_write_output(host, 1, (Bytes){(const uint8_t *)line, strlen(line)});
}
