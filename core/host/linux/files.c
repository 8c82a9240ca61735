/* os.h: open files. A handle is a file descriptor. */
#include <dirent.h>
#include <fcntl.h>
#include <linux/magic.h>
#include <linux/major.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/inotify.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/sysmacros.h>
#include <sys/vfs.h>
#include <sys/xattr.h>
#include <unistd.h>

#include "host/linux/result.h"

/* ---- Opening and closing ---- */

/* Detects /proc/PID/mem, by whatever path it was opened. */
static bool is_process_memory(OsHandle handle) {
    struct statfs file_system;
    if (fstatfs(handle, &file_system) != 0 || file_system.f_type != PROC_SUPER_MAGIC)
        return false;
    PathBuffer buffer;
    const char *path = os_get_handle_path(handle, buffer).text;
    return !path || strcmp(basename(path), "mem") == 0;
}

OsHandle os_open(OsHandle directory, const char *path, int flags, uint32_t mode) {
    OsHandle handle = convert_int_result(openat(directory, path, flags | O_CLOEXEC | O_NONBLOCK, mode));
    struct stat status;
    if (handle == -ENXIO && fstatat(directory, path, &status, 0) == 0 && S_ISFIFO(status.st_mode))
        return -EAGAIN;
    if (handle >= 0 && is_process_memory(handle)) {
        close(handle);
        return -EACCES;
    }
    return handle;
}

OsHandle os_create_memory_file(Bytes contents) {
    OsHandle handle = convert_int_result(memfd_create("jvmscope", MFD_CLOEXEC));
    if (handle >= 0 && os_write(handle, contents, 0) != (int64_t)contents.size) {
        close(handle);
        return -ENOSPC;
    }
    return handle;
}

/* Sockets, unlike pipes, are bidirectional and can be shut down. */
int os_create_pipe(OsHandle ends[2]) {
    return convert_int_result(socketpair(AF_UNIX, SOCK_STREAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0, ends));
}

int os_shut_down_pipe(OsHandle end, bool ends_reading) {
    return convert_int_result(shutdown(end, ends_reading ? SHUT_RDWR : SHUT_WR));
}

OsHandle os_duplicate(OsHandle handle) {
    return convert_int_result(fcntl(handle, F_DUPFD_CLOEXEC, 0));
}

int os_close(OsHandle handle) {
    return convert_int_result(close(handle));
}

/* ---- Queries ---- */

OsHandleKind os_get_handle_kind(OsHandle handle) {
    struct stat status;
    if (fstat(handle, &status) != 0)
        return OS_HANDLE_OTHER;
    /* The memory devices, such as /dev/null and /dev/zero, are always ready. */
    if (S_ISFIFO(status.st_mode) || (S_ISCHR(status.st_mode) && major(status.st_rdev) != MEM_MAJOR))
        return OS_HANDLE_EXTERNAL_STREAM;
    return S_ISREG(status.st_mode) ? OS_HANDLE_REGULAR_FILE : OS_HANDLE_OTHER;
}

TextResult os_get_handle_path(OsHandle handle, PathBuffer buffer) {
    char link[32];
    snprintf(link, sizeof link, "/proc/self/fd/%d", handle);
    return os_get_real_path(link, buffer);
}

int os_get_open_flags(OsHandle handle) {
    return convert_int_result(fcntl(handle, F_GETFL));
}

/* Only `tee` distinguishes a pipe with no writer from an empty one without consuming data. A writer that has already
 * closed its end shows in `poll`. */
bool os_is_awaiting_writer(OsHandle handle) {
    int copy[2];
    if (pipe2(copy, O_CLOEXEC) != 0)
        return false;
    bool has_no_writer = tee(handle, copy[1], 1, SPLICE_F_NONBLOCK) == 0;
    close(copy[0]);
    close(copy[1]);
    return has_no_writer && poll(&(struct pollfd){.fd = handle, .events = POLLIN}, 1, 0) == 0;
}

