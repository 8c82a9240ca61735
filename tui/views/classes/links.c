/* The Frame links panel: each frame's dynamic link and return address. */
#include "views/classes/classes.h"

#include "base/translate.h"
#include "debugger/code.h"
#include "debugger/describe.h"

#define FRAMES_SHOWN 30

static const char *link_label(const char *text) {
    return text_format(" %s%*s", text, MAX(text_width(_("return address")) - text_width(text), 0), "");
}

static void add_return_address(const Vm *vm, RowBuffer *buffer, FrameView frame) {
    FrameView caller = frame.caller ? inspect_frame(vm, frame.caller) : (FrameView){.is_vm_procedure = true};
    const char *text =
        caller.is_vm_procedure || frame.is_interposed ? _("the JVM, which called it") : describe_method(caller.method);
    if (!caller.is_native && !caller.is_vm_procedure && !frame.is_interposed)
        text = text_format("%s, PC %u", text, caller.pc + code_instruction_at(caller.method, caller.pc).length);
    classes_add_link(buffer, link_label(_("return address")), STYLE_STACK, text, "", (Target){0});
}

static void fill_links(const Scene *scene, RowBuffer *buffer) {
    const Vm *vm = scene->run->vm;
    const Thread *thread = scene_get_thread(scene);
    const Frame *frame = thread ? inspect_thread(vm, thread).top : NULL;
    for (int shown = 0; frame && shown < FRAMES_SHOWN; frame = inspect_frame(vm, frame).caller) {
        FrameView view = inspect_frame(vm, frame);
        if (!view.is_user && frame != scene_get_frame(scene))
            continue;
        shown++;
        classes_heading(buffer, text_format("%s()", describe_method(view.method)),
                        view.is_native ? "native" : text_format("PC %u", view.pc));
        row_buffer_add_region(buffer, (Target){TARGET_FRAME, .frame = frame});
        classes_add_link(buffer, link_label(_("dynamic link")), STYLE_METASPACE,
                         text_format(_("pool of %s"), describe_class(inspect_method(view.method).owner)), "",
                         (Target){0});
        add_return_address(vm, buffer, view);
    }
    if (frame && inspect_frame(vm, frame).depth > 0)
        row_buffer_add_text(buffer, STYLE_QUIET,
                            text_format(_(" +%s frames below"), text_number(inspect_frame(vm, frame).depth)));
}

static void links_title(const Scene *scene, Line *line) {
    (void)scene;
    line_add(line, STYLE_STACK | STYLE_BOLD, _("Frame links"));
}

const Panel links_panel = {
    .name = "links",
    .title = links_title,
    .fill = fill_links,
    .help = N_("Besides its locals and operand stack, each frame has two links. The dynamic link leads to the run-time "
               "constant pool of its method's class, in which its instructions look up indexes such as cp7. The return "
               "address is where its caller goes on. The specification requires both (JVMS 2.6.3, 2.6.4), and leaves "
               "their form open. The frame holds no code: that is in the method area, once for all frames."),
};
