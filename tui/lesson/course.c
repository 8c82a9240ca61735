#include "lesson/course.h"

#include <errno.h>
#include <glib/gstdio.h>

#include "base/data.h"
#include "base/text.h"
#include "lesson/path.h"
#include "lesson/policy.h"
#include "lesson/trust.h"
#include "program/class_path.h"
#include "program/files.h"

static bool holds_lesson(const char *directory) {
    g_autofree char *script = g_build_filename(directory, LESSON_FILE, NULL);
    return g_file_test(script, G_FILE_TEST_EXISTS);
}

static Lesson *read_installed(const char *directory, Error *error) {
    Lesson *lesson = lesson_read(directory, error);
    if (lesson)
        lesson->is_in_course = lesson->number.plain != NULL;
    return lesson;
}

static int compare_lessons(const void *a, const void *b) {
    const Lesson *x = *(Lesson *const *)a;
    const Lesson *y = *(Lesson *const *)b;
    int order = strverscmp(phrase_text(&x->number), phrase_text(&y->number));
    return order ? order : strcmp(x->name, y->name);
}

GPtrArray *course_list(Error *error) {
    GPtrArray *lessons = g_ptr_array_new_with_free_func((GDestroyNotify)lesson_free);
    g_autofree char *root = data_get_path("lessons");
    g_autoptr(GDir) listing = g_dir_open(root, 0, NULL);
    for (const char *name; listing && (name = g_dir_read_name(listing));) {
        g_autofree char *directory = g_build_filename(root, name, NULL);
        Error own = {0};
        Lesson *lesson = holds_lesson(directory) ? read_installed(directory, &own) : NULL;
        if (lesson && lesson->is_in_course)
            g_ptr_array_add(lessons, lesson);
        else if (lesson)
            lesson_free(lesson);
        if (error->message)
            error_free(&own);
        else
            *error = own;
    }
    g_ptr_array_sort(lessons, compare_lessons);
    return lessons;
}

static void fail_unknown(const char *name, Error *error) {
    g_autoptr(GPtrArray) lessons = course_list(error);
    error_free(error);
    for (guint i = 0; i < lessons->len && !error->message; i++) {
        const Lesson *lesson = lessons->pdata[i];
        if (edit_distance(name, lesson->name) <= 2 || strstr(lesson->name, name) ||
            g_str_equal(name, lesson->number.plain))
            error_set(error, _("There is no lesson \"%s\". Did you mean %s?"), name, lesson->name);
    }
    if (!error->message)
        error_set(error, _("\"%s\" is neither a lesson (jvmscope lesson --list names them) nor a folder with a %s."),
                  name, LESSON_FILE);
}

static Lesson *find_lesson(const char *subject, Error *error) {
    g_autofree char *root = data_get_path("lessons");
    g_autofree char *installed = g_build_filename(root, subject, NULL);
    g_autofree char *parent = g_path_get_dirname(subject);
    g_autofree char *name = g_path_get_basename(subject);
    *error = (Error){0};
    if (holds_lesson(subject))
        return lesson_read(subject, error);
    if (g_str_equal(name, LESSON_FILE))
        return lesson_read(parent, error);
    if (!strchr(subject, '/') && holds_lesson(installed))
        return read_installed(installed, error);
    fail_unknown(subject, error);
    return NULL;
}

Lesson *course_open(const char *subject, Error *error) {
    g_autoptr(Lesson) lesson = find_lesson(subject, error);
    return lesson && policy_check_lesson(lesson, error) ? g_steal_pointer(&lesson) : nullptr;
}

Lesson *course_open_to_run(const char *subject, Error *error) {
    g_autoptr(Lesson) lesson = course_open(subject, error);
    return lesson && trust_confirm_lesson(lesson, error) ? g_steal_pointer(&lesson) : nullptr;
}

/* ---- The program ---- */

static const char *in_directory(Options *options, const Lesson *lesson, const char *path) {
    g_autofree char *absolute = g_canonicalize_filename(path, lesson->directory);
    return options_intern(options, "%s", absolute);
}

/* The compiled classes come first, and then the entries of `paths`, which are relative to the lesson's directory. */
static void resolve_class_path(const Lesson *lesson, const Compiled *compiled, Options *options, const char *paths) {
    g_auto(GStrv) entries = g_strsplit(paths, ":", -1);
    const char *class_path = options_intern(options, "%s", compiled->directory ? compiled->directory : "");
    for (char **entry = entries; *entry; entry++)
        class_path = options_intern(options, "%s%s%s", class_path, *class_path ? ":" : "",
                                    in_directory(options, lesson, *entry));
    options->vm.class_path = class_path;
}

