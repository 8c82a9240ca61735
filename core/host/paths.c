/* The calls of files.h that name a file by its path. */
#include <string.h>

#include "host/aliases.h"
#include "host/fixed_identity.h"
#include "host/io_state.h"

/* The two arguments with which os.h names a file. */
#define HOST_FILE(directory_fd, path) file_get_handle(host, directory_fd), alias_to_host_path(host, path)

int file_get_status(Host *host, int directory_fd, const char *path, int flags, FileStatus *status) {
    if (!path && file_is_stream(host, directory_fd)) {
        *status = (FileStatus){.mode = GUEST_S_IFCHR | 0666, .link_count = 1};
        return 0;
    }
    int result =
        (int)LOG_CALL(host, os_get_status(HOST_FILE(directory_fd, path), flags, status), status, sizeof *status);
    if (result == 0) {
        status->user_id = fixed_identity_map_user(host, status->user_id);
        status->group_id = fixed_identity_map_group(host, status->group_id);
    }
    return result;
}

int file_change_mode(Host *host, int directory_fd, const char *path, uint32_t mode, int flags) {
    return (int)LOG_CHANGE(host, os_change_mode(HOST_FILE(directory_fd, path), mode, flags));
}

int file_change_owner(Host *host, int directory_fd, const char *path, uint32_t user_id, uint32_t group_id, int flags) {
    user_id = fixed_identity_map_user(host, user_id);
    group_id = fixed_identity_map_group(host, group_id);
    return (int)LOG_CHANGE(host, os_change_owner(HOST_FILE(directory_fd, path), user_id, group_id, flags));
}

int file_change_times(Host *host, int directory_fd, const char *path, const FileTime times[2], int flags) {
    return (int)LOG_CHANGE(host, os_change_times(HOST_FILE(directory_fd, path), times, flags));
}

int file_check_access(Host *host, const char *path, int mode) {
    return (int)LOG_CALL(host, os_check_access(HOST_FILE(GUEST_AT_FDCWD, path), mode), nullptr, 0);
}

int file_make_directory(Host *host, const char *path, uint32_t mode) {
    return (int)LOG_CHANGE(host, os_make_directory(alias_to_host_path(host, path), mode));
}

int file_make_node(Host *host, const char *path, uint32_t mode, uint64_t device) {
    return (int)LOG_CHANGE(host, os_make_node(alias_to_host_path(host, path), mode, device));
}

int file_make_link(Host *host, const char *target, const char *path, bool is_symbolic) {
    return (int)LOG_CHANGE(host,
                           os_make_link(alias_to_host_path(host, target), alias_to_host_path(host, path), is_symbolic));
}

int file_unlink(Host *host, int directory_fd, const char *path, int flags) {
    return (int)LOG_CHANGE(host, os_unlink(HOST_FILE(directory_fd, path), flags));
}

int file_rename(Host *host, int old_directory_fd, const char *old_path, int new_directory_fd, const char *new_path) {
    return (int)LOG_CHANGE(host,
                           os_rename(HOST_FILE(old_directory_fd, old_path), HOST_FILE(new_directory_fd, new_path)));
}

int file_get_file_system_status(Host *host, const char *path, FileSystemStatus *status) {
    return (int)LOG_CALL(host, os_get_file_system_status(alias_to_host_path(host, path), status), status,
                         sizeof *status);
}

TextResult file_read_link(Host *host, const char *path) {
    if (host->options->fixed_directory && strcmp(path, "/proc/self") == 0)
        return (TextResult){.text = host_format(host, "%d", (int)FIXED_PROCESS_ID)};
    PathBuffer buffer;
    TextResult target = LOG_TEXT(host, os_read_link(alias_to_host_path(host, path), buffer));
    target.text = alias_to_guest_path(host, target.text);
    return target;
}

TextResult file_get_real_path(Host *host, const char *path) {
    return LOG_TEXT(host, alias_get_real_path(host, path));
}
