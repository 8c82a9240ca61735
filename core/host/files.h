/* Files, across the logged boundary (io.h).
 *
 * A program has file descriptors of its own, which are the same on every run and cannot name a handle of the host's.
 * Each function is the logged form of one in os.h, and has its conventions. Text is in scratch memory. `directory_fd`
 * is the descriptor of a directory, or GUEST_AT_FDCWD. */
#pragma once

#include "host/io.h"
#include "host/os.h"

constexpr int FILE_LIMIT = 4096;

typedef enum FileKind {
    FILE_CLOSED,
    FILE_INPUT,
    FILE_OUTPUT,
    FILE_ERROR,
    FILE_ENTROPY, /* /dev/random and /dev/urandom */
    FILE_REAL,
} FileKind;

FileKind file_get_kind(const Host *host, int fd);

/* ---- Open files ---- */

int file_open(Host *host, int directory_fd, const char *path, int flags, uint32_t mode);

/* Whether `fd` is a named pipe that is open for reading and has had no writer, so that `open` would still block. */
bool file_awaits_writer(Host *host, int fd);

int file_duplicate(Host *host, int fd);
int file_close(Host *host, int fd);
int file_open_pipe(Host *host, int ends[2]);

/* After this, a read of the pipe's end `fd` returns 0 and a write fails. Does nothing to other files. */
void file_shut_down_pipe(Host *host, int fd);

/* No call here blocks on a pipe. This only records whether the program expects its thread to block. */
void file_set_blocking(Host *host, int fd, bool blocks);
bool file_is_blocking(const Host *host, int fd);

int file_open_watcher(Host *host);
int file_add_watch(Host *host, int fd, const char *path, uint32_t mask);
int file_remove_watch(Host *host, int fd, int watch);

/* Fails with EAGAIN if standard input, a pipe, a device or a watcher has no data yet. */
int64_t file_read(Host *host, int fd, void *buffer, size_t size, int64_t position);

/* Writes all of `bytes` or fails, but to a pipe or a device only what fits. A standard stream raises a stop event. */
int64_t file_write(Host *host, int fd, Bytes bytes, int64_t position);

int64_t file_count_available(Host *host, int fd);

/* Standard streams stay at position 0. */
int64_t file_seek(Host *host, int fd, int64_t offset, int whence);
int file_truncate(Host *host, int fd, int64_t size);
int file_sync(Host *host, int fd);
int file_lock(Host *host, int fd, int type, int64_t position, int64_t size);
TextResult file_read_directory(Host *host, int fd);
int64_t file_get_attribute(Host *host, int fd, const char *name, void *buffer, size_t size);
int file_set_attribute(Host *host, int fd, const char *name, Bytes value);

/* ---- Files by name. In the first four, a null `path` means the open file `directory_fd` itself. ---- */

int file_get_status(Host *host, int directory_fd, const char *path, int flags, FileStatus *status);
int file_change_mode(Host *host, int directory_fd, const char *path, uint32_t mode, int flags);
int file_change_owner(Host *host, int directory_fd, const char *path, uint32_t user_id, uint32_t group_id, int flags);
int file_change_times(Host *host, int directory_fd, const char *path, const FileTime times[2], int flags);

int file_check_access(Host *host, const char *path, int mode);
int file_make_directory(Host *host, const char *path, uint32_t mode);
int file_make_node(Host *host, const char *path, uint32_t mode, uint64_t device);
int file_make_link(Host *host, const char *target, const char *path, bool is_symbolic);
int file_unlink(Host *host, int directory_fd, const char *path, int flags);
int file_rename(Host *host, int old_directory_fd, const char *old_path, int new_directory_fd, const char *new_path);
int file_get_file_system_status(Host *host, const char *path, FileSystemStatus *status);
TextResult file_read_link(Host *host, const char *path);
TextResult file_get_real_path(Host *host, const char *path);
