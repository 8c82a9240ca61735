/* The state of the mapped files, and their part in the life cycle of the boundary. Only files in host/ use it. */
#pragma once

#include "host/log.h"

/* The part that lies in the arena. */
typedef struct MappingTable {
    struct Mapping *mappings; /* in order of address */
    uint32_t count, capacity;
    uint64_t address_space_used;
    uint64_t access_count; /* with VmOptions.history */
    uint64_t patch_offset; /* of the next patch to replay */
} MappingTable;

/* The part that only a first execution uses, and the log of patches. */
typedef struct HostMappings {
    struct RealMapping *real_mappings; /* in order of the program's addresses */
    size_t count, capacity;
    Buffer patches;
    uint64_t executed_access_count; /* an access with a higher number has never been executed */
    uint64_t last_write_access;     /* the number of the last access that wrote to a file */
} HostMappings;

/* Whether the run has written to a mapped file beyond this position. */
bool mappings_have_future_write(const Host *host);
void mappings_forget_future(Host *host);
void mappings_free(HostMappings *mappings);

/* Whether `pointer` is in a real mapping. Async-signal-safe. */
bool mappings_contain_pointer(const Host *host, const void *pointer);

/* Logs that the current access has faulted, and calls Host.throw_mapping_fault. */
[[noreturn]] void mappings_raise_fault(Host *host);
