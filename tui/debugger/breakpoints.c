#include "debugger/breakpoints.h"

#include <string.h>

#include "debugger/session.h"

static void clear_breakpoint(void *data) {
    Breakpoint *breakpoint = data;
    g_free(breakpoint->owner);
    g_free(breakpoint->name);
    g_free(breakpoint->descriptor);
}

GArray *breakpoints_create(void) {
    GArray *breakpoints = g_array_new(false, false, sizeof(Breakpoint));
    g_array_set_clear_func(breakpoints, clear_breakpoint);
    return breakpoints;
}

/* ---- Matching ---- */

static bool is_separator(char c) {
    return c == '.' || c == '/' || c == '$';
}

/* Whether the owner is the end of the class's name: Inner, Outer.Inner or pkg.Outer$Inner. A nested class of the JDK's
 * needs its outer one, or every Node would be HashMap's too. */
static bool is_owner(const Breakpoint *breakpoint, const Vm *vm, const Class *type) {
    ClassView view = inspect_class(vm, type);
    const char *given = breakpoint->owner;
    if (!given || (breakpoint->is_users && !view.is_user))
        return view.is_user;
    size_t length = strlen(view.name);
    if (strlen(given) > length)
        return false;
    const char *name = view.name + length - strlen(given);
    if (name > view.name && (view.is_user ? !is_separator(name[-1]) : name[-1] != '/'))
        return false;
    for (; *given; given++, name++)
        if (*given != *name && !(is_separator(*given) && is_separator(*name)))
            return false;
    return true;
}

static bool is_in_file(const Breakpoint *breakpoint, const Vm *vm, const Class *type) {
    ClassView view = inspect_class(vm, type);
    return breakpoint->kind == BREAK_LINE && g_strcmp0(view.source_file, breakpoint->owner) == 0 &&
           (view.is_user || !breakpoint->is_users);
}

bool breakpoint_matches(const Breakpoint *breakpoint, const Vm *vm, const Method *method, uint32_t pc) {
    if (breakpoint->kind == BREAK_METHOD ? pc != MAX(breakpoint->index, 0) : breakpoint->kind != BREAK_LINE)
        return false;
    MethodView view = inspect_method(method);
    if (!view.owner || view.is_hidden)
        return false;
    if (breakpoint->kind == BREAK_LINE)
        return is_in_file(breakpoint, vm, view.owner) && inspect_starts_line(method, pc) &&
               inspect_line(method, pc) == breakpoint->index;
    return strcmp(view.name, breakpoint->name) == 0 && is_owner(breakpoint, vm, view.owner) &&
           (!breakpoint->descriptor || strcmp(view.descriptor, breakpoint->descriptor) == 0);
}

bool breakpoint_contains(const Breakpoint *breakpoint, const Vm *vm, const Method *method, uint32_t pc) {
    if (breakpoint->kind != BREAK_LINE)
        return breakpoint_matches(breakpoint, vm, method, breakpoint->index == ANY_INDEX ? 0 : pc);
    const Class *owner = inspect_method(method).owner;
    return owner && is_in_file(breakpoint, vm, owner) && inspect_line(method, pc) == breakpoint->index;
}

bool breakpoint_is_at(const Scene *scene, const Method *method, uint32_t pc) {
    for (guint i = 0; i < scene->markers->breakpoints->len; i++)
        if (breakpoint_matches(&g_array_index(scene->markers->breakpoints, Breakpoint, i), scene->run->vm, method, pc))
            return true;
    return false;
}

bool breakpoint_is_on_line(const Scene *scene, const Class *type, int line) {
    for (guint i = 0; i < scene->markers->breakpoints->len; i++) {
        const Breakpoint *breakpoint = &g_array_index(scene->markers->breakpoints, Breakpoint, i);
        if (is_in_file(breakpoint, scene->run->vm, type) && breakpoint->index == line)
            return true;
    }
    return false;
}

/* It is hit by the call and not at PC 0, to which a loop may come back. */
static bool is_entry(const Breakpoint *breakpoint) {
    return breakpoint->kind == BREAK_METHOD && breakpoint->index == ANY_INDEX;
}

static bool is_hit(const Breakpoint *breakpoint, const Vm *vm, const Event *event) {
    if (event->kind == (is_entry(breakpoint) ? EVENT_FRAME_PUSH : EVENT_INSTRUCTION))
        return breakpoint_matches(breakpoint, vm, event->code.method, is_entry(breakpoint) ? 0 : event->code.pc);
    bool is_field = breakpoint->kind == WATCH_FIELD && event->kind == EVENT_FIELD_WRITE;
    if (!is_field && !(breakpoint->kind == WATCH_ELEMENT && event->kind == EVENT_ARRAY_WRITE))
        return false;
    if (breakpoint->object_id != NO_OBJECT_ID && inspect_object_id(vm, event->write.object) != breakpoint->object_id)
        return false;
    if (!is_field)
        return breakpoint->index == ANY_INDEX ||
               (breakpoint->index >= event->write.index && breakpoint->index - event->write.index < event->write.count);
    FieldView field = inspect_field(event->write.field);
    return strcmp(field.name, breakpoint->name) == 0 && is_owner(breakpoint, vm, field.owner);
}

