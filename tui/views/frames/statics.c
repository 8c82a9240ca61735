/* The Statics panel: the static fields of the user's classes, and of the class that is selected. */
#include "base/translate.h"
#include "debugger/describe.h"
#include "views/frames/frames.h"

#define CLASSES_SHOWN 500
#define QUOTED_BYTES 64

typedef struct Classes {
    const Class *items[CLASSES_SHOWN + 1];
    size_t count;
} Classes;

static bool is_shown(const Field *field) {
    return inspect_field(field).is_static && !inspect_field(field).is_injected;
}

static bool has_statics(const Vm *vm, const Class *type) {
    for (uint32_t i = inspect_class(vm, type).field_count; i-- > 0;)
        if (is_shown(inspect_class_field(type, i)))
            return true;
    return false;
}

static void list_classes(const Scene *scene, Classes *classes) {
    const Class *selected = scene->view_state->selection.type;
    size_t loaded = inspect_user_classes(scene->run->vm, classes->items, CLASSES_SHOWN);
    classes->count = 0;
    for (size_t i = 0; i < MIN(loaded, CLASSES_SHOWN); i++) {
        if (classes->items[i] == selected)
            selected = NULL;
        else if (!has_statics(scene->run->vm, classes->items[i]))
            continue;
        classes->items[classes->count++] = classes->items[i];
    }
    if (selected)
        classes->items[classes->count++] = selected;
}

static void title(const Scene *scene, Line *line) {
    bool is_in_permgen = inspect_metaspace(scene->run->vm).model == MODEL_JDK6;
    line_add(line, (is_in_permgen ? STYLE_METASPACE : STYLE_EDEN) | STYLE_BOLD,
             is_in_permgen ? _("Statics in PermGen") : _("Statics on heap"));
    Classes classes;
    list_classes(scene, &classes);
    if (classes.count == 1)
        line_format(line, STYLE_QUIET, " · %s", describe_class(classes.items[0]));
}

static void add_class(const Vm *vm, RowBuffer *buffer, const Class *type) {
    Line *row = row_buffer_add_row(buffer);
    if (row) {
        Line stage = line_of(STYLE_QUIET, describe_stage(inspect_class(vm, type).stage));
        line_format(row, STYLE_METASPACE, " %s", describe_class(type));
        line_add_right(row, &stage, buffer->width);
    }
    row_buffer_add_region(buffer, (Target){TARGET_CLASS, .type = type});
}

/* Returns whether one of them is what the step wrote. */
static bool add_statics(const Run *run, RowBuffer *buffer, const Class *type, const char *indent) {
    uint32_t count = inspect_class(run->vm, type).field_count;
    int columns = 0;
    for (uint32_t i = 0; i < count; i++)
        if (is_shown(inspect_class_field(type, i)))
            columns = MAX(columns, text_width(inspect_field(inspect_class_field(type, i)).name));
    columns = MIN(columns + 1 + text_width(indent), buffer->width * 3 / 5);
    bool any_changed = false;
    for (uint32_t i = 0; i < count; i++) {
        const Field *field = inspect_class_field(type, i);
        if (!is_shown(field))
            continue;
        bool changed = changed_field(&run->step_trace, run->vm, 0, field);
        Value value = inspect_field_value(run->vm, 0, field);
        bool spills = buffer->width > 0 && value_width(value) == 2 &&
                      columns + 1 + text_width(describe_snapshot(&(ValueSnapshot){.value = value})) > buffer->width;
        Line *row = row_buffer_add_row(buffer);
        if (row) {
            frames_add_sign(row, changed);
            line_format(row, changed ? STYLE_CHANGED : STYLE_PLAIN, "%s%s", indent, inspect_field(field).name);
            line_fit(row, columns);
            line_pad(row, columns + 1);
            if (!spills)
                frames_add_value(row, run->vm, value, changed);
            Line declared = line_of(STYLE_QUIET, describe_type(inspect_field(field).descriptor));
            if (value.kind == KIND_REFERENCE && value.slot.ref && inspect_is_string(run->vm, value.slot.ref)) {
                line_format(row, STYLE_STRING, " %s",
                            describe_quoted(describe_string(run->vm, value.slot.ref, QUOTED_BYTES)));
            } else if (row->width + declared.width < buffer->width) {
                line_add_right(row, &declared, buffer->width);
            }
        }
        row_buffer_add_region(buffer, (Target){TARGET_FIELD, .field = field});
        if (spills && (row = row_buffer_add_row(buffer))) {
            Line number = {0};
            frames_add_value(&number, run->vm, value, changed);
            line_add_right(row, &number, buffer->width);
        }
        if (changed)
            row_buffer_set_anchor(buffer);
        any_changed |= changed;
    }
    return any_changed;
}

static void fill(const Scene *scene, RowBuffer *buffer) {
    Classes classes;
    list_classes(scene, &classes);
    bool headed = classes.count > 1 || scene->view_state->selection.type;
    bool anchored = false;
    for (size_t i = 0; i < classes.count; i++) {
        if (headed)
            add_class(scene->run->vm, buffer, classes.items[i]);
        if (headed && !anchored && classes.items[i] == scene_get_class(scene))
            row_buffer_set_anchor(buffer);
        anchored |= add_statics(scene->run, buffer, classes.items[i], headed ? " " : "");
    }
}

int statics_row_count(const Scene *scene) {
    RowBuffer trial = {0};
    fill(scene, &trial);
    return trial.count;
}

const Panel statics_panel = {
    .name = "statics",
    .title = title,
    .fill = fill,
    .help =
        N_("Static fields belong to a class and not to an instance. The specification counts them as part of the "
           "method area (JVMS 2.5.4); since JDK 7 HotSpot keeps them in the class's Class object, on the heap. They "
           "are zeroed when the class is prepared, and given their values when it is initialised. HotSpot sets a "
           "compile-time constant (a ConstantValue) as soon as it loads the class."),
};
