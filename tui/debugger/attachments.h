/* A lesson and a recorder attach themselves to a session through these callbacks, since the debugger does not know
 * their types. In each, `context` is NULL while nothing is attached. */
#pragma once

#include "base/options.h"
#include "debugger/command.h"

typedef struct LessonAttachment {
    void *context;
    /* Whether the current command comes from the lesson's script, and not from the user. */
    bool (*is_running_script)(const void *context);
    /* Parses `line` into `options`, under the lesson's policy. */
    bool (*add_options)(const void *context, Options *options, const char *line, VmError *error);
} LessonAttachment;

typedef struct RecorderAttachment {
    void *context;
    /* Called after anything that may have changed the session. `command` has just succeeded, or is NULL. */
    void (*observe)(Session *session, const Command *command, const char *arguments);
    /* Called when the user quits. Returns false to cancel that. */
    bool (*confirm_quit)(Session *session);
    /* Called when the session is destroyed. Frees `context`. */
    void (*detach)(Session *session);
} RecorderAttachment;

typedef struct Attachments {
    LessonAttachment lesson;
    RecorderAttachment recorder;
} Attachments;
