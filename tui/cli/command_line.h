/* Turning the process's arguments and environment into a subcommand and its options. */
#pragma once

#include "cli/subcommands.h"

/* Parses `arguments`, which follow the program's name, into `options`, whose `notes` then say which flags were
 * picked up from the environment or ignored. Returns NULL for wrong usage. */
const Subcommand *command_line_parse(Options *options, Strings arguments, VmError *error);
