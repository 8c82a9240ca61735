/* Reads the JDK's own files while a VM is created. They are not inputs of the run, and so are not logged. */
#pragma once

#include "host/os.h"

/* Returns the size of a regular file, or minus an errno. */
int64_t unlogged_get_file_size(const char *path);

/* Reads at most `size` bytes from the start of a file. Returns their number, or minus an errno. */
int64_t unlogged_read_file(const char *path, void *buffer, size_t size);
