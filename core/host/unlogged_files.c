#include "host/unlogged_files.h"

int64_t unlogged_get_file_size(const char *path) {
    FileStatus status;
    int result = os_get_status(GUEST_AT_FDCWD, path, 0, &status);
    if (result < 0)
        return result;
    return abi_has_file_type(status.mode, GUEST_S_IFREG) ? (int64_t)status.size : -GUEST_EINVAL;
}

int64_t unlogged_read_file(const char *path, void *buffer, size_t size) {
    OsHandle handle = os_open(GUEST_AT_FDCWD, path, GUEST_O_RDONLY, 0);
    if (handle < 0)
        return handle;
    int64_t count = os_read(handle, buffer, size, 0);
    os_close(handle);
    return count;
}
