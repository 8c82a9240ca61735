/* sun.nio.fs: the system calls behind java.nio.file. A path is passed as the address of a C string, and an open
 * directory or mount table is its descriptor. */

#include "host/platform.h"
#include "jdk/natives/streams.h"

/* Passes on the result of a call, or throws UnixException if it failed. That class keeps no stack trace, and the
 * library turns it into another, so it needs nothing but its errno. To be attempted again, a call that failed only
 * fails again. */
static int64_t check_result(Vm *vm, int64_t result) {
    if (result >= 0)
        return result;
    Class *type = well_known_class(vm, WK_UnixException);
    class_initialize(vm, type);
    Ref exception = object_new(vm, type);
    well_known_put(vm, exception, WK_UnixException_errno, slot_int((int32_t)-result));
    throw_object(vm, exception);
}

static Slot convert_text(Vm *vm, TextResult result) {
    check_result(vm, result.error);
    return slot_ref(bytes_from_text(vm, result.text));
}

/* A native that is one call, and the forms of its arguments. */
#define CALL(name, function, ...)                                                                                      \
    static Slot name(Vm *vm, Slot *args) {                                                                             \
        return slot_long(check_result(vm, function(vm->host, __VA_ARGS__)));                                           \
    }
#define CALL_INTO_BUFFER(name, slot, function, ...)                                                                    \
    static Slot name(Vm *vm, Slot *args) {                                                                             \
        int64_t count = check_result(vm, function(vm->host, __VA_ARGS__));                                             \
        memory_commit_write(vm, args[slot].j, INT((slot) + 2) ? count : 0);                                            \
        return slot_long(count);                                                                                       \
    }
#define TEXT_CALL(name, text)                                                                                          \
    static Slot name(Vm *vm, Slot *args) {                                                                             \
        return convert_text(vm, text);                                                                                 \
    }
#define INT(slot) args[slot].i
#define TEXT(slot) memory_text(vm, args[slot].j)
#define PATH(slot) GUEST_AT_FDCWD, TEXT(slot)
#define OPEN(slot) INT(slot), NULL
#define PATH_AT(slot) INT(slot), TEXT((slot) + 1)
#define BUFFER(slot) memory_at(vm, args[slot].j, INT((slot) + 2), true), (size_t)INT((slot) + 2)
#define BYTES(slot) memory_bytes(vm, args[slot].j, INT((slot) + 2))
#define TIMES(slot, unit) ((FileTime[]){convert_time(args[slot].j, unit), convert_time(args[(slot) + 2].j, unit)})

enum { NANOS = 1000000000, MICROS = 1000000 };

static FileTime convert_time(int64_t count, int64_t per_second) {
    int64_t borrow = count % per_second < 0;
    return (FileTime){count / per_second - borrow, (count % per_second + borrow * per_second) * (NANOS / per_second)};
}

static Slot open_path(Vm *vm, Slot *args) {
    return slot_long(check_result(vm, stream_open(vm, PATH(0), INT(2), INT(3))));
}

static Slot open_at(Vm *vm, Slot *args) {
    return slot_long(check_result(vm, stream_open(vm, PATH_AT(0), INT(3), INT(4))));
}

