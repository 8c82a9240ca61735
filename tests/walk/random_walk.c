/* A seeded random walk through the debugger: see README.md. Each seed is one session, run in a child process. */
#include <glib/gstdio.h>
#include <signal.h>
#include <string.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <unistd.h>

#include "actions.h"
#include "cli/wiring.h"
#include "debugger/describe.h"
#include "debugger/script.h"
#include "debugger/window/window.h"
#include "invariants.h"
#include "lesson/course.h"
#include "lesson/player.h"
#include "support/desk.h"
#include "support/jdk.h"

#define RUN_PREFIX "# run: "
#define LESSON_PREFIX "# lesson: "

/* In periods of TIMER_MICROSECONDS of processor time for one line. */
constexpr int INTERRUPT_PERIODS = 4;
constexpr int TIMEOUT_PERIODS = 400;
constexpr int TIMER_MICROSECONDS = 250'000;

/* Arguments of desk_open. */
static const char *const programs[] = {
    "%s/tests/walk/programs/NullReceiver.java",
    "%s/tests/walk/programs/UnloadAndWrite.java",
    "%s/tests/walk/programs/ShortLivedCode.java",
    "-Xms20m -Xmx20m -Xmn10m %s/tests/screens/programs/Ages.java",
    "%s/tests/screens/programs/Dinner.java",
    "%s/tests/screens/programs/Ask.java",
    "--model jdk6 %s/tests/screens/programs/Loading.java",
    "%s/tests/screens/programs/Boom.java",
    "--entry lists %s/tests/screens/programs/Shapes.java",
    "-XX:+DoEscapeAnalysis -XX:CompileThreshold=4 %s/tests/screens/programs/Escapes.java",
    "%s/tests/screens/programs/Strengths.java",
    "%s/tests/screens/programs/Tour.java",
};

static int first_seed = 1, session_count = 16, line_count = 120, duration_seconds;
static char *replay_path, *jdk_home;

/* ---- One session ---- */

typedef struct Walk {
    Session *session;
    Lesson *lesson; /* or NULL */
    GHashTable *visits;
} Walk;

static Session *volatile timed_session;
static volatile sig_atomic_t elapsed_periods;

/* Interrupts a long move or `play`, as a key does on a terminal. */
static void handle_timer(int) {
    if (++elapsed_periods > TIMEOUT_PERIODS)
        abort();
    if (timed_session && elapsed_periods >= INTERRUPT_PERIODS) {
        timed_session->playback.is_playing = false;
        timed_session->move.is_scripted = true;
        timed_session->move.start_time = -SCRIPT_TIMEOUT_SECONDS * G_TIME_SPAN_SECOND;
    }
}

static void start_timer(void) {
    sigaction(SIGVTALRM, &(struct sigaction){.sa_handler = handle_timer, .sa_flags = SA_RESTART}, nullptr);
    struct timeval period = {.tv_usec = TIMER_MICROSECONDS};
    setitimer(ITIMER_VIRTUAL, &(struct itimerval){period, period}, nullptr);
}

static void open_lesson(Walk *walk, const char *name) {
    Options options;
    Error error = {};
    VmError vm_error;
    options_init(&options);
    g_assert_true(options_parse_line(&options, text_format("--jdk '%s'", jdk_home), &vm_error));
    walk->lesson = course_open(name, &error);
    LessonPlayer *player = walk->lesson ? player_open(walk->lesson, &options, &error) : nullptr;
    if (!player)
        g_error("cannot open lesson %s: %s", name, error.message);
    options_free(&options);
    player_go(player, 0);
    walk->session = player->session;
}

/* `header` is the first line of a script. */
static Walk open_walk(const char *header) {
    Walk walk = {.visits = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free)};
    g_assert_null(display_open_headless(80, 24));
    if (g_str_has_prefix(header, LESSON_PREFIX))
        open_lesson(&walk, header + strlen(LESSON_PREFIX));
    else if (g_str_has_prefix(header, RUN_PREFIX))
        walk.session = desk_open(text_format("--jdk '%s' %s", jdk_home, header + strlen(RUN_PREFIX)));
    else
        g_error("a script must start with \"" RUN_PREFIX "\" or \"" LESSON_PREFIX "\"");
    start_timer();
    return walk;
}

static void close_walk(Walk *walk) {
    if (walk->lesson) {
        player_close(player_from_session(walk->session));
        lesson_free(walk->lesson);
    } else {
        session_destroy(walk->session);
    }
    g_hash_table_unref(walk->visits);
    display_close();
}

/* A command may fail, and `quit` is ignored. Returns whether the timer interrupted the line. */
static bool run_line(Walk *walk, const char *line) {
    Session *session = walk->session;
    elapsed_periods = 0;
    timed_session = session;
    if (g_str_has_prefix(line, REVISIT_PREFIX))
        invariants_check_revisit(session, g_ascii_strtoull(line + strlen(REVISIT_PREFIX), nullptr, 10));
    else
        command_run(session, line);
    timed_session = nullptr;
    bool was_interrupted = elapsed_periods >= INTERRUPT_PERIODS;
    session->quit = session->move.is_scripted = false;
    window_draw(session);
    invariants_check_position(session, walk->visits);
    return was_interrupted;
}

