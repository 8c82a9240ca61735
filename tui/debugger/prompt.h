/* Asking the user: for a key or a line of text. Each call draws the screen and waits for the answer.
 * Without a terminal the keys are those that a script has queued with `key`, and when they run out the answer is no. */
#pragma once

#include "screen/line_editor.h"

typedef struct Session Session;

typedef struct Prompt {
    const LineEditor *editor; /* of the line that is being typed, or NULL */
    GQueue keys;              /* of Key: pressed by a script or typed ahead, and not yet handled */
    GPtrArray *history;       /* of command lines */
} Prompt;

void prompt_init(Prompt *prompt);
void prompt_free(Prompt *prompt);

/* False if none came in time. */
bool prompt_read_key(Session *session, Key *key, int milliseconds);

/* Queues `key`, to be handled after the keys that are queued already, and before any that is yet to be read. */
void prompt_queue_key(Prompt *prompt, Key key);
void prompt_clear_keys(Prompt *prompt);

/* A line of text in scratch memory, or NULL on Escape. */
const char *prompt_read_text(Session *session, const char *label, const char *start);

/* Reads a command, with history and completion, and runs it. */
void prompt_for_command(Session *session, const char *start);

/* Reads a line, or the end of the file, for the program's standard input, and queues it. False on Escape. */
bool prompt_for_input(Session *session);
