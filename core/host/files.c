#include "host/files.h"

#include <stdlib.h>
#include <string.h>

#include "host/aliases.h"
#include "host/fixed_identity.h"
#include "host/io_state.h"

FileKind file_get_kind(const Host *host, int fd) {
    return fd >= 0 && fd < FILE_LIMIT ? host->io->state->kinds[fd] : FILE_CLOSED;
}

OsHandle file_get_handle(const Host *host, int fd) {
    if (fd == GUEST_AT_FDCWD)
        return fd;
    return file_get_kind(host, fd) == FILE_REAL && host->io->files[fd].is_open ? host->io->files[fd].handle
                                                                               : OS_NO_HANDLE;
}

char *file_copy_handle_path(OsHandle handle) {
    PathBuffer buffer;
    const char *path = os_get_handle_path(handle, buffer).text;
    return path ? strdup(path) : nullptr;
}

bool file_is_stream(const Host *host, int fd) {
    return file_get_kind(host, fd) != FILE_CLOSED && file_get_kind(host, fd) != FILE_REAL;
}

static bool is_external(const Host *host, int fd) {
    return file_get_kind(host, fd) == FILE_REAL && host->io->state->is_external[fd];
}

/* ---- Opening and closing ---- */

static int close_live(OpenFile *file) {
    int result = !file->is_open ? 0 : file->iterator ? os_close_directory(file->iterator) : os_close(file->handle);
    *file = (OpenFile){0};
    return result;
}

void file_close_all(HostIo *io) {
    for (int fd = 0; fd < FILE_LIMIT; fd++) {
        if (io->files[fd].is_open)
            close_live(&io->files[fd]);
    }
}

/* The standard three are never given out again, because the library does not expect it. */
static int find_free_descriptor(const Host *host) {
    const uint8_t *kinds = host->io->state->kinds;
    const uint8_t *entry = memchr(kinds + 3, FILE_CLOSED, FILE_LIMIT - 3);
    return entry ? (int)(entry - kinds) : -GUEST_EMFILE;
}

int file_adopt(Host *host, int fd, OsHandle handle) {
    if (handle < 0)
        return handle;
    close_live(&host->io->files[fd]); /* left by a future that was forgotten */
    host->io->files[fd] = (OpenFile){.is_open = true, .handle = handle, .open_position = host->io->state->log_position};
    return fd;
}

static int set_kind(Host *host, int64_t fd, FileKind kind) {
    if (fd >= 0)
        host->io->state->kinds[fd] = kind;
    return (int)fd;
}

static FileKind get_path_kind(const char *path) {
    static const struct {
        const char *path;
        FileKind kind;
    } devices[] = {
        {"/dev/stdin", FILE_INPUT},    {"/dev/stdout", FILE_OUTPUT},   {"/dev/stderr", FILE_ERROR},
        {"/dev/random", FILE_ENTROPY}, {"/dev/urandom", FILE_ENTROPY}, {"/dev/./urandom", FILE_ENTROPY},
    };
    for (size_t i = 0; i < sizeof devices / sizeof *devices; i++) {
        if (strcmp(path, devices[i].path) == 0)
            return devices[i].kind;
    }
    return FILE_REAL;
}

static OsHandle open_live(Host *host, int directory_fd, const char *path, int flags, uint32_t mode, bool *is_external) {
    OsHandle directory = file_get_handle(host, directory_fd);
    bool changes_file =
        (flags & GUEST_O_TRUNC) || ((flags & GUEST_O_CREAT) && os_check_access(directory, path, GUEST_F_OK) < 0);
    OsHandle handle = os_open(directory, path, flags, mode);
    if (handle < 0)
        return handle;
    OsHandleKind kind = os_get_handle_kind(handle);
    *is_external = kind == OS_HANDLE_EXTERNAL_STREAM;
    if (kind == OS_HANDLE_REGULAR_FILE && (flags & GUEST_O_ACCMODE) != GUEST_O_WRONLY)
        usage_note_read(host, directory_fd, path, handle);
    if (host->options->fixed_directory)
        handle = fixed_identity_replace_file(handle);
    return changes_file ? (OsHandle)effect_note(host, EFFECT_FILES, handle) : handle;
}

