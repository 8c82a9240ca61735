/* Following the selection from slot to object, class and pool entry, and the stack that leads back. */
#pragma once

#include "debugger/view_state.h"

/* The commands `follow` and `return`. */
bool follow_selection(Session *session, const char *arguments);
bool follow_back(Session *session, const char *arguments);

/* Selects a target in this view or else in the first that shows it, so that Backspace returns. False if none does. */
bool follow_to_target(Session *session, Target target);

/* Shows another view, from which Backspace returns. */
void follow_to_view(ViewState *view_state, const View *view);
