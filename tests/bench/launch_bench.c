/* Prints the median of the milliseconds, by the clock, from starting a command to the last line of its first screen.
 *
 * Usage: launch_bench JVMSCOPE ARGUMENT... */
#include <glib.h>
#include <pty.h>
#include <signal.h>
#include <stdio.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/report.h"
#include "cli/subcommands.h"

#define LAUNCHES 21

static int64_t launch(char **command) {
    int64_t began = g_get_monotonic_time();
    int terminal;
    pid_t child = forkpty(&terminal, NULL, NULL, &(struct winsize){.ws_row = 24, .ws_col = 80});
    if (child == 0) {
        execv(command[0], command);
        _exit(1);
    }
    g_autoptr(GString) seen = g_string_new(NULL);
    while (!strstr(seen->str, "help")) {
        char bytes[4096];
        ssize_t count = read(terminal, bytes, sizeof bytes);
        if (count <= 0)
            exit(report_message(1, "jvmscope ended without a screen"));
        g_string_append_len(seen, bytes, count);
    }
    int64_t time = g_get_monotonic_time() - began;
    kill(child, SIGTERM);
    waitpid(child, NULL, 0);
    close(terminal);
    return time;
}

static int by_time(const void *a, const void *b) {
    return (*(const int64_t *)a > *(const int64_t *)b) - (*(const int64_t *)a < *(const int64_t *)b);
}

int main(int argc, char **argv) {
    if (argc < 3)
        return report_message(EXIT_USAGE, "usage: launch_bench JVMSCOPE ARGUMENT...");
    setenv("TERM", "xterm-256color", 1);
    int64_t times[LAUNCHES];
    for (int i = 0; i < LAUNCHES; i++)
        times[i] = launch(argv + 1);
    qsort(times, LAUNCHES, sizeof *times, by_time);
    int64_t median = times[LAUNCHES / 2];
    printf("%.0f\n", (double)median / 1000);
    return 0;
}
