/* Reading and writing files and directories, within limits. */
#pragma once

#include "base/util.h"

#define FILE_MAX_MEGABYTES 16 /* of one source or class file */
#define FILE_MAX_SIZE ((size_t)FILE_MAX_MEGABYTES << 20)
#define DIRECTORY_MAX_ENTRIES 20000

/* `path` in UTF-8, for a message. The result is scratch text (see text.h). */
const char *path_format(const char *path);

/* The bytes are followed by a zero. NULL for anything but a readable, regular file within the limit. */
GBytes *whole_file_read_limited(const char *path, int max_megabytes, VmError *error);

static inline GBytes *whole_file_read(const char *path, VmError *error) {
    return whole_file_read_limited(path, FILE_MAX_MEGABYTES, error);
}

/* Makes the directories that lead to it, too. */
bool whole_file_write(const char *directory, const char *name, const void *data, size_t size, VmError *error);

/* The sorted paths, relative to the directory, of the files whose names end so. Hidden names and links to directories
 * are passed over. A directory that cannot be read is empty; one that holds more than the limit gives NULL. */
GPtrArray *directory_list(const char *directory, const char *suffix, bool recursive);

void directory_remove(const char *directory);

static inline Bytes bytes_of(GBytes *bytes) {
    return (Bytes){g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes)};
}
