/* Which part of the diagram is visible. The boxes and the variables scroll separately. A box or a frame that starts
 * above the viewport has its heading in the first row, in place of the item that would be there. */
#include "debugger/code.h"
#include "views/objects/diagram.h"

static bool is_selected(const Diagram *diagram, const Item *item) {
    return item->target.kind != TARGET_NONE &&
           target_equals(item->target, diagram->scene->view_state->selection.target);
}

/* The selected item, or else the first that the step changed, or else null. */
static const Item *find_active_item(const Diagram *diagram, const Box *box) {
    const Item *changed = nullptr;
    for (const Item *item = box->items; item < box->items + box->item_count; item++) {
        if (is_selected(diagram, item))
            return item;
        changed = !changed && item->is_changed ? item : changed;
    }
    return changed;
}

/* ---- Boxes ---- */

static const Box *find_changed_box(const Diagram *diagram) {
    for (const Box *box = diagram->boxes; box < diagram->boxes + diagram->box_count; box++) {
        bool is_changed = box->is_new;
        for (int i = 0; i < box->item_count; i++)
            is_changed |= box->items[i].is_changed;
        if (is_changed)
            return box;
    }
    return nullptr;
}

/* The library's writes are not traced, so this returns the collection that the step passed to a call, or null. */
static const Box *find_called_collection(const Diagram *diagram) {
    const FrameCopy *before = &diagram->scene->run->step_trace.before;
    if (!before->view.method || !before->has_instruction || !code_is_call(&before->instruction))
        return nullptr;
    for (uint32_t i = before->view.operand_count; i-- > 0;) {
        const ValueSnapshot *operand = &before->operands[i];
        if (operand->value.kind != KIND_REFERENCE || !operand->value.slot.ref || operand->object_id == NO_OBJECT_ID)
            continue;
        for (const Box *box = diagram->boxes; box < diagram->boxes + diagram->box_count; box++)
            if (box->object.object_id == operand->object_id && box_is_collection(box))
                return box;
    }
    return nullptr;
}

/* The box of a changed variable, or else the newest that the innermost frame holds, or else null. */
static const Box *find_held_box(const Diagram *diagram) {
    const Box *column = &diagram->variables, *newest = nullptr, *newest_static = nullptr;
    for (const Item *item = column->items; item < column->items + column->item_count; item++) {
        if (newest && item->target.kind == TARGET_FRAME)
            break;
        if (item->to == NO_BOX || item->is_unnamed)
            continue;
        const Box *box = &diagram->boxes[item->to],
                  **best = item->target.kind == TARGET_FIELD ? &newest_static : &newest;
        if (item->is_changed && item->target.kind != TARGET_OPERAND)
            return box;
        if (box->shape != SHAPE_OF_PILL && (!*best || box->rank > (*best)->rank))
            *best = box;
    }
    return newest ? newest : newest_static;
}

static const Box *find_active_box(const Diagram *diagram) {
    int selected = diagram_box_of(diagram, scene_get_object(diagram->scene->view_state));
    const Box *box = selected == NO_BOX ? find_changed_box(diagram) : &diagram->boxes[selected];
    box = box ? box : find_called_collection(diagram);
    return box ? box : find_held_box(diagram);
}

int diagram_choose_top(const Diagram *diagram, int scroll_top) {
    const Box *box = scroll_top < 0 ? find_active_box(diagram) : nullptr;
    int top = scroll_top;
    if (box) {
        /* Scrolling by half a viewport at a time makes it rare. */
        int stride = MAX(diagram->rows / 2, 1), min_top = MAX(box->y + box->height - diagram->rows, 0);
        top = MIN((min_top + stride - 1) / stride * stride, box->y - (box->shape == SHAPE_OF_ROW));
        const Item *item = find_active_item(diagram, box);
        top = item ? MAX(top, item_row(box, item) - diagram->rows + 1) : top;
    }
    return MAX(MIN(top, diagram->height - diagram->rows), 0);
}

static void clip_box(const Diagram *diagram, Box *box) {
    int end = diagram->top + diagram->rows;
    box->heading_y = MAX(box->y, diagram->top);
    if (box->height == 1) /* The first row is for the indexes of a matrix. */
        box->is_visible = box->y >= diagram->top + (box->shape == SHAPE_OF_ROW) && box->y < end;
    else
        box->is_visible = box->y < end && box->y + box->height - 2 > diagram->top;
    for (Item *item = box->items; item < box->items + box->item_count; item++) {
        int y = item_row(box, item);
        item->is_visible = box->is_visible && y < end && (box->height == 1 || y > box->heading_y);
    }
}

/* ---- Variables ---- */

/* Changes `first_index` as little as possible, so that the item at `index` is visible below a heading. */
static int scroll_to_item(const Diagram *diagram, int first_index, int index) {
    return MAX(MIN(first_index, index - 1), MAX(index - diagram->rows + 1, 0));
}

static void clip_variables(Diagram *diagram, int scroll_top) {
    Box *column = &diagram->variables;
    int first_index = scroll_to_item(diagram, 0, diagram->top_frame_end - 1);
    first_index = MIN(MAX(first_index, scroll_top), MAX(column->item_count - diagram->rows, 0));
    const Item *active = find_active_item(diagram, column);
    if (active && (scroll_top < 0 || is_selected(diagram, active)))
        first_index = scroll_to_item(diagram, first_index, (int)(active - column->items));
    column->y += diagram->top - first_index;

    Item *heading = nullptr;
    for (int i = 0; i < column->item_count; i++) {
        Item *item = &column->items[i];
        heading = i <= first_index && !item->has_value && item->name_style != STYLE_QUIET ? item : heading;
        item->is_visible = i > first_index && i < first_index + diagram->rows;
    }
    if (heading) {
        heading->y = first_index;
        heading->is_visible = true;
    }
}

void diagram_clip(Diagram *diagram, int top, int scroll_top) {
    diagram->top = top;
    clip_variables(diagram, scroll_top);
    for (int i = 0; i < diagram->box_count; i++)
        clip_box(diagram, &diagram->boxes[i]);

    /* The start of a long literal says more than the label of a box that is out of sight. */
    const Box *column = &diagram->variables;
    for (Item *item = column->items; item < column->items + column->item_count; item++)
        item->is_inline |= item->is_too_long && item->to != NO_BOX && !diagram->boxes[item->to].is_visible;
}
