#include "export/recording_save.h"

#include <errno.h>
#include <glib/gstdio.h>

#include "debugger/dialog.h"
#include "debugger/session.h"
#include "export/still.h"
#include "lesson/lesson.h"
#include "lesson/path.h"
#include "program/files.h"
#include "program/tool.h"
#include "screen/status_line.h"

typedef struct Recording {
    Bundle bundle;
    guint program_file_count; /* the files of `bundle` from this index on are resources and native libraries */
    const char *script;
    Lesson *lesson; /* `script`, parsed */
    const Dependencies *dependencies;
    GPtrArray *external_paths; /* files that the program reads, and that are not copied */
} Recording;

/* ---- Checking the replay ---- */

/* The working directory of the replay has the external files that lie below the real one, and nothing else. */
static void copy_external_files(const Recording *recording, const char *working_directory) {
    g_autofree char *current_directory = g_get_current_dir();
    for (guint i = 0; i < recording->external_paths->len; i++) {
        g_autofree char *path = g_canonicalize_filename(recording->external_paths->pdata[i], current_directory);
        const char *name = path_get_relative(path, current_directory);
        VmError error;
        g_autoptr(GBytes) content = name ? whole_file_read(path, &error) : nullptr;
        /* A file that cannot be copied makes the replay fail, which is reported. */
        if (content)
            whole_file_write(working_directory, name, bytes_of(content).data, bytes_of(content).size, &error);
    }
}

/* Exporting the last stop runs every statement of the script. A second process leaves this one's terminal alone. */
static const char *run_replay(const Recording *recording, Session *session, const char *working_directory) {
    const char *arguments[] = {"/proc/self/exe",
                               "record",
                               "../lesson",
                               "--output=../last-stop.txt",
                               text_format("--stop=%d", recording->lesson->stop_count),
                               text_format("--jdk=%s", program_vm_options(session->run.program)->java_home),
                               translate_language() == LANGUAGE_CHINESE ? "--lang=zh" : "--lang=en",
                               nullptr};
    g_autofree char *output = nullptr;
    Error error = {};
    if (tool_run(working_directory, (char **)arguments, &output, &error))
        return nullptr;
    g_autoptr(GString) message = g_string_new(output ? output : _("The replay was interrupted."));
    g_string_replace(message, "jvmscope: ", "", 0);
    g_string_replace(message, "../lesson/", "", 0);
    error_free(&error);
    return text_format("%s", message->str);
}

/* Returns why the recording does not replay, or nullptr. */
static const char *check_replay(const Recording *recording, Session *session) {
    status_line_draw(_("Checking that the recording replays…"));
    display_flush(false);
    g_autoptr(GError) cause = nullptr;
    g_autofree char *temporary_directory = g_dir_make_tmp("jvmscope-XXXXXX", &cause);
    if (!temporary_directory)
        return text_format("%s", cause->message);
    const char *working_directory = text_format("%s/work", temporary_directory);
    g_mkdir(working_directory, 0700);
    copy_external_files(recording, working_directory);
    VmError error;
    const char *failure =
        bundle_write(&recording->bundle, text_format("%s/lesson", temporary_directory), recording->script, &error)
            ? run_replay(recording, session, working_directory)
            : text_format("%s", error.message);
    directory_remove(temporary_directory);
    return failure;
}

static const char *explain_replay_failure(const Recording *recording, const char *failure) {
    const char *cause =
        recording->dependencies->read_entropy
            ? _("The run used real entropy, which is not saved. Restart with --seed, and record again.")
            : _("A replay does not see your environment, your user name, or files that are not copied.");
    return text_format(_("The recording does not replay: %s\n%s"), failure, cause);
}

/* ---- The summary ---- */

static void add_summary_lines(GString *summary, const char *label, Strings values) {
    for (size_t i = 0; i < values.count; i++) {
        Line line = line_of(STYLE_PLAIN, values.items[i]);
        g_string_append_printf(summary, "  %s %s\n", label, line_text(&line));
    }
}

static void summarize_command_line(GString *summary, const char *command_line) {
    Options options;
    VmError error;
    options_init(&options);
    if (options_parse_line(&options, command_line, &error)) {
        add_summary_lines(summary, _("Property:"), options.vm.properties);
        add_summary_lines(summary, _("Argument:"), options.vm.arguments);
    }
    options_free(&options);
}

/* It is made from the script as it will be written, so it cannot disagree with the file. */
static void summarize_contents(GString *summary, const Recording *recording) {
    const Lesson *lesson = recording->lesson;
    summarize_command_line(summary, lesson_format_command_line(lesson));
    for (guint i = 0; i < lesson->statements->len; i++) {
        const Statement *statement = lesson_statement(lesson, i);
        const char *text = phrase_text(&statement->text);
        if (statement_is(statement, "restart"))
            summarize_command_line(summary, text);
        else if (statement_is(statement, "input") || statement_is(statement, "type"))
            add_summary_lines(summary, _("Typed input:"), (Strings){&text, 1});
    }
    const GPtrArray *names = recording->bundle.names;
    add_summary_lines(summary, _("File:"),
                      (Strings){(const char **)names->pdata + recording->program_file_count,
                                names->len - recording->program_file_count});
    if (summary->len > 0)
        g_string_prepend(summary, text_format("%s\n", _("Besides the program, the recording will contain:")));
}

