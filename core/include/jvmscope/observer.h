/* Observing a running VM. Observers read through inspect.h and change nothing.
 *
 * A stop event is a position of its own, and is counted whether or not it is observed. A trace event belongs to the
 * tick in which it happens, and is no position. The compiled tier emits no trace events, so code for which they are
 * enabled runs in the interpreter. */
#pragma once

#include "jvmscope/inspect_native.h"

typedef enum EventKind {
    /* Trace events. */
    EVENT_INSTRUCTION, /* the top frame is about to make its first attempt at an instruction */
    EVENT_FRAME_PUSH,  /* after the push */
    EVENT_FRAME_POP,   /* before a frame that returns is popped */
    EVENT_ALLOCATE,
    EVENT_FIELD_WRITE, /* after the write, as the next is */
    EVENT_ARRAY_WRITE,
    /* What an instruction reads outside its frame. The reads of native methods are not reported. */
    EVENT_FIELD_READ, /* an instance field or a static field */
    EVENT_ARRAY_READ,
    EVENT_HEADER_READ, /* an array's length, or an object's class for a type test or a virtual call */
    EVENT_POOL_READ,   /* an entry of the run-time constant pool, before it is resolved, at each attempt */
    EVENT_MONITOR,
    EVENT_COMPILE, /* a method has become hot; does not force interpretation */
    EVENT_JNI,     /* a JNI transition; does not force interpretation. Needs VmOptions.object_ids */
    /* Stop events. */
    EVENT_LOAD_REQUEST, /* a part of the search for a class */
    EVENT_LOAD,
    EVENT_VERIFY,
    EVENT_LINK, /* linked, and its statics prepared */
    EVENT_INIT, /* initialisation begins */
    EVENT_INIT_DONE,
    EVENT_UNLOAD,
    EVENT_RESOLVE,
    EVENT_THROW,
    EVENT_UNWIND, /* the top frame has no handler, and is about to be popped */
    EVENT_CATCH,  /* the top frame has one, and is about to go there */
    EVENT_SWITCH,
    EVENT_GC,
    EVENT_OUTPUT,
    EVENT_KIND_COUNT,
} EventKind;

typedef uint32_t EventMask;
#define EVENT_BIT(kind) ((EventMask)1 << (kind))
#define TRACE_EVENTS (EVENT_BIT(EVENT_LOAD_REQUEST) - 1)
#define READ_EVENTS (EVENT_BIT(EVENT_POOL_READ + 1) - EVENT_BIT(EVENT_FIELD_READ))
#define STOP_EVENTS (EVENT_BIT(EVENT_KIND_COUNT) - 1 - TRACE_EVENTS)

typedef enum MonitorAction { MONITOR_ENTER, MONITOR_EXIT, MONITOR_BLOCK, MONITOR_WAIT, MONITOR_NOTIFY } MonitorAction;

typedef enum LoadPhase {
    LOAD_NEEDED, /* the VM asks the loader for a class that it has not seen */
    LOAD_CHECK,  /* the loader looks among the classes that it has already */
    LOAD_SEARCH, /* one of the JDK's three loaders searches its own modules or class path */
    LOAD_DEFINE, /* the loader hands the VM a class file; the supertypes are loaded next */
} LoadPhase;

/* One phase or move of a collection; gc_event.h defines it. */
typedef struct GcEvent GcEvent;

typedef struct Event {
    EventKind kind;
    /* The user's code caused it: the nearest frame that is not one of the VM procedures is the user's, or the
     * event is about a class of the user's. True for every collection, switch and output, and for a search that
     * passes through the application's loader or one of the program's own. */
    bool by_user;
    const Thread *thread;
    union {
        /* INSTRUCTION, FRAME_PUSH, FRAME_POP, COMPILE (which has no frame) */
        struct {
            const Frame *frame;
            const Method *method;
            uint32_t pc;
            Slot result; /* FRAME_POP */
        } code;
        struct {
            Ref object;
            const Class *type;
            uint64_t size;
        } allocate;
        /* FIELD_WRITE, ARRAY_WRITE */
        struct {
            Ref object;         /* for a static field, the Class object */
            const Field *field; /* NULL for an array */
            int32_t index;      /* the first element written */
            int32_t count;      /* more than 1 for a bulk copy, which leaves the values out */
            Slot old_value, value;
        } write;
        /* FIELD_READ, ARRAY_READ, HEADER_READ */
        struct {
            Ref object;         /* for a static field, the Class object */
            const Field *field; /* FIELD_READ */
            int32_t index;      /* ARRAY_READ */
            Slot value;         /* FIELD_READ, ARRAY_READ */
        } read;
        struct {
            MonitorAction action;
            Ref object;
        } monitor;
        /* LOAD_REQUEST (which has no class yet) to UNLOAD */
        struct {
            const Class *type;
            const char *name;
            const Loader *loader;
            LoadPhase phase; /* LOAD_REQUEST */
        } load;
        /* RESOLVE, POOL_READ */
        struct {
            const Class *type; /* whose pool it is */
            uint16_t index;
        } resolve;
        /* THROW, UNWIND, CATCH */
        struct {
            Ref object;
            const Method *method;
            uint32_t pc;
            int32_t row;   /* CATCH: the row of the exception table that matched */
            bool uncaught; /* THROW: no frame on the stack has a handler for it */
        } exception;
        struct {
            const Thread *from; /* `thread` is the one that now runs */
        } switched;
        JniTransitionView transition; /* JNI */
        const GcEvent *gc;
        struct {
            int stream; /* 1 or 2 */
            Bytes text;
        } output;
    };
} Event;

typedef struct Observer {
    EventMask user_events;    /* enabled where by_user is true */
    EventMask library_events; /* enabled where it is false */
    /* Optional. Restricts the enabled trace events to the instructions for which it returns true, so that the rest can
     * run compiled. Events of the rest may still be reported. Its results must not change while the observer is
     * attached. */
    bool (*watches)(void *context, const Method *method, uint32_t pc);
    /* Returns true to stop the run: at this very position for a stop event or an instruction, else before the next
     * tick. At the position at which a run starts, events are reported but cannot stop it. */
    bool (*notify)(void *context, Vm *vm, const Event *event);
    void *context;
} Observer;

#define VM_MAX_OBSERVERS 8

/* The observer must stay where it is, unchanged, until it is detached. Not to be called from `notify`. */
void vm_attach(Vm *vm, const Observer *observer);
void vm_detach(Vm *vm, const Observer *observer);
