/* What joins the runtime to the collector. */
#pragma once

#include "runtime/vm_state.h"

HeapClient roots_heap_client(Vm *vm);

/* Handles ABORT_COLLECT: frees heap space for the tick's next attempt, or throws OutOfMemoryError. */
void vm_collect_for_retry(Vm *vm);
