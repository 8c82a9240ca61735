/* What the natives of java.io and java.nio share. */
#pragma once

#include "host/files.h"
#include "jdk/natives/addresses.h"

#define DESCRIPTOR "Ljava/io/FileDescriptor;"

/* The number in a FileDescriptor. */
int descriptor_get_fd(Vm *vm, Ref descriptor);

/* Passes on the result of a call in host/files.h, or throws IOException if it failed. */
int64_t stream_check(Vm *vm, int64_t result);

/* As file_open, but the thread waits for the other end of a named pipe. Uses the native's continuation. */
int stream_open(Vm *vm, int directory_fd, const char *path, int flags, uint32_t mode);

/* As file_read and file_write. The first blocks the thread while standard input has nothing. */
int64_t stream_read(Vm *vm, int fd, void *buffer, size_t size, int64_t position);
int64_t stream_write(Vm *vm, int fd, Bytes bytes, int64_t position);

/* Blocks the thread briefly, and continues in `phase`. This is how a thread waits for a pipe, a lock or a watched file.
 */
_Noreturn void stream_pause(Vm *vm, int phase);

/* These throw IOException. */
FileStatus stream_get_status(Vm *vm, int fd);
int32_t stream_count_available(Vm *vm, int fd);
void stream_close(Vm *vm, int fd);

/* The rows of a native to whose name a later JDK has added a 0. */
// clang-format off
#define WITH_OR_WITHOUT_0(name, descriptor, function)                                                                  \
    {name ":" descriptor, function, 0}, {name "0:" descriptor, function, 0}
// clang-format on
