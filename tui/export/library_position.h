/* Naming a position inside the JDK's code so that a replay finds it.
 *
 * The k of step N.k is not portable: a class loader runs more bytecodes for a longer path. A position is named instead
 * by its call stack, as the Nth time in step N that the run has that stack. */
#pragma once

#include "debugger/command.h"

/* Returns "N PC:DIGEST" for the session's position, in scratch memory; or nullptr if the position is neither a stop
 * event nor the start of an instruction. */
const char *library_position_format(Session *session);

/* Moves from the start of a step to occurrence number `occurrence` of `stack` (PC:DIGEST), or to the last one if the
 * step has fewer. Fails if it has none. */
bool library_position_seek(Session *session, uint64_t occurrence, const char *stack);
