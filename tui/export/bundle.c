#include "export/bundle.h"

#include "debugger/session.h"
#include "lesson/path.h"
#include "lesson/player.h"
#include "lesson/policy.h"
#include "program/class_path.h"
#include "program/files.h"
#include "program/source_set.h"

#define CLASSES "classes"
#define LIBRARIES "native"
#define MAIN_ROOT "src/main/java"
#define TEST_ROOT "src/test/java"

static const char *quoted(const char *word) {
    g_autofree char *safe = g_shell_quote(word);
    return text_format("%s", !*word || strpbrk(word, " \t'\"\\#") ? safe : word);
}

static bool bears_on_run(const char *word) {
    static const char *const recorded_options[] = {"--seed",
                                                   "--model",
                                                   "--startup",
                                                   "--entry",
                                                   "--library",
                                                   "--clock",
                                                   "--add-",
                                                   "--enable-",
                                                   "-D",
                                                   "-X",
                                                   "-verbose",
                                                   "-ea",
                                                   "-da",
                                                   "-esa",
                                                   "-dsa",
                                                   "-enable",
                                                   "-disable",
                                                   "-ms",
                                                   "-mx",
                                                   "-ss",
                                                   "--limit-modules",
                                                   "--illegal-native-access",
                                                   "--sun-misc-"};
    bool is_recorded = false;
    for (size_t i = 0; i < G_N_ELEMENTS(recorded_options); i++)
        is_recorded |= g_str_has_prefix(word, recorded_options[i]);
    return is_recorded && policy_allows_option(word);
}

const char *bundle_flags(const Options *options, size_t first) {
    const char *flags = "";
    for (size_t i = first; i < options->given.count; i++)
        if (bears_on_run(options->given.items[i]))
            flags = text_format("%s %s", flags, quoted(options->given.items[i]));
    return flags;
}

/* ---- Files ---- */

/* Takes the bytes. The first file of a name wins, as on a class path. */
static bool add_bytes(Bundle *bundle, Notice *notice, const char *name, GBytes *taken) {
    g_autoptr(GBytes) bytes = taken;
    if (g_ptr_array_find_with_equal_func(bundle->names, name, g_str_equal, NULL))
        return true;
    g_ptr_array_add(bundle->names, g_strdup(name));
    g_ptr_array_add(bundle->contents, g_bytes_ref(bytes));
    bundle->size += g_bytes_get_size(bytes);
    return bundle->size <= (size_t)BUNDLE_MAX_MEGABYTES << 20 ||
           notice_fail(notice, _("The program and its libraries take more than %d MB, too much for a recording."),
                       BUNDLE_MAX_MEGABYTES);
}

static bool add_text(Bundle *bundle, Notice *notice, const char *name, const char *text) {
    return add_bytes(bundle, notice, name, g_bytes_new(text, strlen(text)));
}

static bool add_file(Bundle *bundle, Notice *notice, const char *name, const char *path) {
    VmError error;
    GBytes *bytes = whole_file_read_limited(path, BUNDLE_MAX_MEGABYTES, &error);
    return bytes ? add_bytes(bundle, notice, name, bytes) : notice_fail(notice, "%s", error.message);
}

/* A source goes before its class, since one that is newer is taken for edited. */
static bool add_source_of(Bundle *bundle, Session *session, const char *directory, const char *class_file) {
    const char *name = text_format("%.*s", (int)(strlen(class_file) - strlen(".class")), class_file);
    g_auto(ClassOutline) outline = {};
    if (strchr(name, '$') || !class_path_read_outline(directory, name, &outline))
        return true;
    const SourceText *source = program_source(session->run.program, name, outline.source_file);
    int package_length = strchr(name, '/') ? (int)(strrchr(name, '/') + 1 - name) : 0;
    const char *file = outline.source_file ? text_format("%.*s%s", package_length, name, outline.source_file)
                                           : text_format("%s.java", name);
    return !source || add_text(bundle, &session->notice, text_format(CLASSES "/%s", file), source->text);
}

static bool add_classes(Bundle *bundle, Session *session, const char *directory, bool with_sources) {
    g_autoptr(GPtrArray) files = directory_list(directory, ".class", true);
    bool done = files || notice_fail(&session->notice, _("%s holds too many files for a recording."), directory);
    for (guint i = 0; done && i < files->len; i++) {
        const char *file = files->pdata[i];
        done =
            (!with_sources || add_source_of(bundle, session, directory, file)) &&
            add_file(bundle, &session->notice, text_format(CLASSES "/%s", file), text_format("%s/%s", directory, file));
    }
    return done;
}

