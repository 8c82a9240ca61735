/* The views, the commands and the explanations that the debugger offers. They are defined in later directories, so
 * cli/wiring.c collects them and installs them here. Like the display, there is one registry in a process. */
#pragma once

#include "debugger/command.h"
#include "debugger/panel.h"

typedef struct Registry {
    const View *const *views;                  /* in the order of the tabs, and then NULL */
    const CommandGroup *const *command_groups; /* in the order of the help, and then NULL */
    /* Each adds a sentence: what the last step did, and what the next will do. */
    void (*explain_done)(const Scene *scene, Line *line);
    void (*explain_next)(const Scene *scene, Line *line);
} Registry;

/* Must be called before a session is created or a command is looked up. `registry` is not copied. */
void registry_install(const Registry *registry);

const Registry *registry_get(void);

/* The view of the first tab, in which a session starts. */
const View *registry_get_default_view(void);
