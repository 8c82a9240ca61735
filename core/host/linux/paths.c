/* os.h: files by name. */
#include <fcntl.h>
#include <mntent.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <sys/statvfs.h>
#include <sys/sysmacros.h>
#include <unistd.h>

#include "host/linux/result.h"

static FileTime convert_time(struct statx_timestamp time) {
    return (FileTime){time.tv_sec, time.tv_nsec};
}

int os_get_status(OsHandle directory, const char *path, int flags, FileStatus *status) {
    struct statx result;
    if (statx(directory, path ? path : "", flags | (path ? 0 : AT_EMPTY_PATH), STATX_BASIC_STATS | STATX_BTIME,
              &result) != 0)
        return -errno;
    *status = (FileStatus){
        .device = makedev(result.stx_dev_major, result.stx_dev_minor),
        .inode = result.stx_ino,
        .special_device = makedev(result.stx_rdev_major, result.stx_rdev_minor),
        .size = result.stx_size,
        .mode = result.stx_mode,
        .link_count = result.stx_nlink,
        .user_id = result.stx_uid,
        .group_id = result.stx_gid,
        .access_time = convert_time(result.stx_atime),
        .modification_time = convert_time(result.stx_mtime),
        .change_time = convert_time(result.stx_ctime),
        .birth_time = convert_time(result.stx_btime),
        .has_birth_time = result.stx_mask & STATX_BTIME,
    };
    return 0;
}

int os_change_mode(OsHandle directory, const char *path, uint32_t mode, int flags) {
    return convert_int_result(path ? fchmodat(directory, path, mode, flags) : fchmod(directory, mode));
}

int os_change_owner(OsHandle directory, const char *path, uint32_t user_id, uint32_t group_id, int flags) {
    return convert_int_result(path ? fchownat(directory, path, user_id, group_id, flags)
                                   : fchown(directory, user_id, group_id));
}

int os_change_times(OsHandle directory, const char *path, const FileTime times[2], int flags) {
    struct timespec converted[] = {{times[0].seconds, times[0].nanoseconds}, {times[1].seconds, times[1].nanoseconds}};
    return convert_int_result(path ? utimensat(directory, path, converted, flags) : futimens(directory, converted));
}

int os_check_access(OsHandle directory, const char *path, int mode) {
    return convert_int_result(faccessat(directory, path, mode, 0));
}

int os_make_directory(const char *path, uint32_t mode) {
    return convert_int_result(mkdir(path, mode));
}

int os_make_node(const char *path, uint32_t mode, uint64_t device) {
    return convert_int_result(mknod(path, mode, device));
}

int os_make_link(const char *target, const char *path, bool is_symbolic) {
    return convert_int_result(is_symbolic ? symlink(target, path) : link(target, path));
}

int os_unlink(OsHandle directory, const char *path, int flags) {
    return convert_int_result(unlinkat(directory, path, flags));
}

int os_rename(OsHandle old_directory, const char *old_path, OsHandle new_directory, const char *new_path) {
    return convert_int_result(renameat(old_directory, old_path, new_directory, new_path));
}

int os_get_file_system_status(const char *path, FileSystemStatus *status) {
    struct statvfs result;
    if (statvfs(path, &result) != 0)
        return -errno;
    *status = (FileSystemStatus){result.f_frsize, result.f_blocks, result.f_bfree, result.f_bavail, result.f_namemax};
    return 0;
}

TextResult os_read_link(const char *path, PathBuffer buffer) {
    ssize_t length = readlink(path, buffer, sizeof(PathBuffer) - 1);
    if (length >= 0)
        buffer[length] = '\0';
    return convert_text_result(length >= 0 ? buffer : nullptr);
}

TextResult os_get_real_path(const char *path, PathBuffer buffer) {
    return convert_text_result(realpath(path, buffer));
}

size_t os_parse_mount_entry(Bytes table, char *buffer, size_t buffer_size, MountEntry *entry) {
    FILE *stream = table.size > 0 ? fmemopen((void *)table.data, table.size, "r") : nullptr;
    if (!stream)
        return 0;
    struct mntent result = {};
    long consumed_size = getmntent_r(stream, &result, buffer, (int)buffer_size) ? ftell(stream) : 0;
    fclose(stream);
    *entry = (MountEntry){result.mnt_fsname, result.mnt_dir, result.mnt_type, result.mnt_opts};
    return (size_t)consumed_size;
}
