/* What the operating system says of itself and of this process, across the logged boundary (io.h).
 *
 * Text is in scratch memory, and is NULL where there is none. With VmOptions.fixed_directory the environment, the user,
 * the IDs, the kernel release and the time zone are those of fixed_identity.h, and other users have no names. */
#pragma once

#include "host/io.h"
#include "host/os.h"

int64_t platform_get_id(Host *host, PlatformId kind);

/* The value of `name` in `environment`, which has the form of os_get_environment, or nullptr. Not logged. */
const char *environment_find(const char *const *environment, const char *name);

const char *platform_get_variable(Host *host, const char *name);

/* Entry `index` of the environment, as NAME=VALUE. */
const char *platform_get_environment_entry(Host *host, size_t index);

TextResult platform_get_directory(Host *host);
const char *platform_get_kernel_release(Host *host);

/* Such as Asia/Shanghai. */
const char *platform_get_time_zone(Host *host);

/* Seconds east of Greenwich, now. */
int64_t platform_get_zone_offset(Host *host);

/* Whether standard stream 0, 1 or 2 is a terminal. The console panel of a session counts as one. */
bool platform_is_terminal(Host *host, int stream);

/* Turns the terminal's echo on or off. Returns whether it was on, or minus an errno. */
int platform_set_echo(Host *host, bool on);

/* Returns how many of the three it has filled in. */
int platform_get_load_average(Host *host, double loads[3]);

TextResult platform_get_user_name(Host *host, uint32_t user_id);
TextResult platform_get_user_home(Host *host, uint32_t user_id);
TextResult platform_get_group_name(Host *host, uint32_t group_id);

/* Negative if there is none of that name. */
int64_t platform_find_user(Host *host, const char *name);
int64_t platform_find_group(Host *host, const char *name);
