/* The flags that java takes from JAVA_TOOL_OPTIONS, JDK_JAVA_OPTIONS and _JAVA_OPTIONS. */
#pragma once

#include "base/options.h"

/* Parses the flags in the environment variable `variable`, if it is set, and adds a note that says so. */
[[nodiscard]] bool environment_options_parse(Options *options, const char *variable, VmError *error);
