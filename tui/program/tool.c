#include "program/tool.h"

#include <fcntl.h>
#include <glib-unix.h>
#include <poll.h>
#include <sys/prctl.h>
#include <sys/wait.h>

#include "base/translate.h"

#define MILLISECONDS_BETWEEN_ASKING 20

static bool (*interrupter)(void);

void tool_set_interrupter(bool (*interrupts)(void)) {
    interrupter = interrupts;
}

static void die_with_parent(G_GNUC_UNUSED void *unused) {
    prctl(PR_SET_PDEATHSIG, SIGKILL);
}

/* Reads to the end. False if it was interrupted. */
static bool gather(int descriptor, GString *text) {
    while (!interrupter || !interrupter()) {
        if (poll(&(struct pollfd){.fd = descriptor, .events = POLLIN}, 1, MILLISECONDS_BETWEEN_ASKING) <= 0)
            continue;
        char chunk[4096];
        ssize_t count = TEMP_FAILURE_RETRY(read(descriptor, chunk, sizeof chunk));
        if (count <= 0)
            return true;
        g_string_append_len(text, chunk, count);
    }
    return false;
}

/* Without the variables that give flags to the program, which are not meant for the tools. */
static GStrv create_environment(void) {
    /* Under another locale the JVM cannot open a file with a Chinese name. */
    GStrv environment = g_environ_setenv(g_get_environ(), "LC_ALL", "C.UTF-8", true);
    static const char *const variables[] = {"JAVA_TOOL_OPTIONS", "_JAVA_OPTIONS", "JDK_JAVA_OPTIONS",
                                            "JDK_JAVAC_OPTIONS"};
    for (size_t i = 0; i < G_N_ELEMENTS(variables); i++)
        environment = g_environ_unsetenv(environment, variables[i]);
    return environment;
}

bool tool_run(const char *directory, char **arguments, char **output, Error *error) {
    g_autoptr(GError) cause = NULL;
    int ends[2];
    *output = NULL;
    if (!g_unix_open_pipe(ends, FD_CLOEXEC, &cause))
        return error_set(error, "%s", cause->message);
    GPid id = 0;
    g_auto(GStrv) environment = create_environment();
    bool started = g_spawn_async_with_fds(directory, arguments, environment, G_SPAWN_DO_NOT_REAP_CHILD, die_with_parent,
                                          NULL, &id, -1, ends[1], ends[1], &cause);
    close(ends[1]);
    g_autoptr(GString) text = g_string_new(NULL);
    error->is_interrupted = started && !gather(ends[0], text);
    close(ends[0]);
    if (!started)
        return error_set(error, "%s", cause->message);
    if (error->is_interrupted)
        kill(id, SIGKILL);
    int status = 0;
    TEMP_FAILURE_RETRY(waitpid(id, &status, 0));
    if (error->is_interrupted)
        return error_set(error, "%s", _("Compiling was interrupted."));
    if (WIFSIGNALED(status))
        return error_set(error, _("javac was stopped: %s"), strsignal(WTERMSIG(status)));
    *output = status == 0 ? NULL : g_strdup(g_strchomp(text->str));
    return status == 0;
}
