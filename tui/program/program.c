#include "program/program.h"

#include "base/charset.h"
#include "base/translate.h"
#include "program/class_archive.h"
#include "program/class_path.h"
#include "program/files.h"
#include "program/javac.h"
#include "program/junit.h"
#include "program/loose_class.h"
#include "program/main_class.h"
#include "program/project_layout.h"
#include "program/source_finder.h"

struct Program {
    Options options;
    Jdk jdk;
    const char *libraries;   /* the class path that the user gave; may be empty */
    SourceSet *sources;      /* if it was compiled here */
    CacheEntry *classes;     /* or NULL */
    CacheEntry *archive;     /* `classes` as a jar, if class_archive_is_needed */
    CacheEntry *test_runner; /* if the program is a set of JUnit tests */
    SourceFinder *finder;
    GHashTable *texts; /* class name to SourceText, which has no text where there is no source */
    GPtrArray *found;  /* the JavaSources that the finder gave */
};

bool error_set(Error *error, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    error->message = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    return false;
}

void error_free(Error *error) {
    g_free(error->message);
    g_free(error->file);
    g_strfreev(error->entries);
    *error = (Error){0};
}

static void extend_class_path(Program *program, const char *entries) {
    const char *earlier = program->options.vm.class_path;
    if (*entries)
        program->options.vm.class_path =
            options_intern(&program->options, "%s%s%s", earlier, *earlier ? ":" : "", entries);
}

/* Our own classes come first, then `libraries`, then the directory that holds the program's resources. */
static void set_class_path(Program *program, const char *root, const char *libraries) {
    if (program->classes)
        extend_class_path(program, program->classes->classes);
    else
        extend_class_path(program, root);
    if (program->archive)
        extend_class_path(program,
                          options_intern(&program->options, "%s/" CLASS_ARCHIVE_NAME, program->archive->classes));
    extend_class_path(program, libraries);
    if (program->classes && !strchr(root, ':'))
        extend_class_path(program, root);
}

/* Makes the runner start the tests of `test_classes`, which are binary names: all, or those that --entry names. */
static bool prepare_tests(Program *program, const GPtrArray *test_classes, JUnitVersions versions, Error *error) {
    Options *options = &program->options;
    VmOptions *vm = &options->vm;
    g_autofree char *jars = junit_find_missing_jars(vm->class_path, versions, true, error);
    if (!jars)
        return false;
    extend_class_path(program, jars);
    program->test_runner = junit_prepare_runner(versions, &program->jdk, vm, error);
    if (!program->test_runner)
        return false;
    extend_class_path(program, program->test_runner->classes);
    vm->arguments = (Strings){};
    options_append(options, &vm->arguments, vm->entry ? vm->entry : "");
    for (guint i = 0; i < test_classes->len; i++)
        options_append(options, &vm->arguments, options_intern(options, "%s", (char *)test_classes->pdata[i]));
    vm->main_class = vm->arguments.items[1];
    vm->entry = nullptr;
    /* Maven and Gradle enable assertions in tests. The user's flags come later, and so override this. */
    Strings given_assertions = vm->assertions;
    vm->assertions = (Strings){};
    options_append(options, &vm->assertions, "-ea");
    for (size_t i = 0; i < given_assertions.count; i++)
        options_append(options, &vm->assertions, given_assertions.items[i]);
    return true;
}

/* A main method is preferred to tests, unless the main source has tests and no main method. */
static bool choose_main_class(Program *program, const GPtrArray *candidates, Error *error) {
    VmOptions *vm = &program->options.vm;
    g_autofree char *chosen = main_class_choose(candidates, vm->class_path, vm->entry, program->options.program, error);
    if (chosen)
        vm->main_class = options_intern(&program->options, "%s", chosen);
    if (chosen && vm->entry && strrchr(vm->entry, '.'))
        vm->entry = strrchr(vm->entry, '.') + 1;
    const JavaSource *source = program->sources ? source_set_unit(program->sources, 0)->source : nullptr;
    bool prefers_tests = source && !source->has_main && junit_find_imports(source->text);
    g_autoptr(GPtrArray) test_classes = g_ptr_array_new_with_free_func(g_free);
    JUnitVersions versions = 0;
    if (vm->entry && chosen) {
        versions = junit_find_tests(vm->class_path, g_strdelimit(chosen, ".", '/'), vm->entry);
        g_ptr_array_add(test_classes, g_strdup(vm->main_class));
    } else if (!vm->entry && (!chosen || prefers_tests)) {
        versions = junit_select_classes(vm->class_path, candidates, test_classes);
    }
    /* With -jar, the class path cannot be extended with the runner. */
    if (!versions || vm->jar)
        return chosen != nullptr;
    error_free(error);
    return prepare_tests(program, test_classes, versions, error);
}

