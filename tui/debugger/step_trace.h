/* What led up to the present position: the frame that was on top when the last step began, and the events since.
 *
 * The timeline replays the step trace of every position that it arrives at, so all of this, and the explanations and
 * change marks that are made from it, depends on the position alone. For step N the step trace begins at step N-1; for
 * N.k, before the last tick. */
#pragma once

#include <glib.h>

#include "jvmscope/inspect.h"
#include "jvmscope/inspect_effect.h"
#include "jvmscope/observer.h"
#include "jvmscope/opcodes.h"

/* A value as it was. Its object may have moved or died since, so `value.slot.ref` is only to be compared with null. */
typedef struct ValueSnapshot {
    Value value;
    /* Of a reference that is not null. */
    uint32_t object_id;    /* or NO_OBJECT_ID */
    const Class *type;     /* not to be followed if a class has been unloaded since */
    const char *type_name; /* String, int[] */
    const char *text;      /* the start of a String, or NULL */
    const char *symbol;    /* its format_symbolic_value, or NULL */
    int32_t length;        /* of an array */
    SpaceId space;
} ValueSnapshot;

/* The frame that was on top. `view.method` is NULL if there was none. */
typedef struct FrameCopy {
    const Thread *thread;
    const Frame *frame; /* only to be compared: it may have been popped */
    FrameView view;
    bool has_instruction; /* false in a native method */
    Instruction instruction;
    InstructionEffect effect; /* predicted again once the instruction has resolved an entry; its Ref may be stale */
    ValueSnapshot *locals, *operands;
    FrameView caller; /* see code_visible_caller */
} FrameCopy;

/* An event, with copies of what it points to. Frames and Refs in `event` are only to be compared. */
typedef struct EventRecord {
    Event event;
    uint64_t position_index;
    ValueSnapshot object;           /* that was allocated, written to, locked or thrown */
    ValueSnapshot old_value, value; /* of a write; `value` is also the result of a frame that was popped */
    bool is_static;                 /* the field that was read or written */
    bool is_users_class; /* what was loaded, linked and so on; or, of a request, its loader is not the library's */
    const char *message; /* of an exception, or NULL */
} EventRecord;

/* Of each kind of event the first so many are kept, and the last. */
#define STEP_TRACE_MAX_EVENTS 32

typedef struct StepTrace {
    uint64_t position_index; /* at which it begins; the present one if it is empty */
    FrameCopy before;
    EventRecord *events; /* in order: those of the user's code, and every collection, switch and output */
    size_t event_count;
    uint64_t counts[EVENT_KIND_COUNT]; /* with those that were not kept */
    uint64_t classes_loaded;           /* the library's too */
    uint64_t allocated, direct_used;   /* where it begins: by inspect_generations and inspect_direct_memory */
    uint64_t uncaught_position_index;  /* of the first throw that nothing catches, or 0 */
    bool frame_ended;                  /* the frame in `before` returned or was unwound */
    bool is_before_unloaded;           /* its class or its caller's is gone, so `before` is empty */

    Observer step_observer;
    GArray *storage;
    GPtrArray *blocks;
    EventRecord latest; /* the last stop event, whoever caused it */
} StepTrace;

void step_trace_init(StepTrace *step_trace);
void step_trace_free(StepTrace *step_trace);

/* For Listener.begin. The timeline's step observer is `step_trace->step_observer`. */
void step_trace_begin(StepTrace *step_trace, const Vm *vm);

/* The first or last event of a kind, or NULL. */
const EventRecord *step_trace_first(const StepTrace *step_trace, EventKind kind);
const EventRecord *step_trace_last(const StepTrace *step_trace, EventKind kind);

/* A value of the present position as a ValueSnapshot, in scratch memory (text.h). */
ValueSnapshot value_snapshot_create(const Vm *vm, Value value);

/* ---- What the last step changed ---- */

bool changed_local(const StepTrace *step_trace, const Vm *vm, const Frame *frame, uint32_t slot);

/* The slots of the frame's operand stack from this one up were pushed by the last step. */
uint32_t changed_operands(const StepTrace *step_trace, const Vm *vm, const Frame *frame);

/* `object` is ignored for a static. */
bool changed_field(const StepTrace *step_trace, const Vm *vm, Ref object, const Field *field);
bool changed_element(const StepTrace *step_trace, const Vm *vm, Ref array, int32_t index);
bool changed_by_allocation(const StepTrace *step_trace, const Vm *vm, Ref object);
bool changed_constant(const StepTrace *step_trace, const Class *type, uint32_t index);
