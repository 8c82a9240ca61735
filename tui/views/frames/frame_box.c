#include "views/frames/frame_box.h"

#include "base/translate.h"
#include "debugger/code.h"
#include "debugger/describe.h"
#include "views/engine/engine.h"
#include "views/frames/frames.h"

#define SLOTS_MEASURED 256U

/* What is the same for every row of a frame. */
typedef struct Box {
    const Scene *scene;
    const Vm *vm;
    const Frame *frame;
    FrameView view;
    MethodView method;
    uint32_t first_changed; /* operand stack slot */
    const char **awaited;   /* for each of the first slots, the variable that is next stored in it, or NULL */
    int slot_columns, name_columns, locals_columns, operand_columns;
} Box;

int frame_box_height(const Vm *vm, const Frame *frame, FrameDetail detail) {
    FrameView view = inspect_frame(vm, frame);
    if (detail == FRAME_FOLDED || view.is_native)
        return 1;
    int max_stack = inspect_method(view.method).max_stack;
    return 1 + engine_count_stack_allocated(vm, frame) +
           MAX((int)view.local_count, max_stack + (detail > FRAME_TIGHT && max_stack > 0)) +
           (detail == FRAME_FULL ? 2 : 0);
}

static const char *kind_name(Value value) {
    static const char *const names[] = {"", "int", "float", "long", "double", "ref", "returnAddress"};
    return names[value.kind];
}

/* Where a frame goes on when the one above it is done. */
static uint32_t resume_pc(FrameView view) {
    return view.is_retrying ? view.pc
                            : view.pc + bytecode_decode(inspect_method(view.method).code.data, view.pc).length;
}

static bool is_top(const Box *box) {
    return inspect_thread(box->vm, scene_get_thread(box->scene)).top == box->frame;
}

/* ---- The first line ---- */

static Line call_text(const Box *box, int brevity) {
    Line line = line_of(STYLE_STACK | STYLE_BOLD, brevity == 0 ? describe_method(box->view.method) : box->method.name);
    line_add(&line, STYLE_STACK, "(");
    uint32_t first = box->method.is_static ? 0 : 1;
    uint32_t end = MIN(box->method.argument_slots, box->view.local_count);
    for (uint32_t slot = first < end ? first : 0, shown = 0; slot < end; shown++) {
        LocalView local = inspect_local(box->vm, box->frame, slot);
        line_add(&line, STYLE_QUIET, shown == 0 ? "" : brevity < 2 ? ", " : ",");
        if (local.name && brevity < 2)
            line_format(&line, STYLE_QUIET, "%s=", local.name);
        Line value = {0};
        describe_value(&value, box->vm, local.value);
        if (brevity == 2 && local.value.type == 'C')
            value = line_from(&value, text_width(text_format("%d ", local.value.slot.i)));
        line_append(&line, &value);
        slot += value_width(local.value);
    }
    line_add(&line, STYLE_STACK, ")");
    return line;
}

static Line state_text(const Box *box, bool brief) {
    if (box->view.is_native)
        return line_of(STYLE_NATIVE, _("native"));
    if (is_top(box))
        return line_of(STYLE_QUIET, text_format("PC %u", box->view.pc));
    return line_of(STYLE_QUIET, text_format(brief ? "↳%u" : _("resumes %u"), resume_pc(box->view)));
}

