/* Asking about values by name. No Java is run. */
#pragma once

#include "debugger/command.h"

/* What an expression names, with variables looked up in the selected frame; for no text, the selection. */
bool query_target(Session *session, const char *expression, Target *target);

/* For Command.complete: variables, classes and their fields. */
void query_complete(const Session *session, const char *word, StringList *candidates);
