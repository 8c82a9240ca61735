#include "debugger/view_state.h"

#include "debugger/scene.h"

Scroll view_state_get_scroll(const ViewState *view_state, const Panel *panel) {
    for (int i = 0; i < view_state->scroll_count; i++)
        if (view_state->scrolls[i].panel == panel)
            return view_state->scrolls[i];
    return (Scroll){panel, -1, 0};
}

void view_state_set_scroll(ViewState *view_state, Scroll scroll) {
    int i = 0;
    while (i < view_state->scroll_count && view_state->scrolls[i].panel != scroll.panel)
        i++;
    view_state->scroll_count = MIN(MAX(view_state->scroll_count, i + 1), LAYOUT_MAX_PANELS);
    view_state->scrolls[MIN(i, LAYOUT_MAX_PANELS - 1)] = scroll;
}

void view_state_show_view(ViewState *view_state, const View *view) {
    view_state->view = view;
    view_state->focus = view_state->zoomed = view_state->overlay = NULL;
    view_state->selection.target = (Target){0};
    view_state->scroll_count = 0;
}

void view_state_show_overlay(ViewState *view_state, const Panel *panel) {
    view_state->overlay = panel;
    view_state->overlay_hints = NULL;
    if (panel)
        view_state_set_scroll(view_state, (Scroll){panel, -1, 0});
}

void view_state_set_focus(ViewState *view_state, const Panel *panel) {
    view_state->focus = panel;
    view_state->zoomed = view_state->zoomed ? panel : NULL;
}

static const Thread *thread_of_frame(const Vm *vm, const Frame *frame) {
    for (const Thread *thread = inspect_next_thread(vm, NULL); thread; thread = inspect_next_thread(vm, thread))
        for (const Frame *each = inspect_thread(vm, thread).top; each; each = inspect_frame(vm, each).caller)
            if (each == frame)
                return thread;
    return NULL;
}

void view_state_select(ViewState *view_state, const Run *run, Target target) {
    Selection *selection = &view_state->selection;
    selection->target = target;
    switch (target.kind) {
    case TARGET_ITEM:
    case TARGET_POSITION_INDEX: return;
    case TARGET_THREAD: *selection = (Selection){.target = target, .thread = target.thread}; break;
    case TARGET_FRAME:
    case TARGET_LOCAL:
    case TARGET_OPERAND:
        *selection = (Selection){target, thread_of_frame(run->vm, target.frame), .frame = target.frame};
        break;
    case TARGET_CLASS: selection->type = target.type; break;
    case TARGET_CONSTANT:
        selection->type = target.type == scene_get_class(&(Scene){.run = run, .view_state = view_state})
                              ? selection->type
                              : target.type;
        break;
    case TARGET_METHOD:
    case TARGET_INSTRUCTION: selection->method = target.method; break;
    default: break;
    }
    selection->object = target_referent(run->vm, target);
    selection->object_id = selection->object ? inspect_object_id(run->vm, selection->object) : NO_OBJECT_ID;
}

void view_state_reset_after_move(ViewState *view_state, const Run *run) {
    Selection old = view_state->selection;
    view_state->selection = (Selection){0};
    view_state->scroll_count = view_state->back_stack_depth = 0;
    view_state->overlay = NULL;
    /* A reference in a slot may be another one now, but an object is still itself. */
    Ref object = old.target.kind == TARGET_OBJECT && old.object_id != NO_OBJECT_ID
                     ? object_list_find(run->objects, old.object_id)
                     : 0;
    if (object)
        view_state_select(view_state, run, (Target){TARGET_OBJECT, .object = object});
}
