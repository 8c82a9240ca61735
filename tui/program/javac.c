#include "program/javac.h"

#include <stdlib.h>

#include "base/translate.h"
#include "program/class_path.h"
#include "program/files.h"
#include "program/fragment.h"
#include "program/javac_archive.h"
#include "program/paste_errors.h"
#include "program/tool.h"

/* After this many failures in optional sources, all of them are left out. */
#define MAX_RETRIES 3

typedef struct Compilation {
    const SourceSet *set;
    const Jdk *jdk;
    const Options *options;
    GPtrArray *flags; /* those that bear on the classes made */
    bool *left_out;   /* for each unit: it is optional, and would not compile */
    Error *error;
} Compilation;

static const char *get_compiled_text(const Unit *unit) {
    return unit->source->wrapped_text ? unit->source->wrapped_text : unit->source->text;
}

static void add_arguments(GPtrArray *arguments, const char *spaced) {
    g_auto(GStrv) split = g_strsplit(spaced, " ", -1);
    for (char **argument = split; *argument; argument++)
        g_ptr_array_add(arguments, g_strdup(*argument));
}

/* The key. A library's constants are copied into the classes that use it, so it is an ingredient too. */

static void add_library_to_key(GChecksum *key, const char *path) {
    if (!g_file_test(path, G_FILE_TEST_IS_DIR)) {
        cache_key_add_file(key, path);
        return;
    }
    g_autoptr(GPtrArray) classes = directory_list(path, "", true);
    if (!classes) {
        g_autofree char *never_again = g_uuid_string_random();
        cache_key_add_text(key, never_again);
    }
    for (guint i = 0; classes && i < classes->len; i++) {
        g_autofree char *file = g_build_filename(path, classes->pdata[i], NULL);
        if (g_str_has_suffix(file, ".class") || class_path_is_jar(file))
            cache_key_add_file(key, file);
    }
}

/* Adds `prefix` and the entries of `path` as one flag. They are made absolute, since javac runs in the draft's
 * directory. */
static void add_path_flag(Compilation *compilation, GChecksum *key, const char *prefix, const char *path) {
    g_auto(GStrv) entries = g_strsplit(path, ":", -1);
    GString *flag = g_string_new(prefix);
    for (char **entry = entries; *entry; entry++) {
        g_autofree char *absolute_path = g_canonicalize_filename(*entry, NULL);
        g_string_append_printf(flag, "%s%s", g_str_has_suffix(flag->str, "=") ? "" : ":", absolute_path);
        add_library_to_key(key, absolute_path);
    }
    g_ptr_array_add(compilation->flags, g_string_free(flag, false));
}

/* The module flags that java's source launcher also passes to javac. */
static void add_module_flags(Compilation *compilation, GChecksum *key) {
    const Options *options = compilation->options;
    const char *module_path = options_get_property(options, "jdk.module.path");
    const char *upgrade_path = options_get_property(options, "jdk.module.upgrade.path");
    if (module_path)
        add_path_flag(compilation, key, "--module-path=", module_path);
    if (upgrade_path)
        add_path_flag(compilation, key, "--upgrade-module-path=", upgrade_path);
    for (size_t i = 0; i < options->given.count; i++) {
        const char *flag = options->given.items[i];
        if (g_str_has_prefix(flag, "--add-exports=") || g_str_has_prefix(flag, "--limit-modules=") ||
            (g_str_has_prefix(flag, "--add-modules=") && !g_str_equal(flag, "--add-modules=ALL-DEFAULT")))
            g_ptr_array_add(compilation->flags, g_strdup(flag));
    }
}

static void choose_flags(Compilation *compilation) {
    GPtrArray *flags = compilation->flags;
    add_arguments(flags,
                  "-g -encoding UTF-8 -proc:none -nowarn -Xlint:none -Xprefer:source -XDignore.symbol.file -d classes");
    /* Courses write a java.lang.String of their own, to show that the real one is loaded in its place. */
    if (g_str_has_prefix(source_set_unit(compilation->set, 0)->source->package, "java."))
        add_arguments(flags, "--patch-module java.base=main:" STAGED_SOURCES);
    else
        add_arguments(flags, "-sourcepath " STAGED_SOURCES);
    if (compilation->options->vm.preview) {
        g_ptr_array_add(flags, g_strdup_printf("--source=%d", compilation->jdk->feature));
        add_arguments(flags, "--enable-preview");
    }
}

