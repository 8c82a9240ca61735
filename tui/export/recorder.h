/* Recording what the user does, as the script of a lesson. */
#pragma once

#include "debugger/command.h"

/* The commands. */
bool recorder_record(Session *session, const char *arguments);
bool recorder_caption(Session *session, const char *text);
bool recorder_chapter(Session *session, const char *text);
bool recorder_undo(Session *session, const char *arguments);
