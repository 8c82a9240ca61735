#include "host/platform.h"

#include <string.h>

#include "host/aliases.h"
#include "host/fixed_identity.h"
#include "host/io_state.h"

int64_t platform_get_id(Host *host, PlatformId kind) {
    if (host->options->fixed_directory)
        return kind == PLATFORM_PID ? FIXED_PROCESS_ID : FIXED_OWNER_ID;
    return LOG_CALL(host, os_get_id(kind), NULL, 0);
}

static const char *const *get_environment(const Host *host) {
    return host->options->fixed_directory ? fixed_environment : os_get_environment();
}

const char *environment_find(const char *const *environment, const char *name) {
    size_t length = strlen(name);
    while (*environment && (strncmp(*environment, name, length) != 0 || (*environment)[length] != '='))
        environment++;
    return *environment ? *environment + length + 1 : nullptr;
}

const char *platform_get_variable(Host *host, const char *name) {
    return LOG_TEXT(host, (TextResult){.text = environment_find(get_environment(host), name)}).text;
}

const char *platform_get_environment_entry(Host *host, size_t index) {
    return LOG_TEXT(host, (TextResult){.text = get_environment(host)[index]}).text;
}

TextResult platform_get_directory(Host *host) {
    if (host->options->fixed_directory)
        return (TextResult){.text = ALIAS_OF_DIRECTORY};
    PathBuffer buffer;
    return LOG_TEXT(host, os_get_working_directory(buffer));
}

const char *platform_get_kernel_release(Host *host) {
    PathBuffer buffer;
    return host->options->fixed_directory ? FIXED_KERNEL_RELEASE : LOG_TEXT(host, os_get_kernel_release(buffer)).text;
}

const char *platform_get_time_zone(Host *host) {
    const char *zone = host->options->fixed_directory ? FIXED_TIME_ZONE : platform_get_variable(host, "TZ");
    if (!zone || !*zone)
        zone = file_read_link(host, "/etc/localtime").text;
    if (!zone)
        return NULL;
    const char *directory = strstr(zone, "zoneinfo/");
    zone = directory ? directory + strlen("zoneinfo/") : zone + (*zone == ':');
    return strncmp(zone, "posix/", strlen("posix/")) == 0 ? zone + strlen("posix/") : zone;
}

int64_t platform_get_zone_offset(Host *host) {
    if (host->options->fixed_directory)
        return 0;
    int64_t now_seconds = io_now(host) / OS_NANOS_PER_SECOND, offset = 0;
    LOG_CALL(host, os_get_zone_offset(now_seconds, &offset), &offset, sizeof offset);
    return offset;
}

/* In a session the console panel is the program's terminal. */
static bool has_console_panel(const Host *host) {
    return host->options->history && !host->options->write_output;
}

bool platform_is_terminal(Host *host, int stream) {
    if (has_console_panel(host))
        return true;
    bool is_direct = stream == 0 ? host->options->input == INPUT_STREAM : host->options->write_output;
    return is_direct && LOG_CALL(host, os_is_terminal(stream), NULL, 0) == 1;
}

int platform_set_echo(Host *host, bool on) {
    if (has_console_panel(host)) {
        Console *console = &host->io->state->console;
        bool was_on = !console->hides_input;
        console->hides_input = !on;
        return was_on;
    }
    return platform_is_terminal(host, 0) ? (int)LOG_CALL(host, os_set_echo(OS_STANDARD_INPUT, on), NULL, 0)
                                         : -GUEST_ENOTTY;
}

int platform_get_load_average(Host *host, double loads[3]) {
    if (host->options->fixed_directory) {
        memset(loads, 0, 3 * sizeof *loads);
        return 3;
    }
    return (int)LOG_CALL(host, os_get_load_average(loads), loads, 3 * sizeof *loads);
}

static TextResult get_fixed_name(uint32_t id, const char *name) {
    return id == FIXED_OWNER_ID ? (TextResult){.text = name} : (TextResult){.error = -GUEST_ENOENT};
}

static int64_t get_fixed_id(const char *name) {
    return strcmp(name, FIXED_USER) == 0 ? (int64_t)FIXED_OWNER_ID : -GUEST_ENOENT;
}

TextResult platform_get_user_name(Host *host, uint32_t user_id) {
    return host->options->fixed_directory ? get_fixed_name(user_id, FIXED_USER)
                                          : LOG_TEXT(host, os_get_user_name(user_id));
}

TextResult platform_get_user_home(Host *host, uint32_t user_id) {
    return host->options->fixed_directory ? get_fixed_name(user_id, FIXED_HOME)
                                          : LOG_TEXT(host, os_get_user_home(user_id));
}

TextResult platform_get_group_name(Host *host, uint32_t group_id) {
    return host->options->fixed_directory ? get_fixed_name(group_id, FIXED_USER)
                                          : LOG_TEXT(host, os_get_group_name(group_id));
}

int64_t platform_find_user(Host *host, const char *name) {
    return host->options->fixed_directory ? get_fixed_id(name) : LOG_CALL(host, os_find_user(name), nullptr, 0);
}

int64_t platform_find_group(Host *host, const char *name) {
    return host->options->fixed_directory ? get_fixed_id(name) : LOG_CALL(host, os_find_group(name), nullptr, 0);
}
