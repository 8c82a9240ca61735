/* What must hold after every line of a random walk. A violation is reported on stderr, and aborts the process. */
#pragma once

#include "debugger/session.h"

/* Starts a script line that calls invariants_check_revisit with the position index that follows. */
#define REVISIT_PREFIX "# revisit "

/* Checks that the selection's handles are live, and that the position has the name and the state hash that it had on
 * each earlier visit. `visits` is a table of owned strings, which records them. */
void invariants_check_position(const Session *session, GHashTable *visits);

/* Moves to `position_index` and back, and checks that the screen is unchanged. */
void invariants_check_revisit(Session *session, uint64_t position_index);
