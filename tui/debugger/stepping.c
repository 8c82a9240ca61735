#include "debugger/stepping.h"

#include "debugger/breakpoints.h"
#include "debugger/code.h"
#include "debugger/identity.h"
#include "debugger/session.h"

#define INSTRUCTIONS EVENT_BIT(EVENT_INSTRUCTION)
#define ENTRIES (INSTRUCTIONS | EVENT_BIT(EVENT_FRAME_PUSH))
#define LOADING (EVENT_BIT(EVENT_THROW) - EVENT_BIT(EVENT_LOAD_REQUEST))
#define UNWINDING (EVENT_BIT(EVENT_THROW) | EVENT_BIT(EVENT_UNWIND) | EVENT_BIT(EVENT_CATCH))

/* Where a move starts. Search conditions read it at other positions, so it holds identities and no handles. */
typedef struct Origin {
    uint32_t thread_id; /* 0 for any thread */
    bool has_frame, is_native;
    FrameIdentity frame;
    Opcode op; /* nop in a native method */
    uint32_t pc;
    bool is_call;
    int line;
    bool in_library;              /* the JDK's bytecodes are positions to stop at too */
    Ref exception;                /* only to be compared */
    uint32_t max_depth;           /* of the frames that move_to_depth may stop in */
    GHashTable *method_addresses; /* of the frames from this one down */
    bool has_ended;               /* the frame has */
} Origin;

static Origin origin_at(const Scene *scene, const Frame *frame) {
    const Thread *thread = scene_get_thread(scene);
    Origin origin = {.thread_id = thread ? inspect_thread(scene->run->vm, thread).id : 0,
                     .has_frame = frame,
                     .in_library = scene->run->options.library};
    if (frame) {
        FrameView view = inspect_frame(scene->run->vm, frame);
        origin.frame = identity_of_frame(scene->run->vm, thread, frame);
        origin.is_native = view.is_native;
        Instruction instruction =
            view.is_native ? (Instruction){} : bytecode_decode(inspect_method(view.method).code.data, view.pc);
        origin.op = instruction.op;
        origin.pc = view.pc;
        origin.is_call = code_is_call(&instruction);
        origin.line = inspect_line(view.method, view.pc);
        origin.in_library |= !view.is_user;
    }
    return origin;
}

static bool is_on_origin_thread(const Origin *origin, const Vm *vm, const Event *event) {
    return inspect_thread(vm, event->thread).id == origin->thread_id;
}

/* A step sets out from where the action is, whatever is selected. */
static Origin origin_here(Session *session) {
    Selection selection = session->view_state.selection;
    session->view_state.selection = (Selection){0};
    Origin origin = origin_at(&session->scene, scene_get_frame(&session->scene));
    session->view_state.selection = selection;
    origin.in_library |= session->run.position.stop == VM_PAUSED && session->run.position.name.offset > 0;
    return origin;
}

static Observer goal_of(Origin *origin, bool (*notify)(void *, Vm *, const Event *)) {
    return (Observer){INSTRUCTIONS, origin->in_library ? INSTRUCTIONS : 0, NULL, notify, origin};
}

static bool is_visible(const Method *method) {
    MethodView view = inspect_method(method);
    return !view.is_hidden && !view.is_vm_procedure;
}

static bool is_between_steps(const Run *run) {
    return run->position.name.offset > 0 || run->position.name.step == STEP_START;
}

/* ---- step and back ---- */

static bool is_next_position(void *context, Vm *vm, const Event *event) {
    (void)vm;
    const Origin *origin = context;
    if (event->kind == EVENT_INSTRUCTION)
        return is_visible(event->code.method);
    if (EVENT_BIT(event->kind) & UNWINDING)
        return is_visible(event->exception.method) && (event->by_user || event->exception.object == origin->exception);
    return true;
}

/* An exception that nothing catches ends its thread, so a step that would pass over it stops there. */
static void stop_at_uncaught(Session *session, uint64_t from) {
    uint64_t position_index = session->run.step_trace.uncaught_position_index;
    if (position_index > from && position_index < session->run.position.position_index)
        session_goto_position_index(session, position_index);
}

static MoveResult back_by(Session *session, void *count) {
    return timeline_back(session->run.timeline, *(uint64_t *)count);
}

MoveResult step_by_bytecodes(Session *session, Direction direction, uint64_t count) {
    Position from = session->run.position;
    if (direction == BACKWARDS)
        return session_move(session, back_by, &count, count == 1);
    if (count == 0 || from.stop == VM_EXITED || from.stop == VM_DEADLOCKED || from.stop == VM_FAILED)
        return count == 0 ? MOVE_ARRIVED : MOVE_HIT_END;
    MoveResult result = session_goto(session, (PositionName){from.name.step + (int64_t)count, 0});
    stop_at_uncaught(session, from.position_index);
    return result;
}

