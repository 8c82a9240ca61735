/* Measures `jvmscope record` against its targets: math-compute in each format, and GIFs of two lengths.
 * Times are the processor's, and the least of a few runs. */
#include <glib.h>
#include <glib/gstdio.h>
#include <stdio.h>
#include <sys/resource.h>
#include <sys/wait.h>

#define RUNS 3

static char *directory;

static void measure(const char *name, const char *arguments, int target_seconds) {
    g_autofree char *path = g_build_filename(directory, name, NULL);
    g_autofree char *line = g_strdup_printf("'" BUILD_DIR "/jvmscope' record -o '%s' %s", path, arguments);
    g_auto(GStrv) words = NULL;
    g_shell_parse_argv(line, NULL, &words, NULL);
    double least = G_MAXDOUBLE;
    struct rusage usage = {0};
    for (int run = 0; run < RUNS; run++) {
        GPid child = 0;
        int status = 0;
        if (!g_spawn_async(SOURCE_DIR, words, NULL, G_SPAWN_DO_NOT_REAP_CHILD | G_SPAWN_STDERR_TO_DEV_NULL, NULL, NULL,
                           &child, NULL) ||
            wait4(child, &status, 0, &usage) < 0 || status != 0)
            g_error("this failed: %s", line);
        least = MIN(least, (double)(usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) +
                               (double)(usage.ru_utime.tv_usec + usage.ru_stime.tv_usec) / 1e6);
    }
    GStatBuf file = {0};
    g_stat(path, &file);
    g_unlink(path);
    printf("%-20s %6.2f s %7ld KB file %5ld MB memory", name, least, (long)file.st_size >> 10, usage.ru_maxrss >> 10);
    printf(target_seconds ? "   %.2f of the target\n" : "\n", least / MAX(target_seconds, 1));
}

int main(void) {
    static const char *const formats[] = {"cast", "gif", "html", "pdf", "png", "svg", "txt"};
    directory = g_dir_make_tmp("record-bench-XXXXXX", NULL);
    for (size_t i = 0; i < 2 * G_N_ELEMENTS(formats); i++) {
        g_autofree char *name = g_strdup_printf("math-compute%s.%s", i % 2 ? "-zh" : "", formats[i / 2]);
        measure(name, i % 2 ? "math-compute --lang zh" : "math-compute --lang en", 1);
    }
    measure("1000-steps.gif", "--to 1000 tests/bench/Sorting.java", 10);
    measure("4000-steps.gif", "--to 4000 tests/bench/Sorting.java", 0);
    measure("course.html", "--course", 0);
    g_rmdir(directory);
    g_free(directory);
    return 0;
}
