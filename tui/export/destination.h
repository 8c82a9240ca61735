/* Keeps an export from overwriting one of its own inputs. Files are compared by device and inode, so links and other
 * spellings of a path are recognized. */
#pragma once

#include "base/options.h"
#include "debugger/command.h"

/* Returns an error message in scratch memory if `path` is an input of `session`, or else nullptr. `command_line` names
 * further inputs: the script and the argument files. */
const char *destination_check(const char *path, const Session *session, const Options *command_line);
