#include "host/usage.h"

#include <search.h>
#include <string.h>

#include "host/io_state.h"
#include "host/memory.h"

static int compare_paths(const void *first, const void *second) {
    return strcmp(first, second);
}

void usage_note_read(Host *host, int directory_fd, const char *path, OsHandle handle) {
    if (!host->options->history)
        return;
    UsageLog *log = &host->io->usage;
    char *copy = directory_fd == GUEST_AT_FDCWD ? strdup(path) : file_copy_handle_path(handle);
    if (!copy || *(char **)memory_or_abort(tsearch(copy, &log->path_tree, compare_paths)) != copy) {
        free(copy);
        return;
    }
    Strings *paths = &log->usage.read_paths;
    paths->items = memory_reserve(paths->items, &log->path_capacity, paths->count + 1, sizeof *paths->items);
    paths->items[paths->count++] = copy;
}

FileUsage usage_get(const Host *host) {
    const HostIo *io = host->io;
    if (!host->options->history)
        return (FileUsage){};
    FileUsage usage = io->usage.usage;
    usage.modified_files = io->effects.latest[EFFECT_FILES] || io->mappings.last_write_access;
    return usage;
}

void usage_free(UsageLog *log) {
    tdestroy(log->path_tree, free);
    free(log->usage.read_paths.items);
}