bool os_poll_writable(OsHandle handle, bool waits) {
    return poll(&(struct pollfd){.fd = handle, .events = POLLOUT}, 1, waits ? -1 : 0) != 0;
}

int64_t os_count_available(OsHandle handle) {
    struct stat status;
    if (fstat(handle, &status) != 0)
        return -errno;
    if (S_ISREG(status.st_mode)) {
        off_t remaining_size = status.st_size - lseek(handle, 0, SEEK_CUR);
        return remaining_size > 0 ? remaining_size : 0;
    }
    int count = 0;
    return ioctl(handle, FIONREAD, &count) == 0 ? count : 0;
}

/* ---- Reading and writing ---- */

int64_t os_read(OsHandle handle, void *buffer, size_t size, int64_t position) {
    return convert_result(TEMP_FAILURE_RETRY(
        position == FILE_CURRENT_POSITION ? read(handle, buffer, size) : pread(handle, buffer, size, position)));
}

int64_t os_write(OsHandle handle, Bytes bytes, int64_t position) {
    int saved_error = errno; /* a signal handler may be the caller */
    int64_t count =
        convert_result(position == FILE_CURRENT_POSITION ? write(handle, bytes.data, bytes.size)
                                                         : pwrite(handle, bytes.data, bytes.size, position));
    errno = saved_error;
    return count;
}

int64_t os_write_pipe(OsHandle handle, Bytes bytes) {
    int64_t count = convert_result(send(handle, bytes.data, bytes.size, MSG_NOSIGNAL));
    if (count != -ENOTSOCK)
        return count;
    struct sigaction previous_action;
    sigaction(SIGPIPE, &(struct sigaction){.sa_handler = SIG_IGN}, &previous_action);
    count = os_write(handle, bytes, FILE_CURRENT_POSITION);
    sigaction(SIGPIPE, &previous_action, nullptr);
    return count;
}

int64_t os_seek(OsHandle handle, int64_t offset, int whence) {
    return convert_result(lseek(handle, offset, whence));
}

int os_truncate(OsHandle handle, int64_t size) {
    return convert_int_result(ftruncate(handle, size));
}

int os_sync(OsHandle handle) {
    return convert_int_result(fsync(handle));
}

int os_lock(OsHandle handle, int type, int64_t position, int64_t size) {
    struct flock lock = {.l_type = (short)type, .l_whence = SEEK_SET, .l_start = position, .l_len = size};
    return convert_int_result(fcntl(handle, F_SETLK, &lock));
}

int64_t os_get_attribute(OsHandle handle, const char *name, void *buffer, size_t size) {
    return convert_result(name ? fgetxattr(handle, name, buffer, size) : flistxattr(handle, buffer, size));
}

int os_set_attribute(OsHandle handle, const char *name, Bytes value) {
    return convert_int_result(value.data ? fsetxattr(handle, name, value.data, value.size, 0)
                                         : fremovexattr(handle, name));
}

/* ---- Directories ---- */

TextResult os_read_directory(OsHandle handle, OsDirectory **iterator) {
    if (!*iterator)
        *iterator = (OsDirectory *)fdopendir(handle);
    if (!*iterator)
        return convert_text_result(nullptr);
    errno = 0; /* readdir leaves it unchanged at the end */
    const struct dirent *entry = readdir((DIR *)*iterator);
    return convert_text_result(entry ? entry->d_name : nullptr);
}

int os_close_directory(OsDirectory *iterator) {
    return convert_int_result(closedir((DIR *)iterator));
}

OsHandle os_create_watcher(void) {
    return convert_int_result(inotify_init1(IN_NONBLOCK | IN_CLOEXEC));
}

int os_add_watch(OsHandle watcher, const char *path, uint32_t mask) {
    return convert_int_result(inotify_add_watch(watcher, path, mask));
}

int os_remove_watch(OsHandle watcher, int watch) {
    return convert_int_result(inotify_rm_watch(watcher, watch));
}