static void summarize_warnings(GString *summary, const Recording *recording) {
    const GPtrArray *paths = recording->external_paths;
    if (paths->len > 0)
        g_string_append_printf(summary, "%s\n",
                               _("The program reads files that are not copied. It replays only where they exist:"));
    add_summary_lines(summary, _("File:"), (Strings){(const char **)paths->pdata, paths->len});
    if (recording->dependencies->read_entropy)
        g_string_append_printf(
            summary, "%s\n",
            _("The run used real entropy. A replay takes SecureRandom and UUID values from the seed, "
              "so they differ. An expect line may hold a number that came from the real ones."));
    if (recording->dependencies->modified_files)
        g_string_append_printf(summary, "%s\n",
                               _("The program modifies files, so it was not run again to check that it replays."));
}

/* Without a terminal the summary is printed, and a recording that does not replay is refused. */
static bool confirm_save(const Recording *recording, Session *session, const char *replay_failure) {
    g_autoptr(GString) summary = g_string_new(nullptr);
    summarize_contents(summary, recording);
    summarize_warnings(summary, recording);
    if (!display_is_terminal()) {
        g_auto(GStrv) lines = g_strsplit(g_strchomp(summary->str), "\n", -1);
        for (char **line = lines; *line; line++)
            notice_print(&session->notice, "%s", *line);
        return !replay_failure || notice_fail(&session->notice, "%s", replay_failure);
    }
    if (replay_failure)
        g_string_prepend(summary, text_format("%s\n\n", replay_failure));
    Dialog dialog = {_("Save the recording?"), g_strchomp(summary->str),
                     .hints = replay_failure ? _("`Enter` save anyway  `↑↓` scroll  `Esc` cancel")
                                             : _("`Enter` save  `↑↓` scroll  `Esc` cancel")};
    return summary->len == 0 || key_is(dialog_show(session, &dialog), "Enter") ||
           notice_fail(&session->notice, "%s", _("Nothing was saved, and the recording continues."));
}

/* ---- Writing ---- */

/* The directory appears whole, by a rename. */
static bool write_directory(const Recording *recording, Notice *notice, const char *directory, const char *path) {
    g_autofree char *draft = g_canonicalize_filename("../.jvmscope-XXXXXX", path);
    if (!g_mkdtemp_full(draft, 0777))
        return notice_fail(notice, _("%s cannot be written: %s."), directory, g_strerror(errno));
    VmError error;
    bool done = (bundle_write(&recording->bundle, draft, recording->script, &error) ||
                 notice_fail(notice, "%s", error.message)) &&
                (g_rename(draft, path) == 0 ||
                 notice_fail(notice, _("%s cannot be written: %s."), directory, g_strerror(errno)));
    if (!done)
        directory_remove(draft);
    return done;
}

static bool check_and_write(Recording *recording, Session *session, const char *directory, const char *statements) {
    g_autofree char *path = g_canonicalize_filename(directory, nullptr);
    g_autofree char *title = g_path_get_basename(path);
    if (g_file_test(path, G_FILE_TEST_EXISTS))
        return notice_fail(&session->notice, "%s: %s", directory, _("It is there already, and is left as it is."));
    recording->script = text_format("format %d\ntitle %s\n%s\n%s", LESSON_FORMAT, still_plain_text(title),
                                    bundle_format_head(&recording->bundle), statements);
    Error error;
    g_autoptr(Lesson) lesson = recording->lesson = lesson_parse(LESSON_FILE, recording->script, &error);
    if (!lesson) {
        notice_fail(&session->notice, "%s", error.message);
        error_free(&error);
        return false;
    }
    /* A replay would repeat the modifications. */
    const char *failure = recording->dependencies->modified_files ? nullptr : check_replay(recording, session);
    return confirm_save(recording, session, failure ? explain_replay_failure(recording, failure) : nullptr) &&
           write_directory(recording, &session->notice, directory, path);
}

bool recording_save(Session *session, const char *directory, const Bundle *program, const Dependencies *dependencies,
                    const char *statements) {
    g_autoptr(GPtrArray) external_paths = g_ptr_array_new_with_free_func(g_free);
    Recording recording = {bundle_copy(program), program->names->len, .dependencies = dependencies,
                           .external_paths = external_paths};
    bool done = dependencies_copy(dependencies, session, &recording.bundle, external_paths) &&
                check_and_write(&recording, session, directory, statements);
    bundle_free(&recording.bundle);
    return done;
}
