/* Moving through collections. */
#pragma once

#include "debugger/command.h"
#include "jvmscope/timeline.h"

/* A step that, in the GC view, goes into a collection rather than over it. */
void gc_step(Session *session, Direction direction);