static bool allows_instance_main(const Program *program) {
    return program->jdk.feature >=
           (program->options.vm.preview ? JDK_FIRST_WITH_INSTANCE_MAIN_PREVIEW : JDK_FIRST_WITH_INSTANCE_MAIN);
}

/* A class that is compiled already, given as p/Name. */
static bool choose_compiled(Program *program, const char *name, Error *error) {
    g_autofree char *file = g_strconcat(name, ".class", NULL);
    g_autoptr(GBytes) bytes = class_path_read(program->options.vm.class_path, file, NULL);
    g_autoptr(GPtrArray) candidates = g_ptr_array_new();
    g_ptr_array_add(candidates, (void *)name);
    return (!bytes || main_class_check_release(bytes, &program->jdk, program->options.program, error)) &&
           choose_main_class(program, candidates, error);
}

/* The classes made from the main source, or from any in a directory, in order of preference. As for `java Foo.java`, a
 * single source's first class comes before the class that the file is named for. */
static GPtrArray *compiled_candidates(const Program *program, bool whole_directory) {
    const Unit *main_unit = source_set_unit(program->sources, 0);
    const char *staged = strchr(main_unit->staged, '/') + 1;
    g_autofree char *likeliest = g_strndup(staged, strlen(staged) - strlen(".java"));
    g_autoptr(GPtrArray) files = directory_list(program->classes->classes, ".class", true);
    GPtrArray *candidates = g_ptr_array_new_with_free_func(g_free);
    for (guint i = 0; files && i < files->len; i++) {
        char *name = files->pdata[i];
        *strrchr(name, '.') = '\0';
        if (whole_directory || source_set_find(program->sources, name, NULL) == main_unit->source)
            g_ptr_array_insert(candidates, g_str_equal(name, likeliest) ? 0 : -1, g_strdup(name));
    }
    const JavaSource *source = main_unit->source;
    if (whole_directory || program->options.vm.entry || source->types->len == 0)
        return candidates;
    g_autofree char *first_class =
        g_strconcat(source->package, *source->package ? "." : "", source->types->pdata[0], nullptr);
    guint index = 0;
    if (g_ptr_array_find_with_equal_func(candidates, g_strdelimit(first_class, ".", '/'), g_str_equal, &index) &&
        main_class_is_launchable(first_class, program->options.vm.class_path, allows_instance_main(program)))
        g_ptr_array_insert(candidates, 0, g_ptr_array_steal_index(candidates, index));
    return candidates;
}

/* The user's libraries, and Debian's JUnit if the sources need it. Returns nullptr on failure. */
static char *find_compile_libraries(const Program *program, Error *error) {
    JUnitVersions versions = 0;
    for (guint i = 0; i < program->sources->units->len; i++) {
        const Unit *unit = source_set_unit(program->sources, i);
        if (!unit->optional || program->options.vm.entry)
            versions |= junit_find_imports(unit->source->text);
    }
    g_autofree char *jars = junit_find_missing_jars(program->libraries, versions, false, error);
    return jars ? g_strconcat(program->libraries, *program->libraries && *jars ? ":" : "", jars, nullptr) : nullptr;
}

/* The main class's directories come first, so a test's resources hide those of src/main only when a test runs. */
static void add_project_resources(Program *program) {
    g_autoptr(GPtrArray) directories = g_ptr_array_new_with_free_func(g_free);
    g_autofree char *name = g_strdelimit(g_strdup(program->options.vm.main_class), ".", '/');
    const JavaSource *main_source = source_set_find(program->sources, name, nullptr);
    if (main_source)
        project_add_resource_directories(directories, main_source->path);
    for (guint i = 0; i < program->sources->units->len; i++)
        project_add_resource_directories(directories, source_set_unit(program->sources, i)->source->path);
    for (guint i = 0; i < directories->len; i++)
        if (!strchr(directories->pdata[i], ':'))
            extend_class_path(program, directories->pdata[i]);
}

static bool prepare_sources(Program *program, Error *error) {
    Options *options = &program->options;
    VmError vm_error;
    program->sources = source_set_gather(options, allows_instance_main(program), &vm_error);
    if (!program->sources)
        return error_set(error, "%s", vm_error.message);
    g_autofree char *libraries = find_compile_libraries(program, error);
    if (!libraries)
        return false;
    program->classes = javac_compile(program->sources, &program->jdk, options, libraries, error);
    if (!program->classes)
        return false;
    if (!options->vm.fixed_directory && class_archive_is_needed(program->classes)) {
        program->archive = class_archive_open(program->classes, &program->jdk, error);
        if (!program->archive)
            return false;
    }
    set_class_path(program, program->sources->root, libraries);
    /* The launcher of this JDK would reject a fragment's `void main()`, and an entry method need not be static. */
    const JavaSource *main_source = source_set_unit(program->sources, 0)->source;
    if (main_source->wrapped_text && main_source->compact && !options->vm.entry)
        options->vm.entry = "main";
    bool whole_directory = g_file_test(options->program, G_FILE_TEST_IS_DIR);
    g_autoptr(GPtrArray) candidates = compiled_candidates(program, whole_directory);
    if (candidates->len == 0)
        return error_set(error, _("%s declares no class"), path_format(options->program));
    if (!choose_main_class(program, candidates, error)) {
        if (!error->entries && !options->vm.entry && !options->vm.main_class && !whole_directory) {
            g_autofree char *cause = error->message;
            error_set(error, _("%s.\nTo run a method, add a statement that calls it at the end of the file."), cause);
        }
        return false;
    }
    add_project_resources(program);
    return true;
}

