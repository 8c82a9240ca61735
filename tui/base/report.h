/* Messages on standard error, and the exit statuses that go with them. */
#pragma once

#include "base/text.h"

enum { EXIT_CANNOT_START = 1, EXIT_USAGE = 2 };

/* Writes "jvmscope: ", the message and a newline to stderr, with control characters replaced. Returns `status`. */
PRINTF_LIKE(2) int report_message(int status, const char *format, ...);
