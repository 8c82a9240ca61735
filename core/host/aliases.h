/* Fixed names for the directories that differ from one machine to the next, where the options ask for them.
 *
 * Paths are strings on the program's heap, so their lengths show in its statistics. With fixed names the working
 * directory is /jvmscope/0, and entry N of the class path is /jvmscope/N, or a jar in it. Results lie in scratch
 * memory. */
#pragma once

#include "host/host.h"
#include "host/os.h"

#define ALIAS_ROOT "/jvmscope/"
#define ALIAS_OF_DIRECTORY ALIAS_ROOT "0"

/* The class path, or the jar, as the program sees it. */
const char *alias_get_class_path(Host *host);

/* The process's path for one of the program's, which may be NULL. */
const char *alias_to_host_path(Host *host, const char *path);

/* The program's path for one of the process's, which may be NULL. With a fixed working directory, the last name in the
 * user's home directory is masked, as in /home/xxxxx/jdk. The mask keeps its length, and so the program's tick counts.
 */
const char *alias_to_guest_path(Host *host, const char *path);

/* realpath, in the program's names. */
TextResult alias_get_real_path(Host *host, const char *path);
