#include "screen/layout.h"

#include <glib.h>

/* Cuts `inner` off one dimension. What is left is empty unless it has space for a border and something inside. */
static void take(int *start, int *size, int *rest_start, int *rest_size, int inner, bool from_end) {
    if (inner <= 0) {
        *size = 0;
        return;
    }
    if (*rest_size - (inner + 1) < 3) {
        *rest_size = 0;
        return;
    }
    *size = inner + 2;
    *rest_size -= inner + 1;
    if (from_end)
        *start += *rest_size - 1;
    else
        *rest_start += inner + 1;
}

Rect take_left(Rect *rest, int columns) {
    Rect part = *rest;
    take(&part.x, &part.width, &rest->x, &rest->width, columns, false);
    return part;
}

Rect take_right(Rect *rest, int columns) {
    Rect part = *rest;
    take(&part.x, &part.width, &rest->x, &rest->width, columns, true);
    return part;
}

Rect take_top(Rect *rest, int rows) {
    Rect part = *rest;
    take(&part.y, &part.height, &rest->y, &rest->height, rows, false);
    return part;
}

Rect take_bottom(Rect *rest, int rows) {
    Rect part = *rest;
    take(&part.y, &part.height, &rest->y, &rest->height, rows, true);
    return part;
}

enum { UP = 1, DOWN = 2, LEFT = 4, RIGHT = 8, FOCUSED = 16 };

static void trace_border(uint8_t *grid, int columns, Rect rect, uint8_t flags) {
    int right = rect.x + rect.width - 1;
    int bottom = rect.y + rect.height - 1;
    for (int x = rect.x; x <= right; x++) {
        uint8_t arms = (x > rect.x ? LEFT : 0) | (x < right ? RIGHT : 0) | flags;
        grid[rect.y * columns + x] |= arms;
        grid[bottom * columns + x] |= arms;
    }
    for (int y = rect.y; y <= bottom; y++) {
        uint8_t arms = (y > rect.y ? UP : 0) | (y < bottom ? DOWN : 0) | flags;
        grid[y * columns + rect.x] |= arms;
        grid[y * columns + right] |= arms;
    }
}

static uint32_t get_border_symbol(unsigned arms) {
    return U" │││─┘┐┤─└┌├─┴┬┼"[arms];
}

void layout_draw_borders(const Rect *rects, int count, int focused_index) {
    Rect area = display_area();
    uint8_t *grid = text_alloc((size_t)area.width * (size_t)area.height);
    for (int i = 0; i < count; i++) {
        Rect rect = rects[i];
        if (rect.x >= 0 && rect.y >= 0 && rect.x + rect.width <= area.width && rect.y + rect.height <= area.height)
            trace_border(grid, area.width, rect, i == focused_index ? FOCUSED : 0);
    }
    for (int i = 0; i < area.width * area.height; i++) {
        Glyph glyph = {get_border_symbol(grid[i] % FOCUSED), grid[i] & FOCUSED ? STYLE_FOCUS : STYLE_BORDER, 1};
        if (grid[i])
            display_line(i % area.width, i / area.width, 1, &(Line){&glyph, 1, 1, 1});
    }
}
