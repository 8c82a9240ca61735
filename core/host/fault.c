#include "host/fault.h"

#include <stdlib.h>

#include "host/mappings_state.h"
#include "host/os.h"

static _Thread_local Host *watched;

void fault_watch(Host *host) {
    watched = host;
}

void fault_fail(const char *message) {
    if (!watched)
        abort();
    host_fail(watched, "%s", message);
}

Host *fault_get_watched_host(void) {
    return watched;
}

void fault_rescue(const void *address) {
    Host *host = watched;
    if (!host)
        return;
    bool is_in_mapped_file = mappings_contain_pointer(host, address);
    if (!is_in_mapped_file && (uintptr_t)address - (uintptr_t)host->arena >= arena_capacity(host->arena))
        return;
    os_unblock_fault_signals();
    if (is_in_mapped_file)
        mappings_raise_fault(host);
    host_fail(host, "the VM came upon a broken object, which is a bug in jvmscope");
}
