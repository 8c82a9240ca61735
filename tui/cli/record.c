/* The subcommand `record`. */
#include <unistd.h>

#include "base/report.h"
#include "cli/subcommands.h"
#include "cli/usage.h"
#include "debugger/launch.h"
#include "debugger/session.h"
#include "export/exporter.h"
#include "export/meter.h"
#include "export/still.h"
#include "lesson/course.h"
#include "screen/startup.h"

static const char *read_position(const char *text, PositionName *position) {
    if (text && g_str_equal(text, "end"))
        *position = EXPORTER_END;
    else if (text && !position_name_parse(text, position))
        return text_format(_("\"%s\" is not a step such as 24 or 24.3, start or end."), text);
    return NULL;
}

/* Returns NULL, or what is wrong with the options. */
static const char *read_range(const Options *options, Exporter *exporter) {
    const char *first = options->at ? options->at : options->from;
    const char *usage_message = read_position(!first && exporter->is_still ? options->to : first, &exporter->from);
    if (!usage_message)
        usage_message = read_position(options->to, &exporter->to);
    if (!options->to && options->limit != VM_NEVER)
        exporter->to.step =
            MIN(MAX(exporter->from.step, 0), INT64_MAX / 2) + (int64_t)MIN(options->limit, INT64_MAX / 4);
    if ((options->at != NULL) + (options->stop > 0) + (options->from || options->to) > 1)
        return _("Give one of --at, --stop, and a range.");
    return usage_message || exporter->from.step <= exporter->to.step ? usage_message : _("--from comes after --to.");
}

static const char *check_usage(const Options *options, Exporter *exporter) {
    const Format *format = options->output ? format_of(options->output) : NULL;
    if (!options->output || options->course == (options->subject || options->program))
        return "usage: jvmscope record NAME|FOLDER -o FILE\n"
               "                 jvmscope record -o FILE [OPTIONS] PROGRAM [ARGS]\n"
               "                 jvmscope record --course -o FILE";
    if (!format)
        return text_format(_("The file's name must end in one of: %s."), format_list(false));
    exporter->is_still = format->is_still;
    if (options->panel && !format->is_still)
        return text_format(_("--panel is for one screen: %s."), format_list(true));
    if (options->course && format->is_still)
        return _("That format holds one screen. For the course, choose .html or .pdf.");
    if (options->stop && options->program)
        return _("--stop is for a lesson. --at names a step.");
    if (options->present && options->program)
        return text_format(_("%s does not apply to %s."), "--present", "record PROGRAM");
    const char *usage_error = usage_find_unused_option(
        options, "record", "-o --at --from --to --view --panel --pace --stop --course --limit --present --size");
    return usage_error ? usage_error : read_range(options, exporter);
}

/* These are notes and not errors, so that one list of options can serve several formats and ranges. */
static void report_unused_options(const Options *options, const Exporter *exporter) {
    if (options->pace && (exporter->is_still || g_str_equal(format_of(options->output)->extension, ".pdf")))
        report_message(0, _("%s is ignored: %s"), "--pace", _("this format has no timing"));
    if (options->limit != VM_NEVER && (options->to || options->at || options->stop))
        report_message(0, _("%s is ignored: %s"), "--limit", _("another option ends the range"));
}

static bool names_lesson(const char *word) {
    Error error = {0};
    g_autoptr(Lesson) lesson = g_str_has_suffix(word, ".java") ? NULL : course_open(word, &error);
    bool is_lesson = lesson || error.file;
    error_free(&error);
    return is_lesson;
}

/* Either may stand on either side of -o. */
static bool classify_subject(Options *options, VmError *error) {
    const char *subject = options->subject;
    if (subject && g_file_test(subject, G_FILE_TEST_EXISTS) && !names_lesson(subject)) {
        options->program = g_steal_pointer(&options->subject);
    } else if (options->program && !options->vm.class_path && !options->vm.jar && names_lesson(options->program)) {
        Strings rest = options->vm.arguments;
        options->subject = g_steal_pointer(&options->program);
        return options_parse(options, rest, error) &&
               (!options->program || set_error(error, "a lesson takes no arguments: %.200s", options->program));
    }
    return true;
}

static const char *record_lessons(Exporter *exporter) {
    const Options *options = exporter->options;
    Error error = {0};
    g_autoptr(GPtrArray) lessons =
        options->course ? course_list(&error) : g_ptr_array_new_with_free_func((GDestroyNotify)lesson_free);
    Lesson *named = options->course ? NULL : course_open_to_run(options->subject, &error);
    if (named)
        g_ptr_array_add(lessons, named);
    const char *failure = error.message ? text_format("%s", error.message) : NULL;
    error_free(&error);
    if (failure)
        return failure;
    exporter->names_lessons = options->course;
    exporter->export_file = export_file_start(options->output, named ? still_plain_text(phrase_text(&named->title))
                                                                     : _("The JVM, step by step"));
    for (guint i = 0; i < lessons->len && !export_file_has_failed(exporter->export_file); i++)
        exporter_play_lesson(exporter, lessons->pdata[i]);
    return export_file_finish(exporter->export_file);
}

/* Nobody would see that a terminal is being asked for input. */
static const char *record_program(Exporter *exporter, Options *options) {
    options_make_repeatable(options);
    Session *session = session_create(options, isatty(STDIN_FILENO) ? INPUT_EMPTY : INPUT_STREAM);
    const char *failure = launch_program(session, options) ? launch_get_failure(&session->run)
                                                           : text_format("%s", session->notice.text->str);
    if (!failure) {
        exporter->export_file = export_file_start(options->output, still_title(session->run.vm));
        if (!export_file_has_failed(exporter->export_file))
            exporter_play_program(exporter, session);
        failure = export_file_finish(exporter->export_file);
    }
    session_destroy(session);
    return failure;
}

int record_main(Options *options) {
    VmError error;
    if (!classify_subject(options, &error))
        return report_message(EXIT_USAGE, "%s", error.message);
    Exporter exporter = {.options = options, .from = EXPORTER_START, .to = EXPORTER_END};
    const char *usage_message = check_usage(options, &exporter);
    if (usage_message)
        return report_message(EXIT_USAGE, "%s", usage_message);
    report_unused_options(options, &exporter);
    if (!startup_open_display(options, true))
        return EXIT_CANNOT_START;
    const char *failure = options->program ? record_program(&exporter, options) : record_lessons(&exporter);
    meter_clear();
    display_close();
    return failure ? report_message(EXIT_CANNOT_START, "%s", failure) : 0;
}
