/* Moving about the window: the focus, the cursor, scrolling and the mouse. */
#pragma once

#include "debugger/panel.h"

/* Finds the panel that has the focus. If none has, View.default_focus is given it. False if no panel is shown. */
bool navigation_find_focus(Session *session, Placement *placement);

void navigation_scroll(Session *session, Placement placement, int rows, int columns);

/* Moves the cursor by `distance` selectable regions, or scrolls by as many rows where it cannot move. */
void navigation_move_cursor(Session *session, int distance);

/* Shows the panel that has the focus alone, or all panels again. Closes the overlay. */
void navigation_set_zoom(Session *session, bool is_zoomed);

/* Each returns whether the key was one for it. */
bool navigation_handle_mouse(Session *session, Key key);
bool navigation_handle_page_key(Session *session, Key key); /* in an overlay */