static void add_heading(const Box *box, Line *row, int width, bool folded) {
    Line call = {0};
    Line state = state_text(box, false);
    /* Unmarked, it would make the method that it calls look recursive. */
    const char *kind = box->method.access & ACC_BRIDGE ? text_format(" %s", _("bridge")) : "";
    int available_width = width - text_width(kind);
    if (!folded || box->view.is_native)
        line_format(&call, STYLE_STACK | STYLE_BOLD, "%s()", describe_method(box->view.method));
    for (int brevity = 0; folded && !box->view.is_native && brevity <= 2; brevity++) {
        call = call_text(box, brevity);
        if (call.width + (brevity == 0 ? state : state_text(box, true)).width + 2 <= available_width)
            break;
    }
    if (call.width + state.width + 2 > available_width)
        state = state_text(box, true);
    if (!folded && call.width + state.width + 2 > available_width)
        call = line_of(STYLE_STACK | STYLE_BOLD, text_format("%s()", box->method.name));
    line_add(row, STYLE_STACK, box->frame == scene_get_frame(box->scene) ? "▶" : " ");
    line_append(row, &call);
    line_add(row, STYLE_QUIET, kind);
    if (row->width + state.width >= width)
        return;
    line_pad(row, MIN(row->width + 1, width - state.width - 1));
    line_repeat(row, STYLE_BORDER, folded ? " " : "─", width - row->width - state.width - 1);
    line_add_right(row, &state, width);
}

/* ---- Local variables and operands ---- */

static bool is_second_slot(const Box *box, uint32_t slot) {
    return slot > 0 && value_width(inspect_local_value(box->vm, box->frame, slot - 1)) == 2;
}

static Line value_text(const Box *box, Value value, bool changed) {
    Line text = {0};
    frames_add_value(&text, box->vm, value, changed);
    return text;
}

/* Below the operand stack a slot has the whole width. */
static int row_capacity(const Box *box, uint32_t slot) {
    return box->locals_columns + (slot > box->method.max_stack ? box->operand_columns + 3 : 0);
}

/* A long or double that is too wide for either of its two rows runs on from the upper into the lower, if that will do.
 */
static void run_on(const Line *number, Line *upper, int upper_capacity, Line *lower, int lower_capacity) {
    if (number->width <= MAX(upper_capacity, lower_capacity) || number->width + 2 > upper_capacity + lower_capacity)
        return;
    Line head = {0}, rest = line_from(number, upper_capacity - 1);
    line_append(&head, number);
    head.count = head.width = upper_capacity - 1;
    line_add(&head, STYLE_QUIET, "…");
    *lower = line_of(STYLE_QUIET, "…");
    line_append(lower, &rest);
    *upper = head;
}

/* A long or double that is too wide for its first row is written in its second. */
static void add_local(const Box *box, Line *row, uint32_t slot) {
    bool second = is_second_slot(box, slot);
    LocalView local = inspect_local(box->vm, box->frame, slot - second);
    bool changed = changed_local(&box->scene->run->step_trace, box->vm, box->frame, slot - second);
    Line value = value_text(box, local.value, changed);
    Line type = line_of(STYLE_QUIET, local.descriptor ? describe_type(local.descriptor) : kind_name(local.value));
    int value_column = box->slot_columns + box->name_columns + 3;
    bool spills = value_width(local.value) == 2 && value_column + value.width > row_capacity(box, slot - second);
    if (spills)
        run_on(&value, &type, row_capacity(box, slot - second) - value_column, &value,
               row_capacity(box, slot - second + 1) - box->slot_columns - 3);
    frames_add_sign(row, changed);
    line_format(row, STYLE_QUIET, "%*u ", box->slot_columns, slot);
    if (second) {
        line_add(row, STYLE_QUIET, "└");
        line_append(row, spills ? &value : &type);
    } else {
        if (local.name)
            line_add(row, changed ? STYLE_CHANGED : STYLE_PLAIN, local.name);
        else if (local.value.kind == KIND_UNSET && slot < SLOTS_MEASURED && box->awaited[slot])
            line_add(row, STYLE_QUIET, box->awaited[slot]);
        /* A name's padding gives way to a value that needs the space. */
        int lack = spills ? 0 : MAX(value_column + value.width - row_capacity(box, slot), 0);
        line_cut(row, value_column - 1);
        line_pad(row, value_column - 1 - lack);
        line_add(row, STYLE_PLAIN, " ");
        /* A value that no variable names is dead, or is the compiler's own. */
        if (!local.name && !changed && inspect_has_variables(box->view.method))
            line_restyle(&value, 0, STYLE_QUIET);
        line_append(row, spills ? &type : &value);
        if (value_width(local.value) == 1 && row->width + type.width < box->locals_columns)
            line_add_right(row, &type, box->locals_columns);
    }
    line_cut(row, row_capacity(box, slot));
}

