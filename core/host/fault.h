/* Ways to end a run with a message, for code that has no pointer to its VM. */
#pragma once

#include "host/host.h"

/* Names the VM that is inside vm_run on this thread of the process, or NULL for none. */
void fault_watch(Host *host);
Host *fault_get_watched_host(void);

/* Fails that VM, or aborts if there is none. */
_Noreturn void fault_fail(const char *message);

/* For a handler of SIGSEGV and SIGBUS: fails that VM if `address` is in its arena, so that a bug of the VM's does not
 * take the session with it, and throws into the program if it is in a mapped file. Otherwise it returns. */
void fault_rescue(const void *address);
