/* One screen, or one panel, as a file. */
#pragma once

#include "debugger/command.h"
#include "export/screen_snapshot.h"

/* Draws the screen, or the panel of this name, with the home directory concealed, and fills in the snapshot's picture.
 * On failure the session's notice says why. */
bool still_take(Session *session, const char *panel, ScreenSnapshot *snapshot);

/* A lesson's text as the screen shows them: with no backquotes, and with control characters escaped. */
const char *still_plain_text(const char *text);

/* The name of the program's main class, which tells nothing of where it lies. */
const char *still_title(const Vm *vm);

/* Such as Math-24.png, or Math-24-2.png if that is taken. */
const char *still_unused_name(const char *stem, const char *extension);

/* For a path that was typed at the prompt, where no shell has seen its ~. */
const char *still_expand_home(const char *path);

/* The command `save`. */
bool still_command(Session *session, const char *arguments);
