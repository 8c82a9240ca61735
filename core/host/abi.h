/* The guest's ABI: the numbers and texts of Linux that the JDK's class library expects on every host.
 *
 * sun.nio.fs.UnixConstants has these numbers compiled in. They reach the heap and the log, and the length of a text
 * changes tick counts, so none is taken from the host's C library. An implementation of os.h translates them. */
#pragma once

#include <stdint.h>

/* The JDK is built for the host's processor, on which os.arch and one open flag depend. */
#if defined(__x86_64__)
#define GUEST_ARCHITECTURE "amd64"
#elif defined(__aarch64__)
#define GUEST_ARCHITECTURE "aarch64"
#else
#define GUEST_ARCHITECTURE "unknown"
#endif

enum {
#define ABI_ERROR(name, number, text) GUEST_##name = (number),
#include "host/abi_errors.def"
};

enum {
#define ABI_SIGNAL(name, number, description) GUEST_SIG##name = (number),
#include "host/abi_signals.def"
    GUEST_SIGNAL_COUNT,
};

/* The constants that the core names. The library also passes other flags, which have their meaning on Linux. */
enum {
#define ABI_CONSTANT(name, value) GUEST_##name = (value),
#include "host/abi_constants.def"
};

/* The fixed part of a record that is read from a watcher (struct inotify_event). The file's name follows it. */
typedef struct WatchEvent {
    int32_t watch;
    uint32_t mask, cookie, name_size;
} WatchEvent;

/* `type` is GUEST_S_IFREG, GUEST_S_IFDIR or another file type. */
static inline bool abi_has_file_type(uint32_t mode, uint32_t type) {
    return (mode & GUEST_S_IFMT) == type;
}

/* As strerror in the C locale. `error` is a positive errno. */
const char *abi_get_error_text(int error);

/* The number of the signal with a `name` such as "INT", or -1. */
int abi_find_signal(const char *name);

typedef struct SignalInfo {
    const char *name, *description; /* such as "SEGV" and "Segmentation fault" */
} SignalInfo;

SignalInfo abi_get_signal_info(int number);
