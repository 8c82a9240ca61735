#include "commands/gc_motion.h"

#include <string.h>

#include "base/translate.h"
#include "commands/expression/expression.h"
#include "commands/motion.h"
#include "debugger/arguments.h"
#include "debugger/command.h"
#include "debugger/gc_trace.h"
#include "debugger/session.h"
#include "debugger/stepping.h"
#include "jvmscope/inspect_gc.h"

#define COLLECTIONS EVENT_BIT(EVENT_GC)

/* In the order of GcEventKind. */
#define PARTS                                                                                                          \
    "start|refusal|root|card|move|mark|reference|others|garbage|swap|threshold|address|update|slide|resize|end"
#define ANY_PART (GC_END + 1)

/* ---- Steps and phases ---- */

void gc_step(Session *session, Direction direction) {
    uint64_t from = session->run.position.position_index;
    bool enters = g_str_equal(session->view_state.view->name, "gc");
    const EventRecord *last = step_trace_last(&session->run.step_trace, EVENT_GC);
    if (enters && direction == BACKWARDS && last && last->position_index < from) {
        session_goto_position_index(session, last->position_index);
        return;
    }
    step_by_position(session, direction);
    const EventRecord *first = step_trace_first(&session->run.step_trace, EVENT_GC);
    if (enters && direction == FORWARDS && first && first->position_index > from &&
        first->position_index < session->run.position.position_index)
        session_goto_position_index(session, first->position_index);
}

static bool run_advance(Session *session, const char *arguments) {
    (void)arguments;
    gc_step(session, FORWARDS);
    return true;
}

static bool run_retreat(Session *session, const char *arguments) {
    (void)arguments;
    gc_step(session, BACKWARDS);
    return true;
}

static bool ends_phase(const GcTrace *trace, const GcEvent *event) {
    return event == trace->events + trace->count - 1 || event[1].phase != event->phase;
}

static bool run_phase(Session *session, const char *arguments) {
    if (*arguments && argument_parse_choice(&session->notice, arguments, "back") < 0)
        return false;
    const GcTrace *trace = session->run.gc_trace;
    int sign = *arguments ? -1 : 1, at = (int)inspect_collection(session->run.vm).event_count - 1 + sign;
    if (!gc_trace_get_latest_event(session->run.vm))
        return notice_fail(&session->notice, "%s", _("No collection is under way. g goes to the next."));
    while (at >= 0 && at < (int)trace->count && !ends_phase(trace, &trace->events[at]))
        at += sign;
    if (at >= 0 && at < (int)trace->count)
        session_goto_position_index(session, trace->events[at].position_index);
    else
        gc_step(session, sign > 0 ? FORWARDS : BACKWARDS);
    return true;
}

/* ---- Finding an event ---- */

typedef struct EventFilter {
    int part;           /* a GcEventKind, or ANY_PART */
    uint32_t object_id; /* or NO_OBJECT_ID */
} EventFilter;

static bool matches_filter(void *context, Vm *vm, const Event *event) {
    (void)vm;
    const EventFilter *filter = context;
    const GcObject *object = &event->gc->object;
    return (filter->part == ANY_PART || filter->part == (int)event->gc->kind) &&
           (filter->object_id == NO_OBJECT_ID || (object->has_object_id && object->object_id == filter->object_id));
}

/* If there is no such event, the session stays where it was. */
static bool seek(Session *session, EventFilter filter) {
    uint64_t from = session->run.position.position_index;
    Observer goal = {.user_events = COLLECTIONS, .notify = matches_filter, .context = &filter};
    if (session_find(session, FORWARDS, &goal) != MOVE_HIT_END || session->run.position.stop == VM_NEEDS_INPUT)
        return true;
    session_goto_position_index(session, from);
    if (filter.object_id != NO_OBJECT_ID)
        return notice_fail(&session->notice, _("No later collection has such a step for #%u."), filter.object_id);
    return notice_fail(&session->notice, "%s", _("No later collection has such a step."));
}

static bool get_object_id(Session *session, Ref object, uint32_t *object_id) {
    *object_id = inspect_object_id(session->run.vm, object);
    return *object_id != NO_OBJECT_ID ||
           notice_fail(&session->notice, "%s", _("Only objects with a label have steps of their own."));
}

static bool run_gc(Session *session, const char *arguments) {
    EventFilter filter = {argument_parse_choice(&session->notice, argument_take(&arguments), PARTS "|any"),
                          NO_OBJECT_ID};
    if (filter.part < 0)
        return false;
    ExpressionValue expression_value;
    Ref object;
    if (*arguments && !(expression_evaluate(session, arguments, &expression_value) &&
                        expression_value_object(&session->notice, expression_value, &object) &&
                        get_object_id(session, object, &filter.object_id)))
        return false;
    return seek(session, filter);
}

/* It follows the selected object, or else the one that the latest event is about. */
static bool run_track(Session *session, const char *arguments) {
    (void)arguments;
    const GcEvent *event = gc_trace_get_latest_event(session->run.vm);
    EventFilter filter = {ANY_PART, event && event->object.has_object_id ? event->object.object_id : NO_OBJECT_ID};
    Ref selected = session->view_state.selection.object;
    if (selected && !get_object_id(session, selected, &filter.object_id))
        return false;
    if (filter.object_id == NO_OBJECT_ID)
        return notice_fail(&session->notice, "%s",
                           _("Select an object first, with Tab and the arrows, or with a click."));
    return seek(session, filter);
}

static const Command commands[] = {
    {"advance", NULL, "Right s PageDown", N_("step, but into a collection rather than over it"), .run = run_advance,
     .view = "gc", .is_brief = true},
    {"retreat", NULL, "Left b PageUp", N_("back, but into a collection rather than over it"), .run = run_retreat,
     .view = "gc", .is_brief = true},
    {"phase", "[back]", ".", N_("to the end of the collection's next phase"), .run = run_phase, .view = "gc"},
    {"phase back", .keys = ",", .help = N_("to the end of the phase before"), .view = "gc"},
    {"until alloc", .keys = "a", .help = N_("to the next allocation"), .view = "gc"},
    {"track", NULL, "f", N_("to what a collection next does with the selected object"), .run = run_track, .view = "gc"},
    {"gc", PARTS "|any [OBJECT]", NULL, N_("to the next such step of a collection, or the next about that object"),
     .run = run_gc, .takes_text = true},
};

COMMAND_GROUP(gc, N_("Collections"), commands);
