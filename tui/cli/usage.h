/* The options of `lesson`, `check` and `record` that the chosen mode does not use. */
#pragma once

#include "base/options.h"

/* Returns an error message for the first mode-specific option that `options` sets and `accepted_names` lacks, or
 * nullptr. `accepted_names` has spaces between the names, and `mode` names the subcommand in the message. */
const char *usage_find_unused_option(const Options *options, const char *mode, const char *accepted_names);
