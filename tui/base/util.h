/* Small utilities that GLib lacks. */
#pragma once

#include <glib.h>
#include <string.h>

#include "jvmscope/vm.h"

/* Fills in `error`, and returns false. */
bool set_error(VmError *error, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* The edits that turn one word into the other; case is ignored, and swapping two neighbours is one edit. */
size_t edit_distance(const char *a, const char *b);
