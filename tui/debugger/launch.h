/* Starting a program, with the user's help where it cannot be started as it is. */
#pragma once

#include "debugger/command.h"
#include "debugger/run.h"

/* session_load. On a terminal a compile error can be edited and tried again, and a method is offered where there is no
 * main. On failure the session is as it was, and its notice says why. */
bool launch_program(Session *session, const Options *options);

/* Straight after a launch: what the JDK's launcher has said of a program that ended before its first step, or NULL. */
const char *launch_get_failure(const Run *run);
