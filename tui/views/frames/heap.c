/* The Heap panel: how full each space is, and the user's objects. */
#include <string.h>

#include "base/translate.h"
#include "debugger/describe.h"
#include "debugger/value_format.h"
#include "views/frames/frames.h"

#define OBJECTS_SHOWN 200
#define ELEMENTS_SHOWN 256
#define FIELDS_SHOWN 256

static void title(const Scene *scene, Line *line) {
    (void)scene;
    line_add(line, STYLE_TITLE, _("Heap"));
    line_format(line, STYLE_QUIET, " · %s", _("young and old"));
}

static void add_space(const Vm *vm, RowBuffer *buffer, SpaceId id) {
    Line *row = row_buffer_add_row(buffer);
    if (!row)
        return;
    SpaceView space = inspect_space(vm, id);
    line_format(row, style_of_space(vm, id) | STYLE_BOLD, " %s", describe_space(vm, id));
    bool is_survivor = inspect_space(vm, id).kind == SPACE_KIND_SURVIVOR;
    line_pad(row, MAX(text_width(describe_space_of_kind(vm, SPACE_KIND_OLD)), 4) + 2);
    Line statistics = line_of(STYLE_PLAIN, space.used ? text_size(space.used) : "0");
    line_format(&statistics, STYLE_QUIET, "/%s", text_size(space.capacity));
    int taken = is_survivor ? MAX(statistics.width, buffer->width >= 36 ? 11 : 9) + 6 : 12;
    line_add_bar(row, style_of_space(vm, id), space.used, space.capacity, buffer->width - row->width - taken);
    if (is_survivor)
        line_add(row, STYLE_QUIET, inspect_space(vm, id).is_to_space ? " to" : " from");
    line_add_right(row, &statistics, buffer->width);
}

/* ---- What is inside an object ---- */

static void add_fields(const Run *run, RowBuffer *buffer, const ObjectView *object) {
    const Field *fields[FIELDS_SHOWN];
    size_t count = inspect_instance_fields(object->type, fields, FIELDS_SHOWN);
    int columns = 0;
    for (size_t i = 0; i < MIN(count, FIELDS_SHOWN); i++)
        columns = MAX(columns, MIN(text_width(describe_field(run->vm, object->type, fields[i])), buffer->width / 2));
    for (size_t i = 0; i < MIN(count, FIELDS_SHOWN); i++) {
        FieldView field = inspect_field(fields[i]);
        if (field.is_injected)
            continue;
        bool changed = changed_field(&run->step_trace, run->vm, object->ref, fields[i]);
        Line *row = row_buffer_add_row(buffer);
        if (row) {
            frames_add_sign(row, changed);
            line_format(row, changed ? STYLE_CHANGED : STYLE_QUIET, "  %s",
                        describe_field(run->vm, object->type, fields[i]));
            line_fit(row, columns + 3);
            line_pad(row, columns + 4);
            frames_add_value(row, run->vm, inspect_field_value(run->vm, object->ref, fields[i]), changed);
        }
        row_buffer_add_region(buffer, (Target){TARGET_FIELD, .object = object->ref, .field = fields[i]});
        if (changed)
            row_buffer_set_anchor(buffer);
    }
    if (count > FIELDS_SHOWN)
        row_buffer_add_text(buffer, STYLE_QUIET, text_format(_("   … %s more"), text_number(count - FIELDS_SHOWN)));
}

/* The element that is selected, or else the one that was written. */
static int32_t element_of_interest(const Scene *scene, const ObjectView *array) {
    Target selected = scene->view_state->selection.target;
    if (selected.kind == TARGET_ELEMENT && selected.object == array->ref)
        return (int32_t)selected.index;
    const EventRecord *write = step_trace_last(&scene->run->step_trace, EVENT_ARRAY_WRITE);
    return write && write->object.object_id == array->object_id && write->event.write.index < array->length
               ? write->event.write.index
               : 0;
}

