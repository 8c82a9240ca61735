#include "host/aliases.h"

#include <stdlib.h>
#include <string.h>

#include "host/fixed_identity.h"
#include "host/platform.h"

static bool is_under_directory(const char *path, const char *directory) {
    size_t length = strlen(directory);
    return strncmp(path, directory, length) == 0 && (path[length] == '/' || !path[length]);
}

/* Masks the home directory at the start of `path`, or unmasks it. */
static const char *replace_home(Host *host, const char *path, bool masks) {
    const char *home =
        host->options->fixed_directory && path ? environment_find(os_get_environment(), "HOME") : nullptr;
    if (!home || *home != '/')
        return path;
    char *real = host_format(host, "%s", home), *masked = host_format(host, "%s", home);
    size_t length = strlen(home);
    while (length > 0 && home[length - 1] == '/')
        length--;
    real[length] = masked[length] = '\0';
    for (size_t i = length; i > 0 && masked[i - 1] != '/'; i--)
        masked[i - 1] = 'x';
    if (!is_under_directory(path, masks ? real : masked))
        return path;
    return host_format(host, "%s%s", masks ? masked : real, path + length);
}

/* Replaces the process's own directory in /proc with the one for FIXED_PROCESS_ID, or the reverse. */
static const char *replace_process_id(Host *host, const char *path, bool masks) {
    if (!host->options->fixed_directory || !path || !is_under_directory(path, "/proc"))
        return path;
    const char *real = host_format(host, "/proc/%d", (int)os_get_id(PLATFORM_PID));
    const char *masked = host_format(host, "/proc/%d", (int)FIXED_PROCESS_ID);
    const char *from = masks ? real : masked, *to = masks ? masked : real;
    return is_under_directory(path, from) ? host_format(host, "%s%s", to, path + strlen(from)) : path;
}

const char *alias_to_guest_path(Host *host, const char *path) {
    return replace_home(host, replace_process_id(host, path, true), true);
}

static const char *get_given_class_path(const Host *host) {
    const VmOptions *options = host->options;
    return options->jar ? options->jar : options->class_path ? options->class_path : "";
}

/* The class path from entry `number` on, counting from 1. NULL past the last. */
static const char *skip_entries(const Host *host, unsigned long number) {
    const char *rest = get_given_class_path(host);
    for (; rest && number > 1; number--)
        rest = !host->options->jar && strchr(rest, ':') ? strchr(rest, ':') + 1 : NULL;
    return rest;
}

/* One entry, as its directory and the name of the jar in it, or "". */
static const char *get_entry_directory(Host *host, unsigned long number, const char **jar) {
    const char *rest = skip_entries(host, number);
    if (!rest)
        return NULL;
    size_t size = host->options->jar ? strlen(rest) : strcspn(rest, ":");
    char *entry = host_format(host, "%s%.*s", *rest == '/' ? "" : "./", (int)size, rest);
    char *name = strrchr(entry, '/');
    bool is_jar = host->options->jar || (strrchr(name, '.') && strcmp(strrchr(name, '.'), ".jar") == 0);
    *jar = is_jar ? host_format(host, "%s", name) : "";
    if (is_jar)
        name[1] = '\0';
    return entry;
}

const char *alias_get_class_path(Host *host) {
    if (!host->options->fixed_entries && !host->options->fixed_directory)
        return get_given_class_path(host);
    const char *path = "";
    const char *jar = NULL;
    unsigned long number = 1;
    for (; number <= host->options->fixed_entries && get_entry_directory(host, number, &jar); number++)
        path = host_format(host, "%s:" ALIAS_ROOT "%lu%s", path, number, jar);
    for (const char *rest; (rest = skip_entries(host, number)); number++) {
        const char *entry = host->options->jar ? rest : host_format(host, "%.*s", (int)strcspn(rest, ":"), rest);
        path = host_format(host, "%s:%s", path, alias_to_guest_path(host, entry));
    }
    return path + 1;
}

/* The directory that the path's alias stands for, with the rest of the path in `rest`; or NULL if it has none. */
static const char *find_aliased_directory(Host *host, const char *path, char **rest) {
    size_t size = strlen(ALIAS_ROOT);
    if (!path || strncmp(path, ALIAS_ROOT, size) != 0)
        return NULL;
    unsigned long number = strtoul(path + size, rest, 10);
    const char *jar = NULL;
    if (*rest == path + size || (**rest && **rest != '/'))
        return NULL;
    if (number == 0)
        return host->options->fixed_directory ? "." : NULL;
    return number <= host->options->fixed_entries ? get_entry_directory(host, number, &jar) : NULL;
}

const char *alias_to_host_path(Host *host, const char *path) {
    char *rest = NULL;
    const char *directory = find_aliased_directory(host, path, &rest);
    return directory ? host_format(host, "%s%s", directory, rest)
                     : replace_home(host, replace_process_id(host, path, false), false);
}

TextResult alias_get_real_path(Host *host, const char *path) {
    if (host->options->fixed_directory && *path && *path != '/')
        path = host_format(host, ALIAS_OF_DIRECTORY "/%s", path);
    char *rest = NULL;
    const char *directory = find_aliased_directory(host, path, &rest);
    TextResult result = os_get_real_path(alias_to_host_path(host, path), host_scratch(host, sizeof(PathBuffer)));
    const char *resolved = result.text;
    PathBuffer buffer;
    const char *root = resolved && directory ? os_get_real_path(directory, buffer).text : nullptr;
    size_t size = root ? strlen(root) - (strcmp(root, "/") == 0) : 0;
    bool is_inside = root && strncmp(resolved, root, size) == 0 && (resolved[size] == '/' || !resolved[size]);
    result.text = is_inside ? host_format(host, "%.*s%s", (int)(rest - path), path, resolved + size)
                            : alias_to_guest_path(host, resolved);
    return result;
}
