/* The bottom line of the display: key hints, or the status of work in progress. */
#pragma once

#include "base/line.h"

/* `hints` has the form "`→` step  `←` back": two spaces between hints, and each key in backquotes. Returns as many as
 * fit in `width`, and always the last. */
Line status_line_format_hints(const char *hints, int width);

/* These overwrite the bottom line while nothing else may be drawn. A negative `fraction` is unknown. */
void status_line_draw(const char *text);
void status_line_draw_progress(uint64_t steps, double fraction);
