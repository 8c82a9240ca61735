/* os.h: signals, and the wait that they interrupt. */
#include <poll.h>
#include <signal.h>

#include "host/os.h"

bool os_is_signal_ignored(int number) {
    struct sigaction action;
    return sigaction(number, nullptr, &action) == 0 && action.sa_handler == SIG_IGN;
}

void os_set_signal_disposition(int number, SignalDisposition disposition, void (*handler)(int), bool restarts_calls) {
    struct sigaction action = {.sa_flags = restarts_calls ? SA_RESTART : 0};
    action.sa_handler = disposition == SIGNAL_HANDLED ? handler : disposition == SIGNAL_IGNORED ? SIG_IGN : SIG_DFL;
    sigfillset(&action.sa_mask);
    sigaction(number, &action, nullptr);
}

void os_raise_default_signal(int number) {
    signal(number, SIG_DFL);
    raise(number);
}

void os_unblock_fault_signals(void) {
    sigset_t faults;
    sigemptyset(&faults);
    sigaddset(&faults, SIGSEGV);
    sigaddset(&faults, SIGBUS);
    sigprocmask(SIG_UNBLOCK, &faults, nullptr);
}

bool os_wait_until_readable(OsHandle handle, int64_t timeout_nanos, bool (*is_signal_pending)(void)) {
    struct pollfd request = {.fd = handle, .events = POLLIN};
    if (timeout_nanos == 0)
        return poll(&request, 1, 0) > 0;
    /* Signals stay blocked from before the check until ppoll unblocks them. */
    sigset_t all_signals, previous_mask;
    sigfillset(&all_signals);
    sigprocmask(SIG_BLOCK, &all_signals, &previous_mask);
    if (is_signal_pending && is_signal_pending())
        timeout_nanos = 0;
    struct timespec timeout = {timeout_nanos / OS_NANOS_PER_SECOND, timeout_nanos % OS_NANOS_PER_SECOND};
    int ready_count = ppoll(&request, 1, &timeout, &previous_mask);
    sigprocmask(SIG_SETMASK, &previous_mask, nullptr);
    return ready_count > 0;
}
