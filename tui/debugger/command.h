/* The one table of commands. Keys, the prompt, scripts, help and docs/manual/commands.md all come from it.
 *
 * A file contributes a CommandGroup, and names it in cli/commands.def. */
#pragma once

#include <glib.h>

#include "debugger/panel.h"

/* A row with no `run` only gives keys to a line, such as "until gc", which is its name. A name that ends in a space
 * opens the prompt with that much typed. */
typedef struct Command {
    const char *name;
    const char *arguments; /* as the help shows them, with choices as a|b|c; NULL if it takes none */
    const char *keys;      /* their names (keyboard.h) with spaces between, or NULL. They run it with no arguments */
    const char *help;      /* marked with N_ */
    /* Gets the rest of the line, trimmed. Returns notice_fail(...) if it cannot be done. */
    bool (*run)(Session *session, const char *arguments);

    /* The rest is optional. */
    void (*complete)(const Session *session, const char *word, StringList *candidates); /* adds to the choices above */
    const char *view; /* its keys work only in the view of this name, and there before any other's */
    bool takes_text;  /* a # in its arguments does not start a comment */
    bool is_brief;    /* it is expected to end at once, so keys that are typed ahead do not interrupt it */
} Command;

typedef struct CommandGroup {
    const char *title; /* marked with N_ */
    const Command *commands;
    size_t count;
} CommandGroup;

/* COMMAND_GROUP(x, title, rows) defines `x_commands`. */
#define COMMAND_GROUP(name, title, rows) const CommandGroup name##_commands = {title, rows, G_N_ELEMENTS(rows)}

const Command *command_find(const char *name);
const Command *command_find_by_key(const View *view, Key key);

/* The message for a name that command_find does not know. */
const char *command_format_unknown(const char *name);

/* Runs one line of the command language. On failure the session's notice says why. */
bool command_run(Session *session, const char *line);

/* Does all that a key or a click does. */
void command_press(Session *session, Key key);

/* What the last word of this unfinished line could be. */
StringList command_complete(const Session *session, const char *line);