static void add_elements(const Scene *scene, RowBuffer *buffer, const ObjectView *array) {
    int32_t centre = element_of_interest(scene, array);
    int32_t first = MAX(centre / (ELEMENTS_SHOWN / 4) - 1, 0) * (ELEMENTS_SHOWN / 4);
    int32_t count = MIN(array->length - first, ELEMENTS_SHOWN);
    Line *elements = text_alloc((size_t)count * sizeof(Line));
    int columns = 3;
    for (int32_t i = 0; i < count; i++) {
        bool changed = changed_element(&scene->run->step_trace, scene->run->vm, array->ref, first + i);
        frames_add_sign(&elements[i], changed);
        frames_add_value(&elements[i], scene->run->vm, inspect_element(scene->run->vm, array->ref, first + i), changed);
        columns = MAX(columns, elements[i].width);
    }
    int indent = text_width(text_format("  [%d]", first + count - 1));
    int across = MAX((buffer->width - indent) / columns, 1);
    across = across >= 10 ? across / 10 * 10 : across;
    Line *row = NULL;
    for (int32_t i = 0; i < count; i++) {
        int x = indent + i % across * columns;
        if (i % across == 0 && (row = row_buffer_add_row(buffer)))
            line_format(row, STYLE_QUIET, "%*s", indent, text_format("[%d]", first + i));
        if (row) {
            line_pad(row, x + columns - elements[i].width);
            line_append(row, &elements[i]);
        }
        row_buffer_add_region_at(buffer, (Target){TARGET_ELEMENT, .object = array->ref, .index = first + i}, x,
                                 columns);
        if (changed_element(&scene->run->step_trace, scene->run->vm, array->ref, first + i))
            row_buffer_set_anchor(buffer);
    }
    if (first + count < array->length)
        row_buffer_add_text(buffer, STYLE_QUIET,
                            text_format(_("   … %s more"), text_number((uint64_t)(array->length - first - count))));
}

/* ---- The list ---- */

/* Where there is no space for it all, a string's text says more than its type, and an inner class than its outer. */
static const char *object_text(const Vm *vm, Ref ref, int available_width) {
    const char *text = describe_boxed(vm, ref) ? describe_object(vm, ref) : format_heading(vm, ref);
    if (text_width(text) <= available_width)
        return text;
    const char *summary = describe_boxed(vm, ref) ? NULL : format_summary(vm, ref, (size_t)text_width(text) * 4);
    if (summary)
        return summary;
    const char *inner = strchr(text, '$');
    return inner && !g_ascii_isdigit(inner[1]) && !inspect_object(vm, ref).mirrored
               ? text_format("…%s", inner + 1 + (inner[1] == '$'))
               : text;
}

static void add_object(const Scene *scene, RowBuffer *buffer, Ref ref, bool is_subject, bool is_open) {
    ObjectView object = inspect_object(scene->run->vm, ref);
    int first = buffer->count;
    Line *row = row_buffer_add_row(buffer);
    if (row) {
        bool is_new = changed_by_allocation(&scene->run->step_trace, scene->run->vm, ref);
        Style style = style_of_space(scene->run->vm, object.space);
        frames_add_sign(row, is_new);
        if (object.object_id != NO_OBJECT_ID)
            line_format(row, style | STYLE_BOLD, "#%u ", object.object_id);
        Line where = line_of(style, describe_space(scene->run->vm, object.space));
        line_add(row, (is_new ? STYLE_CHANGED : STYLE_PLAIN) | style_of_object(scene->run->vm, ref),
                 object_text(scene->run->vm, ref, buffer->width - row->width - where.width - 1));
        if (row->width + where.width + 6 <= buffer->width || buffer->width >= 36)
            line_format(&where, STYLE_QUIET, " %*s", buffer->width >= 36 ? 5 : 0, text_size(object.size));
        line_add_right(row, &where, buffer->width);
    }
    row_buffer_add_region(buffer, (Target){TARGET_OBJECT, .object = ref});
    if (is_subject)
        row_buffer_set_anchor(buffer);
    if (is_open && object.is_array)
        add_elements(scene, buffer, &object);
    else if (is_open)
        add_fields(scene->run, buffer, &object);
    if (is_subject)
        row_buffer_keep_together(buffer, first, buffer->count - 1);
}

static Ref tracked(const Vm *vm, Value value) {
    bool is_object = value.kind == KIND_REFERENCE && value.slot.ref;
    return is_object && inspect_object_id(vm, value.slot.ref) != NO_OBJECT_ID ? value.slot.ref : 0;
}

