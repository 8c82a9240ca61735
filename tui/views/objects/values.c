/* How the value of a variable, a field or an element is written, and which objects are written inline.
 *
 * A literal is an object for which format_literal has a text, such as a String or a boxed value. It is written in the
 * item that refers to it, and has no box, unless its identity matters or the user asks for it. */
#include "debugger/describe.h"
#include "debugger/value_format.h"
#include "views/objects/diagram.h"

constexpr size_t MAX_LITERAL_BYTES = 256;

bool diagram_inlines_literals(const Diagram *diagram) {
    return !diagram->scene->view_state->shows_addresses && !diagram->scene->view_state->shows_real_fields;
}

int box_get_literal_width(const Diagram *diagram, const Box *box) {
    bool is_node = box->family || box->is_tree_node;
    return is_node ? CLAMP(diagram->width / 9, 8, 16) : CLAMP(diagram->width / 5 - 1, 12, 32);
}

void box_mark_literals(const Diagram *diagram, Box *box) {
    for (Item *item = box->items; item < box->items + box->item_count; item++) {
        item->is_literal = item_referent(item) && format_literal(diagram->vm, item_referent(item), 0);
        item->is_inline = item->is_literal && !item->is_weak && diagram_inlines_literals(diagram);
    }
}

/* ---- The literals of variables ---- */

static bool is_enum_constant(const Vm *vm, Ref object) {
    return inspect_class(vm, inspect_object(vm, object).type).access & ACC_ENUM;
}

static bool is_named_literal(const Item *item) {
    return item->is_literal && !item->is_unnamed && item->target.kind != TARGET_OPERAND;
}

/* Whether `==` on two variables could surprise: they are equal but distinct objects, or aliases in one frame. The copy
 * of an argument in the callee's frame is no such alias. `texts` has the text of each of the column's literals. */
static bool has_equal_variable(const Box *column, const char *const *texts, int index) {
    const Item *item = &column->items[index];
    for (int i = 0; i < column->item_count; i++) {
        const Item *other = &column->items[i];
        if (i == index || !is_named_literal(other) || !g_str_equal(texts[i], texts[index]))
            continue;
        bool is_same_scope = other->target.kind == item->target.kind &&
                             (item->target.kind == TARGET_FIELD || other->target.frame == item->target.frame);
        if (item_referent(other) != item_referent(item) || is_same_scope)
            return true;
    }
    return false;
}

static bool is_compared_by_identity(const Vm *vm, Target operand) {
    FrameView frame = inspect_frame(vm, operand.frame);
    if (frame.is_native || operand.index + 2 < frame.operand_count)
        return false;
    Opcode op = bytecode_decode(inspect_method(frame.method).code.data, frame.pc).op;
    return op == OP_if_acmpeq || op == OP_if_acmpne;
}

void diagram_choose_inline_variables(Diagram *diagram) {
    Box *column = &diagram->variables;
    const char **texts = text_alloc((size_t)column->item_count * sizeof *texts);
    box_mark_literals(diagram, column);
    for (int i = 0; i < column->item_count; i++)
        if (column->items[i].is_literal)
            texts[i] = object_heading(diagram->vm, item_referent(&column->items[i]));
    for (int i = 0; i < column->item_count; i++) {
        Item *item = &column->items[i];
        item->literal_width = item->width - diagram_is_wide(diagram) - text_width(item->name) - 2;
        if (!item->is_inline || item->is_unnamed)
            continue;
        Ref object = item_referent(item);
        bool has_identity = !is_enum_constant(diagram->vm, object);
        if (item->target.kind == TARGET_OPERAND) {
            item->is_inline = !has_identity || !is_compared_by_identity(diagram->vm, item->target);
        } else if (has_identity && has_equal_variable(column, texts, i)) {
            item->is_inline = false;
        } else {
            item->is_too_long =
                text_width(format_literal(diagram->vm, object, MAX_LITERAL_BYTES)) > item->literal_width;
            item->is_inline = !item->is_too_long;
        }
    }
}

/* ---- Text ---- */

static Line format_reference(const Diagram *diagram, const Item *item) {
    Ref referent = item_referent(item);
    ObjectView object = inspect_object(diagram->vm, referent);
    Style style = style_of_space(diagram->vm, object.space);
    if (!item->is_inline && (object.object_id != NO_OBJECT_ID || diagram->scene->view_state->shows_addresses))
        return line_of(style, object_name(diagram->scene, referent));
    if (!item->is_inline && item->to != NO_BOX)
        return line_of(style, diagram->boxes[item->to].label);
    Line line = item->is_inline ? line_of(style_of_object(diagram->vm, referent),
                                          format_literal(diagram->vm, referent, MAX_LITERAL_BYTES))
                                : line_of(style, object_name(diagram->scene, referent));
    line_cut(&line, MAX(item->literal_width, 1));
    return line;
}

Line item_format_value(const Diagram *diagram, const Item *item) {
    Line line = line_of(STYLE_CHANGED, item->is_changed ? "*" : " ");
    Line value = item_referent(item) ? format_reference(diagram, item)
                                     : line_of(item->value.kind == KIND_UNSET ? STYLE_QUIET : STYLE_FIGURE,
                                               describe_primitive(item->value));
    line_append(&line, &value);
    if (item->is_changed)
        line_restyle(&line, 0, STYLE_CHANGED);
    return line;
}
