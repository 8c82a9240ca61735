/* Help, on the screen and as the manual's page, both made from the command table. */
#pragma once

#include "debugger/command.h"

/* The commands `help` and `manual`. */
bool help_show(Session *session, const char *topic);
bool help_write_manual(Session *session, const char *arguments);