static bool is_on_class_path(const Options *options, const char *class_name) {
    g_autofree char *class_path = class_path_expand(options->vm.class_path);
    g_autofree char *internal_name = g_strdelimit(g_strdup(class_name), ".", '/');
    g_autoptr(GBytes) class_file = class_path_read(class_path, text_format("%s.class", internal_name), nullptr);
    return class_file != nullptr;
}

/* The program is never looked up in the working directory: a name that could be a path there becomes absolute. */
static void resolve_program(const Lesson *lesson, const Compiled *compiled, Options *options) {
    const char *name = options->program;
    if (options->vm.in_module)
        return;
    const char *path = in_directory(options, lesson, name);
    bool is_source = g_str_has_suffix(name, ".java");
    if (is_source && compiled->directory) {
        const char *relative = path_get_relative(path, lesson->directory);
        g_autofree char *class_name = g_strndup(relative, strlen(relative) - strlen(".java"));
        options->program = options_intern(options, "%s", g_strdelimit(class_name, "/", '.'));
    } else if (is_source || options->vm.jar || g_file_test(path, G_FILE_TEST_EXISTS)) {
        options->program = path;
    }
    if (g_file_test(options->program, G_FILE_TEST_EXISTS) && *options->program != '/' &&
        !is_on_class_path(options, options->program))
        options->program = path;
    if (options->vm.jar)
        options->vm.jar = options->program;
}

bool course_options(const Lesson *lesson, const Options *given, Options *options, Compiled *compiled, Error *error) {
    options_init(options);
    options_make_repeatable(options);
    options->vm.fixed_entries = UINT32_MAX;
    *error = (Error){0};
    VmError vm_error;
    if (!policy_parse_options(lesson, options, lesson_format_command_line(lesson), &vm_error))
        return lesson_fail_at(lesson, lesson->program_line, vm_error.message, error);
    if (!options->program)
        return lesson_fail_at(lesson, lesson->program_line, _("The head names no program."), error);
    if (!compiled_open(compiled, lesson, given, options->program, error))
        return false;
    const char *default_path = g_str_has_suffix(options->program, ".java") && !compiled->directory ? "" : ".";
    resolve_class_path(lesson, compiled, options, options->vm.class_path ? options->vm.class_path : default_path);
    resolve_program(lesson, compiled, options);
    /* The program sees the first entry of its class path as /jvmscope/1, which hides the location of the cache. */
    if (compiled->has_libraries)
        options_append(
            options, &options->vm.properties,
            options_intern(options, "java.library.path=%s",
                           given->java_command || given->vm.class_path ? compiled->directory : "/jvmscope/1"));
    return options_parse(options, given->given, &vm_error) || error_set(error, "%s", vm_error.message);
}

bool course_add_options(const Lesson *lesson, const Compiled *compiled, Options *options, const char *line,
                        VmError *error) {
    const char *old_class_path = options->vm.class_path;
    const char *old_program = options->program;
    if (!policy_parse_options(lesson, options, line, error))
        return false;
    if (options->vm.class_path != old_class_path)
        resolve_class_path(lesson, compiled, options, options->vm.class_path);
    if (options->program != old_program)
        resolve_program(lesson, compiled, options);
    return true;
}

bool course_copy(const Lesson *lesson, const char *directory, Error *error) {
    g_autoptr(GPtrArray) files = directory_list(lesson->directory, "", true);
    if (g_mkdir(directory, 0777) != 0)
        return error_set(error, "%s: %s", directory,
                         errno == EEXIST ? _("It is there already, and is left as it is.") : g_strerror(errno));
    for (guint i = 0; files && i < files->len; i++) {
        g_autofree char *path = g_build_filename(lesson->directory, files->pdata[i], NULL);
        VmError vm_error;
        g_autoptr(GBytes) bytes = whole_file_read(path, &vm_error);
        if (!bytes ||
            !whole_file_write(directory, files->pdata[i], bytes_of(bytes).data, bytes_of(bytes).size, &vm_error)) {
            directory_remove(directory);
            return error_set(error, "%s", vm_error.message);
        }
    }
    return true;
}
