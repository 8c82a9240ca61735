/* `jvmscope run`: the program with no screen and no history, as java would run it. */
#include <signal.h>

#include "base/report.h"
#include "cli/subcommands.h"
#include "jvmscope/signals.h"

int run_main(Options *options) {
    Program *program = cli_prepare(options);
    if (!program)
        return EXIT_CANNOT_START;
    VmOptions *settings = program_vm_options(program);
    settings->real_clock = options->clock != CLOCK_VIRTUAL;
    settings->input = INPUT_STREAM;
    settings->write_output = true;
    settings->history = false;
    settings->object_ids = false;

    VmError error;
    Vm *vm = vm_create(settings, &error);
    int status = EXIT_CANNOT_START;
    if (vm) {
        /* As on java, the program outlives the reader of its output. */
        signal(SIGPIPE, SIG_IGN);
        vm_forward_signals(vm);
        status = cli_exit_status(vm, cli_run_program(vm, VM_NO_LIMIT));
        vm_destroy(vm);
    } else {
        report_message(status, "%s", error.message);
    }
    program_free(program);
    return status;
}
