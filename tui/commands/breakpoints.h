/* Parsing the location of a breakpoint, for other commands that take one. */
#pragma once

#include "debugger/command.h"

/* A new list that holds the breakpoint which `break` would set for this text; or NULL, having failed the session. */
GArray *breakpoints_for_location(Session *session, const char *location);

/* For Command.complete: methods. */
void breakpoints_complete(const Session *session, const char *word, StringList *candidates);