/* Three seeds in four take the programs in turn, and the fourth a lesson. */
static const char *choose_header(int seed, GRand *random) {
    if (seed % 4 != 0)
        return text_format(RUN_PREFIX "%s", programs[(size_t)(seed - seed / 4 - 1) % G_N_ELEMENTS(programs)]);
    Error error = {};
    g_autoptr(GPtrArray) lessons = course_list(&error);
    g_assert_null(error.message);
    const Lesson *lesson = lessons->pdata[g_rand_int_range(random, 0, (gint32)lessons->len)];
    return text_format(LESSON_PREFIX "%s", lesson->name);
}

static const char *log_line(FILE *script, const char *line) {
    fprintf(script, "%s\n", line);
    fflush(script);
    return line;
}

static void walk_randomly(int seed, const char *script_path) {
    g_autoptr(GRand) random = g_rand_new_with_seed((guint32)seed);
    FILE *script = fopen(script_path, "we");
    g_assert_nonnull(script);
    Walk walk = open_walk(log_line(script, choose_header(seed, random)));
    for (int i = 0; i < line_count; i++) {
        size_t mark = text_mark();
        /* A replay is interrupted elsewhere, so the script says where this run was. */
        if (run_line(&walk, log_line(script, actions_generate_line(walk.session, random))))
            run_line(&walk,
                     log_line(script, text_format("goto %s", describe_position(walk.session->run.position.name))));
        text_release(mark);
    }
    close_walk(&walk);
    fclose(script);
}

static void replay_script(const char *text) {
    g_auto(GStrv) lines = script_split(text);
    Walk walk = open_walk(*lines ? *lines : "");
    for (char **line = lines + 1; *line; line++) {
        size_t mark = text_mark();
        run_line(&walk, *line);
        text_release(mark);
    }
    close_walk(&walk);
}

/* ---- The driver ---- */

/* Makes the home, cache, temporary and working directories subdirectories of `scratch_directory`. */
static void enter_scratch_directory(const char *scratch_directory) {
    static const char *const variables[] = {"HOME",          "XDG_CACHE_HOME", "XDG_STATE_HOME",
                                            "XDG_DATA_HOME", "TMPDIR",         "PWD"};
    for (size_t i = 0; i < G_N_ELEMENTS(variables); i++) {
        g_autofree char *path = g_build_filename(scratch_directory, variables[i], nullptr);
        g_assert_no_errno(g_mkdir_with_parents(path, 0700));
        g_setenv(variables[i], path, true);
    }
    g_assert_no_errno(g_chdir(g_getenv("PWD")));
}

/* Returns whether the session passed. Otherwise prints its script, and keeps that in `scratch_directory`. */
static bool run_session(int seed, const char *scratch_directory) {
    g_autofree char *script_path = g_strdup_printf("%s/seed-%d.script", scratch_directory, seed);
    fflush(stdout);
    pid_t child = fork();
    g_assert_no_errno(child);
    if (child == 0) {
        walk_randomly(seed, script_path);
        exit(0);
    }
    int status;
    g_assert_no_errno(waitpid(child, &status, 0));
    if (status == 0) {
        g_unlink(script_path);
        return true;
    }
    g_autofree char *script = nullptr;
    g_assert_true(g_file_get_contents(script_path, &script, nullptr, nullptr));
    printf("%sSeed %d failed with wait status %d. To repeat it: %s '%s' --replay '%s'\n", script, seed, status,
           g_get_prgname(), scratch_directory, script_path);
    return false;
}

static int run_sessions(const char *scratch_directory) {
    int64_t deadline = g_get_monotonic_time() + duration_seconds * G_TIME_SPAN_SECOND;
    int run_count = 0, failure_count = 0;
    while (duration_seconds ? g_get_monotonic_time() < deadline : run_count < session_count)
        failure_count += !run_session(first_seed + run_count++, scratch_directory);
    printf("%d sessions of %d lines from seed %d: %d failed\n", run_count, line_count, first_seed, failure_count);
    return failure_count > 0;
}

int main(int argc, char **argv) {
    wiring_install();
    const GOptionEntry entries[] = {
        {"seed", 0, 0, G_OPTION_ARG_INT, &first_seed, "The seed of the first session, from 1", "N"},
        {"sessions", 0, 0, G_OPTION_ARG_INT, &session_count, "The number of sessions", "N"},
        {"seconds", 0, 0, G_OPTION_ARG_INT, &duration_seconds, "Start sessions for this long instead", "N"},
        {"lines", 0, 0, G_OPTION_ARG_INT, &line_count, "The number of lines in a session", "N"},
        {"jdk", 0, 0, G_OPTION_ARG_FILENAME, &jdk_home, "The absolute path of the JDK", "HOME"},
        {"replay", 0, 0, G_OPTION_ARG_FILENAME, &replay_path, "Run this script instead", "FILE"},
        {},
    };
    g_autoptr(GOptionContext) parser = g_option_context_new("SCRATCH_DIRECTORY");
    g_option_context_add_main_entries(parser, entries, nullptr);
    g_autoptr(GError) error = nullptr;
    g_autofree char *script = nullptr;
    if (!g_option_context_parse(parser, &argc, &argv, &error) || argc != 2 || first_seed < 1 ||
        (replay_path && !g_file_get_contents(replay_path, &script, nullptr, &error))) {
        g_autofree char *usage = g_option_context_get_help(parser, true, nullptr);
        fprintf(stderr, "%s\n", error ? error->message : usage);
        return 2;
    }
    if (!jdk_home)
        jdk_home = g_strdup(test_jdk_home());
    g_autofree char *scratch_directory = g_canonicalize_filename(argv[1], nullptr);
    enter_scratch_directory(scratch_directory);
    if (!script)
        return run_sessions(scratch_directory);
    replay_script(script);
    return 0;
}
