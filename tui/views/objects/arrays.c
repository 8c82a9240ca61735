/* Which elements of an array are shown, and how those of a primitive one are lined up. */
#include <string.h>

#include "views/objects/diagram.h"

/* How far into an array it is worth looking for elements that are not zero. */
#define ELEMENTS_SEARCHED 4096

#define MIN_ROW_WIDTH 20 /* of a matrix, without its footer */
#define USUAL_COLUMN 3
#define GAP_COLUMN 2 /* of the dots that stand for elements left out */

/* An array of more elements is there for its size, and a long row of its zeros would only be in the way of wires. */
#define BULKY 256
#define BULKY_SHOWN 3

typedef struct Choice {
    int32_t indexes[64];
    int count, capacity;
    int32_t length;
} Choice;

/* Keeps the indexes in order, and each once. */
static void choose(Choice *choice, int64_t index) {
    int at = 0;
    while (at < choice->count && choice->indexes[at] < index)
        at++;
    if (index < 0 || index >= choice->length || choice->count == choice->capacity ||
        (at < choice->count && choice->indexes[at] == index))
        return;
    memmove(&choice->indexes[at + 1], &choice->indexes[at], (size_t)(choice->count++ - at) * sizeof(int32_t));
    choice->indexes[at] = (int32_t)index;
}

/* The element that was just written, or else the selected one, or else -1. */
static int64_t element_in_action(const Diagram *diagram, Ref array) {
    const Scene *scene = diagram->scene;
    Target selected = scene->view_state->selection.target;
    if (selected.kind == TARGET_ELEMENT && selected.object == array)
        return selected.index;
    const EventRecord *write = step_trace_last(&scene->run->step_trace, EVENT_ARRAY_WRITE);
    return write && changed_element(&scene->run->step_trace, diagram->vm, array, write->event.write.index)
               ? write->event.write.index
               : -1;
}

/* Where not all elements fit: the one in action, the ends, and then those that hold something. The neighbours of a
 * selected element are there too, so that the cursor can walk through them all. */
static Choice choose_elements(const Diagram *diagram, const Box *box, int capacity) {
    Ref array = box->object.ref;
    Choice choice = {.capacity = CLAMP(capacity, 2, (int)G_N_ELEMENTS(choice.indexes)), .length = box->object.length};
    int64_t in_action = element_in_action(diagram, array);
    choose(&choice, in_action);
    if (in_action >= 0 && diagram->scene->view_state->selection.target.kind == TARGET_ELEMENT) {
        choose(&choice, in_action + 1);
        choose(&choice, in_action - 1);
    }
    choose(&choice, 0);
    choose(&choice, choice.length - 1);
    for (int32_t i = 0; i < MIN(choice.length, ELEMENTS_SEARCHED) && choice.count < choice.capacity; i++) {
        if (inspect_element(diagram->vm, array, i).slot.j != 0)
            choose(&choice, i);
    }
    if (choice.length > BULKY && box->shape == SHAPE_OF_STRIP)
        choice.capacity = CLAMP(BULKY_SHOWN, choice.count, choice.capacity);
    for (int32_t i = 0; i < choice.length && choice.count < choice.capacity; i++)
        choose(&choice, i);
    return choice;
}

static Item *add_element(const Diagram *diagram, Box *box, int32_t index) {
    Ref array = box->object.ref;
    return box_add_value(box, text_format(box->shape == SHAPE_OF_LIST ? "[%d]" : "%d", index),
                         inspect_element(diagram->vm, array, index),
                         (Target){TARGET_ELEMENT, .object = array, .index = index},
                         changed_element(&diagram->scene->run->step_trace, diagram->vm, array, index));
}

void box_add_elements(const Diagram *diagram, Box *box, int capacity) {
    Choice choice = choose_elements(diagram, box, capacity);
    const char *gap = box->shape == SHAPE_OF_LIST ? "⋮" : "…";
    int32_t next = 0;
    for (int i = 0; i < choice.count; i++) {
        if (choice.indexes[i] > next)
            box_add_item(box, gap, STYLE_QUIET);
        add_element(diagram, box, choice.indexes[i]);
        next = choice.indexes[i] + 1;
    }
    if (next < choice.length)
        box_add_item(box, gap, STYLE_QUIET);
}

static int widest_item(const Diagram *diagram, const Box *box, int column) {
    for (const Item *item = box->items; item < box->items + box->item_count; item++) {
        int width = item->has_value ? item_format_value(diagram, item).width : 0;
        column = MAX(column, MAX(width, text_width(item->name) + 1));
    }
    return column;
}

/* Returns the column after the last. */
static int line_up_items(Box *box, int x, int column) {
    for (Item *item = box->items; item < box->items + box->item_count; item++) {
        item->x = x;
        item->width = item->has_value ? column : GAP_COLUMN;
        x += item->width;
    }
    return x;
}

