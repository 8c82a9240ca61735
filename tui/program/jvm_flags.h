/* Flags that jvmscope's option table lacks: the chosen JDK decides whether they exist. */
#pragma once

#include "base/options.h"

/* Empties options->unknown_flags, with a note for each flag that the JDK's java accepts. Fails for the first that it
 * refuses. Starts no process if there are no unknown flags. */
[[nodiscard]] bool jvm_flags_check_unknown(Options *options, VmError *error);
