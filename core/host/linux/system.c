/* os.h: time, entropy, facts about the process and its user, the terminal, and dynamic loading. */
#include <dlfcn.h>
#include <grp.h>
#include <pwd.h>
#include <stdlib.h>
#include <string.h>
#include <sys/random.h>
#include <sys/utsname.h>
#include <termios.h>
#include <time.h>
#include <unistd.h>

#include "host/linux/result.h"

int64_t os_read_clock(OsClock clock) {
    static const clockid_t clock_ids[] = {
        [OS_CLOCK_WALL] = CLOCK_REALTIME,
        [OS_CLOCK_MONOTONIC] = CLOCK_MONOTONIC,
        [OS_CLOCK_THREAD_CPU] = CLOCK_THREAD_CPUTIME_ID,
    };
    struct timespec time;
    clock_gettime(clock_ids[clock], &time);
    return time.tv_sec * OS_NANOS_PER_SECOND + time.tv_nsec;
}

int os_get_zone_offset(int64_t time_seconds, int64_t *offset) {
    struct tm local_time;
    if (!localtime_r(&(time_t){time_seconds}, &local_time))
        return -errno;
    *offset = local_time.tm_gmtoff;
    return 0;
}

int64_t os_read_entropy(void *buffer, size_t size) {
    return convert_result(TEMP_FAILURE_RETRY(getrandom(buffer, size, 0)));
}

/* ---- The process and its system ---- */

int64_t os_get_id(PlatformId kind) {
    switch (kind) {
    case PLATFORM_PID: return getpid();
    case PLATFORM_UID: return getuid();
    case PLATFORM_EUID: return geteuid();
    case PLATFORM_GID: return getgid();
    default: return getegid();
    }
}

const char *const *os_get_environment(void) {
    return (const char *const *)environ;
}

TextResult os_get_working_directory(PathBuffer buffer) {
    return convert_text_result(getcwd(buffer, sizeof(PathBuffer)));
}

TextResult os_get_kernel_release(PathBuffer buffer) {
    struct utsname system;
    return convert_text_result(uname(&system) == 0 ? memcpy(buffer, system.release, sizeof system.release) : nullptr);
}

int os_get_load_average(double loads[3]) {
    int count = getloadavg(loads, 3);
    return count < 0 ? -ENOSYS : count;
}

/* ---- Users and groups ---- */

static constexpr TextResult NOT_FOUND = {.error = -ENOENT};

TextResult os_get_user_name(uint32_t user_id) {
    const struct passwd *user = getpwuid(user_id);
    return user ? (TextResult){.text = user->pw_name} : NOT_FOUND;
}

TextResult os_get_user_home(uint32_t user_id) {
    const struct passwd *user = getpwuid(user_id);
    return user ? (TextResult){.text = user->pw_dir} : NOT_FOUND;
}

TextResult os_get_group_name(uint32_t group_id) {
    const struct group *group = getgrgid(group_id);
    return group ? (TextResult){.text = group->gr_name} : NOT_FOUND;
}

int64_t os_find_user(const char *name) {
    const struct passwd *user = getpwnam(name);
    return user ? (int64_t)user->pw_uid : -ENOENT;
}

int64_t os_find_group(const char *name) {
    const struct group *group = getgrnam(name);
    return group ? (int64_t)group->gr_gid : -ENOENT;
}

/* ---- The terminal ---- */

bool os_is_terminal(OsHandle handle) {
    return isatty(handle);
}

int os_set_echo(OsHandle terminal, bool is_enabled) {
    struct termios modes;
    if (tcgetattr(terminal, &modes) != 0)
        return -errno;
    bool was_enabled = modes.c_lflag & ECHO;
    modes.c_lflag = is_enabled ? modes.c_lflag | ECHO : modes.c_lflag & ~(tcflag_t)ECHO;
    return tcsetattr(terminal, TCSANOW, &modes) == 0 ? was_enabled : -errno;
}

/* ---- Dynamic loading ---- */

void *os_load_library(const char *path) {
    return dlopen(path, RTLD_LAZY);
}

void *os_find_symbol(void *library, const char *name) {
    return dlsym(library, name);
}

const char *os_get_library_error(void) {
    return dlerror();
}