static GChecksum *make_key(Compilation *compilation, const char *libraries) {
    GChecksum *key = cache_key_new();
    choose_flags(compilation);
    add_path_flag(compilation, key, "--class-path=classes", libraries);
    add_module_flags(compilation, key);
    cache_key_add_text(key, compilation->jdk->home);
    cache_key_add_text(key, compilation->jdk->version);
    for (guint i = 0; i < compilation->flags->len; i++)
        cache_key_add_text(key, compilation->flags->pdata[i]);
    for (guint i = 0; i < compilation->set->units->len; i++) {
        const Unit *unit = source_set_unit(compilation->set, i);
        bool role[] = {unit->named, unit->optional};
        cache_key_add_text(key, unit->staged);
        cache_key_add(key, role, sizeof role);
        cache_key_add_text(key, get_compiled_text(unit));
    }
    return key;
}

/* What javac says. */

static void name_missing_library(GString *message, const Compilation *compilation) {
    g_autoptr(GRegex) pattern =
        g_regex_new("(?:package (\\S+) does not exist|程序包(\\S+)不存在)\n\\s*import\\s", 0, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    if (!g_regex_match(pattern, message->str, 0, &match))
        return;
    g_autofree char *package = g_match_info_fetch(match, g_match_info_get_match_count(match) - 1);
    const char *path = path_format(source_set_unit(compilation->set, 0)->source->path);
    g_string_append_printf(message,
                           _("\nThe package %s is not in JDK %d, and no source of it was found near %s. If it is a "
                             "library's, download its jar and add it: jvmscope -cp path/to/library.jar %s"),
                           package, compilation->jdk->feature, path, path);
}

/* Puts the user's own paths in place of those of the copies, and notes where the errors are. */
static void explain(const Compilation *compilation, const char *output) {
    Error *error = compilation->error;
    GString *message = g_string_new(_("the program does not compile:"));
    g_autofree char *valid = g_utf8_make_valid(output, -1);
    g_auto(GStrv) lines = g_strsplit(valid, "\n", -1);
    g_autofree char *paste_cause = nullptr;
    for (char **line = lines; *line; line++) {
        fragment_unwrap_line(line[0], line[1]);
        const char *rest = *line;
        /* If javac itself fails, its thousand frames would push the cause off the screen. */
        if (g_str_has_prefix(rest, "\tat jdk.compiler/") || g_str_has_prefix(rest, "\tat java.base/"))
            continue;
        g_string_append_c(message, '\n');
        for (guint i = 0; i < compilation->set->units->len && rest == *line; i++) {
            const Unit *unit = source_set_unit(compilation->set, i);
            if (!g_str_has_prefix(*line, unit->staged) || (*line)[strlen(unit->staged)] != ':')
                continue;
            rest += strlen(unit->staged);
            g_autofree char *shown = g_utf8_make_valid(path_format(unit->source->path), -1);
            g_string_append(message, shown);
            bool is_error = !strstr(rest, ": warning: ") && !strstr(rest, ": 警告: ");
            compilation->left_out[i] |= is_error && unit->optional;
            if (is_error && !error->file) {
                error->file = g_strdup(unit->source->path);
                error->line = (int)g_ascii_strtoll(rest + 1, NULL, 10);
                paste_cause = paste_explain_error(unit->source->text, error->line);
            }
        }
        g_string_append(message, rest);
        /* The errors after the first have the same cause, and would scroll it off the screen. */
        if (paste_cause && g_str_has_suffix(rest, "^"))
            break;
    }
    if (paste_cause)
        g_string_append_printf(message, "\n%s", paste_cause);
    name_missing_library(message, compilation);
    if (strstr(valid, "\njava.lang.StackOverflowError\n"))
        g_string_append(message, _("\nAn expression or a block is nested too deeply for javac."));
    const JavaSource *main_source = source_set_unit(compilation->set, 0)->source;
    if (compilation->jdk->feature < JDK_FIRST_WITH_INSTANCE_MAIN && main_source->wrapped_text &&
        g_regex_match_simple("(variable|变量) IO$", valid, G_REGEX_MULTILINE, 0))
        g_string_append_printf(message, _("\nThe class IO needs JDK %d (see --jdk), and this is JDK %d."),
                               JDK_FIRST_WITH_INSTANCE_MAIN, compilation->jdk->feature);
    error->message = g_string_free(message, false);
}

/* Running it. */

static bool stage(const Compilation *compilation, const CacheEntry *draft, GPtrArray *command) {
    VmError error;
    for (guint i = 0; i < compilation->set->units->len; i++) {
        const Unit *unit = source_set_unit(compilation->set, i);
        if (compilation->left_out[i] || unit->source->flaw)
            continue;
        if (!whole_file_write(draft->directory, unit->staged, get_compiled_text(unit), strlen(get_compiled_text(unit)),
                              &error))
            return error_set(compilation->error, "%s", error.message);
        if (unit->named)
            g_ptr_array_add(command, g_strdup(unit->staged));
    }
    return true;
}

static GPtrArray *begin_command(const Compilation *compilation) {
    GPtrArray *command = g_ptr_array_new_with_free_func(g_free);
    g_ptr_array_add(command, g_build_filename(compilation->jdk->home, "bin/javac", NULL));
    /* javac's life is too short for the optimising compiler and for G1 to pay their way. */
    add_arguments(command, "-J-XX:TieredStopAtLevel=1 -J-XX:+UseSerialGC -J-XX:-UsePerfData -J-Xms64m "
                           "-J-XX:-CreateCoredumpOnCrash");
    /* It would reserve a gigabyte for its classes, and so not start under a modest ulimit -v. */
    add_arguments(command, "-J-XX:CompressedClassSpaceSize=64m");
    if (translate_language() == LANGUAGE_CHINESE)
        add_arguments(command, "-J-Duser.language=zh -J-Duser.country=CN");
    for (guint i = 0; i < compilation->flags->len; i++)
        g_ptr_array_add(command, g_strdup(compilation->flags->pdata[i]));
    return command;
}

static bool spawn(const Compilation *compilation, const CacheEntry *draft, GPtrArray *command) {
    g_ptr_array_add(command, NULL);
    g_autofree char *output = NULL;
    bool compiled = tool_run(draft->directory, (char **)command->pdata, &output, compilation->error);
    if (output)
        explain(compilation, output);
    return compiled;
}

static bool run_javac(const Compilation *compilation, const CacheEntry *draft) {
    const Jdk *jdk = compilation->jdk;
    g_autoptr(GPtrArray) command = begin_command(compilation);
    if (!g_file_test(command->pdata[0], G_FILE_TEST_IS_EXECUTABLE))
        return error_set(compilation->error,
                         _("%s is a JRE (Java %s): it has no javac to compile sources with. Install the JDK (on "
                           "Debian: sudo apt install openjdk-%d-jdk-headless), or name one with --jdk."),
                         path_format(jdk->home), jdk->version, jdk->feature);
    if (!stage(compilation, draft, command))
        return false;
    guint plain_length = command->len;
    CacheEntry *archive = javac_archive_open(jdk, command);
    bool compiled = spawn(compilation, draft, command);
    if (compilation->error->is_interrupted)
        g_clear_pointer(&archive, cache_close);
    if (!archive)
        return compiled;
    /* A failure that points at no source may be the archive's doing. */
    bool worked = compiled || compilation->error->file;
    javac_archive_close(archive, jdk, worked);
    if (worked)
        return compiled;
    error_free(compilation->error);
    g_ptr_array_remove_range(command, plain_length, command->len - plain_length);
    return spawn(compilation, draft, command);
}

static CacheEntry *attempt(const Compilation *compilation, GChecksum *key) {
    VmError error;
    CacheEntry *draft = cache_draft(&error);
    if (!draft) {
        error_set(compilation->error, "%s", error.message);
    } else if (run_javac(compilation, draft)) {
        cache_publish(draft, key);
        return draft;
    } else {
        cache_close(draft);
    }
    return NULL;
}

static bool check_flaws(const SourceSet *set, Error *error) {
    for (guint i = 0; i < set->units->len; i++) {
        const JavaSource *source = source_set_unit(set, i)->source;
        if (!source->flaw || source_set_unit(set, i)->optional)
            continue;
        g_autofree char *paste_cause = paste_explain_error(source->text, source->flaw_line);
        return error_set(error, "%s:%d: %s", path_format(source->path), source->flaw_line,
                         paste_cause ? paste_cause : source->flaw);
    }
    return true;
}

CacheEntry *javac_compile(const SourceSet *set, const Jdk *jdk, const Options *options, const char *libraries,
                          Error *error) {
    if (!check_flaws(set, error))
        return NULL;
    g_autoptr(GPtrArray) flags = g_ptr_array_new_with_free_func(g_free);
    g_autofree bool *left_out = g_new0(bool, set->units->len);
    Compilation compilation = {set, jdk, options, flags, left_out, error};
    g_autoptr(GChecksum) key = make_key(&compilation, libraries);
    CacheEntry *entry = cache_open(key);
    for (int failures = 0; !entry; failures++) {
        for (guint i = 0; failures == MAX_RETRIES && i < set->units->len; i++)
            left_out[i] = source_set_unit(set, i)->optional;
        g_autofree bool *before = g_memdup2(left_out, set->units->len * sizeof(bool));
        error_free(error);
        entry = attempt(&compilation, key);
        if (error->is_interrupted || memcmp(before, left_out, set->units->len * sizeof(bool)) == 0)
            break;
    }
    return entry;
}
