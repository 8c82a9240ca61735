/* Running to an event, a location or an instruction, in either direction. */
#pragma once

#include "debugger/command.h"
#include "jvmscope/timeline.h"

#define UNTIL_EVENTS "gc|load|init|resolve|throw|alloc|switch|output|jni|request|link|unload|compile"

/* `name` is all that follows the word `until`. */
bool until_move(Session *session, Direction direction, const char *name);

/* For Command.complete. */
void until_complete(const Session *session, const char *word, StringList *candidates);