CALL(open_directory, file_open, PATH(0), GUEST_O_RDONLY | GUEST_O_DIRECTORY, 0)
CALL(open_mounts, file_open, PATH(0), GUEST_O_RDONLY, 0)
CALL(duplicate, file_duplicate, INT(0))
CALL(close_file, file_close, INT(0))
CALL_INTO_BUFFER(read_file, 1, file_read, INT(0), BUFFER(1), FILE_CURRENT_POSITION)
CALL(write_file, file_write, INT(0), BYTES(1), FILE_CURRENT_POSITION)
CALL(rewind_file, file_seek, INT(0), 0, GUEST_SEEK_SET)
CALL(require_access, file_check_access, TEXT(0), INT(2))
CALL(make_directory, file_make_directory, TEXT(0), INT(2))
CALL(make_node, file_make_node, TEXT(0), INT(2), args[3].j)
CALL(make_link, file_make_link, TEXT(0), TEXT(2), false)
CALL(make_symbolic_link, file_make_link, TEXT(0), TEXT(2), true)
CALL(unlink_path, file_unlink, PATH(0), 0)
CALL(unlink_at, file_unlink, PATH_AT(0), INT(3))
CALL(remove_directory, file_unlink, PATH(0), GUEST_AT_REMOVEDIR)
CALL(rename_path, file_rename, PATH(0), PATH(2))
CALL(rename_at, file_rename, PATH_AT(0), PATH_AT(3))
CALL(change_path_mode, file_change_mode, PATH(0), INT(2), 0)
CALL(change_fd_mode, file_change_mode, OPEN(0), INT(1), 0)
CALL(change_mode_at, file_change_mode, PATH_AT(0), INT(3), INT(4))
CALL(change_path_owner, file_change_owner, PATH(0), INT(2), INT(3), 0)
CALL(change_link_owner, file_change_owner, PATH(0), INT(2), INT(3), GUEST_AT_SYMLINK_NOFOLLOW)
CALL(change_fd_owner, file_change_owner, OPEN(0), INT(1), INT(2), 0)
CALL(set_path_micros, file_change_times, PATH(0), TIMES(2, MICROS), 0)
CALL(set_link_micros, file_change_times, PATH(0), TIMES(2, MICROS), GUEST_AT_SYMLINK_NOFOLLOW)
CALL(set_fd_micros, file_change_times, OPEN(0), TIMES(1, MICROS), 0)
CALL(set_fd_nanos, file_change_times, OPEN(0), TIMES(1, NANOS), 0)
CALL(set_nanos_at, file_change_times, PATH_AT(0), TIMES(3, NANOS), INT(7))
CALL_INTO_BUFFER(get_attribute, 3, file_get_attribute, INT(0), TEXT(1), BUFFER(3))
CALL_INTO_BUFFER(list_attributes, 1, file_get_attribute, INT(0), NULL, BUFFER(1))
CALL(set_attribute, file_set_attribute, INT(0), TEXT(1), BYTES(3))
CALL(remove_attribute, file_set_attribute, INT(0), TEXT(1), (Bytes){0})
TEXT_CALL(get_working_directory, platform_get_directory(vm->host))
TEXT_CALL(read_link, file_read_link(vm->host, TEXT(0)))
TEXT_CALL(get_real_path, file_get_real_path(vm->host, TEXT(0)))
TEXT_CALL(get_user_name, platform_get_user_name(vm->host, INT(0)))
TEXT_CALL(get_group_name, platform_get_group_name(vm->host, INT(0)))
TEXT_CALL(get_error_text, (TextResult){.text = abi_get_error_text(INT(0))})

/* The bits are those of UnixNativeDispatcher's SUPPORTS_ constants, and all is supported. */
static Slot get_capabilities(Vm *vm, Slot *args) {
    return slot_int(-1);
}

static Slot get_access_error(Vm *vm, Slot *args) {
    return slot_int(-file_check_access(vm->host, TEXT(0), INT(2)));
}

static Slot check_exists(Vm *vm, Slot *args) {
    return slot_int(file_check_access(vm->host, TEXT(0), GUEST_F_OK) == 0);
}

static Slot convert_id(int64_t id) {
    return slot_int(id < 0 ? -1 : (int32_t)id);
}

static Slot find_user(Vm *vm, Slot *args) {
    return convert_id(platform_find_user(vm->host, TEXT(0)));
}

static Slot find_group(Vm *vm, Slot *args) {
    return convert_id(platform_find_group(vm->host, TEXT(0)));
}

/* ---- Attributes ---- */

static void put_attribute(Vm *vm, Ref attributes, WellKnownField field, uint64_t value) {
    well_known_put(vm, attributes, field, slot_long((int64_t)value));
}

