/* Daemon threads that the VM starts to call into the library on its own behalf. Defined in thread.c. */
#pragma once

#include "runtime/vm_state.h"

/* Has the library run the handler of signal `number`, as HotSpot's Signal Dispatcher does. Both return false if there
 * is no memory for another thread. */
bool thread_start_signal_dispatcher(Vm *vm, int number);

/* Has the library run the shutdown hooks and exit with `status`. */
bool thread_start_exit(Vm *vm, int status);
