/* Quiz mode: stepping through any program while being asked what each instruction will do.
 *
 * The right answer is never worked out here. The step is taken, its outcome is read from the VM, and it is taken back.
 */
#pragma once

#include "debugger/command.h"
#include "lesson/question.h"

/* The command. */
bool quiz_toggle(Session *session, const char *arguments);

/* A question about the next instruction, with its answer; or NULL if it makes none worth asking. The session ends where
 * it stood. */
Question *quiz_question(Session *session);