typedef struct Nearest {
    Direction direction;
    Observer goal;
} Nearest;

static MoveResult find_nearest(Session *session, void *context) {
    const Nearest *nearest = context;
    return timeline_find(session->run.timeline, nearest->direction, &nearest->goal);
}

static bool is_at_first_position(const Run *run) {
    PositionName name = run->position.name;
    return run->position.stop == VM_PAUSED && name.step == STEP_START && name.offset == 0;
}

bool step_is_at_bytecode(const Run *run) {
    return !run_get_stop_event(run) && !run->options.library && !is_at_first_position(run) &&
           (run->position.stop != VM_PAUSED || run->position.name.offset == 0);
}

MoveResult step_by_position(Session *session, Direction direction) {
    const EventRecord *stop_event = run_get_stop_event(&session->run);
    PositionName name = session->run.position.name;
    bool is_first = is_at_first_position(&session->run);
    if (is_first && direction == BACKWARDS)
        return MOVE_HIT_START;
    bool is_plain = step_is_at_bytecode(&session->run);
    if (is_plain && !(direction == BACKWARDS && name.step == 0 && name.offset == 0))
        return step_by_bytecodes(session, direction, 1);
    Origin origin = origin_here(session);
    Nearest nearest = {direction, goal_of(&origin, is_next_position)};
    EventMask kind = stop_event ? EVENT_BIT(stop_event->event.kind) : 0;
    if (kind & UNWINDING) {
        origin.exception = stop_event->event.exception.object;
        nearest.goal.library_events |= UNWINDING;
    }
    nearest.goal.user_events |= kind & UNWINDING ? UNWINDING : kind & EVENT_BIT(EVENT_GC);
    if (!stop_event && !is_plain)
        nearest.goal.user_events |= EVENT_BIT(EVENT_JNI);
    if (kind & LOADING || is_first || is_plain)
        nearest.goal.user_events |= LOADING;
    MoveResult result = session_move(session, find_nearest, &nearest, true);
    return result == MOVE_HIT_START ? session_goto(session, (PositionName){STEP_START, 0}) : result;
}

/* ---- line, next, finish and into ---- */

static uint32_t depth_of(const Vm *vm, const Event *event) {
    return inspect_frame(vm, event->code.frame).depth;
}

static bool is_other_line(void *context, Vm *vm, const Event *event) {
    const Origin *origin = context;
    const Method *method = event->code.method;
    uint32_t pc = event->code.pc;
    return is_visible(method) &&
           (!identity_matches_frame(origin->frame, vm, event->thread, event->code.frame) || origin->line < 0 ||
            inspect_line(method, pc) != origin->line || (pc <= origin->pc && inspect_starts_line(method, pc)));
}

static bool starts_line(void *context, Vm *vm, const Event *event) {
    (void)context, (void)vm;
    return is_visible(event->code.method) &&
           (inspect_starts_line(event->code.method, event->code.pc) || inspect_line(event->code.method, 0) < 0);
}

void step_by_line(Session *session, Direction direction) {
    Origin origin = origin_here(session);
    Observer goal = goal_of(&origin, direction == FORWARDS ? is_other_line : starts_line);
    breakpoints_run(session, NULL, direction, &goal);
}

static bool is_on_stack(void *context, const Method *method, uint32_t pc) {
    (void)pc;
    return g_hash_table_contains(((const Origin *)context)->method_addresses, method);
}

static bool is_no_deeper(void *context, Vm *vm, const Event *event) {
    const Origin *origin = context;
    return depth_of(vm, event) <= origin->max_depth && is_visible(event->code.method) &&
           is_on_stack(context, event->code.method, 0) && is_on_origin_thread(origin, vm, event);
}

/* `thread` is the origin's. */
static void move_to_depth(Session *session, Direction direction, Origin *origin, const Thread *thread,
                          uint32_t max_depth) {
    g_autoptr(GHashTable) methods = origin->method_addresses = g_hash_table_new(NULL, NULL);
    origin->max_depth = max_depth;
    for (const Frame *frame = identity_resolve_frame(origin->frame, session->run.vm, thread); frame;
         frame = inspect_frame(session->run.vm, frame).caller)
        g_hash_table_add(methods, (void *)inspect_frame(session->run.vm, frame).method);
    Observer goal = goal_of(origin, is_no_deeper);
    goal.watches = is_on_stack;
    breakpoints_run(session, session->markers.breakpoints, direction, &goal);
}

