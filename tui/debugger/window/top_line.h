/* The first row of the screen: the program's name, a tab for each view, and the position. */
#pragma once

#include "debugger/panel.h"

void top_line_draw(const Session *session);

/* The view whose tab is at this column, or NULL. */
const View *top_line_tab_at(const Session *session, int x);
