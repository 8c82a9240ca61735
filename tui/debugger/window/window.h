/* The whole screen of a session: the tabs, a view's panels, the explanation or narration, the timeline bar, and the
 * bottom line. */
#pragma once

#include "debugger/panel.h"

/* Draws on the display, but does not flush it. */
void window_draw(const Session *session);

/* Adds the Done line, and the Next line if `with_next`. */
void window_add_explanation(const Scene *scene, bool with_next, Lines *lines, int width);

/* The panels that are shown, and where. */
Layout window_get_layout(const Session *session);

/* The view's panels, even if one of them is zoomed or not all of them fit. */
Layout window_get_panels(const Session *session);

/* The row of the timeline, or -1. */
int window_get_timeline_row(const Session *session);

/* Selects `target`, and gives the focus to a panel of this view that shows it. False if none does. */
bool window_reveal(Session *session, Target target);
