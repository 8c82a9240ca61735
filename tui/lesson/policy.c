#include "lesson/policy.h"

#include "base/util.h"
#include "lesson/path.h"

// clang-format off
static constexpr char ALLOWED_OPTIONS[] = "^(?:"
    /* These set paths, which check_paths tests in the parsed result. */
    "(?:-cp|-classpath|--class-path|-p|--module-path|--upgrade-module-path)=.*|-Xbootclasspath/a:.*|-D.*|"
    "--patch-module=(?!java\\.|jdk\\.).*|"
    /* The program and its modules. */
    "-jar|-m|--(?:entry|source|illegal-access|enable-native-access|limit-modules)=.*|--?encoding=.*|"
    "--add-(?:opens|exports|modules|reads)=.*|--enable-preview|--show-module-resolution|"
    "--(?:illegal-native-access|sun-misc-unsafe-memory-access)=\\w+|"
    "-(?:ea|da|esa|dsa|(?:en|dis)able(?:system)?assertions)(?::.*)?|"
    /* The simulation and the screen. */
    "--(?:seed|clock|start-time|model|startup|lang|theme|size|limit)=.*|--library|--ascii|"
    /* HotSpot's flags whose value is a switch, a number or a keyword. */
    "-XX:[+-]\\w+|-XX:(?!Flags=|VMOptionsFile=)\\w+=(?:-?[0-9.]+|0x[[:xdigit:]]+)[kKmMgGtT]?|"
    "-X(?:ms|mx|mn|ss|oss)\\w+|-(?:ms|mx|ss)\\w+|"
    "-X(?:int|mixed|comp|batch|incgc|prof|rs|noclassgc|diag)|-X(?:verify|share|check):\\w+|-verbose(?:gc|:\\w+)?|"
    "-server|-client|-d64|-noverify|-showversion|"
    /* This VM never uses the file or command in these, and `lesson --java` omits them. */
    "-Xlog(?:gc)?:.*|-XX:(?:HeapDumpPath|ErrorFile|OnError|OnOutOfMemoryError|CompileCommand|NativeMemoryTracking)=.*"
    ")\\z";
// clang-format on

static bool is_on_allow_list(const char *option) {
    return g_regex_match_simple(ALLOWED_OPTIONS, option, G_REGEX_RAW, 0);
}

/* ---- Paths ---- */

/* Returns the list of paths in `property` (NAME=VALUE) if the JVM loads code from them, or else nullptr. */
static const char *get_property_paths(const char *property) {
    static const char *const names[] = {
        "java.class.path=",
        "java.library.path=",
        "jdk.module.path=",
        "jdk.module.upgrade.path=",
        "sun.boot.library.path=",
        "sun.boot.class.path=",
        "jdk.boot.class.path.append=",
    };
    const char *value = strchr(property, '=') + 1;
    if (g_str_has_prefix(property, "jdk.module.patch."))
        return strchr(value, '=') ? strchr(value, '=') + 1 : value;
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++)
        if (g_str_has_prefix(property, names[i]))
            return value;
    return nullptr;
}

/* A package manager may install the course as symbolic links, so only those of other lessons are resolved. */
static bool check_path(const Lesson *lesson, const char *path, VmError *error) {
    g_autofree char *absolute = g_canonicalize_filename(path, lesson->directory);
    bool is_inside = path_get_relative(absolute, lesson->directory) &&
                     (lesson->is_bundled || path_resolves_inside(absolute, lesson->directory));
    return is_inside || set_error(error, _("%.200s is outside the lesson's directory."), path);
}

static bool check_path_list(const Lesson *lesson, const char *paths, VmError *error) {
    g_auto(GStrv) entries = g_strsplit(paths ? paths : "", ":", -1);
    for (char **entry = entries; *entry; entry++)
        if (!check_path(lesson, *entry, error))
            return false;
    return true;
}

/* Returns the path in `property` (NAME=VALUE) if the JDK itself may open it, as it opens the file of
 * java.util.logging.config.file; or else nullptr. A value that is no path passes as a relative one. */
static const char *get_jdk_property_path(const char *property) {
    if (!g_regex_match_simple("^(?:(?:javax?|jdk|sun|com\\.sun)\\.|user\\.dir=)", property, G_REGEX_RAW, 0) ||
        g_str_has_prefix(property, "jdk.module."))
        return nullptr;
    const char *value = strchr(property, '=');
    value += strspn(value, "=");
    return g_str_has_prefix(value, "file:") ? value + strlen("file:") : value;
}

static bool check_paths(const Lesson *lesson, const Options *options, VmError *error) {
    for (size_t i = 0; i < options->vm.properties.count; i++) {
        const char *property = options->vm.properties.items[i], *path = get_jdk_property_path(property);
        if (!check_path_list(lesson, get_property_paths(property), error) || (path && !check_path(lesson, path, error)))
            return false;
    }
    return check_path_list(lesson, options->vm.class_path, error) &&
           check_path_list(lesson, options->vm.boot_append, error) &&
           (!options->program || check_path(lesson, options->program, error));
}

