/* How far a long export has come, on stderr. A terminal has one line rewritten, and a log gets a line now and then. */
#pragma once

#include <stdint.h>

/* Shows nothing in the first second from the first call. */
void meter_show(const char *what, int64_t done, int64_t total);

/* Takes the line off the terminal. */
void meter_clear(void);
