/* The Class panel: how far a class has come and why, and what it declares. */
#include "views/classes/classes.h"

#include "base/translate.h"
#include "debugger/describe.h"
#include "explain/class.h"
#include "views/frames/frames.h"

static void title(const Scene *scene, Line *line) {
    const Class *type = classes_subject(scene);
    classes_title(scene, line,
                  type && inspect_class(scene->run->vm, type).access & ACC_INTERFACE ? C_("title", "Interface")
                                                                                     : C_("title", "Class"));
    if (type)
        line_format(line, STYLE_QUIET, " · %s",
                    describe_loader(scene->run->vm, inspect_class(scene->run->vm, type).loader));
}

static void add_stages(const Run *run, RowBuffer *buffer, const Class *type) {
    const char *const names[] = {C_("stage", "load"), C_("stage", "verify"), C_("stage", "prepare"),
                                 C_("stage", "initialise")};
    static const EventKind events[] = {EVENT_LOAD, EVENT_VERIFY, EVENT_LINK, EVENT_INIT_DONE};
    ClassView view = inspect_class(run->vm, type);
    const Event *stop_event = classes_stop_event(run);
    EventKind now = stop_event && stop_event->load.type == type ? stop_event->kind : EVENT_INSTRUCTION;
    int done = view.stage == CLASS_INITIALIZED ? 4 : view.stage >= CLASS_LINKED ? 3 : now == EVENT_VERIFY ? 2 : 1;
    Line *row = row_buffer_add_row(buffer);
    if (row && !view.mirror)
        line_format(row, STYLE_ERROR, " ✗%s", _("unloaded"));
    for (int i = 0; row && view.mirror && i < 4; i++) {
        if (i == 1 && view.is_trusted)
            line_format(row, STYLE_QUIET, " –%s", names[i]);
        else if (i < done)
            line_format(row, now == events[i] ? STYLE_CHANGED : STYLE_GOOD, " ✓%s", names[i]);
        else if (i == 3 && view.stage >= CLASS_INITIALIZING)
            line_format(row, view.stage == CLASS_FAILED ? STYLE_ERROR : STYLE_CHANGED, " %s%s",
                        view.stage == CLASS_FAILED ? "✗" : "▶", names[i]);
        else
            line_format(row, STYLE_QUIET, " ·%s", names[i]);
    }
    row_buffer_pin(buffer);
}

static Line *labelled_row(RowBuffer *buffer, const char *label) {
    Line *row = row_buffer_add_row(buffer);
    if (row) {
        line_format(row, STYLE_QUIET, " %s ", label);
        line_pad(row, text_width(_("init by")) + 3);
    }
    return row;
}

static void add_cause(RowBuffer *buffer, const char *label, Cause cause) {
    Line *row = cause.kind != CAUSE_NONE ? labelled_row(buffer, label) : NULL;
    if (row)
        line_add(row, STYLE_PLAIN, explain_cause(cause));
}

static void add_supertype(const Vm *vm, RowBuffer *buffer, const char *label, const Class *super) {
    Line *row = labelled_row(buffer, label);
    if (row) {
        line_add(row, STYLE_METASPACE, describe_class(super));
        line_add_remark(row, STYLE_QUIET, describe_loader(vm, inspect_class(vm, super).loader), buffer->width);
    }
}

static void add_identity(const Vm *vm, RowBuffer *buffer, const Class *type) {
    ClassView view = inspect_class(vm, type);
    Line *row = view.mirror ? labelled_row(buffer, "Class") : NULL;
    if (row) {
        ObjectView mirror = inspect_object(vm, view.mirror);
        line_format(row, style_of_space(vm, mirror.space), C_("Class object", "%s in %s"),
                    mirror.object_id == NO_OBJECT_ID ? _("object") : text_format("#%u", mirror.object_id),
                    describe_space(vm, mirror.space));
        line_format(row, STYLE_METASPACE, " ←→ %s",
                    mirror.space == SPACE_PERMANENT ? C_("Class object", "metadata") : describe_method_area(vm));
    }
    if (view.mirror)
        row_buffer_add_region(buffer, (Target){TARGET_OBJECT, .object = view.mirror});
    if (view.super && !(view.access & ACC_INTERFACE))
        add_supertype(vm, buffer, "extends", view.super);
    for (uint32_t i = 0; i < view.interface_count; i++)
        add_supertype(vm, buffer, view.access & ACC_INTERFACE ? "extends" : "implements",
                      inspect_class_interface(type, i));
}

static void add_static(const Run *run, RowBuffer *buffer, const Field *field) {
    FieldView view = inspect_field(field);
    const Event *stop_event = classes_stop_event(run);
    bool written = changed_field(&run->step_trace, run->vm, 0, field);
    EventKind first_assignment = view.constant_value ? EVENT_LOAD : EVENT_LINK;
    bool changed =
        written || (stop_event && stop_event->kind == first_assignment && stop_event->load.type == view.owner);
    Line *row = row_buffer_add_row(buffer);
    if (row) {
        frames_add_sign(row, changed);
        line_format(row, STYLE_QUIET, " %s ", describe_type(view.descriptor));
        line_format(row, changed ? STYLE_CHANGED : STYLE_PLAIN, "%s ", view.name);
        line_pad(row, buffer->width * 9 / 20);
        frames_add_value(row, run->vm, inspect_field_value(run->vm, 0, field), changed);
        line_add_remark(row, STYLE_QUIET, view.constant_value ? "ConstantValue" : "", buffer->width);
    }
    if (written)
        row_buffer_set_anchor(buffer);
}