int file_open(Host *host, int directory_fd, const char *path, int flags, uint32_t mode) {
    path = alias_to_host_path(host, path);
    int fd = find_free_descriptor(host);
    FileKind kind = get_path_kind(path);
    bool is_external_stream = false;
    if (fd >= 0 && kind == FILE_REAL)
        fd = (int)LOG_CALL(host,
                           file_adopt(host, fd, open_live(host, directory_fd, path, flags, mode, &is_external_stream)),
                           &is_external_stream, sizeof is_external_stream);
    IoState *state = host->io->state;
    state->awaits_external |= fd == -GUEST_EAGAIN;
    if (fd >= 0)
        state->is_external[fd] = state->blocks[fd] = is_external_stream;
    return set_kind(host, fd, kind);
}

bool file_awaits_writer(Host *host, int fd) {
    bool awaits = is_external(host, fd) && LOG_CALL(host, os_is_awaiting_writer(file_get_handle(host, fd)), NULL, 0);
    host->io->state->awaits_external |= awaits;
    return awaits;
}

int file_duplicate(Host *host, int fd) {
    int copy = find_free_descriptor(host);
    if (copy >= 0 && !file_is_stream(host, fd))
        copy = (int)LOG_CALL(host, file_adopt(host, copy, os_duplicate(file_get_handle(host, fd))), NULL, 0);
    if (copy >= 0 && is_external(host, fd))
        host->io->state->is_external[copy] = host->io->state->blocks[copy] = true;
    return set_kind(host, copy, file_get_kind(host, fd));
}

static int open_pipe_live(Host *host, const int ends[2]) {
    OsHandle pair[2];
    int result = os_create_pipe(pair);
    if (result < 0)
        return result;
    for (int i = 0; i < 2; i++) {
        file_adopt(host, ends[i], pair[i]);
        host->io->files[ends[i]].is_pipe = true;
    }
    return 0;
}

int file_open_pipe(Host *host, int ends[2]) {
    ends[0] = set_kind(host, find_free_descriptor(host), FILE_REAL);
    ends[1] = set_kind(host, find_free_descriptor(host), FILE_REAL);
    int result = ends[1] < 0 ? ends[1] : (int)LOG_CALL(host, open_pipe_live(host, ends), NULL, 0);
    for (int i = 0; i < 2 && result < 0; i++)
        set_kind(host, ends[i], FILE_CLOSED);
    return result;
}

void file_shut_down_pipe(Host *host, int fd) {
    LOG_CALL(host,
             file_get_handle(host, fd) >= 0 && host->io->files[fd].is_pipe
                 ? os_shut_down_pipe(file_get_handle(host, fd), true)
                 : 0,
             NULL, 0);
}

void file_set_blocking(Host *host, int fd, bool blocks) {
    if (file_get_kind(host, fd) == FILE_REAL)
        host->io->state->blocks[fd] = blocks;
}

bool file_is_blocking(const Host *host, int fd) {
    return file_get_kind(host, fd) == FILE_REAL && host->io->state->blocks[fd];
}

int file_open_watcher(Host *host) {
    int fd = find_free_descriptor(host);
    if (fd >= 0)
        fd = (int)LOG_CALL(host, file_adopt(host, fd, os_create_watcher()), NULL, 0);
    return set_kind(host, fd, FILE_REAL);
}

int file_add_watch(Host *host, int fd, const char *path, uint32_t mask) {
    return (int)LOG_CALL(host, os_add_watch(file_get_handle(host, fd), alias_to_host_path(host, path), mask), nullptr,
                         0);
}

int file_remove_watch(Host *host, int fd, int watch) {
    return (int)LOG_CALL(host, os_remove_watch(file_get_handle(host, fd), watch), nullptr, 0);
}

int file_close(Host *host, int fd) {
    FileKind kind = file_get_kind(host, fd);
    if (kind == FILE_CLOSED)
        return -GUEST_EBADF;
    effect_note_use(host, fd, true);
    host->io->state->is_external[fd] = host->io->state->blocks[fd] = false;
    set_kind(host, fd, FILE_CLOSED);
    return kind == FILE_REAL ? (int)LOG_CALL(host, close_live(&host->io->files[fd]), NULL, 0) : 0;
}

/* ---- Reading and writing ---- */

static int64_t read_file(Host *host, int fd, void *buffer, size_t size, int64_t position) {
    effect_note_use(host, fd, false);
    return LOG_CALL(host, os_read(file_get_handle(host, fd), buffer, size, position), buffer, LOG_SIZE_IS_RESULT);
}