void step_over(Session *session, Direction direction) {
    Origin origin = origin_here(session);
    Flow flow = opcode_info(origin.op)->flow;
    if (run_get_stop_event(&session->run) || !origin.has_frame)
        step_by_bytecodes(session, direction, 1);
    else if (direction == FORWARDS ? flow == FLOW_RETURN || flow == FLOW_THROW : origin.pc == 0)
        step_by_position(session, direction);
    else
        move_to_depth(session, direction, &origin, inspect_current_thread(session->run.vm), origin.frame.depth);
}

static bool ends_origin(void *context, Vm *vm, const Event *event) {
    Origin *origin = context;
    origin->has_ended = identity_matches_frame(origin->frame, vm, event->thread, inspect_thread(vm, event->thread).top);
    return origin->has_ended;
}

static bool returns_from_origin(void *context, const Method *method, uint32_t pc) {
    const Origin *origin = context;
    Bytes code = inspect_method(method).code;
    return identity_may_match_method(origin->frame.method, method) && pc < code.size &&
           opcode_info(code.data[pc])->flow == FLOW_RETURN;
}

static bool is_on_thread(void *context, Vm *vm, const Event *event) {
    const Origin *origin = context;
    return is_visible(event->code.method) && (!origin->thread_id || is_on_origin_thread(origin, vm, event));
}

static bool has_user_caller(const Vm *vm, FrameView view) {
    while (view.caller)
        if ((view = inspect_frame(vm, view.caller)).is_user)
            return true;
    return false;
}

void step_out(Session *session, Direction direction) {
    Origin origin = origin_at(&session->scene, scene_get_frame(&session->scene));
    if (!origin.has_frame || origin.is_native) {
        step_by_bytecodes(session, direction, 1);
        return;
    }
    if (direction == BACKWARDS) {
        move_to_depth(session, direction, &origin, scene_get_thread(&session->scene), origin.frame.depth - 1);
        return;
    }
    /* What follows a frame that the JVM called, such as a thread's first, may be on any thread. */
    bool has_caller =
        has_user_caller(session->run.vm, inspect_frame(session->run.vm, scene_get_frame(&session->scene)));
    EventMask endings = EVENT_BIT(EVENT_FRAME_POP) | EVENT_BIT(EVENT_UNWIND);
    Observer ending = {endings, origin.in_library ? endings : 0, returns_from_origin, ends_origin, &origin};
    if (breakpoints_run(session, session->markers.breakpoints, FORWARDS, &ending) != MOVE_ARRIVED || !origin.has_ended)
        return;
    const Frame *top = inspect_thread(session->run.vm, inspect_current_thread(session->run.vm)).top;
    if (!is_between_steps(&session->run) || (origin.in_library && !run_get_stop_event(&session->run) && top &&
                                             is_visible(inspect_frame(session->run.vm, top).method)))
        return;
    origin.thread_id = has_caller ? origin.thread_id : 0;
    Observer goal = goal_of(&origin, is_on_thread);
    breakpoints_run(session, NULL, FORWARDS, &goal);
}

/* Stops at the first bytecode of the method that the origin's instruction calls, and not of what the JVM runs to link
 * it. If the instruction throws instead, stops at the throw when nothing catches it, and otherwise in the handler. */
static bool is_in_callee(void *context, Vm *vm, const Event *event) {
    const Origin *origin = context;
    if (event->kind == EVENT_THROW)
        return event->exception.uncaught;
    if (event->kind == EVENT_FRAME_PUSH && !inspect_method(event->code.method).is_native)
        return false;
    if (event->by_user || !is_visible(event->code.method) || !is_on_origin_thread(origin, vm, event))
        return event->by_user;
    for (FrameView view = inspect_frame(vm, event->code.frame); view.depth > origin->frame.depth;
         view = inspect_frame(vm, view.caller))
        if (view.is_interposed || view.is_vm_procedure || !view.caller)
            return false;
    const Frame *caller = identity_resolve_frame(origin->frame, vm, event->thread);
    return !caller || !inspect_frame(vm, caller).is_retrying;
}

void step_into(Session *session) {
    Origin origin = origin_here(session);
    Nearest nearest = {FORWARDS, goal_of(&origin, is_next_position)};
    EventMask call_events = ENTRIES | EVENT_BIT(EVENT_THROW);
    if (origin.is_call && !run_get_stop_event(&session->run))
        nearest.goal = (Observer){call_events, call_events, NULL, is_in_callee, &origin};
    else
        nearest.goal.user_events |= STOP_EVENTS | EVENT_BIT(EVENT_JNI);
    session_move(session, find_nearest, &nearest, true);
}
