/* Measures the time from a key to the screen that answers it, in every view.
 *
 * Usage: keys_bench [COLSxROWS [PROGRAM]], where PROGRAM is small, walk, huge or long. The screen is drawn on a
 * pseudo-terminal. The times are the processor's. */
#include <glib/gstdio.h>
#include <pty.h>
#include <time.h>
#include <unistd.h>

#include "base/report.h"
#include "cli/subcommands.h"
#include "cli/wiring.h"
#include "debugger/arguments.h"
#include "debugger/registry.h"
#include "debugger/session.h"
#include "debugger/window/window.h"
#include "support/desk.h"

#define TARGET_MS 16
#define ROUNDS 4
#define SMALL "tests/screens/programs/Lists.java"

static const char keys[] =
    "Right Right Right Right Right Right Right Right Right Right Left Left Left Left l n l n Tab "
    "Down Down Down Enter Backspace Tab Down Up z Down ] [ z Tab Down Enter Down Backspace Tab "
    "Down Tab Down Tab Down Tab Up Right ? Down Escape Escape";

static FILE *report;

static double milliseconds(clockid_t clock) {
    struct timespec time;
    clock_gettime(clock, &time);
    return (double)time.tv_sec * 1e3 + (double)time.tv_nsec / 1e6;
}

typedef struct Sample {
    double time;
    char key[16];
} Sample;

static int by_time(const void *a, const void *b) {
    double difference = ((const Sample *)a)->time - ((const Sample *)b)->time;
    return (difference > 0) - (difference < 0);
}

static Sample percentile(GArray *samples, guint percent) {
    g_array_sort(samples, by_time);
    return g_array_index(samples, Sample, MIN(samples->len * percent / 100, samples->len - 1));
}

static void press(Session *session, const char *name, GArray *samples) {
    Sample sample = {-milliseconds(CLOCK_PROCESS_CPUTIME_ID), ""};
    desk_press(session, name);
    window_draw(session);
    display_flush(false);
    sample.time += milliseconds(CLOCK_PROCESS_CPUTIME_ID);
    g_strlcpy(sample.key, name, sizeof sample.key);
    g_array_append_val(samples, sample);
}

static void report_row(const char *program, const char *view, GArray *samples) {
    Sample worst = percentile(samples, 100);
    double p99 = percentile(samples, 99).time;
    fprintf(report, "%-7s %-8s %7.2f %7.2f %7.2f %7.2f  %-10s %s\n", program, view, percentile(samples, 50).time,
            percentile(samples, 90).time, p99, worst.time, worst.key, p99 <= TARGET_MS ? "met" : "MISSED");
}

/* Every step of the small program and back again. Some of them make the JDK link a lambda or a concatenation. */
static void measure_walk(void) {
    Session *session = desk_open("%s/" SMALL);
    g_autoptr(GArray) samples = g_array_new(false, false, sizeof(Sample));
    while (session->run.position.stop != VM_EXITED)
        press(session, "Right", samples);
    while (session->run.position.name.step > 0)
        press(session, "Left", samples);
    report_row("walk", registry_get_default_view()->name, samples);
    session_destroy(session);
}

static void measure_program(const char *name, const char *line, const char *start) {
    Session *session = desk_open(line);
    desk_run(session, "%s", start);
    PositionName origin = session->run.position.name;
    for (const View *const *view = registry_get()->views; *view; view++) {
        g_autoptr(GArray) samples = g_array_new(false, false, sizeof(Sample));
        session_goto(session, origin);
        for (int round = 0; round < ROUNDS; round++) {
            press(session, (*view)->key, samples);
            for (const char *rest = keys; *rest;)
                press(session, argument_take(&rest), samples);
        }
        report_row(name, (*view)->name, samples);
    }
    session_destroy(session);
}

/* One method of nearly 64K, with a line for each statement. */
static void measure_long_method(void) {
    g_autofree char *directory = g_dir_make_tmp("keys-XXXXXX", NULL);
    g_autofree char *path = g_build_filename(directory, "Long64.java", NULL);
    g_autoptr(GString) text =
        g_string_new("class Long64 { public static void main(String[] args) { int a = 0, b = 1;\n");
    for (int i = 0; i < 9000; i++)
        g_string_append_printf(text, "a = a + b * %d;\n", 6 + i % 100);
    g_string_append(text, "} }\n");
    g_file_set_contents(path, text->str, -1, NULL);
    measure_program("long", path, "goto 50000");
    g_remove(path);
    g_remove(directory);
}

/* Makes a pseudo-terminal this process's own, with a child that reads what is drawn until it is closed. */
static void open_terminal(struct winsize *size) {
    int reader;
    int terminal;
    if (openpty(&reader, &terminal, NULL, NULL, size) != 0)
        exit(report_message(1, "there is no pseudo-terminal"));
    if (fork() == 0) {
        close(terminal);
        for (char bytes[1 << 16]; read(reader, bytes, sizeof bytes) > 0;)
            continue;
        _exit(0);
    }
    dup2(terminal, STDIN_FILENO);
    dup2(terminal, STDOUT_FILENO);
    const char *failure = display_open_terminal();
    if (failure)
        exit(report_message(1, "%s", failure));
}

int main(int argc, char **argv) {
    char *end = "";
    struct winsize size = {.ws_col = (uint16_t)strtoul(argc > 1 ? argv[1] : "160x48", &end, 10)};
    size.ws_row = *end == 'x' ? (uint16_t)strtoul(end + 1, NULL, 10) : 0;
    if (size.ws_col == 0 || size.ws_row == 0)
        return report_message(EXIT_USAGE, "usage: keys_bench [COLSxROWS [small|walk|huge|long]]");
    const char *only = argc > 2 ? argv[2] : NULL;
    report = fdopen(dup(STDOUT_FILENO), "w");
    setvbuf(report, NULL, _IOLBF, 0);
    setenv("TERM", "xterm-256color", 1);
    wiring_install();
    open_terminal(&size);
    fprintf(report, "program view         p50     p90     p99   worst  its key    p99 under %d ms\n", TARGET_MS);
    if (!only || g_str_equal(only, "small"))
        measure_program("small", "%s/" SMALL, "goto 0");
    if (!only || g_str_equal(only, "walk"))
        measure_walk();
    if (!only || g_str_equal(only, "huge"))
        measure_program("huge", "%s/tests/bench/Huge.java", "until Huge.bottom");
    if (!only || g_str_equal(only, "long"))
        measure_long_method();
    return 0;
}
