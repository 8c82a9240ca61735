/* The interactive loop: draw, read a key, run its command. */
#pragma once

#include "debugger/command.h"

/* Handles keys, and steps while `play` is on, until the session quits. */
void event_loop_run(Session *session);
