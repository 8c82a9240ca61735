/* Keeps the FileUsage of a run, outside the arena. */
#pragma once

#include "host/host.h"
#include "host/os.h"
#include "jvmscope/file_usage.h"

typedef struct UsageLog {
    FileUsage usage;
    size_t path_capacity;
    void *path_tree; /* for tsearch; owns the strings */
} UsageLog;

/* `path` is the host's, and was opened as `handle` relative to the program's `directory_fd`. */
void usage_note_read(Host *host, int directory_fd, const char *path, OsHandle handle);
FileUsage usage_get(const Host *host);
void usage_free(UsageLog *log);