static void add_operand(const Box *box, Line *row, uint32_t operand_index) {
    Line inside = {0};
    Line text = line_of(STYLE_BORDER, "·");
    bool in_use = operand_index < box->view.operand_count;
    bool changed = in_use && operand_index >= box->first_changed;
    if (in_use) {
        Value below = operand_index > 0 ? inspect_operand(box->vm, box->frame, operand_index - 1) : (Value){0};
        bool is_upper = value_width(below) == 2;
        Value value = is_upper ? below : inspect_operand(box->vm, box->frame, operand_index);
        text = value_text(box, value, changed);
        if (value_width(value) == 2) {
            Line upper = line_of(STYLE_QUIET, text_format("%s┐", kind_name(value)));
            run_on(&text, &upper, box->operand_columns - 1, &text, box->operand_columns - 1);
            text = is_upper ? upper : text;
        }
    }
    frames_add_sign(&inside, changed);
    line_cut(&text, box->operand_columns - 1);
    line_pad(&inside, box->operand_columns - text.width);
    line_append(&inside, &text);
    line_add(row, STYLE_STACK, "│");
    line_append(row, &inside);
    line_add(row, STYLE_STACK, "│");
}

/* An empty slot is shown with the name that it is going to have. */
static void find_awaited(Box *box) {
    box->awaited = text_alloc(SLOTS_MEASURED * sizeof *box->awaited);
    for (Instruction at = {.pc = box->view.pc}; code_next(box->method.code, &at) && at.pc < box->view.pc + 2000;)
        if (code_writes_local(&at) && at.local < SLOTS_MEASURED && !box->awaited[at.local])
            box->awaited[at.local] = inspect_variable(box->view.method, at.local, at.pc + at.length).name;
}

/* The operand stack has the width that its values need, as far as the slots can spare it. */
static void share_columns(Box *box, int width) {
    int operand_width = width >= 40 ? 10 : 5;
    for (uint32_t operand_index = 0; operand_index < box->view.operand_count && operand_index < SLOTS_MEASURED;
         operand_index++) {
        Value value = inspect_operand(box->vm, box->frame, operand_index);
        int required_width = MAX(value_text(box, value, false).width + 1, value_width(value) == 2 ? 8 : 0);
        /* Of a type's name, which stands for an object that has no object ID, a part will do. */
        bool is_name = value.kind == KIND_REFERENCE && value.slot.ref &&
                       inspect_object_id(box->vm, value.slot.ref) == NO_OBJECT_ID;
        operand_width = MAX(operand_width, is_name ? MIN(required_width, width / 4) : required_width);
    }
    box->operand_columns = MAX(MIN(operand_width, width / 2 - 2), 2);
    box->locals_columns = width - box->operand_columns - 3;
    box->slot_columns = box->view.local_count > 100 ? 5 : box->view.local_count > 10 ? 2 : 1;
    box->name_columns = width >= 40 ? 8 : 4;
    for (uint32_t slot = 0; slot < box->view.local_count && slot < SLOTS_MEASURED; slot++) {
        const char *name = inspect_variable(box->view.method, slot, box->view.pc).name;
        name = name ? name : box->awaited[slot];
        box->name_columns = MAX(box->name_columns, name ? text_width(name) : 0);
    }
    box->name_columns = MAX(MIN(box->name_columns, box->locals_columns - box->slot_columns - 9), 4);
}