/* Adds the flag that names the copies to `flags`. */
static bool add_class_path(Bundle *bundle, Session *session, const char *path, bool with_sources, GString *flags) {
    g_auto(GStrv) entries = g_strsplit(path, ":", -1);
    const char *copies = "";
    bool done = true;
    for (int i = 0; done && entries[i]; i++) {
        g_autofree char *name = g_path_get_basename(entries[i]);
        const char *copy = text_format("lib/%d-%s", i + 1, name);
        if (g_file_test(entries[i], G_FILE_TEST_IS_REGULAR)) {
            done = add_file(bundle, &session->notice, copy, entries[i]);
        } else {
            done = add_classes(bundle, session, *entries[i] ? entries[i] : ".", with_sources);
            copy = CLASSES;
        }
        copies = text_format("%s:%s", copies, copy);
    }
    if (*copies)
        g_string_append_printf(flags, " -cp %s", quoted(copies + 1));
    return done;
}

/* Each returns the program as the head names it, or NULL on failure. */

static const char *add_lesson(Bundle *bundle, Session *session, GString *flags) {
    const Lesson *lesson = player_from_session(session)->lesson;
    g_autoptr(GPtrArray) files = directory_list(lesson->directory, "", true);
    for (guint i = 0; files && i < files->len; i++) {
        const char *file = files->pdata[i];
        if (!g_str_equal(file, LESSON_FILE) &&
            !add_file(bundle, &session->notice, file, text_format("%s/%s", lesson->directory, file)))
            return NULL;
    }
    if (lesson->flags.plain && !strstr(flags->str, lesson->flags.plain))
        g_string_prepend(flags, text_format(" %s", lesson->flags.plain));
    return lesson->program.plain;
}

/* The tests or the entry method of a directory may be in any of its sources, so the recording names a directory too. It
 * has Maven's layout, where the sources that were outside the directory can be used but are not candidates to run. */
static const char *add_sources(Bundle *bundle, Session *session, const SourceSet *sources, GString *flags) {
    const Options *options = &session->run.options;
    g_autofree char *directory = g_canonicalize_filename(options->program, nullptr);
    bool names_directory =
        g_file_test(directory, G_FILE_TEST_IS_DIR) && (options->vm.entry || program_runs_tests(session->run.program));
    for (guint i = 0; i < sources->units->len; i++) {
        const Unit *unit = source_set_unit(sources, i);
        g_autofree char *path = g_canonicalize_filename(unit->source->path, nullptr);
        const char *root = !names_directory ? "" : path_get_relative(path, directory) ? TEST_ROOT "/" : MAIN_ROOT "/";
        const char *name = text_format("%s%s", root, strchr(unit->staged, '/') + 1);
        if (!add_text(bundle, &session->notice, name, unit->source->text))
            return NULL;
    }
    if (!add_class_path(bundle, session, program_libraries(session->run.program), false, flags))
        return nullptr;
    return names_directory ? TEST_ROOT : bundle->names->pdata[0];
}

/* The source of a Kotlin main class may be beside the jar. */
static bool add_jar(Bundle *bundle, Session *session, const char *jar) {
    const Class *main_class = inspect_main_class(session->run.vm);
    ClassView view = main_class ? inspect_class(session->run.vm, main_class) : (ClassView){};
    const SourceText *source = main_class ? program_source(session->run.program, view.name, view.source_file) : nullptr;
    if (source && source->path && view.source_file &&
        !add_text(bundle, &session->notice, view.source_file, source->text))
        return false;
    return add_file(bundle, &session->notice, "program.jar", jar);
}

/* A lesson that names a class compiles the sources beside it, and one that names a file does not. */
static const char *add_compiled(Bundle *bundle, Session *session, GString *flags) {
    const VmOptions *vm = program_vm_options(session->run.program);
    if (vm->jar)
        return add_jar(bundle, session, vm->jar) ? "program.jar" : NULL;
    const char *file = text_format("%s.class", g_strdelimit(text_format("%s", vm->main_class), ".", '/'));
    g_autofree char *container = NULL;
    g_autoptr(GBytes) main_class = class_path_read(vm->class_path, file, &container);
    bool is_loose = main_class && g_file_test(container, G_FILE_TEST_IS_DIR);
    if (!add_class_path(bundle, session, vm->class_path, is_loose, flags))
        return NULL;
    return is_loose ? text_format(CLASSES "/%s", file) : vm->main_class;
}

