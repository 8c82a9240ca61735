/* Saving a recording: checking that it replays, showing the user what goes into it, and writing it. */
#pragma once

#include "export/dependencies.h"

/* Creates the lesson `directory` from `program` and the script's `statements`. On failure, or if the user cancels,
 * nothing is created and the session's notice says why. */
[[nodiscard]] bool recording_save(Session *session, const char *directory, const Bundle *program,
                                  const Dependencies *dependencies, const char *statements);