/* Whether its fields say more than its one line does. */
static bool is_worth_opening(const Vm *vm, Ref ref) {
    ObjectView object = inspect_object(vm, ref);
    return object.is_array || inspect_class(vm, object.type).is_user;
}

/* The object that the step touched, or else the last that the frame has in a variable, or else the newest. */
static Ref active_object(const Scene *scene) {
    const StepTrace *step_trace = &scene->run->step_trace;
    for (size_t i = step_trace->event_count; i-- > 0;) {
        const ValueSnapshot *snapshot = &step_trace->events[i].object;
        Ref ref = snapshot->type_name && snapshot->object_id != NO_OBJECT_ID
                      ? object_list_find(scene->run->objects, snapshot->object_id)
                      : 0;
        if (ref)
            return ref;
    }
    const Frame *frame = scene_get_frame(scene);
    for (uint32_t slot = frame ? inspect_frame(scene->run->vm, frame).local_count : 0; slot-- > 0;) {
        Ref ref = tracked(scene->run->vm, inspect_local_value(scene->run->vm, frame, slot));
        if (ref && inspect_object_id(scene->run->vm, ref) > 0 && is_worth_opening(scene->run->vm, ref))
            return ref;
    }
    size_t count = object_list_count(scene->run->objects);
    return count ? object_list_at(scene->run->objects, count - 1) : 0;
}

static void add_objects(const Scene *scene, RowBuffer *buffer, bool open_all) {
    Ref picked = scene_get_object(scene->view_state);
    Ref subject = picked ? picked : active_object(scene);
    uint32_t object_id = subject ? inspect_object_id(scene->run->vm, subject) : 0;
    size_t count = object_list_count(scene->run->objects);
    size_t centre = object_id == NO_OBJECT_ID ? count : object_list_index(scene->run->objects, object_id);
    size_t first = centre > OBJECTS_SHOWN / 2 ? centre - OBJECTS_SHOWN / 2 : 0;
    size_t end = MIN(first + OBJECTS_SHOWN, count);
    if (first > 0)
        row_buffer_add_text(buffer, STYLE_QUIET, text_format(_("   … %s more"), text_number(first)));
    for (size_t i = first; i < end; i++) {
        Ref ref = object_list_at(scene->run->objects, i);
        bool is_open = ref == picked || ((open_all || ref == subject) && is_worth_opening(scene->run->vm, ref));
        add_object(scene, buffer, ref, ref == subject, is_open);
    }
    if (end < count)
        row_buffer_add_text(buffer, STYLE_QUIET, text_format(_("   … %s more"), text_number(count - end)));
    if (object_id == NO_OBJECT_ID)
        add_object(scene, buffer, subject, true, true);
}

static void fill(const Scene *scene, RowBuffer *buffer) {
    for (SpaceId id = 0; id < inspect_space_count(scene->run->vm); id++)
        add_space(scene->run->vm, buffer, id);
    if (buffer->height >= inspect_space_count(scene->run->vm) + 2)
        row_buffer_pin(buffer);
    if (vm_progress(scene->run->vm).steps == 0 && inspect_has_startup_collection(scene->run->vm))
        row_buffer_add_text(buffer, STYLE_QUIET, _("Start-up objects: in Old here, in Eden on HotSpot."));
    RowBuffer trial = {.width = buffer->width, .count = buffer->count};
    bool few = object_list_count(scene->run->objects) <= (size_t)buffer->height;
    if (few)
        add_objects(scene, &trial, true);
    add_objects(scene, buffer, few && trial.count <= buffer->height);
    if (!buffer->pinned && !scene_get_object(scene->view_state))
        buffer->anchor = 0;
}

const Panel heap_panel = {
    .name = "heap",
    .title = title,
    .fill = fill,
    .help = N_("The heap, which all threads share (specification, JVMS 2.5.3). Its division into Eden, two survivor "
               "spaces and Old is HotSpot's choice. Below them are the objects that your code has held, until they "
               "are collected. Labels such as #2 are this simulator's own, and stay with an object when it moves. What "
               "else fills Old was made while the JDK started. HotSpot leaves those objects in Eden, as --startup eden "
               "does here."),
};
