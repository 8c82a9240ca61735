#include "debugger/launch.h"

#include <sys/wait.h>

#include "base/translate.h"
#include "debugger/dialog.h"
#include "debugger/session.h"
#include "screen/status_line.h"

/* The editor is a command for the shell, as everywhere; the file's name is only ever an argument. */
static void edit(Notice *notice, const Error *error) {
    g_autofree char *file = g_canonicalize_filename(error->file, NULL);
    char *arguments[] = {"/bin/sh",
                         "-c",
                         "eval \"${EDITOR:-${VISUAL:-$(command -v editor || echo vi)}}\" '\"$@\"'",
                         "sh",
                         text_format("+%d", MAX(error->line, 1)),
                         file,
                         NULL};
    int status = 0;
    display_leave();
    bool ran = g_spawn_sync(NULL, arguments, NULL, G_SPAWN_CHILD_INHERITS_STDIN, NULL, NULL, NULL, NULL, &status, NULL);
    display_return();
    if (!ran || (WIFEXITED(status) && WEXITSTATUS(status) >= 126))
        notice_fail(notice, "%s", _("The editor could not be started. Set EDITOR to its command."));
}

/* Returns whether to try again, with options that it may have changed. */
static bool ask_for_help(Session *session, const Error *error, Options *options) {
    Dialog dialog = {.title = _("The program cannot be started"), .text = error->message};
    if (error->entries && *error->entries) {
        dialog.title = _("Where shall it start?");
        dialog.text = _("This program has no main method. Choose a method to start at; --entry names one directly.");
        dialog.hints = _("`↑↓` select  `Enter` start  `Esc` give up");
        dialog.keys = "q";
        for (char **entry = error->entries; *entry; entry++)
            line_format(lines_add(&dialog.choices), STYLE_PLAIN, " %s", *entry);
        if (!key_is(dialog_show(session, &dialog), "Enter"))
            return false;
        options->vm.entry = options_intern(options, "%s", error->entries[dialog.chosen]);
        return true;
    }
    if (!error->file)
        return false;
    dialog.hints = _("`e` edit and try again  `r` try again  `↑↓` scroll  `q` give up");
    dialog.keys = "e r q";
    Key key = dialog_show(session, &dialog);
    if (key_is(key, "e"))
        edit(&session->notice, error);
    return !key_is(key, "q") && !key_is(key, "Escape");
}

bool launch_program(Session *session, const Options *options) {
    Options tried = options_copy(options);
    bool loaded = false;
    for (bool again = true; again;) {
        Error error;
        status_line_draw(text_format(_("Compiling and starting %s…"), tried.program));
        display_flush(false);
        loaded = session_load(session, &tried, &error);
        again = !loaded && display_is_terminal() && ask_for_help(session, &error, &tried);
        if (!loaded && !again)
            notice_fail(&session->notice, "%s", error.message);
        if (!loaded)
            error_free(&error);
    }
    options_free(&tried);
    return loaded;
}

const char *launch_get_failure(const Run *run) {
    return run->position.stop == VM_EXITED ? run_get_console_text(run) : nullptr;
}
