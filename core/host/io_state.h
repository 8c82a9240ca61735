/* What the files of the boundary share. Only files in host/ use it. */
#pragma once

#include "host/effects.h"
#include "host/files.h"
#include "host/locale.h"
#include "host/log.h"
#include "host/mappings_state.h"
#include "host/strict_math.h"
#include "host/usage.h"

/* A result that is cached for the rest of its position index, so that the log does not depend on how often the
 * scheduler asks. */
typedef struct CachedReading {
    uint64_t expiry; /* the first position index at which it is stale */
    int64_t value;
} CachedReading;

/* The part that lies in the arena. */
typedef struct IoState {
    uint64_t log_position;
    int64_t clock_base; /* where the virtual clock started, plus all that it has skipped */
    CachedReading real_time, input_ready;
    uint64_t fed_read_size; /* how much of the fed input the program has read */
    uint64_t entropy;
    Console console;
    MappingTable mappings;
    uint8_t kinds[FILE_LIMIT]; /* the FileKind of each of the program's descriptors */
    bool blocks[FILE_LIMIT];
    bool awaits_external;         /* since the VM was last idle, a named pipe or a device has had a thread wait */
    bool is_external[FILE_LIMIT]; /* a named pipe or a device: when it is ready may be up to another process */
} IoState;

/* The host's side of one of the program's descriptors. Only a live call reads it. */
typedef struct OpenFile {
    bool is_open, is_pipe;
    OsHandle handle;
    OsDirectory *iterator;
    uint64_t open_position; /* the log position of the call that opened it */
} OpenFile;

typedef struct HostIo {
    IoState *state;
    Buffer log;
    Effects effects;
    HostMappings mappings;
    UsageLog usage;
    HostLocale locale;
    struct NativeProcess *native_process; /* or NULL */
    Buffer fed;
    bool fed_ended;
    bool input_is_terminal;
    bool has_reported_overflow;
    int output_error;
    uint64_t output_lost;   /* in bytes */
    int64_t monotonic_base; /* makes the system's monotonic clock count from 1970 */
    OpenFile files[FILE_LIMIT];
    void (*strict_math[STRICT_FUNCTION_COUNT])(void); /* each is looked up when it is first needed */
} HostIo;

/* LOG_CALL for a call that changes a file if it succeeds. */
#define LOG_CHANGE(host, call) LOG_CALL(host, effect_note(host, EFFECT_FILES, call), NULL, 0)

/* The host's handle behind `fd`, or OS_NO_HANDLE. GUEST_AT_FDCWD maps to itself. */
OsHandle file_get_handle(const Host *host, int fd);

/* Whether it is open, with no handle behind it: a standard stream, or entropy. */
bool file_is_stream(const Host *host, int fd);

/* Binds `fd` to `handle`, and returns `fd`. A negative `handle` is an error, which is returned. */
int file_adopt(Host *host, int fd, OsHandle handle);

/* The real path of `handle`, from malloc, or nullptr. */
char *file_copy_handle_path(OsHandle handle);

/* Adds to the console what was written to, or read from, a standard stream. */
void console_append(Host *host, int stream, Bytes text);

const OsProcess *native_process_get(const Host *host);
void native_process_end(HostIo *io);

/* Closes all that the program has left open. */
void file_close_all(HostIo *io);
