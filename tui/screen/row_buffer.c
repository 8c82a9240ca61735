#include "screen/row_buffer.h"

#include <glib.h>

#define WHOLE_ROW INT16_MAX

int row_buffer_row_on_screen(const RowBuffer *buffer, int row) {
    if (row < buffer->pinned)
        return row;
    int shown = row - buffer->top + buffer->pinned;
    return row >= buffer->top && shown < buffer->height ? shown : -1;
}

Line *row_buffer_add_row(RowBuffer *buffer) {
    int shown = row_buffer_row_on_screen(buffer, buffer->count++);
    return buffer->visible && shown >= 0 ? &buffer->visible[shown] : NULL;
}

bool row_buffer_skip(RowBuffer *buffer, int rows) {
    for (int i = 0; buffer->visible && i < rows; i++)
        if (row_buffer_row_on_screen(buffer, buffer->count + i) >= 0)
            return false;
    buffer->count += rows;
    return true;
}

void row_buffer_add_lines(RowBuffer *buffer, const Lines *lines) {
    for (int i = 0; i < lines->count; i++) {
        Line *row = row_buffer_add_row(buffer);
        if (row)
            line_append(row, &lines->items[i]);
    }
}

void row_buffer_add_text(RowBuffer *buffer, Style style, const char *text) {
    Lines lines = {0};
    lines_wrap_text(&lines, style, text, buffer->width);
    row_buffer_add_lines(buffer, &lines);
}

void row_buffer_add_region_in_row(RowBuffer *buffer, Target target, int row, int x, int width) {
    if (buffer->visible)
        return;
    buffer->regions =
        text_grow(buffer->regions, buffer->region_count, &buffer->region_capacity, sizeof(SelectableRegion));
    buffer->regions[buffer->region_count++] = (SelectableRegion){target, row, x, width};
}

void row_buffer_add_region_at(RowBuffer *buffer, Target target, int x, int width) {
    row_buffer_add_region_in_row(buffer, target, buffer->count - 1, x, width);
}

void row_buffer_add_region(RowBuffer *buffer, Target target) {
    row_buffer_add_region_at(buffer, target, 0, WHOLE_ROW);
}

void row_buffer_set_anchor(RowBuffer *buffer) {
    buffer->anchor = buffer->count - 1;
}

void row_buffer_keep_together(RowBuffer *buffer, int first, int last) {
    buffer->keep_first = first;
    buffer->keep_last = last;
}

void row_buffer_pin(RowBuffer *buffer) {
    if (!buffer->visible && buffer->count < buffer->height)
        buffer->pinned = buffer->count;
}

int row_buffer_find(const RowBuffer *buffer, Target target) {
    for (int i = 0; i < buffer->region_count; i++)
        if (target_equals(buffer->regions[i].target, target))
            return i;
    return -1;
}

/* Turns whole pages that overlap, so that a panel stays still while its anchor moves within one. */
static int top_for_anchor(const RowBuffer *buffer) {
    int available = buffer->height - buffer->pinned;
    int anchor = MAX(buffer->anchor - buffer->pinned, 0);
    int margin = available >= 12 ? 2 : available >= 3 ? 1 : 0;
    int group_rows = buffer->keep_last - buffer->keep_first + 1;
    if (group_rows <= available && buffer->keep_first <= buffer->anchor && buffer->anchor <= buffer->keep_last)
        return buffer->keep_last < buffer->height ? 0 : buffer->keep_first - (available - group_rows) / 2;
    int stride = available - 2 * margin;
    return buffer->pinned + MAX(anchor - margin, 0) / stride * stride;
}

void row_buffer_scroll(RowBuffer *buffer, int top, int cursor_index) {
    buffer->top = top >= 0 ? top : top_for_anchor(buffer);
    if (top < 0 && cursor_index >= 0 && row_buffer_row_on_screen(buffer, buffer->regions[cursor_index].row) < 0) {
        buffer->anchor = buffer->regions[cursor_index].row;
        buffer->keep_last = -1;
        buffer->top = top_for_anchor(buffer);
    }
    buffer->top = MAX(MIN(buffer->top, buffer->count - buffer->height + buffer->pinned), buffer->pinned);
}

void row_buffer_mark_region(RowBuffer *buffer, const SelectableRegion *region, Style flag) {
    Line *line = &buffer->visible[row_buffer_row_on_screen(buffer, region->row)];
    if (flag == STYLE_SELECTED)
        line_pad(line, MIN(region->x + region->width, buffer->width));
    int column = 0;
    for (int i = 0; i < line->count; column += line->glyphs[i++].width)
        if (column >= region->x && column < region->x + region->width &&
            (flag != STYLE_HIGHLIGHTED || line->glyphs[i].code != ' '))
            line->glyphs[i].style =
                flag |
                (flag == STYLE_SELECTED ? STYLE_FOCUS | (line->glyphs[i].style & STYLE_FIGURE) : line->glyphs[i].style);
}

/* Arrows in the right border say that rows are out of sight. */
static void draw_arrows(Rect rect, const RowBuffer *buffer) {
    int above = buffer->top - buffer->pinned;
    int below = buffer->count - above - buffer->height;
    Line up = line_of(STYLE_QUIET, "↑");
    Line down = line_of(STYLE_QUIET, above > 0 && buffer->height - buffer->pinned == 1 ? "↕" : "↓");
    if (above > 0)
        display_line(rect.x + rect.width - 1, rect.y + 1 + buffer->pinned, 1, &up);
    if (below > 0)
        display_line(rect.x + rect.width - 1, rect.y + buffer->height, 1, &down);
}

void row_buffer_draw(const RowBuffer *buffer, Rect rect, int left) {
    draw_arrows(rect, buffer);
    for (int row = 0; row < buffer->height; row++) {
        Line line = buffer->visible[row];
        if (left > 0 && line.width > 0) {
            Line rest = line_from(&line, left + 1);
            line = line_of(STYLE_QUIET, "…");
            line_append(&line, &rest);
        }
        display_line(rect.x + 1, rect.y + 1 + row, buffer->width, &line);
    }
}