static bool prepare_class_file(Program *program, Error *error) {
    LooseClass placed = {0};
    bool ready = loose_class_locate(&placed, program->options.program, &program->jdk, error);
    if (ready) {
        program->classes = placed.copy;
        set_class_path(program, placed.root, program->libraries);
        ready = choose_compiled(program, placed.name, error);
    }
    g_free(placed.name);
    g_free(placed.root);
    return ready;
}

/* A name with no known extension is a class if there is one, and else may be a directory or a source. */
static bool prepare_bare_name(Program *program, Error *error) {
    const char *given = program->options.program;
    const char *class_path = *program->libraries ? program->libraries : ".";
    g_autofree char *name = g_strdelimit(g_strdup(given), ".", '/');
    g_autofree char *file = g_strconcat(name, ".class", NULL);
    g_autofree char *source = g_strconcat(given, ".java", NULL);
    g_autoptr(GBytes) class = *name == '/' ? NULL : class_path_read(class_path, file, NULL);
    if (!class && (g_file_test(given, G_FILE_TEST_EXISTS) || (strchr(given, '/') && !*program->libraries)))
        return prepare_sources(program, error);
    if (!class && !*program->libraries && g_file_test(source, G_FILE_TEST_EXISTS))
        return error_set(error, _("there is no class %s; did you mean %s?"), path_format(given), path_format(source));
    extend_class_path(program, class_path);
    g_autofree char *utf8_name = charset_convert_from_locale(name);
    return choose_compiled(program, utf8_name, error);
}

/* As p/Name; NULL if the manifest names none. A line that begins with a space continues the one before. */
static char *main_class_of_manifest(GBytes *manifest) {
    static const char key[] = "\nMain-Class: ";
    g_autoptr(GString) text = g_string_new("\n");
    g_string_append(text, g_bytes_get_size(manifest) > 0 ? g_bytes_get_data(manifest, NULL) : "");
    g_string_replace(text, "\r", "", 0);
    g_string_replace(text, "\n ", "", 0);
    const char *name = strcasestr(text->str, key);
    if (!name)
        return NULL;
    name += strlen(key);
    return g_strdelimit(g_strstrip(g_strndup(name, strcspn(name, "\n"))), ".", '/');
}

static bool prepare_jar(Program *program, Error *error) {
    VmOptions *vm = &program->options.vm;
    const char *jar = program->options.program;
    if (!g_file_test(jar, G_FILE_TEST_IS_REGULAR))
        return error_set(error, "Unable to access jarfile %s", path_format(jar));
    vm->class_path = vm->jar = jar;
    g_autoptr(GBytes) manifest = container_read(jar, "META-INF/MANIFEST.MF");
    g_autofree char *name = manifest ? main_class_of_manifest(manifest) : NULL;
    if (name && !choose_compiled(program, name, error))
        return false;
    /* The library's launcher reads the manifest again, and has the message for one that is missing or corrupt. */
    vm->main_class = NULL;
    return true;
}

static bool has_extension(const char *path, const char *extension) {
    const char *dot = strrchr(path, '.');
    return dot && g_ascii_strcasecmp(dot, extension) == 0;
}

static bool is_known_encoding(const char *encoding) {
    g_autofree char *converted = g_convert("", 0, "UTF-8", encoding, NULL, NULL, NULL);
    return converted != NULL;
}

