/* os.h: address space and mapped files. */
#include <sys/mman.h>
#include <sys/resource.h>

#include "host/linux/result.h"

uint64_t os_get_address_space_limit(void) {
    struct rlimit space = {RLIM_INFINITY, RLIM_INFINITY}, data = space;
    getrlimit(RLIMIT_AS, &space);
    getrlimit(RLIMIT_DATA, &data);
    return space.rlim_cur < data.rlim_cur ? space.rlim_cur : data.rlim_cur;
}

void *os_reserve_memory(size_t size) {
    void *memory = mmap(nullptr, size, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    if (memory == MAP_FAILED)
        return nullptr;
    /* It would count against a child's limit on address space. */
    madvise(memory, size, MADV_DONTFORK);
    return memory;
}

bool os_commit_memory(void *memory, size_t size) {
    return mprotect(memory, size, PROT_READ | PROT_WRITE) == 0;
}

void os_release_memory(void *memory, size_t size) {
    munmap(memory, size);
}

void os_request_large_pages(void *memory, size_t size) {
    madvise(memory, size, MADV_HUGEPAGE);
}

int os_map_file(OsHandle handle, MapMode mode, int64_t position, uint64_t size, void **memory) {
    int protection = PROT_READ | (mode == MAP_MODE_WRITE || mode == MAP_MODE_PRIVATE ? PROT_WRITE : 0);
    int flags = (mode == MAP_MODE_PRIVATE ? MAP_PRIVATE : MAP_SHARED) | (*memory ? MAP_FIXED : 0);
    void *mapping = mmap(*memory, size, protection, flags, handle, position);
    if (mapping == MAP_FAILED)
        return -errno;
    *memory = mapping;
    return 0;
}

int os_sync_mapping(void *memory, size_t size) {
    return convert_int_result(msync(memory, size, MS_SYNC));
}