/* A successful read cannot be rolled back; one that fails has no effect. */
static int64_t read_external(Host *host, int fd, void *buffer, size_t size, int64_t position) {
    int64_t count =
        LOG_CALL(host, effect_note(host, EFFECT_STREAM, os_read(file_get_handle(host, fd), buffer, size, position)),
                 buffer, LOG_SIZE_IS_RESULT);
    host->io->state->awaits_external |= count == -GUEST_EAGAIN;
    return count;
}

int64_t file_read(Host *host, int fd, void *buffer, size_t size, int64_t position) {
    if (is_external(host, fd))
        return read_external(host, fd, buffer, size, position);
    switch (file_get_kind(host, fd)) {
    case FILE_INPUT: return io_read_input(host, buffer, size);
    case FILE_ENTROPY: return io_read_entropy(host, buffer, size);
    default: return read_file(host, fd, buffer, size, position);
    }
}

static int64_t write_live(const Host *host, int fd, Bytes bytes, int64_t position) {
    OsHandle handle = file_get_handle(host, fd);
    if ((handle >= 0 && host->io->files[fd].is_pipe) || (is_external(host, fd) && position == FILE_CURRENT_POSITION))
        return os_write_pipe(handle, bytes);
    for (size_t offset = 0; offset < bytes.size;) {
        int64_t count = os_write(handle, (Bytes){bytes.data + offset, bytes.size - offset},
                                 position == FILE_CURRENT_POSITION ? position : position + (int64_t)offset);
        if (count >= 0)
            offset += (size_t)count;
        else if (count != -GUEST_EINTR)
            return count;
    }
    return (int64_t)bytes.size;
}

int64_t file_write(Host *host, int fd, Bytes bytes, int64_t position) {
    FileKind kind = file_get_kind(host, fd);
    if (kind == FILE_OUTPUT || kind == FILE_ERROR)
        return io_write_program_output(host, kind == FILE_OUTPUT ? 1 : 2, bytes);
    if (kind == FILE_ENTROPY)
        return (int64_t)bytes.size;
    int64_t count = LOG_CHANGE(host, write_live(host, fd, bytes, position));
    host->io->state->awaits_external |= count == -GUEST_EAGAIN && is_external(host, fd);
    return count;
}

int64_t file_count_available(Host *host, int fd) {
    if (file_is_stream(host, fd))
        return file_get_kind(host, fd) == FILE_INPUT ? io_count_available_input(host) : 0;
    return LOG_CALL(host, os_count_available(file_get_handle(host, fd)), NULL, 0);
}

int64_t file_seek(Host *host, int fd, int64_t offset, int whence) {
    effect_note_use(host, fd, false);
    return file_is_stream(host, fd) ? 0 : LOG_CALL(host, os_seek(file_get_handle(host, fd), offset, whence), NULL, 0);
}

int file_truncate(Host *host, int fd, int64_t size) {
    return (int)LOG_CHANGE(host, os_truncate(file_get_handle(host, fd), size));
}

int file_sync(Host *host, int fd) {
    return file_is_stream(host, fd) ? -GUEST_EINVAL : (int)LOG_CALL(host, os_sync(file_get_handle(host, fd)), NULL, 0);
}

int file_lock(Host *host, int fd, int type, int64_t position, int64_t size) {
    return (int)LOG_CALL(host, os_lock(file_get_handle(host, fd), type, position, size), nullptr, 0);
}

TextResult file_read_directory(Host *host, int fd) {
    effect_note_use(host, fd, false);
    OsHandle handle = file_get_handle(host, fd);
    return LOG_TEXT(host, handle < 0 ? (TextResult){.error = -GUEST_EBADF}
                                     : os_read_directory(handle, &host->io->files[fd].iterator));
}

int64_t file_get_attribute(Host *host, int fd, const char *name, void *buffer, size_t size) {
    return LOG_CALL(host, os_get_attribute(file_get_handle(host, fd), name, buffer, size), buffer,
                    size ? LOG_SIZE_IS_RESULT : 0);
}

int file_set_attribute(Host *host, int fd, const char *name, Bytes value) {
    return (int)LOG_CHANGE(host, os_set_attribute(file_get_handle(host, fd), name, value));
}