static int read_status(Host *host, Vm *vm, int directory_fd, const char *path, int flags, Ref attributes) {
    FileStatus status;
    int result = file_get_status(host, directory_fd, path, flags, &status);
    if (result < 0)
        return result;
    bool has_birth_time = status.has_birth_time;
    FileTime birth = has_birth_time ? status.birth_time : status.modification_time;
    put_attribute(vm, attributes, WK_UnixFileAttributes_st_mode, status.mode);
    put_attribute(vm, attributes, WK_UnixFileAttributes_st_ino, status.inode);
    put_attribute(vm, attributes, WK_UnixFileAttributes_st_dev, status.device);
    put_attribute(vm, attributes, WK_UnixFileAttributes_st_rdev, status.special_device);
    put_attribute(vm, attributes, WK_UnixFileAttributes_st_nlink, status.link_count);
    put_attribute(vm, attributes, WK_UnixFileAttributes_st_uid, status.user_id);
    put_attribute(vm, attributes, WK_UnixFileAttributes_st_gid, status.group_id);
    put_attribute(vm, attributes, WK_UnixFileAttributes_st_size, status.size);
    put_attribute(vm, attributes, WK_UnixFileAttributes_st_atime_sec, status.access_time.seconds);
    put_attribute(vm, attributes, WK_UnixFileAttributes_st_atime_nsec, status.access_time.nanoseconds);
    put_attribute(vm, attributes, WK_UnixFileAttributes_st_mtime_sec, status.modification_time.seconds);
    put_attribute(vm, attributes, WK_UnixFileAttributes_st_mtime_nsec, status.modification_time.nanoseconds);
    put_attribute(vm, attributes, WK_UnixFileAttributes_st_ctime_sec, status.change_time.seconds);
    put_attribute(vm, attributes, WK_UnixFileAttributes_st_ctime_nsec, status.change_time.nanoseconds);
    put_attribute(vm, attributes, WK_UnixFileAttributes_st_birthtime_sec, birth.seconds);
    const Field *field = well_known_field_if_any(vm, WK_UnixFileAttributes_st_birthtime_nsec);
    if (field)
        field_put(vm, attributes, field, slot_long(birth.nanoseconds));
    field = well_known_field_if_any(vm, WK_UnixFileAttributes_birthtime_available);
    if (field)
        field_put(vm, attributes, field, slot_int(has_birth_time));
    return 0;
}

CALL(get_path_status, read_status, vm, PATH(0), 0, args[2].ref)
CALL(get_link_status, read_status, vm, PATH(0), GUEST_AT_SYMLINK_NOFOLLOW, args[2].ref)
CALL(get_fd_status, read_status, vm, OPEN(0), 0, args[1].ref)
CALL(get_status_at, read_status, vm, PATH_AT(0), INT(3), args[4].ref)

static Slot get_status_error(Vm *vm, Slot *args) {
    return slot_int(-read_status(vm->host, vm, PATH(0), 0, args[2].ref));
}

static Slot get_mode_or_zero(Vm *vm, Slot *args) {
    FileStatus status;
    return slot_int(file_get_status(vm->host, PATH(0), 0, &status) == 0 ? status.mode : 0);
}

static Slot get_file_store_status(Vm *vm, Slot *args) {
    FileSystemStatus status;
    check_result(vm, file_get_file_system_status(vm->host, TEXT(0), &status));
    put_attribute(vm, args[2].ref, WK_UnixFileStoreAttributes_f_frsize, status.block_size);
    put_attribute(vm, args[2].ref, WK_UnixFileStoreAttributes_f_blocks, status.block_count);
    put_attribute(vm, args[2].ref, WK_UnixFileStoreAttributes_f_bfree, status.free_block_count);
    put_attribute(vm, args[2].ref, WK_UnixFileStoreAttributes_f_bavail, status.available_block_count);
    return SLOT_VOID;
}

