/* Stepping, in either direction: by position, by bytecode, by line, and over, out of and into calls. */
#pragma once

#include "debugger/move.h"
#include "debugger/run.h"

/* One step; or, inside the JDK, a collection, a load or an unwinding, one position of that. */
MoveResult step_by_position(Session *session, Direction direction);

/* Whether the run stands where a step is one of the user's bytecodes, and not a part of one. */
bool step_is_at_bytecode(const Run *run);

/* `count` of the user's bytecodes. Going forwards, it stops early at an uncaught exception. */
MoveResult step_by_bytecodes(Session *session, Direction direction, uint64_t count);

/* The commands `line`, `next`, `finish` and `into`. */
void step_by_line(Session *session, Direction direction);
void step_over(Session *session, Direction direction);
void step_out(Session *session, Direction direction);
void step_into(Session *session);
