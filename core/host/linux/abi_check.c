/* On Linux the guest's ABI is the host's, so this directory passes its numbers through untranslated. */
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <signal.h>
#include <sys/inotify.h>
#include <sys/stat.h>
#include <unistd.h>

#include "host/os.h"

#define ABI_ERROR(name, number, text) static_assert((name) == (number));
#include "host/abi_errors.def"

#define ABI_SIGNAL(name, number, description) static_assert(SIG##name == (number));
#include "host/abi_signals.def"

#define ABI_CONSTANT(name, value) static_assert((name) == (value));
#include "host/abi_constants.def"

static_assert(sizeof(WatchEvent) == sizeof(struct inotify_event));
static_assert(OS_STANDARD_INPUT == STDIN_FILENO && OS_STANDARD_OUTPUT == STDOUT_FILENO &&
              OS_STANDARD_ERROR == STDERR_FILENO);
