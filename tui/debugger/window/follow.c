#include "debugger/window/follow.h"

#include <string.h>

#include "base/translate.h"
#include "debugger/code.h"
#include "debugger/registry.h"
#include "debugger/session.h"
#include "debugger/window/window.h"

static Target own_pool_entry(const Vm *vm, const Class *type) {
    ClassView view = inspect_class(vm, type);
    for (uint32_t index = 1; index < view.constant_count; index++) {
        ConstantView constant = inspect_constant(vm, type, index);
        if (constant.tag == CONSTANT_CLASS && strcmp(constant.class_name, view.name) == 0)
            return (Target){TARGET_CONSTANT, .type = type, .index = index};
    }
    return (Target){0};
}

static Target behind_constant(const Vm *vm, Target target) {
    ConstantView constant = inspect_constant(vm, target.type, (uint32_t)target.index);
    if (constant.object)
        return (Target){TARGET_OBJECT, .object = constant.object};
    if (constant.method && inspect_method(constant.method).code.size > 0)
        return (Target){TARGET_INSTRUCTION, .method = constant.method};
    const Class *type = constant.field ? inspect_field(constant.field).owner : constant.type;
    return type ? (Target){TARGET_CLASS, .type = type} : (Target){0};
}

static Target behind_instruction(Target target) {
    Instruction at = code_instruction_at(target.method, (uint32_t)target.index);
    Flow flow = opcode_info(at.op)->flow;
    Target next = {TARGET_INSTRUCTION, .method = target.method, .index = at.target};
    if (target.variant > at.case_count + (flow == FLOW_SWITCH))
        next.index = target.index;
    else if (target.variant > 0 && target.variant <= at.case_count)
        next.index = bytecode_case_target(&at, target.variant - 1);
    else if (at.index)
        next = (Target){TARGET_CONSTANT, .type = inspect_method(target.method).owner, .index = at.index};
    else if (flow != FLOW_BRANCH && flow != FLOW_JUMP && flow != FLOW_JSR && flow != FLOW_SWITCH)
        next = (Target){0};
    return next;
}

static Target behind_line(const Vm *vm, Target target) {
    for (uint32_t i = 0; i < inspect_class(vm, target.type).method_count; i++) {
        const Method *method = inspect_class_method(target.type, i);
        int32_t pc = inspect_line_start(method, (int)target.index);
        if (pc >= 0)
            return (Target){TARGET_INSTRUCTION, .method = method, .index = pc};
    }
    return (Target){0};
}

/* Slot, object, class, pool entry. */
static Target behind(const Vm *vm, Target target) {
    switch (target.kind) {
    case TARGET_OBJECT: {
        ObjectView object = inspect_object(vm, target.object);
        return (Target){TARGET_CLASS, .type = object.mirrored ? object.mirrored : object.type};
    }
    case TARGET_CLASS: return own_pool_entry(vm, target.type);
    case TARGET_CONSTANT: return behind_constant(vm, target);
    case TARGET_INSTRUCTION: return behind_instruction(target);
    case TARGET_LINE: return behind_line(vm, target);
    case TARGET_METHOD: return (Target){TARGET_INSTRUCTION, .method = target.method};
    case TARGET_FRAME:
        return (Target){TARGET_INSTRUCTION, .method = inspect_frame(vm, target.frame).method,
                        .index = inspect_frame(vm, target.frame).pc};
    default:
        return target_referent(vm, target) ? (Target){TARGET_OBJECT, .object = target_referent(vm, target)}
                                           : (Target){0};
    }
}

static void restore_view(ViewState *view_state, const SavedView *saved_view) {
    view_state->view = saved_view->view;
    view_state->focus = saved_view->focus;
    view_state->zoomed = saved_view->zoomed;
    view_state->selection = saved_view->selection;
    view_state->scroll_count = 0;
}

static void push_view(ViewState *view_state, SavedView here) {
    if (view_state->back_stack_depth == BACK_STACK_CAPACITY)
        memmove(view_state->back_stack, view_state->back_stack + 1,
                (size_t)--view_state->back_stack_depth * sizeof here);
    view_state->back_stack[view_state->back_stack_depth++] = here;
}

void follow_to_view(ViewState *view_state, const View *view) {
    push_view(view_state, (SavedView){view_state->view, view_state->focus, view_state->zoomed, view_state->selection});
    view_state_show_view(view_state, view);
}

bool follow_to_target(Session *session, Target target) {
    ViewState *view_state = &session->view_state;
    SavedView here = {view_state->view, view_state->focus, view_state->zoomed, view_state->selection};
    bool found = window_reveal(session, target);
    for (const View *const *view = registry_get()->views; *view && !found; view++) {
        view_state_show_view(&session->view_state, *view);
        found = window_reveal(session, target);
    }
    if (!found) {
        restore_view(view_state, &here);
        return false;
    }
    push_view(view_state, here);
    return true;
}

bool follow_selection(Session *session, const char *arguments) {
    (void)arguments;
    const Panel *panel = session->view_state.focus;
    Target target = session->view_state.selection.target;
    if (target.kind == TARGET_NONE)
        return notice_fail(&session->notice, "%s", _("Nothing is selected. Tab picks a panel, and ↑ and ↓ a row."));
    if (panel && panel->follow && panel->follow(session, target))
        return true;
    if (target.kind == TARGET_POSITION_INDEX) {
        session_goto_position_index(session, (uint64_t)target.index);
        return true;
    }
    Target next = behind(session->run.vm, target);
    return (next.kind != TARGET_NONE && follow_to_target(session, next)) ||
           notice_fail(&session->notice, "%s", _("This leads nowhere further. Backspace returns."));
}

bool follow_back(Session *session, const char *arguments) {
    (void)arguments;
    ViewState *view_state = &session->view_state;
    if (view_state->back_stack_depth > 0)
        restore_view(view_state, &view_state->back_stack[--view_state->back_stack_depth]);
    return true;
}
