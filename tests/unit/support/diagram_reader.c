#include "support/diagram_reader.h"

#include <criterion/criterion.h>
#include <wchar.h>

#include "debugger/window/window.h"

enum { UP, DOWN, LEFT, RIGHT };
static const int step_x[] = {0, 0, -1, 1}, step_y[] = {-1, 1, 0, 0};

#define ASSERT_AT(condition, problem, x, y) cr_assert(condition, "%s at (%d, %d):\n%s", problem, x, y, drawing->text)

static bool is_one_of(gunichar symbol, const wchar_t *symbols) {
    return wcschr(symbols, (wchar_t)symbol);
}

gunichar drawing_get_cell(const Drawing *drawing, int x, int y) {
    return x < 0 || y < 0 || x >= drawing->width || y >= drawing->height ? ' ' : drawing->cells[y * drawing->width + x];
}

const char *drawing_get_text(const Drawing *drawing, int x, int end_x, int y) {
    g_autoptr(GString) text = g_string_new("");
    for (; x < end_x; x++)
        g_string_append_unichar(text, drawing_get_cell(drawing, x, y));
    return text_format("%s", text->str);
}

/* ---- Boxes ---- */

const DrawnBox *drawing_get_box_at(const Drawing *drawing, int x, int y) {
    for (const DrawnBox *box = drawing->boxes; box < drawing->boxes + drawing->box_count; box++)
        if (x >= box->rect.x && x < box->rect.x + box->rect.width && y >= box->rect.y &&
            y < box->rect.y + box->rect.height)
            return box;
    return nullptr;
}

const DrawnBox *drawing_find_box(const Drawing *drawing, uint32_t object_id) {
    for (const DrawnBox *box = drawing->boxes; box < drawing->boxes + drawing->box_count; box++)
        if (box->object_id == object_id)
            return box;
    return nullptr;
}

/* Reads the box whose heading starts at (x, y). */
static DrawnBox read_box(const Drawing *drawing, int x, int y) {
    DrawnBox box = {(uint32_t)strtoul(drawing_get_text(drawing, x + 2, x + 12, y), nullptr, 10), {x, y, 2, 1}, false};
    while (!is_one_of(drawing_get_cell(drawing, x + box.rect.width - 1, y), L"┐+⋮)")) {
        /* ASCII has one symbol for the corner of a scrolled box and for the ellipsis in a pill. */
        if (drawing_get_cell(drawing, x + box.rect.width - 1, y) == '~' && drawing_get_cell(drawing, x, y) != '(')
            break;
        ASSERT_AT(x + box.rect.width++ < drawing->width, "a box has no right border", x, y);
    }
    if (drawing_get_cell(drawing, x + box.rect.width - 1, y) == ')')
        return box;
    do {
        box.is_cut = y + box.rect.height == drawing->height;
        box.rect.height += !box.is_cut;
    } while (!box.is_cut && !is_one_of(drawing_get_cell(drawing, x, y + box.rect.height - 1), L"└+"));
    return box;
}

static void read_boxes(Drawing *drawing) {
    for (int y = 0; y < drawing->height; y++) {
        for (int x = drawing->dot_column + 1; x < drawing->width; x++) {
            if (!is_one_of(drawing_get_cell(drawing, x, y), L"┌+(*") || drawing_get_cell(drawing, x + 1, y) != '#' ||
                drawing_get_box_at(drawing, x, y))
                continue;
            DrawnBox box = read_box(drawing, x, y);
            ASSERT_AT(!drawing_find_box(drawing, box.object_id), "an object has two boxes", x, y);
            drawing->boxes = text_grow(drawing->boxes, drawing->box_count, &drawing->box_capacity, sizeof box);
            drawing->boxes[drawing->box_count++] = box;
        }
    }
}

Drawing drawing_read(const Session *session) {
    Placement placement;
    cr_assert(layout_find(window_get_layout(session), "objects", &placement));
    window_draw(session);
    Drawing drawing = {.buffer = panel_measure(&session->scene, placement), .text = ""};
    drawing.width = drawing.buffer.width;
    drawing.height = drawing.buffer.height;
    for (int i = 0; i < drawing.buffer.region_count; i++)
        if (drawing.buffer.regions[i].x == 0)
            drawing.dot_column = MAX(drawing.dot_column, drawing.buffer.regions[i].width);
    size_t cell_count = (size_t)drawing.width * (size_t)drawing.height;
    drawing.cells = text_alloc(cell_count * sizeof(gunichar));
    drawing.is_traced = text_alloc(cell_count);
    for (int y = 0; y < drawing.height; y++) {
        for (int x = 0; x < drawing.width; x++) {
            Cell cell = display_cell(placement.rect.x + 1 + x, placement.rect.y + 1 + y);
            drawing.cells[y * drawing.width + x] = g_utf8_get_char(cell.text);
        }
        const char *row = drawing_get_text(&drawing, 0, drawing.width, y);
        drawing.text = text_format("%s%s\n", drawing.text, row);
        /* The note about omitted objects is prose. */
        const char *note = strstr(row, " more. ");
        for (int x = note ? (int)g_utf8_pointer_to_offset(row, note) : drawing.width; x < drawing.width; x++)
            drawing.cells[y * drawing.width + x] = ' ';
    }
    read_boxes(&drawing);
    return drawing;
}

