/* The widget in which a panel is shown: scrollable rows, parts of which can be selected. */
#pragma once

#include "screen/display.h"
#include "screen/target.h"

typedef struct SelectableRegion {
    Target target;
    int row, x, width;
} SelectableRegion;

/* The buffer to which a panel adds its rows. `Panel.fill` is called once to count them and again to draw those that are
 * in sight, and must add the same rows and selectable regions each time. It may add thousands, but of a million it
 * shows those around the selection. A row that is too wide ends in an ellipsis, and can be scrolled sideways. */
typedef struct RowBuffer {
    int width, height; /* inside the border */
    int count;         /* rows so far */

    int pinned, anchor, keep_first, keep_last;
    int top; /* the first row in sight below the pinned ones */
    Line *visible;
    SelectableRegion *regions;
    int region_count, region_capacity;
} RowBuffer;

/* Adds a row. NULL if it is not going to be drawn, so that nobody spends time on its text. */
Line *row_buffer_add_row(RowBuffer *buffer);

/* Adds so many rows if none of them is going to be drawn. Otherwise it adds none, and returns false. */
bool row_buffer_skip(RowBuffer *buffer, int rows);

/* Adds rows that are made already. */
void row_buffer_add_lines(RowBuffer *buffer, const Lines *lines);

/* Adds text, wrapped to the row buffer's width. */
void row_buffer_add_text(RowBuffer *buffer, Style style, const char *text);

/* Makes the row that was last added selectable, or these columns of it. Up and Down go through selectable regions in
 * this order. */
void row_buffer_add_region(RowBuffer *buffer, Target target);
void row_buffer_add_region_at(RowBuffer *buffer, Target target, int x, int width);

/* The same in any row, for a panel whose cursor does not go row by row. */
void row_buffer_add_region_in_row(RowBuffer *buffer, Target target, int row, int x, int width);

/* The row that was last added is where the action is: it is kept in sight until the user scrolls or selects. */
void row_buffer_set_anchor(RowBuffer *buffer);

/* These rows, which include the anchor, are shown together if they fit, so that a loop does not make the panel jump. */
void row_buffer_keep_together(RowBuffer *buffer, int first, int last);

/* The rows so far are a heading, which does not scroll. */
void row_buffer_pin(RowBuffer *buffer);

/* ---- For the code that shows a filled buffer ---- */

/* The index of the selectable region with this target, or -1. */
int row_buffer_find(const RowBuffer *buffer, Target target);

/* Which row inside the border shows this row of the row buffer, or -1. */
int row_buffer_row_on_screen(const RowBuffer *buffer, int row);

/* Sets `buffer->top`. A negative `top` follows the anchor, or else region `cursor_index` if that would be out of sight.
 * `cursor_index` may be -1. */
void row_buffer_scroll(RowBuffer *buffer, int top, int cursor_index);

/* Adds `flag`, STYLE_SELECTED or STYLE_HIGHLIGHTED, to a region whose row is visible. */
void row_buffer_mark_region(RowBuffer *buffer, const SelectableRegion *region, Style flag);

/* Draws the visible rows inside `rect`, without their first `left` columns, and the scroll arrows in its border. */
void row_buffer_draw(const RowBuffer *buffer, Rect rect, int left);
