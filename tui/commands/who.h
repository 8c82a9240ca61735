/* Who wrote this? Going back to the last write of a slot, a field or an element. */
#pragma once

#include "debugger/command.h"

bool who_run(Session *session, const char *arguments);
