/* @FILE on the command line, as java's launcher reads it. */
#pragma once

#include "base/options.h"

/* Replaces each @FILE that comes before the program's arguments by the arguments in that file, and each @@WORD there by
 * @WORD. The new list lasts as long as the options, which are otherwise left as they are. */
bool argument_files_expand(Options *options, Strings *arguments, VmError *error);
