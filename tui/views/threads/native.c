/* The Native interface panel. */
#include "base/translate.h"
#include "debugger/describe.h"
#include "jvmscope/inspect_native.h"
#include "views/frames/frames.h"
#include "views/threads/threads.h"

#define DEEPEST_INDENT 4

const char *threads_file_name(const char *path) {
    return strrchr(path, '/') ? strrchr(path, '/') + 1 : path;
}

static void add_transition(const Run *run, Line *row, JniTransitionView transition) {
    frames_add_sign(row, transition.position_index > run->step_trace.position_index);
    line_repeat(row, STYLE_PLAIN, "  ", (int)MIN(transition.depth, DEEPEST_INDENT));
    if (transition.kind == TRANSITION_FUNCTION) {
        line_format(row, STYLE_PLAIN, "  %s ", transition.function);
        line_add(row, STYLE_QUIET, transition.subject);
    } else {
        line_format(row, STYLE_NATIVE, "%s %s", transition.kind == TRANSITION_CALL ? "→" : "←", transition.subject);
    }
}

static void fill(const Scene *scene, RowBuffer *buffer) {
    NativeInterfaceView view = inspect_native_interface(scene->run->vm);
    if (view.transition_count == 0)
        row_buffer_add_text(buffer, STYLE_QUIET, text_format(" %s", _("no calls yet")));
    for (uint32_t i = 0; i < view.transition_count; i++) {
        Line *row = row_buffer_add_row(buffer);
        if (row)
            add_transition(scene->run, row, inspect_jni_transition(scene->run->vm, i));
    }
    const Frame *frame = scene_get_thread(scene) ? inspect_user_frame(scene_get_thread(scene)) : NULL;
    uint32_t locals = 0;
    for (; frame && view.calls > 0; frame = inspect_frame(scene->run->vm, frame).caller)
        locals += inspect_native_call(scene->run->vm, frame).local_references;
    if (locals + view.global_references + view.weak_references > 0)
        row_buffer_add_text(
            buffer, STYLE_QUIET,
            text_format(_(" C holds %u local, %u global"), locals, view.global_references + view.weak_references));
    row_buffer_set_anchor(buffer);
}

static void title(const Scene *scene, Line *line) {
    line_add(line, STYLE_NATIVE | STYLE_BOLD, "JNI");
    const char *path;
    for (uint32_t i = 0; (path = inspect_native_library(scene->run->vm, i)); i++)
        line_format(line, STYLE_QUIET, " · %s", threads_file_name(path));
}

const Panel native_interface_panel = {
    .name = "jni",
    .title = title,
    .fill = fill,
    .help = N_("The latest passages through the Java Native Interface: → into a C function, the JNI functions that it "
               "calls, and ← back. C never holds an object's address, only a local or global reference that the "
               "collector keeps up to date (JNI specification). In HotSpot C frames lie on the thread's one stack. "
               "Here they run in a process of their own and take none of -Xss, and going back replays what they did "
               "without running them (this simulator's simplification). i steps into a native method."),
};
