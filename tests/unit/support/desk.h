/* A program under the debugger, for tests and benchmarks that play the user. */
#pragma once

#include "debugger/command.h"

/* `line` is the options and the program, with %s for the root of the checkout. The display must be open. Exits if the
 * program cannot be started. Every run of it has the same clock. */
Session *desk_open(const char *line);

/* Runs a command, and exits if it fails. */
PRINTF_LIKE(2) void desk_run(Session *session, const char *format, ...);

/* Presses a key, and answers what it asks with those that are queued. */
void desk_press(Session *session, const char *name);

/* The text of the screen, and then a checksum of its colours and the VM's state. Free it with g_free. */
char *desk_picture(const Session *session);