/* ---- Wires ---- */

/* A symbol has `arm_count` arms, among the directions that `arms` names. In ASCII those are more than it has. */
typedef struct WireSymbol {
    const wchar_t *symbols;
    const char *arms;
    int arm_count;
} WireSymbol;

static const WireSymbol wire_symbols[] = {
    {L"─-", "LR", 2},  {L"│|", "UD", 2},   {L"╭", "DR", 2},  {L"╮", "DL", 2},  {L"╰", "UR", 2},  {L"╯", "UL", 2},
    {L".", "DLR", 2},  {L"'", "ULR", 2},   {L"├", "UDR", 3}, {L"┤", "UDL", 3}, {L"┬", "DLR", 3}, {L"┴", "ULR", 3},
    {L"+", "UDLR", 3}, {L"╫)", "UDLR", 4}, {L"▲^", "D", 1},  {L"▼v", "U", 1},  {L"◀<", "R", 1},  {L"▶>", "L", 1},
};

static const WireSymbol *get_wire_symbol(const Drawing *drawing, int x, int y) {
    if (x <= drawing->dot_column || drawing_get_box_at(drawing, x, y))
        return nullptr;
    for (size_t i = 0; i < G_N_ELEMENTS(wire_symbols); i++)
        if (is_one_of(drawing_get_cell(drawing, x, y), wire_symbols[i].symbols))
            return &wire_symbols[i];
    return nullptr;
}

/* A hollow dot counts as connected, because a wire that seems to touch one is an error. */
static bool may_have_arm(const Drawing *drawing, int x, int y, int direction) {
    const WireSymbol *symbol = get_wire_symbol(drawing, x, y);
    if (symbol)
        return strchr(symbol->arms, "UDLR"[direction]);
    return direction >= LEFT && is_one_of(drawing_get_cell(drawing, x, y), L"●@○o");
}

static bool is_connected(const Drawing *drawing, int x, int y, int direction) {
    return may_have_arm(drawing, x, y, direction) &&
           may_have_arm(drawing, x + step_x[direction], y + step_y[direction], direction ^ 1);
}

static const DrawnBox *get_arrowhead_target(const Drawing *drawing, int x, int y, int direction) {
    const DrawnBox *box = drawing_get_box_at(drawing, x + step_x[direction], y + step_y[direction]);
    ASSERT_AT(box, "an arrow points at no box", x, y);
    bool is_on_border_row = y == box->rect.y || (!box->is_cut && y == box->rect.y + box->rect.height - 1);
    ASSERT_AT(direction < LEFT || is_on_border_row, "an arrow points at a field", x, y);
    return box;
}

/* Enters (x, y) in `direction`, and stores the box at the arrowhead in `*target`. */
static void trace_cell(Drawing *drawing, int x, int y, int direction, int depth, const DrawnBox **target) {
    const WireSymbol *symbol = get_wire_symbol(drawing, x, y);
    if (!symbol) {
        ASSERT_AT(is_one_of(drawing_get_cell(drawing, x, y), L"●@"), "a wire ends without a dot", x, y);
        return;
    }
    ASSERT_AT(depth < drawing->width * drawing->height, "a wire has a cycle", x, y);
    drawing->is_traced[y * drawing->width + x] = true;
    int arm_count = 0;
    for (int arm = UP; arm <= RIGHT; arm++)
        arm_count += is_connected(drawing, x, y, arm);
    ASSERT_AT(arm_count == symbol->arm_count, "a wire is severed or ambiguous", x, y);
    if (arm_count == 1) {
        ASSERT_AT(!*target, "a wire has two arrowheads", x, y);
        *target = get_arrowhead_target(drawing, x, y, direction);
    }
    for (int arm = UP; arm <= RIGHT; arm++)
        if (arm_count == 4 ? arm == direction : arm != (direction ^ 1) && is_connected(drawing, x, y, arm))
            trace_cell(drawing, x + step_x[arm], y + step_y[arm], arm, depth + 1, target);
}

const DrawnBox *drawing_trace_wire(Drawing *drawing, int x, int y) {
    const DrawnBox *holder = drawing_get_box_at(drawing, x, y), *target = nullptr;
    int direction = holder && x == holder->rect.x ? LEFT : RIGHT;
    ASSERT_AT(is_connected(drawing, x, y, direction), "a dot has no wire", x, y);
    trace_cell(drawing, x + step_x[direction], y, direction, 0, &target);
    ASSERT_AT(target, "a wire has no arrowhead", x, y);
    return target;
}

void drawing_assert_all_traced(const Drawing *drawing) {
    for (int y = 0; y < drawing->height; y++)
        for (int x = 0; x < drawing->width; x++)
            ASSERT_AT(!get_wire_symbol(drawing, x, y) || drawing->is_traced[y * drawing->width + x],
                      "a line belongs to no reference, or a box has no heading", x, y);
}