static const char *add_program(Bundle *bundle, Session *session, GString *flags) {
    if (player_from_session(session))
        return add_lesson(bundle, session, flags);
    if (session->run.options.vm.in_module) {
        notice_fail(&session->notice, "%s",
                    _("A recording cannot hold a module. Run the program from the class path."));
        return NULL;
    }
    const SourceSet *sources = program_source_set(session->run.program);
    const char *program = sources ? add_sources(bundle, session, sources, flags) : add_compiled(bundle, session, flags);
    Strings arguments = session->run.options.vm.arguments;
    program = program ? quoted(program) : NULL;
    for (size_t i = 0; program && i < arguments.count; i++)
        program = text_format("%s %s", program, quoted(arguments.items[i]));
    return program;
}

bool bundle_take(Bundle *bundle, Session *session) {
    *bundle = (Bundle){g_ptr_array_new_with_free_func(g_free),
                       g_ptr_array_new_with_free_func((GDestroyNotify)g_bytes_unref), .size = 0};
    g_autoptr(GString) flags = g_string_new(bundle_flags(&session->run.options, 0));
    const char *program = add_program(bundle, session, flags);
    if (!program)
        return false;
    if (strpbrk(program, "\r\n") || strpbrk(flags->str, "\r\n"))
        return notice_fail(&session->notice, "%s", _("A recording cannot hold an argument that has several lines."));
    if (!strstr(flags->str, " --seed"))
        g_string_append_printf(flags, " --seed=%" G_GUINT64_FORMAT, session->run.options.vm.seed);
    bundle->program = g_strdup(program);
    bundle->flags =
        g_strdup_printf("%s --start-time=%" G_GINT64_FORMAT, flags->str, session->run.options.vm.start_time_ms);
    bundle->jdk_version = (int)inspect_jdk_version(session->run.vm);
    return true;
}

void bundle_free(Bundle *bundle) {
    g_ptr_array_unref(bundle->names);
    g_ptr_array_unref(bundle->contents);
    g_free(bundle->program);
    g_free(bundle->flags);
}

bool bundle_has_same_files(const Bundle *a, const Bundle *b) {
    bool is_same = a->contents->len == b->contents->len;
    for (guint i = 0; is_same && i < a->contents->len; i++)
        is_same = g_bytes_equal(a->contents->pdata[i], b->contents->pdata[i]);
    return is_same;
}

Bundle bundle_copy(const Bundle *bundle) {
    Bundle copy = *bundle;
    copy.names = g_ptr_array_new_with_free_func(g_free);
    copy.contents = g_ptr_array_new_with_free_func((GDestroyNotify)g_bytes_unref);
    for (guint i = 0; i < bundle->names->len; i++) {
        g_ptr_array_add(copy.names, g_strdup(bundle->names->pdata[i]));
        g_ptr_array_add(copy.contents, g_bytes_ref(bundle->contents->pdata[i]));
    }
    copy.program = g_strdup(bundle->program);
    copy.flags = g_strdup(bundle->flags);
    return copy;
}

/* The lesson's directory is on the class path of a program that is compiled from source. */
bool bundle_add_resource(Bundle *bundle, Session *session, const char *name, const char *path) {
    return add_file(bundle, &session->notice,
                    program_source_set(session->run.program) ? name : text_format(CLASSES "/%s", name), path);
}

bool bundle_add_library(Bundle *bundle, Notice *notice, const char *path) {
    g_autofree char *name = g_path_get_basename(path);
    bundle->has_libraries = true;
    return add_file(bundle, notice, text_format(LIBRARIES "/%s", name), path);
}

/* ---- Saving ---- */

const char *bundle_format_head(const Bundle *bundle) {
    g_autoptr(GString) head = g_string_new(nullptr);
    g_string_printf(head, "program %s\nflags%s%s\nrecorded-on %d\n", bundle->program, bundle->flags,
                    bundle->has_libraries ? " -Djava.library.path=" LIBRARIES : "", bundle->jdk_version);
    g_string_replace(head, text_format("%s/", g_get_home_dir()), "~/", 0);
    return text_format("%s", head->str);
}

bool bundle_write(const Bundle *bundle, const char *directory, const char *script, VmError *error) {
    for (guint i = 0; i < bundle->names->len; i++) {
        Bytes bytes = bytes_of(bundle->contents->pdata[i]);
        if (!whole_file_write(directory, bundle->names->pdata[i], bytes.data, bytes.size, error))
            return false;
    }
    return whole_file_write(directory, LESSON_FILE, script, strlen(script), error);
}
