/* Generates the lines of a random walk from the command table, the views and the current screen. */
#pragma once

#include "debugger/command.h"

/* Returns one line of the command language, or REVISIT_PREFIX and a moment, in scratch memory. No argument contains
 * '/' or '~', so a command can write only to the working directory or its parent. */
const char *actions_generate_line(const Session *session, GRand *random);
