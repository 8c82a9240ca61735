/* java.io.File, whose natives are those of java.io.UnixFileSystem. */

#include "jdk/natives/streams.h"

static const char *get_path(Vm *vm, Slot file) {
    return string_to_platform(vm, well_known_get(vm, require_non_null(vm, file.ref), WK_File_path).ref);
}

/* All zero if there is no such file. */
static FileStatus get_status(Vm *vm, Slot file) {
    FileStatus status;
    return file_get_status(vm->host, GUEST_AT_FDCWD, get_path(vm, file), 0, &status) == 0 ? status : (FileStatus){0};
}

/* Resolves the longest part of the absolute path that exists, and takes "." and ".." out of the rest. The last
 * name may be anything, even a loop of links. */
static Slot canonicalize(Vm *vm, Slot *args) {
    const char *path = string_to_platform(vm, args[1].ref), *rest = path + strlen(path);
    TextResult existing;
    if (rest - path > GUEST_PATH_MAX)
        stream_check(vm, -GUEST_ENAMETOOLONG);
    while (!(existing = file_get_real_path(
                 vm->host, rest == path ? "/" : host_format(vm->host, "%.*s", (int)(rest - path), path)))
                .text) {
        if (rest == path || (*rest && existing.error != -GUEST_ENOENT && existing.error != -GUEST_ENOTDIR &&
                             existing.error != -GUEST_EACCES))
            stream_check(vm, existing.error);
        while (rest > path && *--rest != '/')
            continue;
    }
    char *result = host_scratch(vm->host, strlen(existing.text) + strlen(rest) + 2),
         *end = stpcpy(result, existing.text);
    end -= end[-1] == '/';
    for (size_t length; *(rest += strspn(rest, "/")); rest += length) {
        length = strcspn(rest, "/");
        if (length == 2 && strncmp(rest, "..", 2) == 0) {
            while (end > result && *--end != '/')
                continue;
        } else if (length != 1 || *rest != '.') {
            *end++ = '/';
            end = mempcpy(end, rest, length);
        }
    }
    *end = '\0';
    return slot_ref(string_from_platform(vm, *result ? result : "/"));
}

static Slot get_boolean_attributes(Vm *vm, Slot *args) {
    enum { EXISTS = 1, REGULAR = 2, DIRECTORY = 4 };
    uint32_t mode = get_status(vm, args[1]).mode;
    return slot_int((mode ? EXISTS : 0) | (abi_has_file_type(mode, GUEST_S_IFREG) ? REGULAR : 0) |
                    (abi_has_file_type(mode, GUEST_S_IFDIR) ? DIRECTORY : 0));
}

/* The library's bits for reading, writing and executing are those of Unix. */
static Slot check_access(Vm *vm, Slot *args) {
    return slot_int(file_check_access(vm->host, get_path(vm, args[1]), args[2].i) == 0);
}

static Slot get_last_modified(Vm *vm, Slot *args) {
    FileTime time = get_status(vm, args[1]).modification_time;
    return slot_long(time.seconds * 1000 + time.nanoseconds / 1000000);
}

static Slot get_length(Vm *vm, Slot *args) {
    return slot_long((int64_t)get_status(vm, args[1]).size);
}

static Slot change_mode(Vm *vm, Slot file, uint32_t bits, bool enable) {
    uint32_t mode = get_status(vm, file).mode;
    return slot_int(mode && file_change_mode(vm->host, GUEST_AT_FDCWD, get_path(vm, file),
                                             enable ? mode | bits : mode & ~bits, 0) == 0);
}

static Slot set_permission(Vm *vm, Slot *args) {
    bool owner_only = args[4].i;
    return change_mode(vm, args[1], (uint32_t)args[2].i * (owner_only ? 0100 : 0111), args[3].i);
}

static Slot set_read_only(Vm *vm, Slot *args) {
    return change_mode(vm, args[1], 0222, false);
}

static Slot set_last_modified(Vm *vm, Slot *args) {
    FileTime times[2] = {{0, GUEST_UTIME_OMIT}, {args[2].j / 1000, args[2].j % 1000 * 1000000}};
    return slot_int(file_change_times(vm->host, GUEST_AT_FDCWD, get_path(vm, args[1]), times, 0) == 0);
}

static Slot create_file(Vm *vm, Slot *args) {
    int fd = file_open(vm->host, GUEST_AT_FDCWD, string_to_platform(vm, args[1].ref),
                       GUEST_O_RDWR | GUEST_O_CREAT | GUEST_O_EXCL, 0666);
    if (fd == -GUEST_EEXIST || fd == -GUEST_EISDIR)
        return slot_int(false);
    file_close(vm->host, (int)stream_check(vm, fd));
    return slot_int(true);
}

