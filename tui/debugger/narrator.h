/* The callbacks with which a lesson or a quiz takes over the text under the panels, and the keys. */
#pragma once

#include "debugger/panel.h"

/* Replaces the Done and Next lines. Each member is optional. */
typedef struct Narrator {
    /* Adds lines of this width, for which the panels shrink; or adds none, to let Done and Next be shown. */
    void (*add_lines)(void *context, const Session *session, Lines *lines, int width);
    /* Receives a key before the command table does, and returns true to consume it. */
    bool (*handle_key)(void *context, Session *session, Key key);
    /* In the form of View.hints, and translated; NULL for the view's own. */
    const char *(*get_hints)(void *context, const Session *session);
    void *context;
    /* Frees the context when the session ends. */
    void (*release)(void *context);
    /* Called when the language has been changed. */
    void (*on_language_change)(void *context);
    /* Whether this panel is to be covered now, since it would give an answer away. */
    bool (*covers)(void *context, const Panel *panel);
} Narrator;
