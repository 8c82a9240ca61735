/* The column of variables: the user's statics, and then the frames, the newest on top as in every other view. */
#include "base/translate.h"
#include "debugger/describe.h"
#include "views/objects/diagram.h"

#define MAX_CLASSES 64
#define MAX_STATICS 40
#define MAX_FRAMES 16
#define MAX_SLOTS 64  /* of one frame */
#define USUAL_VALUE 9 /* columns, with its sign of a change */
#define NAME_BESIDE_NUMBER 6
#define WIDENING 7

static const char *statics_heading(const Diagram *diagram, const Class *type) {
    const char *name = describe_class(type), *heading = text_format(_("static %s"), name);
    return text_width(heading) < diagram->variables.width ? heading
                                                          : text_format(_("static %s"), describe_nested_name(name));
}

static void add_statics(const Diagram *diagram, Box *box, const Class *type) {
    ClassView view = inspect_class(diagram->vm, type);
    bool has_heading = false;
    for (uint32_t i = 0; i < view.field_count; i++) {
        const Field *field = inspect_class_field(type, i);
        FieldView about = inspect_field(field);
        Value value = about.is_static ? inspect_field_value(diagram->vm, 0, field) : (Value){.kind = KIND_UNSET};
        bool is_constant = about.access & ACC_FINAL && value.kind != KIND_REFERENCE;
        if (value.kind == KIND_UNSET || is_constant || about.access & (ACC_SYNTHETIC | ACC_ENUM))
            continue;
        if (box->item_count == MAX_STATICS)
            box_add_item(box, "⋮", STYLE_QUIET);
        if (box->item_count > MAX_STATICS)
            return;
        if (!has_heading)
            box_add_item(box, statics_heading(diagram, type), STYLE_METASPACE | STYLE_BOLD);
        has_heading = true;
        box_add_value(box, about.name, value, (Target){TARGET_FIELD, .field = field},
                      changed_field(&diagram->scene->run->step_trace, diagram->vm, 0, field));
    }
}

static const char *frame_heading(const Diagram *diagram, const Method *method) {
    const char *heading = text_format("%s()", describe_method(method));
    return text_width(heading) < diagram->variables.width ? heading : text_format("%s()", inspect_method(method).name);
}

/* The iterator of an enhanced for loop and other objects of the library would only be noise in an unnamed slot. */
static bool is_user_data(const Vm *vm, Value value) {
    if (value.kind != KIND_REFERENCE || !value.slot.ref)
        return false;
    ObjectView object = inspect_object(vm, value.slot.ref);
    return object.is_array || inspect_class(vm, object.type).is_user ||
           inspect_contents(vm, object.ref, nullptr, 0).kind != CONTENTS_NONE;
}

/* A slot whose variable is out of scope still keeps its object alive, and so does an operand. */
static void add_frame(const Diagram *diagram, Box *box, const Frame *frame) {
    const Vm *vm = diagram->vm;
    const StepTrace *step_trace = &diagram->scene->run->step_trace;
    FrameView view = inspect_frame(vm, frame);
    box_add_item(box, frame_heading(diagram, view.method), STYLE_STACK | STYLE_BOLD)->target =
        (Target){TARGET_FRAME, .frame = frame};
    bool has_names = inspect_has_variables(view.method);
    for (uint32_t slot = 0; slot < MIN(view.local_count, MAX_SLOTS); slot++) {
        LocalView local = inspect_local(vm, frame, slot);
        if (!local.name && !(has_names ? is_user_data(vm, local.value) : local.value.kind != KIND_UNSET))
            continue;
        Item *item = box_add_value(box, describe_local(vm, frame, slot), local.value,
                                   (Target){TARGET_LOCAL, .frame = frame, .index = slot},
                                   changed_local(step_trace, vm, frame, slot));
        item->name_style = local.name ? STYLE_PLAIN : STYLE_QUIET;
        item->is_unnamed = has_names && !local.name;
    }
    if (view.local_count > MAX_SLOTS)
        box_add_item(box, "⋮", STYLE_QUIET);
    uint32_t changed = changed_operands(step_trace, vm, frame);
    Ref below = 0;
    for (uint32_t operand_index = 0; operand_index < MIN(view.operand_count, MAX_SLOTS); operand_index++) {
        Value value = inspect_operand(vm, frame, operand_index);
        if (value.kind != KIND_REFERENCE || !value.slot.ref || value.slot.ref == below)
            continue;
        below = value.slot.ref;
        box_add_value(box, _("operand"), value, (Target){TARGET_OPERAND, .frame = frame, .index = operand_index},
                      operand_index >= changed);
    }
}