static Slot create_directory(Vm *vm, Slot *args) {
    return slot_int(file_make_directory(vm->host, get_path(vm, args[1]), 0777) == 0);
}

static Slot delete_file(Vm *vm, Slot *args) {
    const char *path = get_path(vm, args[1]);
    int result = file_unlink(vm->host, GUEST_AT_FDCWD, path, 0);
    return slot_int(
        (result == -GUEST_EISDIR ? file_unlink(vm->host, GUEST_AT_FDCWD, path, GUEST_AT_REMOVEDIR) : result) == 0);
}

static Slot rename_file(Vm *vm, Slot *args) {
    return slot_int(
        file_rename(vm->host, GUEST_AT_FDCWD, get_path(vm, args[1]), GUEST_AT_FDCWD, get_path(vm, args[2])) == 0);
}

/* The directory is closed before any string is made, so that a collection leaves nothing open. */
static Slot list_directory(Vm *vm, Slot *args) {
    int fd = file_open(vm->host, GUEST_AT_FDCWD, get_path(vm, args[1]), GUEST_O_RDONLY | GUEST_O_DIRECTORY, 0);
    if (fd < 0)
        return slot_ref(0);
    size_t count = 0, capacity = 64;
    const char **names = host_scratch(vm->host, capacity * sizeof *names);
    for (const char *name; (name = file_read_directory(vm->host, fd).text);) {
        if (strcmp(name, ".") == 0 || strcmp(name, "..") == 0)
            continue;
        if (count == capacity) {
            capacity *= 2;
            names = memcpy(host_scratch(vm->host, capacity * sizeof *names), names, count * sizeof *names);
        }
        names[count++] = name;
    }
    file_close(vm->host, fd);
    return slot_ref(strings_from_texts(vm, names, count));
}

static Slot get_space(Vm *vm, Slot *args) {
    enum { TOTAL, FREE, USABLE };
    FileSystemStatus status;
    if (file_get_file_system_status(vm->host, get_path(vm, args[1]), &status) < 0)
        return slot_long(0);
    uint64_t blocks = args[2].i == TOTAL  ? status.block_count
                      : args[2].i == FREE ? status.free_block_count
                                          : status.available_block_count;
    return slot_long((int64_t)(blocks * status.block_size));
}

static Slot get_name_max(Vm *vm, Slot *args) {
    FileSystemStatus status;
    bool is_known =
        args[1].ref && file_get_file_system_status(vm->host, string_to_platform(vm, args[1].ref), &status) == 0;
    return slot_long(is_known ? (int64_t)status.max_name_length : GUEST_NAME_MAX);
}

#define FILE_SYSTEM "java/io/UnixFileSystem."
#define JAVA_FILE "Ljava/io/File;"

const Native natives_file[] = {
    {FILE_SYSTEM "canonicalize0:(Ljava/lang/String;)Ljava/lang/String;", canonicalize, 0},
    {FILE_SYSTEM "getBooleanAttributes0:(" JAVA_FILE ")I", get_boolean_attributes, 0},
    {FILE_SYSTEM "delete0:(" JAVA_FILE ")Z", delete_file, 0},
    {FILE_SYSTEM "rename0:(" JAVA_FILE JAVA_FILE ")Z", rename_file, 0},
    {FILE_SYSTEM "getNameMax0:(Ljava/lang/String;)J", get_name_max, 0},
    WITH_OR_WITHOUT_0(FILE_SYSTEM "checkAccess", "(" JAVA_FILE "I)Z", check_access),
    WITH_OR_WITHOUT_0(FILE_SYSTEM "getLastModifiedTime", "(" JAVA_FILE ")J", get_last_modified),
    WITH_OR_WITHOUT_0(FILE_SYSTEM "getLength", "(" JAVA_FILE ")J", get_length),
    WITH_OR_WITHOUT_0(FILE_SYSTEM "setPermission", "(" JAVA_FILE "IZZ)Z", set_permission),
    WITH_OR_WITHOUT_0(FILE_SYSTEM "setReadOnly", "(" JAVA_FILE ")Z", set_read_only),
    WITH_OR_WITHOUT_0(FILE_SYSTEM "setLastModifiedTime", "(" JAVA_FILE "J)Z", set_last_modified),
    WITH_OR_WITHOUT_0(FILE_SYSTEM "createFileExclusively", "(Ljava/lang/String;)Z", create_file),
    WITH_OR_WITHOUT_0(FILE_SYSTEM "createDirectory", "(" JAVA_FILE ")Z", create_directory),
    WITH_OR_WITHOUT_0(FILE_SYSTEM "list", "(" JAVA_FILE ")[Ljava/lang/String;", list_directory),
    WITH_OR_WITHOUT_0(FILE_SYSTEM "getSpace", "(" JAVA_FILE "I)J", get_space),
    {0},
};
