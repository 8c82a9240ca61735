#include "host/host.h"
#include "host/debug_assert.h"

#include <assert.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

#define BASE_SCRATCH_LIMIT ((uint64_t)2 << 30)

typedef struct Scratch {
    struct Scratch *next;
    max_align_t data[];
} Scratch;

/* Returns whether an observer asks for the run to stop. */
static bool notify_observers(Host *host, Event *event) {
    host->attribute(host->vm, event);
    bool stop = false;
    for (int i = 0; i < host->observer_count; i++) {
        const Observer *observer = host->observers[i];
        if ((event->by_user ? observer->user_events : observer->library_events) & EVENT_BIT(event->kind))
            stop |= observer->notify(observer->context, host->vm, event);
    }
    return stop;
}

void host_report_trace_event(Host *host, Event *event) {
    host->stop_requested |= notify_observers(host, event);
}

void host_report_stop_event(Host *host, Event *event) {
    DEBUG_ASSERT(host->no_abort_depth == 0);
    bool stop = host_is_event_enabled(host, event->kind) && notify_observers(host, event);
    uint64_t position_index = host_position_index(host);
    if (position_index == host->limit.position_index || (stop && position_index != host->first_position_index))
        host_abort_tick(host, ABORT_STOP_EVENT);
    host->progress->stop_event_count++;
}

void host_abort_tick(Host *host, AbortReason reason) {
    DEBUG_ASSERT(host->no_abort_depth == 0 || reason == ABORT_FAIL);
    host->no_abort_depth = 0;
    _longjmp(host->abort_target, (int)reason);
}

void host_fail(Host *host, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(host->failure.message, sizeof host->failure.message, format, arguments);
    va_end(arguments);
    host_abort_tick(host, ABORT_FAIL);
}

void *host_scratch(Host *host, size_t size) {
    host->scratch_size += sizeof(Scratch) + size;
    if (host->scratch_size > BASE_SCRATCH_LIMIT + host->scratch_for_heap)
        host_fail(host, "one step of the program needs more memory than the VM allows itself");
    Scratch *scratch = calloc(1, sizeof(Scratch) + size);
    if (!scratch)
        host_fail(host, "this computer has no more memory to give");
    scratch->next = host->scratch;
    host->scratch = scratch;
    return scratch->data;
}

char *host_vformat(Host *host, const char *format, va_list arguments) {
    va_list arguments_copy;
    va_copy(arguments_copy, arguments);
    size_t size = (size_t)vsnprintf(NULL, 0, format, arguments_copy) + 1;
    va_end(arguments_copy);
    char *text = host_scratch(host, size);
    vsnprintf(text, size, format, arguments);
    return text;
}

char *host_format(Host *host, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    char *text = host_vformat(host, format, arguments);
    va_end(arguments);
    return text;
}

void host_free_scratch(Host *host) {
    host->scratch_size = 0;
    while (host->scratch) {
        Scratch *next = host->scratch->next;
        free(host->scratch);
        host->scratch = next;
    }
}

void host_attach(Host *host, const Observer *observer) {
    assert(host->observer_count < VM_MAX_OBSERVERS);
    host->observers[host->observer_count++] = observer;
    host->enabled_events |= observer->user_events | observer->library_events;
    host->watches_all_user_code |= !observer->watches && (observer->user_events & INTERPRETER_TRACE_EVENTS);
    host->watches_all_library_code |= !observer->watches && (observer->library_events & INTERPRETER_TRACE_EVENTS);
}

void host_detach(Host *host, const Observer *observer) {
    int count = host->observer_count;
    host->observer_count = 0;
    host->enabled_events = 0;
    host->watches_all_user_code = host->watches_all_library_code = false;
    for (int i = 0; i < count; i++) {
        if (host->observers[i] != observer)
            host_attach(host, host->observers[i]);
    }
}

uint64_t random_next(uint64_t *state) {
    /* SplitMix64 */
    uint64_t z = *state += UINT64_C(0x9e3779b97f4a7c15);
    z = (z ^ z >> 30) * UINT64_C(0xbf58476d1ce4e5b9);
    z = (z ^ z >> 27) * UINT64_C(0x94d049bb133111eb);
    return z ^ z >> 31;
}

bool vm_error_set(VmError *error, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(error->message, sizeof error->message, format, arguments);
    va_end(arguments);
    return false;
}
