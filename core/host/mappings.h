/* Files that a program has mapped, across the logged boundary (io.h).
 *
 * Each is a real mapping of this process, so the kernel keeps it coherent with other mappings, with reads and writes
 * and with other processes, and a write outlives the process however that ends. The program's addresses for it start at
 * MAPPING_BASE_ADDRESS, beyond the arena, and are never reused.
 *
 * Without VmOptions.history the program accesses the real mapping. With it, the program accesses a shadow copy in
 * direct memory, which checkpoints hold. Accesses are numbered. The first execution of an access brings the shadow up
 * to date, logs the bytes that changed, and writes through to the file. A replay applies the logged bytes and nothing
 * else. */
#pragma once

#include "host/direct.h"
#include "host/os.h"

constexpr uint64_t MAPPING_BASE_ADDRESS = UINT64_C(1) << 44;

typedef struct AddressRange {
    uint64_t address, size;
} AddressRange;

/* Returns the address, or minus an errno, which is ENOSPC if direct memory cannot hold the shadow copy. */
int64_t mapping_create(Host *host, Direct *direct, int fd, MapMode mode, int64_t position, uint64_t size);

/* Both return 0, or minus an errno. `address` is any address in the mapping. */
int mapping_destroy(Host *host, Direct *direct, uint64_t address);
int mapping_force(Host *host, uint64_t address);

/* The mapping that contains `address`; its size is 0 if there is none. `is_writable` may be nullptr. */
AddressRange mapping_get_range(const Host *host, uint64_t address, bool *is_writable);

/* The memory behind `size` bytes at `address`, or nullptr if no mapping allows that access. After writing to it, call
 * mapping_commit_write. An access beyond the end of a truncated file calls Host.throw_mapping_fault. */
void *mapping_access(Host *host, uint64_t address, uint64_t size, bool is_write);
void mapping_commit_write(Host *host, uint64_t address, uint64_t size);
