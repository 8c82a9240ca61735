#include "commands/until.h"

#include <string.h>

#include "base/translate.h"
#include "commands/breakpoints.h"
#include "debugger/arguments.h"
#include "debugger/breakpoints.h"
#include "debugger/code.h"
#include "debugger/session.h"
#include "jvmscope/gc_event.h"

static bool is_requested_event(void *context, Vm *vm, const Event *event) {
    (void)context, (void)vm;
    return event->kind != EVENT_GC || event->gc->kind == GC_BEGIN;
}

/* The context is a class's name, with or without its package and its outer class. */
static bool is_about_class(void *context, Vm *vm, const Event *event) {
    (void)vm;
    return inspect_name_matches(event->load.name, context);
}

static bool has_opcode(void *context, const Method *method, uint32_t pc) {
    Bytes code = inspect_method(method).code;
    if (pc >= code.size)
        return false;
    Instruction at = bytecode_decode(code.data, pc);
    return at.op == *(const Opcode *)context || at.general == *(const Opcode *)context;
}

static bool runs_opcode(void *context, Vm *vm, const Event *event) {
    (void)vm;
    return has_opcode(context, event->code.method, event->code.pc);
}

/* Whether the current frame is at the only breakpoint of `list`, or at the opcode `op` if `list` is NULL. */
static bool is_at_location(const Scene *scene, const GArray *list, Opcode op) {
    const Frame *frame = scene_get_frame(scene);
    if (!frame)
        return false;
    FrameView view = inspect_frame(scene->run->vm, frame);
    if (!list)
        return has_opcode(&op, view.method, view.pc);
    const Breakpoint *breakpoint = list->len > 0 ? &g_array_index(list, Breakpoint, 0) : nullptr;
    return breakpoint && !breakpoint->only_hit && breakpoint_contains(breakpoint, scene->run->vm, view.method, view.pc);
}

/* A location is expected to be reached, so it is a failure if it is not. */
static bool move_to_location(Session *session, Direction direction, const char *location) {
    Opcode op = 0;
    bool is_opcode = code_opcode_named(location, &op);
    g_autoptr(GArray) list = is_opcode ? NULL : breakpoints_for_location(session, location);
    if (!is_opcode && !list)
        return false;
    Observer goal = {EVENT_BIT(EVENT_INSTRUCTION), 0, has_opcode, runs_opcode, &op};
    bool starts_at_location = is_at_location(&session->scene, list, op);
    uint64_t start_position_index = session->run.position.position_index;
    MoveResult result = breakpoints_run(session, list, direction, is_opcode ? &goal : NULL);
    if (result == MOVE_ARRIVED || result == MOVE_INTERRUPTED || session->run.position.stop == VM_NEEDS_INPUT)
        return true;
    if (!starts_at_location)
        return notice_fail(&session->notice, _("The run does not come to %s."), location);
    session_goto_position_index(session, start_position_index);
    return notice_fail(&session->notice,
                       direction == FORWARDS ? _("The run is already at %s, for the last time.")
                                             : _("The run is already at %s, for the first time."),
                       location);
}

bool until_move(Session *session, Direction direction, const char *name) {
    static const EventKind kinds[] = {EVENT_GC,       EVENT_LOAD,   EVENT_INIT,   EVENT_RESOLVE, EVENT_THROW,
                                      EVENT_ALLOCATE, EVENT_SWITCH, EVENT_OUTPUT, EVENT_JNI,     EVENT_LOAD_REQUEST,
                                      EVENT_LINK,     EVENT_UNLOAD, EVENT_COMPILE};
    Opcode op;
    const char *class_name = name, *first = argument_take(&class_name);
    if (strpbrk(first, ".:@") || g_ascii_isdigit(*name) || code_opcode_named(name, &op) || strpbrk(class_name, ":@"))
        return move_to_location(session, direction, name);
    int choice = argument_parse_choice(&session->notice, first, UNTIL_EVENTS);
    if (choice < 0)
        return false;
    Observer goal = {.user_events = EVENT_BIT(kinds[choice]), .notify = is_requested_event};
    if (*class_name && (kinds[choice] < EVENT_LOAD_REQUEST || kinds[choice] > EVENT_UNLOAD))
        return notice_fail(&session->notice, "%s",
                           _("Only request, load, link, init and unload take the name of a class."));
    if (*class_name)
        goal = (Observer){goal.user_events, goal.user_events, NULL, is_about_class, (void *)class_name};
    MoveResult result = breakpoints_run(session, NULL, direction, &goal);
    if (result == MOVE_HIT_START || (result == MOVE_HIT_END && session->run.position.stop != VM_NEEDS_INPUT))
        notice_add(&session->notice, result == MOVE_HIT_START ? _("No %s came before.") : _("No further %s came."),
                   name);
    return true;
}

void until_complete(const Session *session, const char *word, StringList *candidates) {
    if (*word)
        breakpoints_complete(session, word, candidates);
}
