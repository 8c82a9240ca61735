/* The host interface: everything that the core needs from an operating system. host/linux/ implements it, and CMake
 * links one implementation.
 *
 * - Flags, modes, signal numbers and errors are the guest's (abi.h). Unless its comment says otherwise, a function
 *   that returns an integer returns minus an errno on failure.
 * - An implementation knows nothing of the VM, and logs nothing. A result that can reach the program must come through
 *   io.h, files.h, mappings.h, platform.h or native_process.h, which log it for replay.
 * - A function without a comment behaves as the Linux system call of that meaning. */
#pragma once

#include "host/abi.h"
#include "jvmscope/types.h"

/* An open file of the host. A negative handle makes a call fail with EBADF. */
typedef int OsHandle;

enum : OsHandle { OS_NO_HANDLE = -1, OS_STANDARD_INPUT, OS_STANDARD_OUTPUT, OS_STANDARD_ERROR };

/* `text` is nullptr if there is none. `error` is then minus an errno, or 0 at the end of a sequence. From this
 * interface, `text` is in the caller's PathBuffer if there is one, and otherwise is valid until the next call. */
typedef struct TextResult {
    const char *text;
    int error;
} TextResult;

typedef char PathBuffer[GUEST_PATH_MAX + 1];

/* ---- Memory ---- */

/* The most address space, in bytes, that the process may use. */
uint64_t os_get_address_space_limit(void);

/* Returns page-aligned address space that a child process does not inherit, or nullptr. */
void *os_reserve_memory(size_t size);

/* Makes part of a reservation readable and writable. It starts as zeros. */
[[nodiscard]] bool os_commit_memory(void *memory, size_t size);

/* Releases a whole reservation, or a mapping from os_map_file. */
void os_release_memory(void *memory, size_t size);

/* A hint, which may be ignored. */
void os_request_large_pages(void *memory, size_t size);

/* As FileChannelImpl numbers them. */
typedef enum MapMode { MAP_MODE_READ, MAP_MODE_WRITE, MAP_MODE_PRIVATE } MapMode;

/* Maps `size` bytes from `position`. If `*memory` is nullptr it receives the address; otherwise the mapping replaces
 * that part of a reservation. The mapping outlives `handle`. */
int os_map_file(OsHandle handle, MapMode mode, int64_t position, uint64_t size, void **memory);
int os_sync_mapping(void *memory, size_t size);

/* ---- Time and entropy ---- */

constexpr int64_t OS_NANOS_PER_SECOND = 1'000'000'000;

typedef enum OsClock { OS_CLOCK_WALL, OS_CLOCK_MONOTONIC, OS_CLOCK_THREAD_CPU } OsClock;

/* In nanoseconds; OS_CLOCK_WALL counts from 1970. Async-signal-safe. */
int64_t os_read_clock(OsClock clock);

/* Sleeps for `timeout_nanos`, until `handle` is readable, or until a signal arrives; returns whether `handle`, which
 * may be OS_NO_HANDLE, is readable. It does not sleep if the optional `is_signal_pending` returns true, and no signal
 * can arrive between that call and the sleep. */
bool os_wait_until_readable(OsHandle handle, int64_t timeout_nanos, bool (*is_signal_pending)(void));

int64_t os_read_entropy(void *buffer, size_t size);

/* ---- Open files. `directory` is the handle that a relative `path` starts from, or GUEST_AT_FDCWD. ---- */

/* Neither this call nor a later read or write blocks. Fails with EAGAIN if a named pipe is opened for writing and has
 * no reader, and with EACCES for a file that exposes a process's memory. */
OsHandle os_open(OsHandle directory, const char *path, int flags, uint32_t mode);

/* An anonymous file that holds `contents`, positioned at its start. */
OsHandle os_create_memory_file(Bytes contents);

/* Two connected, non-blocking handles, each of which reads what the other writes. */
int os_create_pipe(OsHandle ends[2]);

/* Ends writing at `end` of a pipe or of a child's channel, and with `ends_reading` reading too. */
int os_shut_down_pipe(OsHandle end, bool ends_reading);

OsHandle os_duplicate(OsHandle handle);
int os_close(OsHandle handle);

typedef enum OsHandleKind {
    OS_HANDLE_REGULAR_FILE,
    OS_HANDLE_EXTERNAL_STREAM, /* a named pipe or a device whose readiness depends on another process */
    OS_HANDLE_OTHER,
} OsHandleKind;

OsHandleKind os_get_handle_kind(OsHandle handle);

/* The real path of the open file, and the flags with which to open it again. */
TextResult os_get_handle_path(OsHandle handle, PathBuffer buffer);
int os_get_open_flags(OsHandle handle);

