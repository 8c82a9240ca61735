/* A program of unit/programs in a VM that keeps history. */
#pragma once

#include "jvmscope/inspect.h"
#include "jvmscope/timeline.h"
#include "program/program.h"

typedef struct Replay {
    Program *program;
    Vm *vm;
    Timeline *timeline; /* NULL until the test makes one */
} Replay;

/* `name` is a source file's, without .java. The flags and arguments are as on a command line. */
Replay replay_open(const char *flags, const char *name, const char *arguments);
void replay_close(Replay *replay);
