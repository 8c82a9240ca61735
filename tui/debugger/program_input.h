/* The program's standard input, as lines that the user or a script has typed. */
#pragma once

#include <glib.h>

#include "jvmscope/vm.h"

/* The queues hold GBytes. An empty one is the end of the file. */
typedef struct ProgramInput {
    InputSource source;
    GQueue pending;  /* not yet requested by the program */
    GQueue consumed; /* already given to this run */
} ProgramInput;

/* Appends a copy of `text` to the pending input. Empty text is the end of the file. */
void program_input_add(ProgramInput *input, const char *text);

/* Gives `vm` the first pending line, of which there must be one. */
void program_input_feed(ProgramInput *input, Vm *vm);

void program_input_clear_consumed(ProgramInput *input);

/* Empties both queues. */
void program_input_clear(ProgramInput *input);