/* Whether `handle` is a named pipe, open for reading, that has never had a writer. Consumes nothing. */
bool os_is_awaiting_writer(OsHandle handle);

/* As a `position`: uses and advances the file's own. */
constexpr int64_t FILE_CURRENT_POSITION = -1;

int64_t os_read(OsHandle handle, void *buffer, size_t size, int64_t position);

/* Either may write only part of `bytes`, or fail with EINTR. os_write_pipe never raises SIGPIPE. */
int64_t os_write(OsHandle handle, Bytes bytes, int64_t position);
int64_t os_write_pipe(OsHandle handle, Bytes bytes);

/* Whether a write of GUEST_PIPE_BUF bytes would not block. With `waits`, sleeps until then or until a signal. */
bool os_poll_writable(OsHandle handle, bool waits);

/* The number of bytes that can be read without blocking. */
int64_t os_count_available(OsHandle handle);

int64_t os_seek(OsHandle handle, int64_t offset, int whence);
int os_truncate(OsHandle handle, int64_t size);
int os_sync(OsHandle handle);

/* `type` is GUEST_F_RDLCK, GUEST_F_WRLCK or GUEST_F_UNLCK. A `size` of 0 has no upper bound. Does not block. */
int os_lock(OsHandle handle, int type, int64_t position, int64_t size);

/* Extended attributes. A null `name` lists the names, and a `value` without data removes the attribute. */
int64_t os_get_attribute(OsHandle handle, const char *name, void *buffer, size_t size);
int os_set_attribute(OsHandle handle, const char *name, Bytes value);

typedef struct OsDirectory OsDirectory;

/* The next name, "." and ".." included. `*iterator` starts as nullptr. Once it is set it owns `handle`, and
 * os_close_directory replaces os_close. */
TextResult os_read_directory(OsHandle handle, OsDirectory **iterator);
int os_close_directory(OsDirectory *iterator);

/* inotify. Reading a watcher gives WatchEvent records. os_add_watch returns the `watch`. */
OsHandle os_create_watcher(void);
int os_add_watch(OsHandle watcher, const char *path, uint32_t mask);
int os_remove_watch(OsHandle watcher, int watch);

/* ---- Files by name. In the first four, a null `path` means the open file `directory` itself. ---- */

typedef struct FileTime {
    int64_t seconds, nanoseconds; /* since 1970; os_change_times skips a time with GUEST_UTIME_OMIT nanoseconds */
} FileTime;

typedef struct FileStatus {
    uint64_t device, inode, special_device, size;
    uint32_t mode, link_count, user_id, group_id;
    FileTime access_time, modification_time, change_time, birth_time;
    bool has_birth_time;
} FileStatus;

typedef struct FileSystemStatus {
    uint64_t block_size, block_count, free_block_count, available_block_count, max_name_length;
} FileSystemStatus;

int os_get_status(OsHandle directory, const char *path, int flags, FileStatus *status);
int os_change_mode(OsHandle directory, const char *path, uint32_t mode, int flags);
int os_change_owner(OsHandle directory, const char *path, uint32_t user_id, uint32_t group_id, int flags);

/* `times` are those of the last access and of the last modification. */
int os_change_times(OsHandle directory, const char *path, const FileTime times[2], int flags);

int os_check_access(OsHandle directory, const char *path, int mode);
int os_make_directory(const char *path, uint32_t mode);
int os_make_node(const char *path, uint32_t mode, uint64_t device);
int os_make_link(const char *target, const char *path, bool is_symbolic);
int os_unlink(OsHandle directory, const char *path, int flags);
int os_rename(OsHandle old_directory, const char *old_path, OsHandle new_directory, const char *new_path);
int os_get_file_system_status(const char *path, FileSystemStatus *status);
TextResult os_read_link(const char *path, PathBuffer buffer);
TextResult os_get_real_path(const char *path, PathBuffer buffer);

typedef struct MountEntry {
    const char *device, *directory, *type, *options;
} MountEntry;

/* Parses the first entry of `table`, which has the format of /proc/mounts, into `entry`. Its strings are put in
 * `buffer`. Returns the number of bytes consumed, or 0 if there is no entry. */
size_t os_parse_mount_entry(Bytes table, char *buffer, size_t buffer_size, MountEntry *entry);

/* ---- The process, its user and its system ---- */

typedef enum PlatformId { PLATFORM_PID, PLATFORM_UID, PLATFORM_EUID, PLATFORM_GID, PLATFORM_EGID } PlatformId;

int64_t os_get_id(PlatformId kind);

