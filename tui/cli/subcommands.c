#include "cli/subcommands.h"

#include "base/translate.h"

const Subcommand subcommand_table[] = {
    {
        .name = "",
        .usage = "[OPTIONS] [PROGRAM [ARGS]]",
        .help = N_("step through a program; with none, show the lesson menu"),
        .operands = TAKES_PROGRAM_OR_NOTHING,
        .main = debug_main,
    },
    {
        .name = "lesson",
        .usage = "NAME|FOLDER",
        .help = N_("take one lesson; lesson --list prints their names"),
        .operands = TAKES_LESSON,
        .main = lesson_main,
    },
    {
        .name = "run",
        .usage = "[OPTIONS] PROGRAM [ARGS]",
        .help = N_("no screen: the output and exit status that java gives"),
        .operands = TAKES_PROGRAM,
        .main = run_main,
    },
    {
        .name = "trace",
        .usage = "[OPTIONS] PROGRAM [ARGS]",
        .help = N_("print a JSON line for each step and event"),
        .operands = TAKES_PROGRAM,
        .main = trace_main,
    },
    {
        .name = "script",
        .usage = "FILE [OPTIONS] PROGRAM [ARGS]",
        .help = N_("run the commands in FILE, which may be -, with no terminal"),
        .operands = TAKES_FILE_AND_PROGRAM,
        .main = script_main,
    },
    {
        .name = "record",
        .usage = "NAME|FOLDER -o FILE",
        .help = N_("export a lesson; record -o FILE PROGRAM exports a program"),
        .operands = TAKES_LESSON_OR_PROGRAM,
        .main = record_main,
    },
    {
        .name = "check",
        .usage = "NAME|FOLDER",
        .help = N_("play a lesson, and fail if one of its claims does not hold"),
        .operands = TAKES_LESSON,
        .main = check_main,
    },
};

const size_t subcommand_count = sizeof subcommand_table / sizeof *subcommand_table;
