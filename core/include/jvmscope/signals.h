/* Signals from outside, and shutdown hooks, for a VM without VmOptions.history. */
#pragma once

#include "jvmscope/vm.h"

/* Passes this process's signals to the program, as HotSpot does: SIGINT, SIGTERM and SIGHUP run its shutdown hooks,
 * unless it has installed handlers of its own. A SIGINT that follows one of them ends the process at once. Call it for
 * at most one VM in a process. */
void vm_forward_signals(Vm *vm);

/* After VM_DEADLOCKED: whether the program has registered a signal handler or a shutdown hook of its own, and so may be
 * waiting for a signal on purpose. */
bool vm_expects_signal(Vm *vm);

/* Blocks until a signal has arrived, which the next vm_run delivers. */
void vm_wait_for_signal(Vm *vm);

/* After VM_DEADLOCKED: makes the next vm_run execute the shutdown hooks, the JDK's included, and exit with `status`.
 * Returns false if there are none, or they have already started. */
bool vm_start_shutdown_hooks(Vm *vm, int status);
