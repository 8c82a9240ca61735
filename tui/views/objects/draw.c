/* Turning the arranged boxes into rows of text. */
#include "base/translate.h"
#include "views/objects/canvas.h"

static void put_symbol(Canvas *canvas, int x, int y, uint32_t symbol, Style style) {
    if (canvas_contains(canvas, x, y))
        *canvas_get_cell(canvas, x, y) = (CanvasCell){.symbol = symbol, .style = style, .is_solid = true};
}

static void put_text(Canvas *canvas, const Box *box, int x, int y, Line text) {
    if (!canvas_contains(canvas, x, y) || text.width == 0)
        return;
    if (box->reach == REACH_NONE)
        line_restyle(&text, 0, STYLE_GARBAGE);
    Line *copy = text_alloc(sizeof *copy);
    *copy = text;
    canvas_get_cell(canvas, x, y)->text = copy;
}

static void draw_border(Canvas *canvas, const Box *box) {
    /* Row by row: three for the top, three for the sides and the inside, three for the bottom. */
    const uint32_t *symbols = box->height == 1 ? U"( )" : box->reach == REACH_NONE ? U"┌┄┐┆ ┆└┄┘" : U"┌─┐│ │└─┘";
    Style style = box->reach == REACH_NONE ? STYLE_GARBAGE : box->is_new ? STYLE_CHANGED : STYLE_QUIET;
    int right = box->x + box->width - 1, bottom = box->y + box->height - 1;
    for (int y = box->heading_y; y <= bottom; y++) {
        int row = y == box->heading_y ? 0 : y < bottom ? 1 : 2;
        for (int x = box->x; x <= right && canvas_contains(canvas, x, y); x++) {
            int column = x == box->x ? 0 : x < right ? 1 : 2;
            put_symbol(canvas, x, y, symbols[3 * row + column], style);
            canvas_get_cell(canvas, x, y)->is_corner = row != 1 && column != 1;
        }
    }
    if (box->is_new)
        put_symbol(canvas, box->x, box->heading_y, '*', STYLE_CHANGED);
    if (box->heading_y > box->y)
        put_symbol(canvas, right, box->heading_y, U'⋮', style);
}

/* An element side by side with others, or its index. */
static void draw_cell(Canvas *canvas, const Box *box, const Item *item, int y, Line text) {
    line_cut(&text, item->width);
    put_text(canvas, box, box->x + 1 + item->x + item->width - text.width, y, text);
}

static void draw_item(const Diagram *diagram, Canvas *canvas, const Box *box, const Item *item) {
    if (!item->is_visible)
        return;
    int y = item_row(box, item);
    Line name = line_of(item->name_style, item->name);
    Line value = item->has_value ? item_format_value(diagram, item) : (Line){0};
    if (item->is_bare) {
        if (item->is_changed && !item_referent(item))
            put_symbol(canvas, box->x + 1 + item->x, y, '*', STYLE_CHANGED);
        return;
    }
    if (box->shape == SHAPE_OF_STRIP || box->shape == SHAPE_OF_ROW) {
        draw_cell(canvas, box, item, y, item->has_value ? value : name);
        if (box->shape == SHAPE_OF_STRIP && item->has_value)
            draw_cell(canvas, box, item, y + 1, name);
        return;
    }
    bool is_variable = box == &diagram->variables;
    int padding = diagram_is_wide(diagram);
    Line row = line_of(STYLE_PLAIN, (is_variable ? item->has_value : padding) ? " " : "");
    line_append(&row, &name);
    line_cut(&value, item->width - padding - MIN(row.width, 4));
    if (item->has_value)
        line_fit(&row, item->width - padding - value.width);
    line_append(&row, &value);
    line_cut(&row, item->width + is_variable);
    put_text(canvas, box, box->x + 1, y, row);
}

static void draw_ruler(Canvas *canvas, const Box *matrix) {
    const Box *row = matrix->ruler;
    for (const Item *item = row->items; item < row->items + row->item_count; item++) {
        for (int x = 0; x < item->width; x++)
            put_symbol(canvas, row->x + 1 + item->x + x, matrix->heading_y, ' ', STYLE_PLAIN);
        draw_cell(canvas, row, item, matrix->heading_y, line_of(STYLE_QUIET, item->has_value ? item->name : ""));
    }
}

