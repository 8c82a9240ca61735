/* Opening the display as the options and the environment ask. */
#pragma once

#include "base/options.h"

/* Sets the language, theme and line drawing, and opens the terminal, or a headless display of the size in `options`.
 * On failure it reports the cause, and returns false. */
[[nodiscard]] bool startup_open_display(const Options *options, bool headless);
