/* The subcommands `lesson` and `check`. */
#include <string.h>

#include "base/data.h"
#include "base/report.h"
#include "cli/subcommands.h"
#include "cli/usage.h"
#include "debugger/window/window.h"
#include "lesson/course.h"
#include "lesson/menu.h"
#include "lesson/player.h"
#include "screen/startup.h"

#define SKELETON "skeleton"

static int report(Error *error) {
    int status = error->message ? report_message(EXIT_CANNOT_START, "%s", error->message) : 0;
    error_free(error);
    return status;
}

static int list_lessons(void) {
    Error error = {0};
    g_autoptr(GPtrArray) lessons = course_list(&error);
    for (guint i = 0; i < lessons->len; i++) {
        const Lesson *lesson = lessons->pdata[i];
        Line line = {0};
        line_format(&line, STYLE_PLAIN, "%-22s %-5s", lesson->name, phrase_text(&lesson->number));
        line_add_marked(&line, STYLE_PLAIN, STYLE_PLAIN, phrase_text(&lesson->title));
        puts(line_text(&line));
    }
    return report(&error);
}

static const char *quote_for_shell(const char *argument) {
    if (*argument && !argument[strspn(argument, G_CSET_A_2_Z G_CSET_a_2_z G_CSET_DIGITS "_-+=:,./@%")])
        return argument;
    Line line = line_of(STYLE_PLAIN, argument);
    g_autofree char *quoted = g_shell_quote(line_text(&line));
    return text_format("%s", quoted);
}

static int make_lesson(const Options *options) {
    Error error;
    g_autofree char *root = data_get_path("lessons/" SKELETON);
    g_autoptr(Lesson) model = course_open(options->subject ? options->subject : root, &error);
    if (model && course_copy(model, options->new_lesson, &error)) {
        g_autofree char *directory = g_canonicalize_filename(options->new_lesson, NULL);
        const char *name =
            quote_for_shell(text_format("%s%s", *options->new_lesson == '-' ? "./" : "", options->new_lesson));
        printf(_("Made %s. Edit its %s and its sources, then:\n"), directory, LESSON_FILE);
        printf("  jvmscope check %s\n  jvmscope lesson %s\n", name, name);
    }
    return report(&error);
}

static void print_arguments(Strings arguments) {
    for (size_t i = 0; i < arguments.count; i++)
        printf(" %s", quote_for_shell(arguments.items[i]));
}

static void print_default_heap(HeapOptions heap) {
    const uint64_t megabyte = 1 << 20;
    if (!heap.initial_size && (!heap.max_size || heap.max_size > 20 * megabyte))
        printf(" -Xms20m");
    if (!heap.max_size && heap.initial_size < 256 * megabyte)
        printf(" -Xmx256m");
}

/* A flag that this VM ignores may make HotSpot write a file or run a command, as -Xloggc and -XX:OnError do. */
static bool is_ignored_flag(const char *flag) {
    Options options;
    VmError error;
    options_init(&options);
    bool is_ignored = !options_parse(&options, (Strings){&flag, 1}, &error) || options.notes.count > 0;
    options_free(&options);
    return is_ignored;
}

/* Properties and the boot class path are printed from the parsed result, in which the lesson's paths are absolute. */
static void print_flags(const Options *options, const Options *given) {
    Strings flags = options->vm.flags;
    for (size_t i = 0; i < flags.count; i++) {
        const char *flag = flags.items[i];
        if (g_str_has_prefix(flag, "-D") || g_str_has_prefix(flag, "-Xbootclasspath/a:"))
            continue;
        if (i + given->vm.flags.count < flags.count && is_ignored_flag(flag))
            report_message(0, _("The lesson's flag %s is omitted, since jvmscope does not apply it as written."), flag);
        else
            printf(" %s", quote_for_shell(flag));
    }
    if (options->vm.boot_append)
        printf(" %s", quote_for_shell(text_format("-Xbootclasspath/a:%s", options->vm.boot_append)));
    if (options->vm.preview)
        printf(" --enable-preview");
}

