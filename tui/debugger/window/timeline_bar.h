/* The line that shows where in the run the position is, with marks for collections, exceptions, thread switches and
 * bookmarks. */
#pragma once

#include "debugger/panel.h"

void timeline_bar_draw(const Session *session, int row);

/* Goes to the mark at this column, or else to the step that the column stands for. */
void timeline_bar_click(Session *session, int x);