static void add_slot_row(const Box *box, RowBuffer *buffer, uint32_t index, bool has_floor) {
    Line *row = row_buffer_add_row(buffer);
    uint32_t max_stack = box->method.max_stack;
    if (index < box->view.local_count) {
        if (row)
            add_local(box, row, index);
        if (!is_second_slot(box, index))
            row_buffer_add_region_at(buffer, (Target){TARGET_LOCAL, .frame = box->frame, .index = index}, 0,
                                     box->locals_columns);
        if (changed_local(&box->scene->run->step_trace, box->vm, box->frame, index) &&
            box->frame == scene_get_frame(box->scene))
            row_buffer_set_anchor(buffer);
    }
    if (row)
        line_pad(row, box->locals_columns + 1);
    if (index < max_stack) {
        uint32_t operand_index = max_stack - 1 - index;
        if (row)
            add_operand(box, row, operand_index);
        if (operand_index + 1 == box->view.operand_count && operand_index >= box->first_changed &&
            box->frame == scene_get_frame(box->scene))
            row_buffer_set_anchor(buffer);
        if (operand_index < box->view.operand_count &&
            inspect_operand(box->vm, box->frame, operand_index).kind != KIND_UNSET)
            row_buffer_add_region_at(buffer, (Target){TARGET_OPERAND, .frame = box->frame, .index = operand_index},
                                     box->locals_columns + 2, box->operand_columns);
    } else if (row && index == max_stack && max_stack > 0 && has_floor) {
        line_add(row, STYLE_STACK, "└");
        line_repeat(row, STYLE_STACK, "─", box->operand_columns);
        line_add(row, STYLE_STACK, "┘");
    }
}

static void add_link_row(RowBuffer *buffer, const char *label, Style style, const char *text) {
    Line *row = row_buffer_add_row(buffer);
    if (row) {
        line_format(row, STYLE_QUIET, " %s ", label);
        line_add(row, style, text);
    }
}

static void add_links(const Box *box, RowBuffer *buffer) {
    add_link_row(buffer, _("dynamic link"), STYLE_METASPACE,
                 text_format(_("→%s pool"), describe_class(box->method.owner)));
    const Frame *below = box->view.caller;
    while (below && inspect_frame(box->vm, below).is_hidden && !inspect_frame(box->vm, below).is_vm_procedure)
        below = inspect_frame(box->vm, below).caller;
    FrameView caller = below ? inspect_frame(box->vm, below) : (FrameView){.is_vm_procedure = true};
    const char *name = caller.is_vm_procedure ? _("the JVM") : inspect_method(caller.method).name;
    add_link_row(buffer, _("returns to"), STYLE_STACK,
                 caller.is_vm_procedure || caller.is_native ? name : text_format("%s PC %u", name, resume_pc(caller)));
}

void frame_box_add(const Scene *scene, RowBuffer *buffer, const Frame *frame, FrameDetail detail) {
    FrameView view = inspect_frame(scene->run->vm, frame);
    Box box = {
        .scene = scene, .vm = scene->run->vm, .frame = frame, .view = view, .method = inspect_method(view.method)};
    Line *row = row_buffer_add_row(buffer);
    if (row)
        add_heading(&box, row, buffer->width, detail == FRAME_FOLDED);
    row_buffer_add_region(buffer, (Target){TARGET_FRAME, .frame = frame});
    if (frame == scene_get_frame(scene)) {
        row_buffer_set_anchor(buffer);
        row_buffer_keep_together(buffer, buffer->anchor, buffer->anchor + frame_box_height(box.vm, frame, detail) - 1);
    }
    if (detail == FRAME_FOLDED || view.is_native)
        return;
    box.first_changed = changed_operands(&scene->run->step_trace, box.vm, frame);
    find_awaited(&box);
    share_columns(&box, buffer->width);
    int rows =
        frame_box_height(box.vm, frame, MIN(detail, FRAME_OPEN)) - 1 - engine_count_stack_allocated(box.vm, frame);
    for (int i = 0; i < rows; i++)
        add_slot_row(&box, buffer, (uint32_t)i, detail > FRAME_TIGHT);
    engine_add_stack_allocated_rows(scene->run->vm, buffer, frame);
    if (detail == FRAME_FULL)
        add_links(&box, buffer);
}
