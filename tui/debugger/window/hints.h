/* The keys that are named on the bottom line. */
#pragma once

#include "debugger/panel.h"

/* For what is on the screen now, in the form of View.hints. */
const char *hints_get_current(const Session *session);
