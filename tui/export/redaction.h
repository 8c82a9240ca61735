/* The personal values that an export hides. */
#pragma once

#include "base/line.h"
#include "debugger/run.h"

/* Returns the directories named for the user, the user name, the host name and the values of environment variables that
 * the program may have put on the screen, in scratch memory. With VmOptions.fixed_directory, the program sees none but
 * the first. */
Redactions redaction_collect(const Run *run);

/* The replacements that have been applied, each after a space. */
const char *redaction_format_applied(Redactions redactions);