typedef struct UserFrames {
    const Frame *newest[MAX_FRAMES], *oldest;
    uint64_t count;
} UserFrames;

static UserFrames find_frames(const Diagram *diagram) {
    UserFrames frames = {0};
    const Thread *thread = scene_get_thread(diagram->scene);
    for (const Frame *frame = thread ? inspect_user_frame(thread) : NULL; frame;) {
        FrameView view = inspect_frame(diagram->vm, frame);
        if (view.is_user && frames.count++ < MAX_FRAMES)
            frames.newest[frames.count - 1] = frame;
        frames.oldest = view.is_user ? frame : frames.oldest;
        frame = view.caller;
    }
    return frames;
}

/* The newest so many, the oldest if it is shown, and a line for those between. */
static void add_frames(const Diagram *diagram, Box *box, const UserFrames *frames, uint64_t newest, bool with_oldest) {
    uint64_t folded = frames->count - MIN(newest, frames->count);
    with_oldest &= folded > 0;
    folded -= with_oldest;
    for (uint64_t i = 0; i < MIN(newest, frames->count); i++)
        add_frame(diagram, box, frames->newest[i]);
    if (folded > 0)
        box_add_item(box, text_format(P_("⋮ %s frame", "⋮ %s frames", folded), text_number(folded)), STYLE_QUIET);
    if (with_oldest)
        add_frame(diagram, box, frames->oldest);
}

/* A number that does not fit widens the column, by several columns at once so that the boxes seldom shift. */
static void widen_for_numbers(const Diagram *diagram, Box *column) {
    for (const Item *item = column->items; item < column->items + column->item_count; item++) {
        if (!item->has_value || item->value.kind == KIND_REFERENCE)
            continue;
        int value = item_format_value(diagram, item).width;
        int needed = 3 + diagram_is_wide(diagram) + MIN(text_width(item->name), NAME_BESIDE_NUMBER) + value;
        while (value > USUAL_VALUE && column->width < needed && column->width + WIDENING <= diagram->width / 2)
            column->width += WIDENING;
    }
}

Box diagram_list_variables(Diagram *diagram) {
    Box *column = &diagram->variables, all = {0};
    column->width = 2 + CLAMP(diagram->width / 5 + 2, diagram->scene->view_state->shows_addresses ? 20 : 17, 28);
    const Class *classes[MAX_CLASSES];
    size_t class_count = inspect_user_classes(diagram->vm, classes, MAX_CLASSES);
    for (size_t i = 0; i < MIN(class_count, MAX_CLASSES); i++) {
        add_statics(diagram, column, classes[i]);
        add_statics(diagram, &all, classes[i]);
    }
    UserFrames frames = find_frames(diagram);
    add_frames(diagram, &all, &frames, MAX_FRAMES, true);

    /* Frames are folded until the top one is in sight. */
    int statics = column->item_count;
    for (int newest = (int)MIN(frames.count, MAX_FRAMES); newest >= 0; newest--) {
        column->item_count = statics;
        add_frames(diagram, column, &frames, (uint64_t)MAX(newest, 1), newest > 0);
        if (column->item_count <= diagram->usual_rows)
            break;
    }
    widen_for_numbers(diagram, column);
    column->x = column->y = -1;
    column->height = column->item_count + 2;
    for (int i = 0, frame_start = statics; i < column->item_count; i++) {
        Item *item = &column->items[i];
        frame_start = item->target.kind == TARGET_FRAME ? i : frame_start;
        diagram->top_frame_end += frame_start == statics;
        item->frame_row = i - frame_start + statics;
        item->y = i;
        item->width = column->width - 2;
    }
    diagram_choose_inline_variables(diagram);
    box_mark_literals(diagram, &all);
    return all;
}
