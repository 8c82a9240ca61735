#include "export/library_position.h"

#include <stdlib.h>

#include "base/translate.h"
#include "debugger/session.h"
#include "jvmscope/inspect.h"

typedef struct StackKey {
    uint32_t pc;     /* of the top frame, which rejects most positions without a walk of the stack */
    uint32_t digest; /* of every frame's method name and PC, and of whether the position is a stop event */
} StackKey;

typedef struct Search {
    StackKey key;
    uint64_t match_count, target_count;
    uint64_t start_position_index, last_match_position_index;
} Search;

static const Frame *get_top_frame(const Vm *vm) {
    const Thread *thread = inspect_current_thread(vm);
    return thread ? inspect_thread(vm, thread).top : nullptr;
}

/* Recordings store the result, so the function must not change. Class names are left out, because that of a hidden
 * class contains an address; so are the VM's own procedures, which have no bytecode. */
static uint32_t compute_digest(const Vm *vm, const Frame *frame, bool is_stop_event) {
    uint32_t digest = is_stop_event;
    while (frame) {
        FrameView view = inspect_frame(vm, frame);
        if (!view.is_vm_procedure) {
            for (const char *name = inspect_method(view.method).name; *name; name++)
                digest = digest * 31 + (uint8_t)*name;
            digest = digest * 31 + view.pc;
        }
        frame = view.caller;
    }
    return digest;
}

static uint32_t get_pc(const Vm *vm, const Frame *frame) {
    FrameView view = inspect_frame(vm, frame);
    return view.is_vm_procedure ? 0 : view.pc;
}

static bool count_match(void *context, Vm *vm, const Event *event) {
    Search *search = context;
    bool is_stop_event = event->kind != EVENT_INSTRUCTION;
    if (!is_stop_event && event->by_user)
        return vm_position_index(vm) > search->start_position_index;
    const Frame *top = get_top_frame(vm);
    if (!top || get_pc(vm, top) != search->key.pc || compute_digest(vm, top, is_stop_event) != search->key.digest)
        return false;
    search->last_match_position_index = vm_position_index(vm);
    return ++search->match_count == search->target_count;
}

static Observer create_observer(Search *search) {
    EventMask events = EVENT_BIT(EVENT_INSTRUCTION) | STOP_EVENTS;
    return (Observer){.user_events = events, .library_events = events, .notify = count_match, .context = search};
}

const char *library_position_format(Session *session) {
    Position position = session->run.position;
    const Frame *top = get_top_frame(session->run.vm);
    if (!top || position.name.offset == 0)
        return nullptr;
    FrameView view = inspect_frame(session->run.vm, top);
    bool is_stop_event = position.stop == VM_AT_STOP_EVENT;
    bool is_instruction =
        position.stop == VM_PAUSED && !view.is_user && !view.is_native && !view.is_vm_procedure && !view.is_retrying;
    Search search = {.key = {get_pc(session->run.vm, top), compute_digest(session->run.vm, top, is_stop_event)}};
    Observer observer = create_observer(&search);
    if ((!is_stop_event && !is_instruction) ||
        timeline_review(session->run.timeline, position.position_index - position.name.offset, position.position_index,
                        &observer) != MOVE_ARRIVED)
        return nullptr;
    /* A review reports no instruction at its last position. */
    return text_format("%" G_GUINT64_FORMAT " %u:%08x", search.match_count + is_instruction, search.key.pc,
                       search.key.digest);
}

bool library_position_seek(Session *session, uint64_t occurrence, const char *stack) {
    if (!g_regex_match_simple("^[0-9]{1,5}:[0-9a-f]{8}$", stack, G_REGEX_RAW, 0))
        return notice_fail(&session->notice, _("\"%s\" is not a call stack such as 7:1a2b3c4d."), stack);
    Search search = {
        .key = {(uint32_t)strtoul(stack, nullptr, 10), (uint32_t)strtoul(strchr(stack, ':') + 1, nullptr, 16)},
        .target_count = occurrence,
        .start_position_index = session->run.position.position_index};
    Observer observer = create_observer(&search);
    if (session_find(session, FORWARDS, &observer) == MOVE_INTERRUPTED)
        return true;
    if (search.match_count == 0)
        return notice_fail(&session->notice, "%s",
                           _("The JDK's code does not reach the recorded call stack in this step."));
    if (session->run.position.position_index != search.last_match_position_index)
        session_goto_position_index(session, search.last_match_position_index);
    return true;
}
