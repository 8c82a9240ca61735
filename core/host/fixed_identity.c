#include "host/fixed_identity.h"

#include <stdlib.h>
#include <string.h>

#include "host/aliases.h"
#include "host/log.h"

const char *const fixed_environment[] = {
    "HOME=" FIXED_HOME,
    "LANG=C.UTF-8",
    "LOGNAME=" FIXED_USER,
    "PATH=/usr/local/bin:/usr/bin:/bin",
    "PWD=" ALIAS_OF_DIRECTORY,
    "USER=" FIXED_USER,
    nullptr,
};

static const struct {
    const char *prefix, *suffix; /* of the path; without a suffix, the prefix is the whole path */
    const char *const *entries;
    char terminator;
} replaced_files[] = {
    {"/proc/", "/environ", fixed_environment, '\0'},
    {"/proc/", "/cmdline", (const char *const[]){"java", nullptr}, '\0'},
    {"/proc/sys/kernel/hostname", nullptr, (const char *const[]){"localhost", nullptr}, '\n'},
    {"/proc/sys/kernel/osrelease", nullptr, (const char *const[]){FIXED_KERNEL_RELEASE, nullptr}, '\n'},
    {"/proc/version", nullptr, (const char *const[]){"Linux version " FIXED_KERNEL_RELEASE, nullptr}, '\n'},
    {"/etc/hostname", nullptr, (const char *const[]){"localhost", nullptr}, '\n'},
};

static bool matches_path(const char *path, const char *prefix, const char *suffix) {
    if (strncmp(path, prefix, strlen(prefix)) != 0)
        return false;
    const char *rest = path + strlen(prefix), *last_slash = strrchr(rest, '/');
    return suffix ? last_slash && strcmp(last_slash, suffix) == 0 : *rest == '\0';
}

static OsHandle create_replacement(const char *const *entries, char terminator) {
    Buffer contents = {};
    for (; *entries; entries++) {
        buffer_append(&contents, *entries, strlen(*entries));
        buffer_append(&contents, &terminator, 1);
    }
    OsHandle handle = os_create_memory_file((Bytes){contents.data, contents.size});
    free(contents.data);
    return handle;
}

OsHandle fixed_identity_replace_file(OsHandle handle) {
    PathBuffer buffer;
    const char *path = os_get_handle_path(handle, buffer).text;
    for (size_t i = 0; path && i < sizeof replaced_files / sizeof *replaced_files; i++) {
        if (matches_path(path, replaced_files[i].prefix, replaced_files[i].suffix)) {
            os_close(handle);
            return create_replacement(replaced_files[i].entries, replaced_files[i].terminator);
        }
    }
    return handle;
}

static uint32_t exchange_id(uint32_t id, uint32_t own_id) {
    return id == own_id ? FIXED_OWNER_ID : id == FIXED_OWNER_ID ? own_id : id;
}

uint32_t fixed_identity_map_user(const Host *host, uint32_t user_id) {
    return host->options->fixed_directory ? exchange_id(user_id, (uint32_t)os_get_id(PLATFORM_UID)) : user_id;
}

uint32_t fixed_identity_map_group(const Host *host, uint32_t group_id) {
    return host->options->fixed_directory ? exchange_id(group_id, (uint32_t)os_get_id(PLATFORM_GID)) : group_id;
}
