#include "cli/command_line.h"

#include "base/charset.h"
#include "base/translate.h"
#include "base/util.h"
#include "cli/argument_files.h"
#include "cli/environment_options.h"
#include "lesson/course.h"
#include "program/jvm_flags.h"

static const Subcommand *take_subcommand(Strings *arguments) {
    for (size_t i = 1; i < subcommand_count && arguments->count > 0; i++) {
        if (g_str_equal(arguments->items[0], subcommand_table[i].name)) {
            *arguments = (Strings){arguments->items + 1, arguments->count - 1};
            return &subcommand_table[i];
        }
    }
    return &subcommand_table[0];
}

/* Each parse replaces options->notes, so they are gathered in `notes`. */
static void gather_notes(Options *options, Strings *notes) {
    for (size_t i = 0; i < options->notes.count; i++)
        options_append(options, notes, options->notes.items[i]);
}

static bool parse_arguments(Options *options, Strings arguments, Strings *notes, VmError *error) {
    if (!argument_files_expand(options, &arguments, error) || !options_parse(options, arguments, error))
        return false;
    gather_notes(options, notes);
    return true;
}

static bool parse_variable(Options *options, const char *variable, Strings *notes, VmError *error) {
    if (!environment_options_parse(options, variable, error))
        return false;
    gather_notes(options, notes);
    return true;
}

static bool takes_lesson(const Subcommand *subcommand, const Options *options) {
    return subcommand->operands == TAKES_LESSON ||
           (subcommand->operands == TAKES_LESSON_OR_PROGRAM && (!options->output || options->course));
}

/* Sets `has_operands` to whether the subcommand has the operands that it needs, and no others. */
static bool parse_operands(const Subcommand *subcommand, Options *options, Strings arguments, Strings *notes,
                           bool *has_operands, VmError *error) {
    if (!parse_arguments(options, arguments, notes, error))
        return false;
    bool is_lesson = takes_lesson(subcommand, options);
    if (is_lesson || subcommand->operands == TAKES_FILE_AND_PROGRAM) {
        /* The first word that is no option was the subject, and what seemed its arguments are yet to be parsed. */
        Strings rest = options->vm.arguments;
        options->subject = options->program;
        options->program = NULL;
        options->vm.arguments = (Strings){0};
        if (!parse_arguments(options, rest, notes, error))
            return false;
    }
    *has_operands =
        is_lesson ? !options->program : options->program || subcommand->operands == TAKES_PROGRAM_OR_NOTHING;
    return true;
}

/* A lesson is the same on every machine, so the environment's flags are only for a program. */
static bool launches_program(const Subcommand *subcommand, const Options *options) {
    if (subcommand->operands != TAKES_LESSON_OR_PROGRAM)
        return options->program != nullptr;
    const char *operand = options->program ? options->program : options->subject;
    if (!operand)
        return false;
    Error error = {};
    g_autoptr(Lesson) lesson = course_open(operand, &error);
    error_free(&error);
    return !lesson;
}

/* A subcommand that is misspelt or out of its place would be taken for the name of a class. */
static bool check_not_subcommand(const Options *options, VmError *error) {
    const char *argument = options->program;
    if (!argument || options->vm.class_path || !g_ascii_islower(*argument) || g_file_test(argument, G_FILE_TEST_EXISTS))
        return true;
    g_autofree char *class_file = g_strconcat(argument, ".class", NULL);
    if (g_file_test(class_file, G_FILE_TEST_EXISTS))
        return true;
    for (size_t i = 1; i < subcommand_count; i++) {
        const Subcommand *near = &subcommand_table[i];
        if (edit_distance(argument, near->name) <= 1)
            return set_error(error, _("there is no program %s; did you mean jvmscope %s %s?"), argument, near->name,
                             near->usage);
    }
    return !g_str_equal(argument, "help") ||
           set_error(error, _("there is no program help; did you mean jvmscope --help?"));
}

/* A command line that is copied from an IDE starts with the path of java, which would be read as a source file. */
static bool check_not_java_launcher(const Options *options, VmError *error) {
    const char *argument = options->program;
    if (!argument || options->vm.class_path || options->vm.in_module || g_file_test(argument, G_FILE_TEST_IS_DIR))
        return true;
    bool is_launcher = g_str_equal(argument, "java") ? !g_file_test("java.class", G_FILE_TEST_EXISTS)
                                                     : g_str_has_suffix(argument, "/bin/java");
    return !is_launcher ||
           set_error(error, _("omit %s: jvmscope replaces that command, and --jdk selects the JDK"), argument);
}

const Subcommand *command_line_parse(Options *options, Strings arguments, VmError *error) {
    const Subcommand *subcommand = take_subcommand(&arguments);
    options->collects_unknown_flags = true;
    Options initial = *options;
    Strings notes = {};
    bool has_operands = false;
    if (!parse_operands(subcommand, options, arguments, &notes, &has_operands, error))
        return nullptr;
    bool has_variables = g_getenv("JAVA_TOOL_OPTIONS") || g_getenv("JDK_JAVA_OPTIONS") || g_getenv("_JAVA_OPTIONS");
    if (has_variables && launches_program(subcommand, options)) {
        /* In java's order of precedence, from the lowest. */
        *options = initial;
        notes = (Strings){};
        if (!parse_variable(options, "JAVA_TOOL_OPTIONS", &notes, error) ||
            !parse_variable(options, "JDK_JAVA_OPTIONS", &notes, error) ||
            !parse_operands(subcommand, options, arguments, &notes, &has_operands, error) ||
            !parse_variable(options, "_JAVA_OPTIONS", &notes, error))
            return nullptr;
    }
    options->notes = notes;
    options->collects_unknown_flags = false;
    if (!jvm_flags_check_unknown(options, error) || !check_not_subcommand(options, error) ||
        !check_not_java_launcher(options, error))
        return nullptr;
    if (options->vm.entry) {
        g_autofree char *utf8_entry = charset_convert_from_locale(options->vm.entry);
        options->vm.entry = options_intern(options, "%s", utf8_entry);
    }
    if (has_operands || options->help || options->version || options->vm.action >= LAUNCH_LIST_MODULES)
        return subcommand;
    set_error(error, _("usage: jvmscope %s %s"), subcommand->name, subcommand->usage);
    return nullptr;
}
