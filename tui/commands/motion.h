/* The commands that move through the run. */
#pragma once

#include "debugger/command.h"

extern const CommandGroup motion_commands;

/* One step of `play`. */
void motion_play(Session *session);
