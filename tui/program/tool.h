/* Running a compiler, which may take any time. */
#pragma once

#include "program/program.h"

/* From now on this is asked, again and again, while a tool runs. True ends the tool. */
void tool_set_interrupter(bool (*interrupts)(void));

/* Says whether it succeeded. If it failed by itself, `output` is all that it wrote, to be freed; if it could not be
 * started or was stopped, that is NULL and `error` is set. `directory` may be NULL. */
bool tool_run(const char *directory, char **arguments, char **output, Error *error);