/* java ignores -Djdk.module.*, so each of those properties is printed as the option that sets it. */
static const char *format_property_option(const char *property) {
    static const struct {
        const char *prefix, *option;
    } module_options[] = {
        {"jdk.module.path=", "--module-path"},
        {"jdk.module.upgrade.path=", "--upgrade-module-path"},
        {"jdk.module.patch.", "--patch-module"},
        {"jdk.module.addopens.", "--add-opens"},
        {"jdk.module.addexports.", "--add-exports"},
        {"jdk.module.addmods.", "--add-modules"},
        {"jdk.module.addreads.", "--add-reads"},
        {"jdk.module.limitmods=", "--limit-modules"},
        {"jdk.module.enable.native.access.", "--enable-native-access"},
        {"jdk.module.illegal.native.access=", "--illegal-native-access"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(module_options); i++)
        if (g_str_has_prefix(property, module_options[i].prefix))
            return text_format("%s%s", module_options[i].option, strchr(property, '='));
    return text_format("-D%s", property);
}

/* The first properties are those of options_make_repeatable, which do not apply to a real run. */
static void print_properties(const Options *options) {
    Options defaults;
    options_init(&defaults);
    options_make_repeatable(&defaults);
    for (size_t i = defaults.vm.properties.count; i < options->vm.properties.count; i++)
        printf(" %s", quote_for_shell(format_property_option(options->vm.properties.items[i])));
    options_free(&defaults);
}

/* The flags that come first make HotSpot as like this VM as it can be. */
static int print_java_command(const Lesson *lesson, const Options *given) {
    Options options;
    Compiled compiled = {0};
    Error error;
    if (course_options(lesson, given, &options, &compiled, &error)) {
        /* An interactive zsh does not treat # as a comment, so the text is quoted. */
        if (*phrase_text(&lesson->unlike_java))
            printf("# %s\n", quote_for_shell(phrase_text(&lesson->unlike_java)));
        printf("java -XX:+UseSerialGC -Xint");
        print_default_heap(options.vm.heap);
        print_flags(&options, given);
        print_properties(&options);
        printf(" -cp %s%s %s", quote_for_shell(options.vm.class_path),
               options.vm.in_module ? " -m"
               : options.vm.jar     ? " -jar"
                                    : "",
               quote_for_shell(options.program));
        print_arguments(options.vm.arguments);
        putchar('\n');
    }
    options_free(&options);
    compiled_close(&compiled);
    return report(&error);
}

static const char *check_lesson_usage(const Options *options) {
    if (options->list && options->subject)
        return text_format(_("%s does not apply to %s."), options->subject, "lesson --list");
    if (options->list)
        return usage_find_unused_option(options, "lesson --list", "--list");
    if (options->new_lesson)
        return usage_find_unused_option(options, "lesson --new", "--new");
    if (options->java_command)
        return options->subject ? usage_find_unused_option(options, "lesson --java", "--java")
                                : "usage: jvmscope lesson NAME|FOLDER --java";
    return usage_find_unused_option(options, "lesson", "--present");
}

int lesson_main(Options *options) {
    line_use_utf8();
    const char *usage_error = check_lesson_usage(options);
    if (usage_error)
        return report_message(EXIT_USAGE, "%s", usage_error);
    if (options->list)
        return list_lessons();
    if (options->new_lesson)
        return make_lesson(options);
    Error error = {0};
    g_autoptr(Lesson) lesson = options->subject ? course_open_to_run(options->subject, &error) : NULL;
    if (error.message)
        return report(&error);
    return options->java_command ? print_java_command(lesson, options) : menu_run(options, lesson);
}

/* ---- Checking ---- */

static bool play_through(const Lesson *lesson, const Options *options, Language language, Error *error) {
    Language users = translate_language();
    translate_set_language(language);
    LessonPlayer *player = player_open(lesson, options, error);
    if (player)
        player->checking = true;
    for (int i = 0; player && i < lesson->stop_count && !player->failure; i++) {
        size_t mark = text_mark();
        if (player_go(player, i) && options->screens && language == users) {
            window_draw(player->session);
            display_print(stdout, display_area());
        }
        text_release(mark);
    }
    if (player) {
        error->message = g_steal_pointer(&player->failure);
        player_close(player);
    }
    translate_set_language(users);
    return !error->message;
}

static int check_lesson(const Lesson *lesson, const Options *options) {
    Error error = {0};
    Language users = translate_language();
    bool holds = play_through(lesson, options, users, &error);
    for (int language = 0; holds && lesson->is_translated && !options->language && language < LANGUAGE_COUNT;
         language++)
        holds = language == (int)users || play_through(lesson, options, (Language)language, &error);
    int claims = 0;
    for (guint i = 0; i < lesson->statements->len; i++)
        claims +=
            statement_is(lesson_statement(lesson, i), "expect") || statement_is(lesson_statement(lesson, i), "answer");
    Line line = {0};
    line_format(&line, STYLE_PLAIN, _("%s holds. Stops: %d. Claims and answers: %d."), lesson->name, lesson->stop_count,
                claims);
    if (holds)
        puts(line_text(&line));
    fflush(stdout);
    return report(&error);
}

int check_main(Options *options) {
    const char *usage_error =
        usage_find_unused_option(options, "check", options->subject ? "--screens --size" : "--screens --size --course");
    if (usage_error)
        return report_message(EXIT_USAGE, "%s", usage_error);
    if (!startup_open_display(options, true))
        return EXIT_CANNOT_START;
    Error error = {0};
    g_autoptr(GPtrArray) lessons =
        options->subject ? g_ptr_array_new_with_free_func((GDestroyNotify)lesson_free) : course_list(&error);
    Lesson *named = options->subject ? course_open_to_run(options->subject, &error) : NULL;
    if (named)
        g_ptr_array_add(lessons, named);
    int status = report(&error);
    for (guint i = 0; i < lessons->len; i++)
        status |= check_lesson(lessons->pdata[i], options);
    display_close();
    return status;
}