static const char *resolve_path_list(const Lesson *lesson, Options *options, const char *paths) {
    g_auto(GStrv) entries = g_strsplit(paths, ":", -1);
    for (char **entry = entries; *entry; entry++) {
        g_autofree char *relative = *entry;
        *entry = g_canonicalize_filename(relative, lesson->directory);
    }
    return options_own(options, g_strjoinv(":", entries));
}

/* Resolves the paths that `options` has and `before` has not. */
static void resolve_new_paths(const Lesson *lesson, Options *options, const VmOptions *before) {
    VmOptions *vm = &options->vm;
    if (vm->boot_append != before->boot_append) {
        int prefix_length = before->boot_append ? (int)strlen(before->boot_append) + 1 : 0;
        vm->boot_append = options_intern(options, "%.*s%s", prefix_length, vm->boot_append,
                                         resolve_path_list(lesson, options, vm->boot_append + prefix_length));
    }
    Strings properties = vm->properties;
    vm->properties.count = before->properties.count;
    for (size_t i = before->properties.count; i < properties.count; i++) {
        const char *property = properties.items[i];
        const char *paths = get_property_paths(property);
        if (paths)
            property = options_intern(options, "%.*s%s", (int)(paths - property), property,
                                      resolve_path_list(lesson, options, paths));
        options_append(options, &vm->properties, property);
    }
}

/* ---- Options ---- */

static bool check_option_names(const Options *options, VmError *error) {
    bool selects_jdk = options->jdk != nullptr;
    for (size_t i = 0; i < options->vm.properties.count; i++)
        selects_jdk |= g_str_has_prefix(options->vm.properties.items[i], "java.home=");
    if (selects_jdk)
        return set_error(error, "%s", _("A lesson leaves the choice of the JDK to the user."));
    for (size_t i = 0; i < options->given.count; i++)
        if (!is_on_allow_list(options->given.items[i]))
            return set_error(error, _("%.200s is not allowed in a lesson."), options->given.items[i]);
    /* java would take such a name for an option or an argument file. */
    if (options->program && (*options->program == '-' || *options->program == '@'))
        return set_error(error, _("%.200s is not allowed in a lesson."), options->program);
    return true;
}

static bool check_line(const Lesson *lesson, const char *line, VmError *error) {
    Options options;
    options_init(&options);
    bool is_allowed = options_parse_line(&options, line, error) && check_option_names(&options, error) &&
                      check_paths(lesson, &options, error);
    options_free(&options);
    return is_allowed;
}

bool policy_allows_option(const char *option) {
    Options options;
    VmError error;
    options_init(&options);
    bool is_allowed = options_parse(&options, (Strings){&option, 1}, &error) && check_option_names(&options, &error) &&
                      !options.vm.class_path && !options.vm.boot_append;
    for (size_t i = 0; i < options.vm.properties.count; i++)
        is_allowed &= !get_property_paths(options.vm.properties.items[i]);
    options_free(&options);
    return is_allowed;
}

bool policy_parse_options(const Lesson *lesson, Options *options, const char *line, VmError *error) {
    VmOptions before = options->vm;
    if (!check_line(lesson, line, error) || !options_parse_line(options, line, error))
        return false;
    resolve_new_paths(lesson, options, &before);
    return true;
}

/* ---- A whole lesson ---- */

static bool check_links(const Lesson *lesson, Error *error) {
    g_autoptr(GPtrArray) paths = path_list_tree(lesson->directory);
    for (guint i = 0; i < paths->len; i++) {
        const char *path = paths->pdata[i];
        if (g_file_test(path, G_FILE_TEST_IS_SYMLINK) && !path_resolves_inside(path, lesson->directory)) {
            error->file = g_strdup(path);
            return error_set(error, _("%s is a symbolic link that leads outside the lesson's directory."), path);
        }
    }
    return true;
}

bool policy_check_lesson(const Lesson *lesson, Error *error) {
    VmError vm_error;
    if (!check_line(lesson, lesson_format_command_line(lesson), &vm_error)) {
        VmError flags_error;
        bool are_flags_valid = check_line(lesson, phrase_text(&lesson->flags), &flags_error);
        return lesson_fail_at(lesson, are_flags_valid ? lesson->program_line : lesson->flags_line, vm_error.message,
                              error);
    }
    for (guint i = 0; i < lesson->statements->len; i++) {
        const Statement *statement = lesson_statement(lesson, i);
        if (statement_is(statement, "restart") && !check_line(lesson, phrase_text(&statement->text), &vm_error))
            return lesson_fail_at(lesson, statement->line, vm_error.message, error);
    }
    return lesson->is_bundled || check_links(lesson, error);
}
