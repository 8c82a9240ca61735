#include "runtime/vm_state.h"

#include "host/io.h"

void vm_halt(Vm *vm, int status) {
    heap_log_exit(vm->heap, vm->host);
    vm->state->exit_status = status;
    vm->state->phase = PHASE_EXITED;
    thread_yield(vm);
    host_abort_tick(vm->host, ABORT_RETRY);
}

double vm_uptime(Vm *vm) {
    return (double)(io_now(vm->host) - vm->state->start_time) / 1e9;
}
