/* The subcommands that put a program under the debugger: the default one, and `script`. */
#include <errno.h>
#include <string.h>

#include "base/report.h"
#include "base/translate.h"
#include "cli/subcommands.h"
#include "commands/event_loop.h"
#include "debugger/arguments.h"
#include "debugger/launch.h"
#include "debugger/prompt.h"
#include "debugger/script.h"
#include "debugger/session.h"
#include "lesson/menu.h"
#include "lesson/quiz.h"
#include "lesson/script_text.h"
#include "program/files.h"
#include "screen/startup.h"

/* Closes the display, so that a failure can be read, and gives the exit status. */
static int finish(Session *session, bool succeeded, const char *where) {
    display_close();
    if (!succeeded)
        report_message(EXIT_CANNOT_START, "%s%s", where, session->notice.text->str);
    session_destroy(session);
    return succeeded ? 0 : EXIT_CANNOT_START;
}

/* The user may look into why a program was refused, but unless a restart has mended it, the session fails. */
static bool has_run(Session *session, const char *launch_failure) {
    TimelineExtent extent = timeline_extent(session->run.timeline);
    return !launch_failure || !extent.is_complete || extent.furthest.steps > 0 ||
           notice_fail(&session->notice, "%s", launch_failure);
}

static void offer_comment_flags(Session *session) {
    const char *flags = program_comment_flags(session->run.program);
    if (flags)
        notice_add(&session->notice, _("A comment in the source names JVM flags: %s\nPress F to restart with them."),
                   flags);
}

int debug_main(Options *options) {
    if (!options->program)
        return menu_run(options, NULL);
    if (!startup_open_display(options, false))
        return EXIT_CANNOT_START;
    Session *session = session_create(options, INPUT_FED);
    if (!launch_program(session, options))
        return finish(session, false, "");
    const char *launch_failure = launch_get_failure(&session->run);
    /* The console has space only for the end of a stack trace. */
    if (launch_failure)
        notice_fail(&session->notice, "%.*s", (int)strcspn(launch_failure, "\n"), launch_failure);
    for (size_t i = 0; i < options->notes.count; i++)
        notice_add(&session->notice, "%s", options->notes.items[i]);
    offer_comment_flags(session);
    if (options->quiz)
        quiz_toggle(session, "");
    event_loop_run(session);
    return finish(session, has_run(session, launch_failure), "");
}

/* A script that types the program's input is its only source of input. */
static bool types_input(char **lines) {
    for (; *lines; lines++) {
        const char *rest = *lines + strspn(*lines, " \t");
        const char *name = argument_take(&rest);
        if (g_str_equal(name, "input") || g_str_equal(name, "eof"))
            return true;
    }
    return false;
}

/* It may be a pipe, whose size is not known. NULL on failure. */
static char *read_script(const char *path, VmError *error) {
    FILE *file = g_str_equal(path, "-") ? stdin : fopen(path, "re");
    g_autoptr(GString) content = g_string_new("");
    char chunk[BUFSIZ];
    for (size_t count; file && content->len <= FILE_MAX_SIZE && (count = fread(chunk, 1, sizeof chunk, file));)
        g_string_append_len(content, chunk, (gssize)count);
    char *text = NULL;
    if (!file || ferror(file))
        set_error(error, _("cannot read %s: %s"), path, strerror(errno));
    else if (content->len > FILE_MAX_SIZE)
        set_error(error, _("%s is larger than the limit of %d MB"), path, FILE_MAX_MEGABYTES);
    else if (!(text = script_text_decode(content->str, content->len)))
        set_error(error, _("%s is not UTF-8 text."), path);
    if (file && file != stdin)
        fclose(file);
    return text;
}

int script_main(Options *options) {
    bool is_stdin = g_str_equal(options->subject, "-");
    VmError error;
    g_autofree char *text = read_script(options->subject, &error);
    if (!text)
        return report_message(EXIT_CANNOT_START, "%s", error.message);
    if (!startup_open_display(options, true))
        return EXIT_CANNOT_START;
    g_auto(GStrv) lines = script_split(text);
    Session *session = session_create(options, types_input(lines) ? INPUT_FED : is_stdin ? INPUT_EMPTY : INPUT_STREAM);
    session->notice.output = stdout;
    if (!g_utf8_validate(text, -1, NULL))
        return finish(session, notice_fail(&session->notice, _("%s is not UTF-8 text."), options->subject), "");
    if (!launch_program(session, options))
        return finish(session, false, "");
    const char *launch_failure = launch_get_failure(&session->run);
    offer_comment_flags(session);
    int failed = script_run(session, lines);
    fflush(stdout);
    if (!has_run(session, launch_failure))
        return finish(session, false, "");
    return finish(session, failed == 0, text_format("%s:%d: ", is_stdin ? "stdin" : options->subject, failed));
}
