#include "views/classes/classes.h"

#include "base/translate.h"
#include "debugger/describe.h"

#define LABEL_COLUMNS 13

const Event *classes_stop_event(const Run *run) {
    const EventRecord *stop_event = run_get_stop_event(run);
    return stop_event && stop_event->event.kind <= EVENT_UNLOAD ? &stop_event->event : NULL;
}

const Class *classes_subject(const Scene *scene) {
    const ViewState *view_state = scene->view_state;
    const EventRecord *stop_event = run_get_stop_event(scene->run);
    if (view_state->selection.type)
        return view_state->selection.type;
    if (*view_state->named_class)
        return inspect_find_class(scene->run->vm, text_as_in_class_file(view_state->named_class));
    if (classes_stop_event(scene->run))
        return stop_event->event.load.type
                   ? stop_event->event.load.type
                   : inspect_find_loaded_class(stop_event->event.load.loader, stop_event->event.load.name);
    if (stop_event && stop_event->event.kind == EVENT_RESOLVE)
        return stop_event->event.resolve.type;
    const Frame *frame = scene_get_frame(scene);
    const Class *owner = frame ? inspect_method(inspect_frame(scene->run->vm, frame).method).owner : NULL;
    return owner ? owner : inspect_main_class(scene->run->vm);
}

/* What the subject is called, even if it is not loaded; or NULL. */
static const char *subject_name(const Scene *scene) {
    const Class *type = classes_subject(scene);
    const Event *stop_event = classes_stop_event(scene->run);
    return type                              ? describe_class(type)
           : *scene->view_state->named_class ? scene->view_state->named_class
           : stop_event                      ? describe_class_name(stop_event->load.name, NAME_SIMPLE)
                                             : NULL;
}

const Class *classes_subject_for(const Scene *scene, RowBuffer *buffer) {
    const Class *type = classes_subject(scene);
    const char *name = subject_name(scene);
    if (type && inspect_class(scene->run->vm, type).file.size > 0)
        return type;
    classes_note(buffer, type ? text_format(_("%s has no class file: the JVM makes it."), name)
                         : *scene->view_state->named_class ? text_format(_("%s is not loaded."), name)
                         : name                            ? text_format(_("%s is being looked for."), name)
                                                           : _("No class of yours is ready yet."));
    return NULL;
}

void classes_title(const Scene *scene, Line *title, const char *text) {
    line_add(title, STYLE_METASPACE | STYLE_BOLD, text);
    if (subject_name(scene))
        line_format(title, STYLE_TITLE, " · %s", subject_name(scene));
}

void classes_note(RowBuffer *buffer, const char *text) {
    Lines lines = {0};
    Line line = line_of(STYLE_QUIET, text_format(" %s", text));
    lines_wrap(&lines, &line, buffer->width, 1);
    row_buffer_add_lines(buffer, &lines);
}

void classes_heading(RowBuffer *buffer, const char *text, const char *remark) {
    Line *row = row_buffer_add_row(buffer);
    if (row) {
        line_format(row, STYLE_TITLE, " %s", text);
        line_add_remark(row, STYLE_QUIET, remark, buffer->width);
    }
}

void classes_add_link(RowBuffer *buffer, const char *label, Style style, const char *text, const char *remark,
                      Target target) {
    Line *row = row_buffer_add_row(buffer);
    if (row) {
        line_format(row, STYLE_QUIET, " %s ", label);
        line_pad(row, LABEL_COLUMNS);
        line_add(row, style, text);
        line_add_remark(row, STYLE_QUIET, remark, buffer->width);
    }
    if (target.kind != TARGET_NONE)
        row_buffer_add_region(buffer, target);
}
