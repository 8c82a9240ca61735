/* How far the learner has come in each lesson, kept in $XDG_STATE_HOME/jvmscope/progress.
 *
 * The file is read afresh for each change, under a lock, so that two windows do not undo each other's. One that cannot
 * be understood, such as a later version's, is never written over. */
#pragma once

#include "lesson/lesson.h"

typedef struct Progress {
    bool is_done; /* the last stop has been seen, at some time */
    int stop;     /* where to resume; 0 if the stored stop is the last, or out of range */
} Progress;

/* Never NULL. `error_message` is set to why no progress is kept, in scratch memory, or to NULL. */
GKeyFile *progress_load(const char **error_message);

Progress progress_get(GKeyFile *file, const Lesson *lesson);

/* Whether it is the lesson that was taken last. */
bool progress_is_latest(GKeyFile *file, const Lesson *lesson);

/* Returns NULL, or why it could not be saved. */
const char *progress_save(const Lesson *lesson, int stop);
