/* The VM's state outside the arena: its observers, the limit of the run, and the target of an aborted tick. */
#pragma once

#include <setjmp.h>

#include "host/metadata_allocator.h"
#include "jvmscope/observer.h"
#include "jvmscope/vm.h"

/* Why a tick was aborted. */
typedef enum AbortReason {
    ABORT_RETRY = 1,  /* a frame was pushed, or the thread blocked: the tick is attempted again later */
    ABORT_COLLECT,    /* the heap is full: collect, then attempt it again */
    ABORT_THROW,      /* the thread has an exception to throw */
    ABORT_STOP_EVENT, /* the run stops here */
    ABORT_FAIL,       /* the VM cannot go on */
} AbortReason;

/* The trace events that only the interpreter can report. */
#define INTERPRETER_TRACE_EVENTS (TRACE_EVENTS & ~(EVENT_BIT(EVENT_COMPILE) | EVENT_BIT(EVENT_JNI)))

typedef struct Host {
    Vm *vm;
    const VmOptions *options;
    Arena *arena;
    MetadataAllocator *metadata;
    VmProgress *progress; /* in the arena */
    struct HostIo *io;    /* io.h */

    const Observer *observers[VM_MAX_OBSERVERS];
    int observer_count;
    EventMask enabled_events;                             /* by any observer, from any code */
    bool watches_all_user_code, watches_all_library_code; /* an observer enables trace events, and has no `watches` */
    /* Fills in `thread` and `by_user`, of which this layer knows nothing. */
    void (*attribute)(Vm *vm, Event *event);
    /* Throws what the program gets for an access beyond the end of a mapped file. Does not return. */
    void (*throw_mapping_fault)(Vm *vm);

    /* Optional. Asked when the VM waits for native code or is idle, and again while it is: true aborts the tick. */
    bool (*should_abort)(void *context, bool in_native_code);
    void *should_abort_context;

    VmLimit limit;
    uint64_t first_position_index; /* where this run started */
    bool stop_requested;           /* by an observer, at a trace event */
    jmp_buf abort_target;
    int no_abort_depth; /* the open NO_ABORT_SCOPEs; always 0 unless DEBUG_CHECKS */
    VmError failure;

    struct Scratch *scratch;
    uint64_t scratch_size;
    uint64_t scratch_for_heap; /* what a tick may take on top of the usual, for copies of a long string */
} Host;

static inline uint64_t host_position_index(const Host *host) {
    return host->progress->clock + host->progress->stop_event_count;
}

static inline bool host_is_event_enabled(const Host *host, EventKind kind) {
    return (host->enabled_events & EVENT_BIT(kind)) != 0;
}

/* Call host_is_event_enabled first. */
void host_report_trace_event(Host *host, Event *event);

/* Counts and reports a stop event, and does not return if the run stops at it. The state must be fit to inspect. */
void host_report_stop_event(Host *host, Event *event);

_Noreturn void host_abort_tick(Host *host, AbortReason reason);
_Noreturn void host_fail(Host *host, const char *format, ...) __attribute__((format(printf, 2, 3)));

/* Cleared memory that lasts to the end of the tick, however that ends. A tick holds no memory from malloc. */
void *host_scratch(Host *host, size_t size);
char *host_format(Host *host, const char *format, ...) __attribute__((format(printf, 2, 3)));
char *host_vformat(Host *host, const char *format, __builtin_va_list arguments);
void host_free_scratch(Host *host);

void host_attach(Host *host, const Observer *observer);
void host_detach(Host *host, const Observer *observer);

/* The next pseudorandom number. */
uint64_t random_next(uint64_t *state);

/* Fills in `error`, and returns false. */
bool vm_error_set(VmError *error, const char *format, ...) __attribute__((format(printf, 2, 3)));