/* Where not even two elements fit, they share what space there is, and are rounded. */
static void squeeze_items(Box *box, int available_width) {
    int values = 0;
    for (const Item *item = box->items; item < box->items + box->item_count; item++)
        values += item->has_value;
    line_up_items(box, 0, (available_width - 1 - GAP_COLUMN * (box->item_count - values)) / MAX(values, 1));
}

void box_fill_strip(const Diagram *diagram, Box *box) {
    int available_width = diagram->width - diagram_left(diagram) - 4;
    for (int capacity = available_width / USUAL_COLUMN;; capacity--) {
        box->item_count = 0;
        box_add_elements(diagram, box, capacity);
        int width = line_up_items(box, 0, widest_item(diagram, box, USUAL_COLUMN)) + 1;
        if (width > available_width && capacity <= 2)
            squeeze_items(box, available_width);
        if (width <= available_width || capacity <= 2)
            return;
        capacity = MIN(capacity, box->item_count);
    }
}

/* ---- Matrices: all rows show the same indexes, in columns of the same width ---- */

typedef struct Matrix {
    Box **rows;
    int count;
    int32_t longest, in_action;
    int heading, footer; /* widths */
} Matrix;

/* Gives each row the page of `count` elements that has the one in action. Returns the width that a column needs. */
static int fill_rows(const Diagram *diagram, const Matrix *matrix, int32_t count) {
    int32_t first = matrix->in_action / count * count;
    int column = 2;
    for (int i = 0; i < matrix->count; i++) {
        Box *row = matrix->rows[i];
        row->item_count = 0;
        if (first > 0)
            box_add_item(row, "…", STYLE_QUIET);
        for (int32_t index = first; index < row->object.length && index - first < count; index++)
            add_element(diagram, row, index);
        if (row->object.length - first > count)
            box_add_item(row, "…", STYLE_QUIET);
        column = widest_item(diagram, row, column);
    }
    return column;
}

/* The rows go without their type before they go without elements, unless they are bulky. */
static void fit_rows(const Diagram *diagram, Matrix *matrix, int available_width) {
    int32_t count = CLAMP(matrix->longest > BULKY ? BULKY_SHOWN : matrix->longest, 1, MAX(available_width / 2, 1));
    int column = fill_rows(diagram, matrix, count);
    if (matrix->heading + count * column > available_width) {
        matrix->heading = 0;
        for (int i = 0; i < matrix->count; i++) {
            Box *row = matrix->rows[i];
            row->title.width = row->title.count = text_width(row->label);
            matrix->heading = MAX(matrix->heading, row->title.width);
        }
    }
    available_width -= matrix->heading;
    while (count > 1 && count * column + (count < matrix->longest ? 4 : 0) > available_width)
        column = fill_rows(diagram, matrix, --count);
    /* A single element that is still too wide is rounded. */
    if (count == 1)
        column = MIN(column, MAX(available_width - (matrix->longest > 1 ? 2 * GAP_COLUMN : 0), USUAL_COLUMN));
    if (count * USUAL_COLUMN <= available_width && count == matrix->longest)
        column = MAX(column, USUAL_COLUMN);
    for (int i = 0; i < matrix->count; i++) {
        Box *row = matrix->rows[i];
        row->width = line_up_items(row, matrix->heading, column) + 1 + row->footer.width + 2;
    }
}

bool box_is_matrix(const Diagram *diagram, const Box *box) {
    const char *name = inspect_class(diagram->vm, box->object.type).name;
    return box->shape == SHAPE_OF_LIST && g_str_has_prefix(name, "[[") && strlen(name) == 3;
}

void box_make_matrix(const Diagram *diagram, Box *box, int available_width) {
    Matrix matrix = {.rows = text_alloc((size_t)diagram->box_count * sizeof(Box *))};
    for (Box *row = diagram->boxes; row < diagram->boxes + diagram->box_count; row++) {
        if (row->parent != box - diagram->boxes || row->shape != SHAPE_OF_STRIP)
            continue;
        int32_t in_action = (int32_t)element_in_action(diagram, row->object.ref);
        row->shape = SHAPE_OF_ROW;
        row->height = 1;
        row->reserved_width = 0;
        matrix.rows[matrix.count++] = row;
        matrix.longest = MAX(matrix.longest, row->object.length);
        matrix.in_action = MAX(matrix.in_action, in_action);
        matrix.heading = MAX(matrix.heading, row->title.width);
        matrix.footer = MAX(matrix.footer, row->footer.width);
    }
    if (matrix.count == 0)
        return;
    /* In a narrow space the elements matter more than the name of the heap space. */
    if (available_width - matrix.footer < MIN_ROW_WIDTH) {
        matrix.footer = 0;
        for (int i = 0; i < matrix.count; i++)
            matrix.rows[i]->footer = (Line){};
    }
    fit_rows(diagram, &matrix, available_width - matrix.footer - 3);

    const Box *longest = matrix.rows[0];
    for (int i = 1; i < matrix.count; i++)
        longest = matrix.rows[i]->item_count > longest->item_count ? matrix.rows[i] : longest;
    box->ruler = longest;
}