/* Whether the instruction can hit it, so that all others may run in the compiled tier. */
static bool can_hit(const Breakpoint *breakpoint, const Vm *vm, const Method *method, uint32_t pc) {
    MethodView view = inspect_method(method);
    if (breakpoint->kind == BREAK_LINE || breakpoint->kind == BREAK_METHOD)
        return breakpoint_matches(breakpoint, vm, method, pc);
    if (view.is_native || pc >= view.code.size)
        return true;
    Instruction at = bytecode_decode(view.code.data, pc);
    if (breakpoint->kind == WATCH_ELEMENT)
        return at.op >= OP_iastore && at.op <= OP_sastore;
    return (at.op == OP_putfield || at.op == OP_putstatic) &&
           strcmp(inspect_constant(vm, view.owner, at.index).name, breakpoint->name) == 0;
}

/* ---- Running ---- */

typedef struct BreakpointSearch {
    const Vm *vm;
    GArray *breakpoints;
    const Observer *goal;
    bool counts; /* it receives the events in order */
} BreakpointSearch;

static guint count_of(const BreakpointSearch *search) {
    return search->breakpoints ? search->breakpoints->len : 0;
}

static bool is_subscribed(const Observer *observer, const Event *event) {
    return observer && (event->by_user ? observer->user_events : observer->library_events) & EVENT_BIT(event->kind);
}

static bool watches_instruction(void *context, const Method *method, uint32_t pc) {
    const BreakpointSearch *search = context;
    for (guint i = 0; i < count_of(search); i++)
        if (can_hit(&g_array_index(search->breakpoints, Breakpoint, i), search->vm, method, pc))
            return true;
    const Observer *goal = search->goal;
    if (!goal || !((inspect_method(method).is_user ? goal->user_events : goal->library_events) & TRACE_EVENTS))
        return false;
    return !goal->watches || goal->watches(goal->context, method, pc);
}

static bool stops(const BreakpointSearch *search, Breakpoint *breakpoint, const Vm *vm) {
    VmProgress now = vm_progress(vm);
    if (search->counts && (++breakpoint->hits <= breakpoint->only_hit || !breakpoint->only_hit))
        breakpoint->last_hit = now;
    return !breakpoint->only_hit ||
           (breakpoint->hits >= breakpoint->only_hit && breakpoint->last_hit.clock == now.clock);
}

static bool notify_search(void *context, Vm *vm, const Event *event) {
    const BreakpointSearch *search = context;
    bool stop = event->kind == EVENT_THROW && event->exception.uncaught;
    for (guint i = 0; i < count_of(search); i++) {
        Breakpoint *breakpoint = &g_array_index(search->breakpoints, Breakpoint, i);
        stop |= is_hit(breakpoint, vm, event) && stops(search, breakpoint, vm);
    }
    return (is_subscribed(search->goal, event) && search->goal->notify(search->goal->context, vm, event)) || stop;
}

static Observer create_observer(BreakpointSearch *search) {
    static const EventKind kinds[] = {EVENT_INSTRUCTION, EVENT_INSTRUCTION, EVENT_FIELD_WRITE, EVENT_ARRAY_WRITE};
    EventMask events = EVENT_BIT(EVENT_THROW);
    for (guint i = 0; i < count_of(search); i++) {
        const Breakpoint *breakpoint = &g_array_index(search->breakpoints, Breakpoint, i);
        events |= EVENT_BIT(is_entry(breakpoint) ? EVENT_FRAME_PUSH : kinds[breakpoint->kind]);
    }
    const Observer *goal = search->goal ? search->goal : &(Observer){0};
    return (Observer){events | goal->user_events, events | goal->library_events, watches_instruction, notify_search,
                      search};
}

static MoveResult review_all(Session *session, void *observer) {
    uint64_t first = timeline_extent(session->run.timeline).first_position_index;
    return timeline_review(session->run.timeline, first, session->run.position.position_index, observer);
}

bool breakpoints_count(Session *session, GArray *breakpoints) {
    for (guint i = 0; i < breakpoints->len; i++)
        g_array_index(breakpoints, Breakpoint, i).hits = 0;
    BreakpointSearch search = {session->run.vm, breakpoints, NULL, true};
    Observer observer = create_observer(&search);
    return breakpoints->len == 0 || session_move(session, review_all, &observer, false) != MOVE_INTERRUPTED;
}

MoveResult breakpoints_run(Session *session, GArray *breakpoints, Direction direction, const Observer *goal) {
    BreakpointSearch search = {session->run.vm, breakpoints, goal, direction == FORWARDS};
    bool needs_count = false;
    for (guint i = 0; i < count_of(&search); i++)
        needs_count |= g_array_index(breakpoints, Breakpoint, i).only_hit > 0;
    if (needs_count && !breakpoints_count(session, breakpoints))
        return MOVE_INTERRUPTED;
    Observer observer = create_observer(&search);
    return session_find(session, direction, &observer);
}
