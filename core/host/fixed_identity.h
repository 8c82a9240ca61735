/* The user, process and system that a program sees with VmOptions.fixed_directory, in place of the real ones. */
#pragma once

#include "host/host.h"
#include "host/os.h"

#define FIXED_USER "student"
#define FIXED_HOME "/home/" FIXED_USER
#define FIXED_TIME_ZONE "Etc/UTC"
#define FIXED_KERNEL_RELEASE "6.1.0"

constexpr int64_t FIXED_PROCESS_ID = 4242;
constexpr uint32_t FIXED_OWNER_ID = 1000; /* of the user, and of the group */

/* NAME=VALUE entries, followed by nullptr. */
extern const char *const fixed_environment[];

/* If `handle` is a system file that holds a process's environment or command line, or the host's name or kernel
 * release, closes it and returns a handle with fixed content, or minus an errno. Otherwise returns `handle`. */
OsHandle fixed_identity_replace_file(OsHandle handle);

/* Map a user or group ID of the system to the program's, or back. With VmOptions.fixed_directory they exchange the
 * process's own ID with FIXED_OWNER_ID. */
uint32_t fixed_identity_map_user(const Host *host, uint32_t user_id);
uint32_t fixed_identity_map_group(const Host *host, uint32_t group_id);