static void add_instance_field(RowBuffer *buffer, FieldView view) {
    Line *row = row_buffer_add_row(buffer);
    if (row) {
        line_format(row, STYLE_QUIET, "  %s ", describe_type(view.descriptor));
        line_add(row, STYLE_PLAIN, view.name);
        line_add_remark(row, STYLE_QUIET, text_format(_("offset %u"), view.offset), buffer->width);
    }
}

static void add_fields(const Run *run, RowBuffer *buffer, const Class *type, bool statics) {
    ClassView view = inspect_class(run->vm, type);
    bool is_headed = false, in_permgen = inspect_metaspace(run->vm).model == MODEL_JDK6;
    for (uint32_t i = 0; i < view.field_count; i++) {
        const Field *field = inspect_class_field(type, i);
        if (inspect_field(field).is_static != statics || inspect_field(field).is_injected)
            continue;
        if (!is_headed && statics)
            classes_heading(buffer, _("Statics"), in_permgen ? _("in PermGen") : _("in the Class object, on the heap"));
        else if (!is_headed)
            classes_heading(buffer, C_("heading", "Fields"),
                            text_format(_("in each instance, of %u bytes"), view.instance_size));
        is_headed = true;
        if (statics)
            add_static(run, buffer, field);
        else
            add_instance_field(buffer, inspect_field(field));
        row_buffer_add_region(buffer, (Target){TARGET_FIELD, .field = field});
    }
}

static void add_method(const Scene *scene, RowBuffer *buffer, const Method *method) {
    MethodView view = inspect_method(method);
    const Frame *frame = scene_get_frame(scene);
    Line *row = row_buffer_add_row(buffer);
    if (row) {
        Line sizes = line_of(STYLE_PLAIN, view.access & ACC_NATIVE     ? "native"
                                          : view.access & ACC_ABSTRACT ? "abstract"
                                          : view.is_native ? _("intrinsic")
                                                           : text_format("%u%11u", view.max_stack, view.max_locals));
        line_add(row, STYLE_KEY, frame && inspect_frame(scene->run->vm, frame).method == method ? "▶" : " ");
        line_format(row, STYLE_PLAIN, " %s", view.name);
        line_format(row, STYLE_QUIET, "(%s)", describe_type(view.descriptor));
        line_add_right(row, &sizes, buffer->width);
    }
    row_buffer_add_region(buffer, (Target){TARGET_METHOD, .method = method});
    for (uint32_t i = 0; i < view.handler_count; i++) {
        HandlerView handler = inspect_handler(method, i);
        row = row_buffer_add_row(buffer);
        if (row)
            line_format(row, STYLE_QUIET, "    [%u,%u) → %u  catch %s", handler.start_pc, handler.end_pc,
                        handler.handler_pc, describe_catch_type(handler.catch_type));
    }
}

static void fill(const Scene *scene, RowBuffer *buffer) {
    const Class *type = classes_subject_for(scene, buffer);
    if (!type)
        return;
    ClassView view = inspect_class(scene->run->vm, type);
    add_stages(scene->run, buffer, type);
    add_cause(buffer, _("load by"), inspect_load_cause(type));
    add_cause(buffer, _("init by"), inspect_init_cause(type));
    add_fields(scene->run, buffer, type, true);
    add_identity(scene->run->vm, buffer, type);
    add_fields(scene->run, buffer, type, false);
    if (view.method_count > 0)
        classes_heading(buffer, C_("heading", "Methods"), "max_stack max_locals");
    for (uint32_t i = 0; i < view.method_count; i++)
        add_method(scene, buffer, inspect_class_method(type, i));
}

const Panel class_panel = {
    .name = "class",
    .title = title,
    .fill = fill,
    .help =
        N_("One class, as the method area holds it. Select another among the loaders, or type :class NAME to keep "
           "one in sight. Under a method are the rows of its exception table.\n"
           "The specification (JVMS 5.3 to 5.5) orders the stages. Loading makes the class from its bytes. Linking "
           "verifies it, and prepares its statics by zeroing them. Initialising runs <clinit>, at the first new, "
           "getstatic, putstatic or invokestatic, by reflection, or for a subclass or the main class. \"load by\" "
           "and \"init by\" say what set each off.\n"
           "It is HotSpot's choice to load and link as late as it can, not to verify the JDK's core classes (–), to "
           "give a static its ConstantValue at load, where the specification has it at initialisation, and to keep the "
           "statics in the Class "
           "object. That object and the metadata point to each other (←→), which is how reflection finds its way."),
};
