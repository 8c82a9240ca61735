/* Characters from the machine's fonts, each fitted to its cells. */
#pragma once

#include <cairo.h>

#include "export/writer.h"

typedef struct Font Font;

/* For cells that are `unit` wide and twice as high. A missing font is reported to the sink. */
Font *font_create(Sink *sink, int unit, bool for_pixels);
void font_free(Font *font);

/* In the current colour, with the cell's top left corner at x and y. */
void font_draw(Font *font, cairo_t *cairo, const Cell *cell, double x, double y);

/* Tells apart cells that are drawn differently, whatever their colours. */
typedef struct CellKey {
    char text[sizeof((Cell *)0)->text + 2];
} CellKey;

CellKey font_key(const Cell *cell);
