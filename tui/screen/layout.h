/* Dividing an area into rectangles, and drawing the borders that they share. A rectangle includes its border. */
#pragma once

#include "screen/display.h"

/* Each cuts a part off `rest` that has so many columns or rows inside its border, or as many as there are. */
Rect take_left(Rect *rest, int columns);
Rect take_right(Rect *rest, int columns);
Rect take_top(Rect *rest, int rows);
Rect take_bottom(Rect *rest, int rows);

/* The border of `rects[focused_index]` stands out; -1 is for none. */
void layout_draw_borders(const Rect *rects, int count, int focused_index);
