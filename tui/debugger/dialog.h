/* A page in place of the panels, with a text and perhaps a list to choose from. It needs no program. */
#pragma once

#include "base/line.h"
#include "debugger/command.h"
#include "screen/keyboard.h"

typedef struct Dialog {
    const char *title;
    const char *text;  /* or NULL */
    Lines choices;     /* may be none. Those that start with a space can be chosen; the rest are headings */
    int chosen;        /* an index into them: where the cursor starts, and where it ended */
    const char *hints; /* in the form of View.hints */
    const char *keys;  /* that end the dialog besides Enter and Escape, with spaces between; or NULL */
} Dialog;

/* Returns the key that ended it; a double click is Enter. */
Key dialog_show(Session *session, Dialog *dialog);
