/* A screen as SVG elements, for a picture or a page. Text stays text, and can be selected. */
#pragma once

#include "export/screen_snapshot.h"

/* The attributes of the svg element that holds the rest. */
char *svg_attributes(const ScreenSnapshot *snapshot);

/* The paper, lines and blocks, which come first. */
char *svg_shapes(const ScreenSnapshot *snapshot);

/* The content of a text element, whose baseline is at SVG_BASELINE + y * SVG_ROW. */
char *svg_row(const ScreenSnapshot *snapshot, int y);

#define SVG_UNIT 12
#define SVG_ROW (2 * SVG_UNIT)
#define SVG_BASELINE 18