/* ---- Directories and mounts ---- */

static Slot open_directory_fd(Vm *vm, Slot *args) {
    FileStatus status;
    check_result(vm, file_get_status(vm->host, OPEN(0), 0, &status));
    return slot_long(check_result(vm, abi_has_file_type(status.mode, GUEST_S_IFDIR) ? INT(0) : -GUEST_ENOTDIR));
}

typedef struct ReadDirectoryContinuation {
    int64_t name_address; /* in direct memory; 0 until the name has been read */
} ReadDirectoryContinuation;

/* A name can be read only once, so it stays in direct memory until its array has been allocated. */
static Slot read_directory(Vm *vm, Slot *args) {
    int64_t *name_address = &NATIVE_CONTINUATION(vm, ReadDirectoryContinuation)->name_address;
    if (!*name_address) {
        TextResult entry = file_read_directory(vm->host, INT(0));
        const char *name = entry.text;
        if (!name)
            return slot_ref((Ref)check_result(vm, entry.error));
        *name_address = (int64_t)memory_allocate(vm, strlen(name) + 1);
        memcpy(arena_at(vm->arena, (uint64_t)*name_address), name, strlen(name));
    }
    Ref bytes = bytes_from_text(vm, memory_text(vm, *name_address));
    direct_free(vm->direct, (uint64_t)*name_address);
    return slot_ref(bytes);
}

/* The library asks for the length of each line only to size a buffer that is not used here, so no line is reported. */
static Slot get_line_length(Vm *vm, Slot *args) {
    return slot_int(-1);
}

/* Moves on in the table only once the entry has been made. */
static Slot read_mount_entry(Vm *vm, Slot *args) {
    enum { MAX_LINE_SIZE = 16384 };
    char *text = host_scratch(vm->host, MAX_LINE_SIZE), *fields = host_scratch(vm->host, MAX_LINE_SIZE);
    int64_t position = check_result(vm, file_seek(vm->host, INT(0), 0, GUEST_SEEK_CUR));
    int64_t size = check_result(vm, file_read(vm->host, INT(0), text, MAX_LINE_SIZE, position));
    MountEntry entry;
    size_t entry_size = os_parse_mount_entry((Bytes){(uint8_t *)text, (size_t)size}, fields, MAX_LINE_SIZE, &entry);
    if (entry_size == 0)
        return slot_int(-1);
    position += (int64_t)entry_size;
    well_known_put(vm, args[2].ref, WK_UnixMountEntry_name, slot_ref(bytes_from_text(vm, entry.device)));
    well_known_put(vm, args[2].ref, WK_UnixMountEntry_dir, slot_ref(bytes_from_text(vm, entry.directory)));
    well_known_put(vm, args[2].ref, WK_UnixMountEntry_fstype, slot_ref(bytes_from_text(vm, entry.type)));
    well_known_put(vm, args[2].ref, WK_UnixMountEntry_opts, slot_ref(bytes_from_text(vm, entry.options)));
    check_result(vm, file_seek(vm->host, INT(0), position, GUEST_SEEK_SET));
    return slot_int(0);
}

/* ---- Copying ---- */

typedef struct CopyContinuation {
    int64_t last_result; /* of the last read or write; negative after an error */
} CopyContinuation;

/* Copies the rest of the second file to the first. A failure is saved, so that a new attempt does not go on past it. */
static Slot copy_file(Vm *vm, Slot *args) {
    enum { CHUNK = 65536 };
    uint8_t *buffer = host_scratch(vm->host, CHUNK);
    int64_t *count = &NATIVE_CONTINUATION(vm, CopyContinuation)->last_result;
    while (*count >= 0 && (*count = file_read(vm->host, INT(1), buffer, CHUNK, FILE_CURRENT_POSITION)) > 0)
        *count = file_write(vm->host, INT(0), (Bytes){buffer, (size_t)*count}, FILE_CURRENT_POSITION);
    return slot_int((int32_t)check_result(vm, *count));
}

