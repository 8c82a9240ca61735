/* The table of subcommands, and what they share. */
#pragma once

#include "program/program.h"

/* What follows a subcommand's name. */
typedef enum Operands {
    TAKES_PROGRAM,            /* [OPTIONS] PROGRAM [ARGS] */
    TAKES_PROGRAM_OR_NOTHING, /* the same, or only options */
    TAKES_FILE_AND_PROGRAM,   /* FILE, which becomes the subject, and then a program */
    TAKES_LESSON,             /* a subject or none, with options on either side */
    TAKES_LESSON_OR_PROGRAM,  /* a lesson, unless -o comes first: then a program */
} Operands;

typedef struct Subcommand {
    const char *name; /* "" for the one that is meant when none is named */
    const char *usage;
    const char *help;
    Operands operands;
    int (*main)(Options *options); /* returns the exit status */
} Subcommand;

extern const Subcommand subcommand_table[];
extern const size_t subcommand_count;

/* program_prepare for a subcommand with no screen: an error is reported, and gives NULL. */
Program *cli_prepare(const Options *options);

/* vm_run for a VM whose signals are forwarded. When every thread waits, it waits for a signal if the program expects
 * one. Otherwise it reports the deadlock and runs the shutdown hooks. */
VmStop cli_run_program(Vm *vm, VmLimit limit);

/* The exit status for a run that has come to its end; a deadlock or a failure of the VM is reported. */
int cli_exit_status(const Vm *vm, VmStop stop);

int debug_main(Options *options);
int script_main(Options *options);
int lesson_main(Options *options);
int check_main(Options *options);
int record_main(Options *options);
int run_main(Options *options);
int trace_main(Options *options);
