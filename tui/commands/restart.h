/* Running the program again as far as the same location, and comparing the two runs. */
#pragma once

#include "debugger/command.h"

/* The commands `restart`, `flags` and `statistics`. */
bool restart_run(Session *session, const char *flags);
bool restart_apply_comment_flags(Session *session, const char *arguments);
bool restart_print_statistics(Session *session, const char *arguments);
