/* Running a program for the subcommands that have no screen, and reporting how it ended. */
#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "base/report.h"
#include "base/translate.h"
#include "cli/subcommands.h"
#include "explain/threads.h"
#include "jvmscope/signals.h"

Program *cli_prepare(const Options *options) {
    Error error;
    Program *program = program_prepare(options, &error);
    if (!program) {
        report_message(EXIT_CANNOT_START, "%s", error.message);
        error_free(&error);
    }
    return program;
}

static void report_deadlock(const Vm *vm) {
    report_message(1, _("deadlock: every thread waits, and nothing can wake one; java would hang here"));
    if (threads_deadlocked(vm))
        report_message(1, "%s", threads_deadlock_text(vm, threads_deadlocked(vm)));
}

VmStop cli_run_program(Vm *vm, VmLimit limit) {
    VmStop stop = vm_run(vm, limit);
    for (bool is_first_wait = true; stop == VM_DEADLOCKED && !threads_deadlocked(vm) && vm_expects_signal(vm);
         is_first_wait = false) {
        if (is_first_wait && isatty(STDERR_FILENO))
            report_message(0, _("every thread waits; only a signal, such as Ctrl-C, can end the wait"));
        vm_wait_for_signal(vm);
        stop = vm_run(vm, limit);
    }
    if (stop != VM_DEADLOCKED)
        return stop;
    report_deadlock(vm);
    return vm_start_shutdown_hooks(vm, 1) ? vm_run(vm, limit) : stop;
}

int cli_exit_status(const Vm *vm, VmStop stop) {
    /* PrintStream hides its errors from the program. A reader that has gone away is no news to the user. */
    int error = vm_output_error(vm);
    if (stop == VM_EXITED && error && error != EPIPE)
        return report_message(vm_exit_status(vm) ? vm_exit_status(vm) : 1,
                              _("some of the program's output was lost: %s"), strerror(error));
    if (stop == VM_EXITED)
        return vm_exit_status(vm);
    return stop == VM_DEADLOCKED ? 1 : report_message(1, "%s", vm_failure(vm));
}