/* ---- Watching ---- */

CALL(add_watch, file_add_watch, INT(0), TEXT(1), INT(3))
CALL(remove_watch, file_remove_watch, INT(0), INT(1))

static Slot open_watcher(Vm *vm, Slot *args) {
    return slot_int((int32_t)check_result(vm, file_open_watcher(vm->host)));
}

static Slot get_event_size(Vm *vm, Slot *args) {
    return slot_int(sizeof(WatchEvent));
}

static Slot get_event_offsets(Vm *vm, Slot *args) {
    const int32_t offsets[] = {offsetof(WatchEvent, watch), offsetof(WatchEvent, mask), offsetof(WatchEvent, cookie),
                               offsetof(WatchEvent, name_size), sizeof(WatchEvent)};
    Ref array = array_new(vm, well_known_class(vm, WK_int_array), sizeof offsets / sizeof *offsets);
    memcpy(array_data(vm, array), offsets, sizeof offsets);
    return slot_ref(array);
}

static Slot open_pair(Vm *vm, Slot *args) {
    int ends[2];
    check_result(vm, file_open_pipe(vm->host, ends));
    for (int i = 0; i < 2; i++)
        element_put(vm, args[0].ref, i, slot_int(ends[i]));
    return SLOT_VOID;
}

/* Returns how many of the two descriptors are readable. */
static Slot poll_either(Vm *vm, Slot *args) {
    int ready = 0;
    for (int i = 0; i < 2; i++)
        ready += check_result(vm, file_count_available(vm->host, INT(i))) > 0;
    if (!ready)
        stream_pause(vm, 0);
    return slot_int(ready);
}

#define WATCH "sun/nio/fs/LinuxWatchService."
#define UNIX "sun/nio/fs/UnixNativeDispatcher."
#define LINUX "sun/nio/fs/LinuxNativeDispatcher."
#define ATTRIBUTES "Lsun/nio/fs/UnixFileAttributes;"

