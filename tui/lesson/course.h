/* The lessons that come with jvmscope, and what it takes to start the program of any lesson. */
#pragma once

#include "lesson/compiled.h"

/* The lesson in this directory, or with this script, or else the course's of this name, if it passes the checks of
 * policy.h. NULL on failure, and then `error` must be freed. */
Lesson *course_open(const char *subject, Error *error);

/* Like course_open, but asks the user about native code (trust.h). For callers that will compile or run the lesson. */
Lesson *course_open_to_run(const char *subject, Error *error);

/* Of Lesson, in the order of their numbers. One that cannot be read is left out, and named in `error` if that is
 * still empty. */
GPtrArray *course_list(Error *error);

/* The lesson's program and flags, with what the user has given laid over them. Even on failure, the options are to
 * be freed and `compiled`, which starts empty, closed. */
bool course_options(const Lesson *lesson, const Options *given, Options *options, Compiled *compiled, Error *error);

/* Parses `line`, which the lesson supplies, into `options` under the same rules as the head. */
bool course_add_options(const Lesson *lesson, const Compiled *compiled, Options *options, const char *line,
                        VmError *error);

/* Makes a new directory that holds a copy of a lesson. */
bool course_copy(const Lesson *lesson, const char *directory, Error *error);
