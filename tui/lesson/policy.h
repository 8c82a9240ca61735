/* What the script of a lesson may ask for, since a lesson may come from anyone.
 *
 * Options are denied unless they are on an allow-list, and every path that selects code must lie in the lesson's
 * directory. The allow-list of commands is in commands/command.c. The lesson's program is not restricted. */
#pragma once

#include "lesson/lesson.h"

/* Checks the options of the head and of each `restart`, and the symbolic links in the lesson's directory. On failure
 * `error` names the file and, for the script, the line. */
[[nodiscard]] bool policy_check_lesson(const Lesson *lesson, Error *error);

/* Checks `line`, parses it into `options`, and resolves the paths that it sets against the lesson's directory. The
 * class path and the program are checked, but are left relative. */
[[nodiscard]] bool policy_parse_options(const Lesson *lesson, Options *options, const char *line, VmError *error);

/* Whether `option`, spelled as in Options.given, is allowed in every lesson: it is on the allow-list, and sets no path.
 */
bool policy_allows_option(const char *option);
