#include "commands/who.h"

#include "base/translate.h"
#include "commands/motion.h"
#include "commands/query.h"
#include "debugger/code.h"
#include "debugger/describe.h"
#include "debugger/identity.h"
#include "debugger/session.h"
#include "debugger/stepping.h"

/* The local variable, field or array element whose last write is searched for. It holds no handles. */
typedef struct Holder {
    TargetKind kind;
    int64_t index;       /* of a slot or an element */
    FrameIdentity frame; /* of a slot */
    FieldIdentity field;
    uint32_t object_id; /* of the object; NO_OBJECT_ID for a slot or a static field */
} Holder;

static bool may_write_slot(void *context, const Method *method, uint32_t pc) {
    (void)pc;
    return identity_may_match_method(((const Holder *)context)->frame.method, method);
}

/* Whether the top frame of `thread` is the holder's, and is about to store to its slot. */
static bool is_before_store(const Holder *holder, const Vm *vm, const Thread *thread) {
    const Frame *top = inspect_thread(vm, thread).top;
    if (!identity_matches_frame(holder->frame, vm, thread, top))
        return false;
    FrameView view = inspect_frame(vm, top);
    if (view.is_native)
        return false;
    Instruction instruction = bytecode_decode(inspect_method(view.method).code.data, view.pc);
    return code_writes_local(&instruction) && instruction.local == holder->index;
}

static bool writes_slot(void *context, Vm *vm, const Event *event) {
    const Holder *holder = context;
    return identity_matches_frame(holder->frame, vm, event->thread, event->code.frame) &&
           (event->kind == EVENT_FRAME_PUSH || is_before_store(holder, vm, event->thread));
}

static bool may_write_heap(void *context, const Method *method, uint32_t pc) {
    const Holder *holder = context;
    MethodView view = inspect_method(method);
    if (view.is_native || pc >= view.code.size)
        return true;
    uint8_t op = view.code.data[pc];
    if (holder->kind == TARGET_ELEMENT ? op >= OP_iastore && op <= OP_sastore : op == OP_putfield || op == OP_putstatic)
        return true;
    return view.is_user && code_allocates(op);
}

static bool writes_heap(void *context, Vm *vm, const Event *event) {
    const Holder *holder = context;
    bool is_static = holder->object_id == NO_OBJECT_ID;
    switch (event->kind) {
    case EVENT_LINK: return identity_matches_class(holder->field.owner, vm, event->load.type);
    case EVENT_ALLOCATE: return inspect_object_id(vm, event->allocate.object) == holder->object_id;
    case EVENT_FIELD_WRITE:
        return identity_matches_field(holder->field, vm, event->write.field) &&
               (is_static || inspect_object_id(vm, event->write.object) == holder->object_id);
    default:
        return holder->index >= event->write.index && holder->index - event->write.index < event->write.count &&
               inspect_object_id(vm, event->write.object) == holder->object_id;
    }
}

static bool was_just_written(const Run *run, Target target) {
    const StepTrace *step_trace = &run->step_trace;
    if (target.kind == TARGET_LOCAL)
        return changed_local(step_trace, run->vm, target.frame, (uint32_t)target.index);
    if (target.object && changed_by_allocation(step_trace, run->vm, target.object))
        return true;
    return target.kind == TARGET_FIELD ? changed_field(step_trace, run->vm, target.object, target.field)
                                       : changed_element(step_trace, run->vm, target.object, (int32_t)target.index);
}

static MoveResult find_slot_write(Session *session, Target target) {
    view_state_select(&session->view_state, &session->run, target);
    Holder holder = {target.kind, target.index,
                     .frame = identity_of_frame(session->run.vm, scene_get_thread(&session->scene), target.frame),
                     .object_id = NO_OBJECT_ID};
    bool is_user = inspect_frame(session->run.vm, target.frame).is_user;
    EventMask events = EVENT_BIT(EVENT_INSTRUCTION) | EVENT_BIT(EVENT_FRAME_PUSH);
    Observer condition = {events, is_user ? EVENT_BIT(EVENT_FRAME_PUSH) : events, may_write_slot, writes_slot, &holder};
    MoveResult result = session_find(session, BACKWARDS, &condition);
    /* Before a store, one more step shows what it did. */
    if (result == MOVE_ARRIVED && is_before_store(&holder, session->run.vm, inspect_current_thread(session->run.vm)))
        step_by_position(session, FORWARDS);
    return result;
}

static MoveResult find_heap_write(Session *session, Target target) {
    Holder holder = {target.kind, target.index,
                     .object_id = target.object ? inspect_object_id(session->run.vm, target.object) : NO_OBJECT_ID};
    if (target.kind == TARGET_FIELD)
        holder.field = identity_of_field(session->run.vm, target.field);
    EventMask writes = EVENT_BIT(target.kind == TARGET_FIELD ? EVENT_FIELD_WRITE : EVENT_ARRAY_WRITE);
    EventMask beginning = EVENT_BIT(target.object ? EVENT_ALLOCATE : EVENT_LINK);
    return session_find(session, BACKWARDS,
                        &(Observer){writes | beginning, writes, may_write_heap, writes_heap, &holder});
}

bool who_run(Session *session, const char *arguments) {
    Target target;
    if (!query_target(session, arguments, &target))
        return false;
    if (target.kind != TARGET_LOCAL && target.kind != TARGET_FIELD && target.kind != TARGET_ELEMENT)
        return notice_fail(&session->notice, "%s", _("Select a slot, a field or an element, or name one."));
    if (target.object && inspect_object_id(session->run.vm, target.object) == NO_OBJECT_ID)
        return notice_fail(&session->notice, "%s",
                           _("Your code has never held that object, so it has no label to follow."));
    if (target_value(session->run.vm, target).kind == KIND_UNSET || was_just_written(&session->run, target)) {
        notice_add(&session->notice, "%s",
                   was_just_written(&session->run, target) ? _("The last step wrote it.") : _("It holds no value."));
        return true;
    }
    uint64_t from = session->run.position.position_index;
    MoveResult result =
        target.kind == TARGET_LOCAL ? find_slot_write(session, target) : find_heap_write(session, target);
    if (result == MOVE_HIT_START) {
        session_goto_position_index(session, from);
        notice_add(&session->notice, "%s", _("It has held this value since before your code first saw it."));
    } else if (result == MOVE_ARRIVED && session->run.step_trace.before.has_instruction) {
        /* The Source panel already points at what comes next. */
        FrameView writer = session->run.step_trace.before.view;
        int line = inspect_line(writer.method, writer.pc);
        if (line > 0)
            notice_add(&session->notice, _("It was written by the last step, in %s at line %d."),
                       describe_method(writer.method), line);
    }
    return true;
}