static bool prepare(Program *program, Error *error) {
    Options *options = &program->options;
    const char *name = options->program;
    VmError vm_error;
    bool needs_program = options->vm.action < LAUNCH_LIST_MODULES;
    if (!name && needs_program)
        return error_set(error, _("no program is named"));
    if (!jdk_find(&program->jdk, options->jdk, &vm_error))
        return error_set(error, "%s", vm_error.message);
    if (options->encoding && !is_known_encoding(options->encoding))
        return error_set(error, _("--encoding %s: there is no such encoding; iconv -l lists them"), options->encoding);
    const char *given = options->vm.class_path ? options->vm.class_path : g_getenv("CLASSPATH");
    g_autofree char *libraries = class_path_expand(given ? given : "");
    program->libraries = options_intern(options, "%s", libraries);
    options->vm.java_home = program->jdk.home;
    options->vm.class_path = "";

    if (!needs_program) {
        options->vm.jar = nullptr;
        options->vm.in_module = false;
        return true;
    }
    if (options->vm.in_module) {
        g_autofree char *utf8_name = charset_convert_from_locale(name);
        options->vm.main_class = options_intern(options, "%s", utf8_name);
        options->vm.class_path = program->libraries;
        return !options->vm.jar && !options->vm.entry ? true
                                                      : error_set(error, _("-m cannot be used with -jar or --entry"));
    }
    if (options->vm.jar || has_extension(name, ".jar"))
        return prepare_jar(program, error);
    if (has_extension(name, ".class"))
        return prepare_class_file(program, error);
    if (has_extension(name, ".java"))
        return prepare_sources(program, error);
    if (has_extension(name, ".kt") && g_file_test(name, G_FILE_TEST_IS_REGULAR))
        return error_set(error,
                         _("%s is Kotlin, which jvmscope does not compile. Compile it with kotlinc %s -include-runtime "
                           "-d app.jar, and run app.jar. The source is shown if it is beside the jar."),
                         path_format(name), path_format(name));
    return prepare_bare_name(program, error);
}

Program *program_prepare(const Options *options, Error *error) {
    Program *program = g_new0(Program, 1);
    program->options = options_copy(options);
    program->texts = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    program->found = g_ptr_array_new_with_free_func((GDestroyNotify)java_source_free);
    *error = (Error){0};
    if (!prepare(program, error)) {
        program_free(program);
        return NULL;
    }
    program->finder = source_finder_new(&program->jdk, program->options.vm.class_path, program->options.encoding);
    return program;
}

void program_free(Program *program) {
    if (!program)
        return;
    g_clear_pointer(&program->finder, source_finder_free);
    g_clear_pointer(&program->test_runner, cache_close);
    g_clear_pointer(&program->archive, cache_close);
    g_clear_pointer(&program->classes, cache_close);
    g_clear_pointer(&program->sources, source_set_free);
    g_hash_table_unref(program->texts);
    g_ptr_array_unref(program->found);
    options_free(&program->options);
    g_free(program);
}

VmOptions *program_vm_options(Program *program) {
    return &program->options.vm;
}

const SourceSet *program_source_set(const Program *program) {
    return program->sources;
}

const char *program_libraries(const Program *program) {
    return program->libraries;
}

bool program_runs_tests(const Program *program) {
    return program->test_runner;
}

static const JavaSource *find_source(Program *program, const char *name, const char *source_file) {
    const JavaSource *compiled_here = program->sources ? source_set_find(program->sources, name, source_file) : NULL;
    if (compiled_here && !g_str_has_prefix(name, "java/"))
        return compiled_here;
    JavaSource *found = source_finder_find(program->finder, name, source_file);
    if (found)
        g_ptr_array_add(program->found, found);
    return found;
}

const SourceText *program_source(Program *program, const char *class_name, const char *source_file) {
    g_autofree char *name = g_strdelimit(g_strdup(class_name), ".", '/');
    SourceText *text = g_hash_table_lookup(program->texts, name);
    if (!text) {
        const JavaSource *source = find_source(program, name, source_file);
        text = g_new0(SourceText, 1);
        if (source)
            *text = (SourceText){source->path, source->text};
        g_hash_table_insert(program->texts, g_steal_pointer(&name), text);
    }
    return text->text ? text : NULL;
}

/* -Xms20M and -Xms30m are one flag, and the user who gave either has made a choice. */
static bool is_given(Strings given, const char *flag) {
    size_t length = strchr(flag, '=') ? strcspn(flag, "=") + 1 : strcspn(flag, "0123456789");
    for (size_t i = 0; i < given.count; i++) {
        if (strncmp(given.items[i], flag, length) == 0)
            return true;
    }
    return false;
}

const char *program_comment_flags(Program *program) {
    if (!program->sources)
        return NULL;
    g_autoptr(GPtrArray) flags = java_source_comment_flags(source_set_unit(program->sources, 0)->source);
    g_autoptr(GString) line = g_string_new("");
    Options trial = options_copy(&program->options);
    trial.collects_unknown_flags = false;
    for (guint i = 0; i < flags->len; i++) {
        const char *flag = flags->pdata[i];
        VmError not_a_flag;
        if (!is_given(trial.given, flag) && options_parse(&trial, (Strings){&flag, 1}, &not_a_flag))
            g_string_append_printf(line, " %s", flag);
    }
    options_free(&trial);
    return line->len > 0 ? options_intern(&program->options, "%s", line->str + 1) : NULL;
}
