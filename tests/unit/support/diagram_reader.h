/* Reads the drawn cells of the Objects panel back into boxes and wires, as a user would. It shares no code with the
 * diagram, and a picture that can be read in more than one way fails the current test. */
#pragma once

#include "debugger/session.h"

typedef struct DrawnBox {
    uint32_t object_id;
    Rect rect;
    bool is_cut; /* its bottom border is below the panel */
} DrawnBox;

typedef struct Drawing {
    int width, height;
    int dot_column; /* of the variables */
    gunichar *cells;
    const char *text; /* for messages */
    RowBuffer buffer;
    DrawnBox *boxes;
    int box_count, box_capacity;
    bool *is_traced; /* for each cell */
} Drawing;

/* Draws the window and reads its Objects panel, into scratch memory. */
Drawing drawing_read(const Session *session);

/* A space if (x, y) is outside the panel. */
gunichar drawing_get_cell(const Drawing *drawing, int x, int y);

/* The text of row `y` from column `x` up to, but not including, `end_x`. */
const char *drawing_get_text(const Drawing *drawing, int x, int end_x, int y);

/* Each returns null if there is no such box. */
const DrawnBox *drawing_get_box_at(const Drawing *drawing, int x, int y);
const DrawnBox *drawing_find_box(const Drawing *drawing, uint32_t object_id);

/* Follows the wire from the dot at (x, y), with all that join it, and returns the box at its only arrowhead. */
const DrawnBox *drawing_trace_wire(Drawing *drawing, int x, int y);

/* Asserts that every piece of wire belongs to one that has been traced. */
void drawing_assert_all_traced(const Drawing *drawing);
