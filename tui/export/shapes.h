/* Box lines and blocks as rectangles. No font makes them meet at every size, so no picture leaves them to one. */
#pragma once

#include "export/screen_snapshot.h"

#define SHAPE_SOLID 8
#define SHAPES_MAX 8

typedef struct BoxDrawingShape {
    Rect rect;
    int eighths; /* of ink; the rest is paper */
} BoxDrawingShape;

/* The rectangles of a character in a cell that is `unit` wide and twice as high. Returns 0 for one that a font draws.
 */
int shapes_of(const char *text, int unit, BoxDrawingShape shapes[SHAPES_MAX]);

Rect shapes_underline(int columns, int unit);

typedef struct Patch {
    Rect rect;
    Rgb color;
} Patch;

/* All of a screen that is not text, to be painted in this order over its paper: backgrounds, lines, blocks and
 * underlines. Neighbours are joined, since a viewer would show a seam between them. */
GArray *shapes_of_snapshot(const ScreenSnapshot *snapshot, int unit);
