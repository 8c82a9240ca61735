/* The commands that the script of a lesson may contain. */
#pragma once

#include "debugger/command.h"

/* A new command is denied until it is added to the allow-list. */
bool lesson_allows_command(const Command *command);