/* NAME=VALUE entries, followed by nullptr. */
const char *const *os_get_environment(void);

TextResult os_get_working_directory(PathBuffer buffer);
TextResult os_get_kernel_release(PathBuffer buffer);

/* `*offset` receives the local time zone's seconds east of Greenwich, at `time_seconds` since 1970. */
int os_get_zone_offset(int64_t time_seconds, int64_t *offset);

/* Returns the number of `loads` that it has filled in. */
int os_get_load_average(double loads[3]);

/* These fail with ENOENT for an unknown user or group. */
TextResult os_get_user_name(uint32_t user_id);
TextResult os_get_user_home(uint32_t user_id);
TextResult os_get_group_name(uint32_t group_id);
int64_t os_find_user(const char *name);
int64_t os_find_group(const char *name);

bool os_is_terminal(OsHandle handle);

/* Returns whether the terminal's echo was enabled before. */
int os_set_echo(OsHandle terminal, bool is_enabled);

typedef struct HostLocale {
    char display_name[64], format_name[64]; /* of LC_MESSAGES and LC_CTYPE, such as zh_CN.GBK */
    char charset[32];                       /* of LC_CTYPE */
} HostLocale;

/* Returns false if the environment names a locale that is not installed. */
bool os_get_locale(HostLocale *host_locale);

/* Converts `text` between two charsets, into the zeroed `output`. A byte, or in UTF-8 a character, that cannot be
 * converted becomes `replacement`. Returns false if a charset is unknown. */
bool os_convert_text(const char *text, const char *from, const char *to, const char *replacement, char *output,
                     size_t output_size);

/* ---- Signals and faults ---- */

/* As jdk.internal.misc.Signal numbers them. */
typedef enum SignalDisposition : uint8_t { SIGNAL_DEFAULT, SIGNAL_IGNORED, SIGNAL_HANDLED } SignalDisposition;

bool os_is_signal_ignored(int number);

/* For SIGNAL_HANDLED, `handler` runs asynchronously with all signals blocked. It may call os_write and the functions
 * that are marked async-signal-safe. With `restarts_calls`, a blocked read or write continues after it. */
void os_set_signal_disposition(int number, SignalDisposition disposition, void (*handler)(int), bool restarts_calls);

/* Takes the default action of signal `number`. Async-signal-safe. */
void os_raise_default_signal(int number);

/* For a handler of a memory fault that will leave by longjmp, and so would leave its signal blocked. */
void os_unblock_fault_signals(void);

/* ---- Dynamic loading ---- */

/* Each returns nullptr on failure, of which os_get_library_error then gives the cause. */
void *os_load_library(const char *path);
void *os_find_symbol(void *library, const char *name);
const char *os_get_library_error(void);

/* ---- The child process that runs native code ---- */

/* The child's entry point, given its end of the channel. */
typedef void NativeMain(OsHandle channel);

/* The indexes of OsProcess.handles are those of the child's standard streams, with the channel in place of input. */
enum { OS_PROCESS_CHANNEL, OS_PROCESS_OUTPUT, OS_PROCESS_ERROR, OS_PROCESS_HANDLE_COUNT };

typedef struct OsProcess {
    int64_t id; /* 0 once it has been reaped */
    OsHandle handles[OS_PROCESS_HANDLE_COUNT];
} OsProcess;

typedef struct OsExitStatus {
    bool is_signal;
    int code; /* the signal's number, or the exit status */
} OsExitStatus;

/* Runs `main` in a copy of this process that dies with it, and ignores termination signals from other processes. A
 * null `environment` is inherited. Without `inherits_input` its standard input is empty. */
int os_start_process(NativeMain *main, const char *const *environment, bool inherits_input, OsProcess *process);
void os_set_process_suspended(const OsProcess *process, bool is_suspended);

/* Kills and reaps it, and leaves its handles open. A process that is already exiting keeps its own status. */
OsExitStatus os_kill_process(OsProcess *process);

/* Waits at most `timeout_ms` for one of its handles to be readable or closed, and returns how many are. */
int os_poll_process(const OsProcess *process, int timeout_ms, bool is_ready[OS_PROCESS_HANDLE_COUNT]);

/* Both return the number of bytes copied. */
int64_t os_read_process_memory(const OsProcess *process, uint64_t address, void *buffer, size_t size);
int64_t os_write_process_memory(const OsProcess *process, uint64_t address, Bytes bytes);

/* For either end of the channel. Both block, and fail once the other end is closed. A received message is from malloc
 * and is followed by a zero byte; on failure it has no data. */
bool os_send_message(OsHandle channel, Bytes message);
Bytes os_receive_message(OsHandle channel);