const Native natives_file_system[] = {
    {UNIX "init:()I", get_capabilities, NATIVE_PURE},
    {UNIX "strerror:(I)[B", get_error_text, 0},
    {UNIX "getcwd:()[B", get_working_directory, 0},
    {UNIX "open0:(JII)I", open_path, 0},
    {UNIX "openat0:(IJII)I", open_at, 0},
    {UNIX "dup:(I)I", duplicate, 0},
    {UNIX "close0:(I)V", close_file, 0},
    WITH_OR_WITHOUT_0(UNIX "read", "(IJI)I", read_file),
    WITH_OR_WITHOUT_0(UNIX "write", "(IJI)I", write_file),
    {UNIX "access0:(JI)V", require_access, 0},
    {UNIX "access0:(JI)I", get_access_error, 0},
    {UNIX "exists0:(J)Z", check_exists, 0},
    {UNIX "mkdir0:(JI)V", make_directory, 0},
    {UNIX "mknod0:(JIJ)V", make_node, 0},
    {UNIX "link0:(JJ)V", make_link, 0},
    {UNIX "symlink0:(JJ)V", make_symbolic_link, 0},
    {UNIX "readlink0:(J)[B", read_link, 0},
    {UNIX "realpath0:(J)[B", get_real_path, 0},
    {UNIX "unlink0:(J)V", unlink_path, 0},
    {UNIX "unlinkat0:(IJI)V", unlink_at, 0},
    {UNIX "rmdir0:(J)V", remove_directory, 0},
    {UNIX "rename0:(JJ)V", rename_path, 0},
    {UNIX "renameat0:(IJIJ)V", rename_at, 0},
    {UNIX "chmod0:(JI)V", change_path_mode, 0},
    WITH_OR_WITHOUT_0(UNIX "fchmod", "(II)V", change_fd_mode),
    {UNIX "fchmodat0:(IJII)V", change_mode_at, 0},
    {UNIX "fchmodatNoFollowSupported0:()Z", native_nothing, NATIVE_PURE},
    {UNIX "chown0:(JII)V", change_path_owner, 0},
    {UNIX "lchown0:(JII)V", change_link_owner, 0},
    WITH_OR_WITHOUT_0(UNIX "fchown", "(III)V", change_fd_owner),
    {UNIX "utimes0:(JJJ)V", set_path_micros, 0},
    {UNIX "lutimes0:(JJJ)V", set_link_micros, 0},
    WITH_OR_WITHOUT_0(UNIX "futimes", "(IJJ)V", set_fd_micros),
    WITH_OR_WITHOUT_0(UNIX "futimens", "(IJJ)V", set_fd_nanos),
    {UNIX "utimensat0:(IJJJI)V", set_nanos_at, 0},
    {UNIX "fgetxattr0:(IJJI)I", get_attribute, 0},
    {UNIX "flistxattr:(IJI)I", list_attributes, 0},
    {UNIX "fsetxattr0:(IJJI)V", set_attribute, 0},
    {UNIX "fremovexattr0:(IJ)V", remove_attribute, 0},
    {UNIX "stat0:(J" ATTRIBUTES ")V", get_path_status, 0},
    {UNIX "stat0:(J" ATTRIBUTES ")I", get_status_error, 0},
    {UNIX "stat1:(J)I", get_mode_or_zero, 0},
    {UNIX "lstat0:(J" ATTRIBUTES ")V", get_link_status, 0},
    WITH_OR_WITHOUT_0(UNIX "fstat", "(I" ATTRIBUTES ")V", get_fd_status),
    {UNIX "fstatat0:(IJI" ATTRIBUTES ")V", get_status_at, 0},
    {UNIX "statvfs0:(JLsun/nio/fs/UnixFileStoreAttributes;)V", get_file_store_status, 0},
    {UNIX "opendir0:(J)J", open_directory, 0},
    {UNIX "fdopendir:(I)J", open_directory_fd, 0},
    WITH_OR_WITHOUT_0(UNIX "readdir", "(J)[B", read_directory),
    {UNIX "closedir:(J)V", close_file, 0},
    {UNIX "getpwuid:(I)[B", get_user_name, 0},
    {UNIX "getgrgid:(I)[B", get_group_name, 0},
    {UNIX "getpwnam0:(J)I", find_user, 0},
    {UNIX "getgrnam0:(J)I", find_group, 0},
    {UNIX "getlinelen:(J)I", get_line_length, NATIVE_PURE},
    {UNIX "rewind:(J)V", rewind_file, 0},
    {LINUX "init:()V", native_nothing, NATIVE_PURE},
    {LINUX "setmntent0:(JJ)J", open_mounts, 0},
    {LINUX "getmntent0:(JLsun/nio/fs/UnixMountEntry;JI)I", read_mount_entry, 0},
    {LINUX "endmntent:(J)V", close_file, 0},
    {LINUX "posix_fadvise:(IJJI)I", native_nothing, NATIVE_PURE},
    {LINUX "directCopy0:(IIJ)I", copy_file, 0},
    {"sun/nio/fs/UnixFileSystem.bufferedCopy0:(IIJIJ)V", copy_file, 0},
    {"sun/nio/fs/UnixCopyFile.transfer:(IIJ)V", copy_file, 0},
    {WATCH "inotifyInit:()I", open_watcher, 0},
    {WATCH "inotifyAddWatch:(IJI)I", add_watch, 0},
    {WATCH "inotifyRmWatch:(II)V", remove_watch, 0},
    {WATCH "eventSize:()I", get_event_size, NATIVE_PURE},
    {WATCH "eventOffsets:()[I", get_event_offsets, 0},
    {WATCH "socketpair:([I)V", open_pair, 0},
    {WATCH "configureBlocking:(IZ)V", native_nothing, NATIVE_PURE},
    {WATCH "poll:(II)I", poll_either, 0},
    {0},
};