static void draw_box(const Diagram *diagram, Canvas *canvas, const Box *box) {
    draw_border(canvas, box);
    put_text(canvas, box, box->x + 1, box->heading_y, box->title);
    for (int i = 0; i < box->item_count; i++)
        draw_item(diagram, canvas, box, &box->items[i]);
    if (box->ruler)
        draw_ruler(canvas, box);
}

/* A child of a tree's node that has only a dot and no wire needs a label, which replaces the footer. */
static void draw_footer(const Diagram *diagram, Canvas *canvas, const Box *box) {
    int right = box->x + box->width - 1, y = box->shape == SHAPE_OF_STRIP ? box->y : box->y + box->height - 1;
    bool has_label = false;
    for (const Item *item = box->items; item < box->items + box->item_count; item++) {
        if (!item->is_bare || item->is_wired || !item_referent(item))
            continue;
        Line value = item_format_value(diagram, item), label = line_from(&value, 1);
        put_text(canvas, box, item->role == ROLE_LEFT ? box->x + 1 : right - label.width, y, label);
        has_label = true;
    }
    if (!has_label)
        put_text(canvas, box, right - box->footer.width, y, box->footer);
}

static void draw_note(const Diagram *diagram, Canvas *canvas) {
    Line note = {0};
    line_format(&note, STYLE_QUIET, _("%s more. Enter on a ○, or :object #N, shows one."),
                text_number(diagram->left_out));
    for (int x = diagram_left(diagram); x < canvas->width; x++)
        put_symbol(canvas, x, diagram->height - 1, 0, STYLE_PLAIN);
    put_text(canvas, &diagram->variables, diagram_left(diagram), diagram->height - 1, note);
}

/* A wire's bends are round, unlike the corners of a box. */
static uint32_t get_wire_symbol(unsigned arms) {
    return U" │││─╯╮┤─╰╭├─┴┬╫"[arms];
}

static Line format_row(const Canvas *canvas, int y) {
    Line row = {0};
    int end = canvas->width;
    for (const CanvasCell *last;
         end > 0 && !(last = canvas_get_cell(canvas, end - 1, y))->text && !last->symbol && !last->arms;)
        end--;
    while (row.width < end) {
        const CanvasCell *cell = canvas_get_cell(canvas, row.width, y);
        Glyph glyph = {cell->symbol ? cell->symbol : get_wire_symbol(cell->arms), cell->style, 1};
        line_append(&row, cell->text ? cell->text : &(Line){&glyph, 1, 1, 1});
    }
    return row;
}

Line *diagram_draw(const Diagram *diagram) {
    Canvas canvas = {diagram->width, diagram->top, diagram->rows, nullptr};
    canvas.cells = text_alloc((size_t)canvas.width * (size_t)canvas.height * sizeof(CanvasCell));
    for (int i = 0; i < canvas.width * canvas.height; i++)
        canvas.cells[i].is_solid = i % canvas.width < diagram->variables.width - 1;
    for (int i = 0; i < diagram->variables.item_count; i++)
        draw_item(diagram, &canvas, &diagram->variables, &diagram->variables.items[i]);
    for (int i = 0; i < diagram->box_count; i++)
        if (diagram->boxes[i].is_visible)
            draw_box(diagram, &canvas, &diagram->boxes[i]);
    if (diagram->left_out > 0)
        draw_note(diagram, &canvas);
    wires_draw(diagram, &canvas);
    for (int i = 0; i < diagram->box_count; i++)
        if (diagram->boxes[i].is_visible)
            draw_footer(diagram, &canvas, &diagram->boxes[i]);

    Line *rows = text_alloc((size_t)diagram->rows * sizeof *rows);
    for (int i = 0; i < diagram->rows; i++)
        rows[i] = format_row(&canvas, diagram->top + i);
    return rows;
}
