/* What a run has done to the world outside, which decides whether it can be given another future. Only files in host/
 * use it; io_get_future_effect and io_forget_future are its outside.
 *
 * Reading and closing a regular file can be rolled back. Changing one cannot, nor can running native code. */
#pragma once

#include "host/io.h"

/* A descriptor as it was before a call that moved or closed it. */
typedef struct FileUse {
    uint64_t log_position, open_position; /* of this call, and of the one that opened the file */
    int fd, flags;
    int64_t offset; /* negative for a pipe, a directory or a watcher, which cannot be restored */
    char *path;     /* if the call closed it */
} FileUse;

typedef struct Effects {
    uint64_t latest[EFFECT_COUNT]; /* 1 + the log position of the last call that had each, or 0 */
    FileUse *uses;
    size_t count, capacity;
} Effects;

/* These two are for a live call, before it is logged. The first passes on the call's result. */
int64_t effect_note(Host *host, Effect effect, int64_t result);
void effect_note_use(Host *host, int fd, bool closes);

/* Restores the descriptors to their state at the current log position. */
void effects_roll_back(Host *host);
void effects_free(Effects *effects);
