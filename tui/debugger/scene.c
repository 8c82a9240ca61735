#include "debugger/scene.h"

#include "debugger/attachments.h"
#include "debugger/prompt.h"

bool scene_is_in_lesson(const Scene *scene) {
    return scene->attachments->lesson.context;
}

bool scene_is_prompting(const Scene *scene) {
    return scene->prompt->editor;
}

const Thread *scene_get_thread(const Scene *scene) {
    const Selection *selection = &scene->view_state->selection;
    return selection->thread ? selection->thread : inspect_current_thread(scene->run->vm);
}

/* Between two bytecodes of the JDK, or where the JDK throws, its frame is the subject; else the user's nearest. */
const Frame *scene_get_frame(const Scene *scene) {
    const Selection *selection = &scene->view_state->selection;
    const Thread *thread = scene_get_thread(scene);
    if (selection->frame || !thread)
        return selection->frame;
    const Frame *top = inspect_thread(scene->run->vm, thread).top;
    if (top && !selection->thread && scene->run->position.stop == VM_PAUSED &&
        !inspect_frame(scene->run->vm, top).is_native)
        return top;
    return inspect_user_frame(thread);
}

const Method *scene_get_method(const Scene *scene) {
    if (scene->view_state->selection.method)
        return scene->view_state->selection.method;
    const Frame *frame = scene_get_frame(scene);
    /* With the last frame gone, its code stays in sight. */
    FrameView view = frame ? inspect_frame(scene->run->vm, frame) : scene->run->step_trace.before.view;
    return frame || (view.is_user && !scene->view_state->selection.thread) ? view.method : NULL;
}

const Class *scene_get_class(const Scene *scene) {
    if (scene->view_state->selection.type)
        return scene->view_state->selection.type;
    const Method *method = scene_get_method(scene);
    const Class *owner = method ? inspect_method(method).owner : NULL;
    return owner ? owner : inspect_main_class(scene->run->vm);
}

Ref scene_get_object(const ViewState *view_state) {
    const Selection *selection = &view_state->selection;
    return selection->target.object ? selection->target.object : selection->object;
}
