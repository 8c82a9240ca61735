#include "program/source_set.h"

#include "base/translate.h"
#include "program/files.h"
#include "program/fragment.h"
#include "program/java_tokens.h"
#include "program/junit.h"
#include "program/project_layout.h"

#define LONGEST_CLASS_NAME 250

typedef struct Gatherer {
    SourceSet *set;
    const Options *options;
    GHashTable *directories; /* those whose sources have been read */
    GHashTable *types;       /* qualified name to the JavaSource that declares it */
    GHashTable *indexes;     /* JavaSource to its index among the units, plus one */
    bool optional;           /* the units that are added now are */
} Gatherer;

static char *qualify(const char *package, const char *name) {
    return g_strconcat(package, *package ? "." : "", name, NULL);
}

static bool is_named_for(const JavaSource *source, const char *type) {
    g_autofree char *stem = java_source_stem(source);
    return g_str_equal(stem, type);
}

/* Directories of exercises declare one name many times. A file that is in use wins, and then one named for the type. */
static void index_types(Gatherer *gatherer, const JavaSource *source, bool in_use) {
    for (guint i = 0; i < source->types->len; i++) {
        char *name = qualify(source->package, source->types->pdata[i]);
        const JavaSource *rival = g_hash_table_lookup(gatherer->types, name);
        if (!rival || (!g_hash_table_contains(gatherer->indexes, rival) &&
                       (in_use || is_named_for(source, source->types->pdata[i]))))
            g_hash_table_replace(gatherer->types, name, (void *)source);
        else
            g_free(name);
    }
}

static JavaSource *read_source(Gatherer *gatherer, const char *path, VmError *error) {
    g_autoptr(GBytes) bytes = whole_file_read(path, error);
    if (!bytes)
        return NULL;
    JavaSource *source = java_source_new(path, bytes, gatherer->options->encoding);
    g_ptr_array_add(gatherer->set->sources, source);
    index_types(gatherer, source, false);
    return source;
}

/* False if the directory holds too much to search. */
static bool read_directory(Gatherer *gatherer, const char *directory, bool recursive) {
    if (!g_hash_table_add(gatherer->directories, g_canonicalize_filename(directory, NULL)))
        return true;
    g_autoptr(GPtrArray) names = directory_list(directory, ".java", recursive);
    for (guint i = 0; names && i < names->len; i++) {
        g_autofree char *path = g_build_filename(g_str_equal(directory, ".") ? "" : directory, names->pdata[i], NULL);
        g_autofree char *parent = g_path_get_dirname(path);
        if (recursive)
            g_hash_table_add(gatherer->directories, g_canonicalize_filename(parent, NULL));
        VmError unreadable;
        read_source(gatherer, path, &unreadable);
    }
    return names != NULL;
}

/* Climbs from the source's directory for as long as the directories are named for its package. `below` gets what is
 * left of the package: nothing, if the file lies where javac expects it. */
static char *climb(const JavaSource *source, char **below) {
    g_autofree char *given = g_path_get_dirname(source->path);
    char *directory = g_canonicalize_filename(given, NULL);
    *below = g_strdup(source->package);
    while (**below) {
        char *dot = strrchr(*below, '.');
        char *slash = strrchr(directory, '/');
        if (slash == directory || !g_str_equal(slash + 1, dot ? dot + 1 : *below))
            break;
        *slash = '\0';
        *(dot ? dot : *below) = '\0';
    }
    return directory;
}

/* A test in a Maven or Gradle project can also use the classes of src/main/java. */
static void read_main_package(Gatherer *gatherer, const JavaSource *from, const char *package) {
    g_autofree char *main_root = project_get_main_root(from->path);
    if (!main_root)
        return;
    g_autofree char *relative = g_strdelimit(g_strdup(package), ".", '/');
    g_autofree char *directory = g_build_filename(main_root, relative, nullptr);
    read_directory(gatherer, directory, false);
}

static void read_package(Gatherer *gatherer, const JavaSource *from, const char *package) {
    g_autofree char *below = NULL;
    g_autofree char *top = climb(from, &below);
    g_autofree char *relative = g_strdup(package + (g_str_has_prefix(package, below) ? strlen(below) : 0));
    g_autofree char *directory = g_build_filename(top, g_strdelimit(relative, ".", '/'), NULL);
    read_directory(gatherer, directory, false);
    read_main_package(gatherer, from, package);
}

/* The name that javac needs the file to have. A compact source gives its name to its class. */
static char *staged_name(const JavaSource *source, bool is_main) {
    g_autofree char *stem = java_source_stem(source);
    if (source->public_type)
        return g_strdup(source->public_type);
    if (java_source_declares(source, stem) || (is_main && token_is_identifier(stem)))
        return g_steal_pointer(&stem);
    return g_strdup(source->types->len > 0 ? source->types->pdata[0] : "Main");
}

/* `type` is what the source is needed for; NULL if it must be compiled whatever javac finds it needs. */
static void add_unit(Gatherer *gatherer, const JavaSource *source, const char *type) {
    GArray *units = gatherer->set->units;
    guint unit_number = GPOINTER_TO_UINT(g_hash_table_lookup(gatherer->indexes, source));
    g_autofree char *name = staged_name(source, units->len == 0);
    if (unit_number == 0) {
        g_autofree char *path = g_strdelimit(qualify(source->package, name), ".", '/');
        Unit unit = {.source = source, .optional = gatherer->optional};
        unit.staged = g_strconcat(units->len == 0 ? "main" : STAGED_SOURCES, "/", path, ".java", NULL);
        index_types(gatherer, source, true);
        unit_number = g_array_append_val(units, unit)->len;
        g_hash_table_insert(gatherer->indexes, (void *)source, GUINT_TO_POINTER(unit_number));
    }
    source_set_unit(gatherer->set, unit_number - 1)->named |= !type || !g_str_equal(type, name);
}

static bool want_type(Gatherer *gatherer, const char *package, const char *type, bool by_string) {
    g_autofree char *name = qualify(package, type);
    const JavaSource *source = g_hash_table_lookup(gatherer->types, name);
    if (source)
        add_unit(gatherer, source, by_string ? NULL : type);
    return source != NULL;
}

/* A name such as a.b.C.d, whose package is the part before the first word that does not begin in lower case. */
static void want_qualified(Gatherer *gatherer, const JavaSource *from, const char *name, bool by_string) {
    const char *dot = strchr(name, '.');
    while (dot && g_ascii_islower(dot[1]) && strchr(dot + 1, '.'))
        dot = strchr(dot + 1, '.');
    if (!dot)
        return;
    g_autofree char *package = g_strndup(name, (size_t)(dot - name));
    g_autofree char *type = g_strndup(dot + 1, strcspn(dot + 1, by_string ? ".$" : "."));
    if (!want_type(gatherer, package, type, by_string) && !g_ascii_islower(*type)) {
        read_package(gatherer, from, package);
        want_type(gatherer, package, type, by_string);
    }
}

/* Takes an import declaration, whose last word hides the package's own type of that name. */
static void follow_import(Gatherer *gatherer, const JavaSource *source, Token *token, GPtrArray *packages,
                          GHashTable *settled) {
    *token = token_after(*token);
    if (token_is(*token, "static"))
        *token = token_after(*token);
    g_autofree char *name = token_take_name(token);
    const char *last_dot = strrchr(name, '.');
    want_qualified(gatherer, source, name, false);
    if (token_is(*token, ".")) {
        read_package(gatherer, source, name);
        g_ptr_array_add(packages, g_steal_pointer(&name));
    } else if (last_dot) {
        g_hash_table_add(settled, g_strdup(last_dot + 1));
    }
}

static void follow_names(Gatherer *gatherer, const JavaSource *source) {
    g_autoptr(GPtrArray) packages = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GHashTable) settled = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_ptr_array_add(packages, g_strdup(source->package));
    read_main_package(gatherer, source, source->package);
    for (guint i = 0; i < source->nested_types->len; i++)
        g_hash_table_add(settled, g_strdup(source->nested_types->pdata[i]));
    for (Token token = token_at(source->text); token.kind != TOKEN_END;) {
        if (token.kind != TOKEN_WORD) {
            token = token_after(token);
        } else if (token_is(token, "import")) {
            follow_import(gatherer, source, &token, packages, settled);
        } else {
            g_autofree char *name = token_take_name(&token);
            want_qualified(gatherer, source, name, false);
            *strchrnul(name, '.') = '\0';
            bool found = !g_hash_table_add(settled, g_strdup(name));
            for (guint i = 0; i < packages->len && !found; i++)
                found = want_type(gatherer, packages->pdata[i], name, false);
        }
    }
}

/* Class.forName and class loaders name classes in strings. */
static void follow_strings(Gatherer *gatherer, const JavaSource *source) {
    for (Token token = token_at(source->text); token.kind != TOKEN_END; token = token_after(token)) {
        size_t length = (size_t)(token.end - token.start);
        if (*token.start != '"' || length < 3 || length > LONGEST_CLASS_NAME || !g_ascii_isalpha(token.start[1]))
            continue;
        g_autofree char *name = g_strdelimit(g_strndup(token.start + 1, length - 2), "/", '.');
        if (!strchr(name, ' ') && !want_type(gatherer, "", name, true))
            want_qualified(gatherer, source, name, true);
    }
}

static void follow_all(Gatherer *gatherer, const JavaSource *main_source, bool whole_directory) {
    SourceSet *set = gatherer->set;
    guint in_directory = set->sources->len;
    add_unit(gatherer, main_source, NULL);
    /* A directory without a main method runs all its tests, so none of them may be omitted for a compile error. */
    bool runs_all_tests = whole_directory && !main_source->has_main && !gatherer->options->vm.entry;
    for (guint i = 0; runs_all_tests && i < in_directory; i++) {
        const JavaSource *source = set->sources->pdata[i];
        if (junit_find_imports(source->text))
            add_unit(gatherer, source, nullptr);
    }
    for (guint i = 0; i < set->units->len; i++)
        follow_names(gatherer, source_set_unit(set, i)->source);
    gatherer->optional = true;
    for (guint i = 0; whole_directory && i < in_directory; i++) {
        const JavaSource *source = set->sources->pdata[i];
        g_autofree char *main_root = project_get_main_root(source->path);
        bool is_unused_test = main_root && main_source->has_main && !gatherer->options->vm.entry;
        if (source->types->len > 0 && !is_unused_test)
            want_type(gatherer, source->package, source->types->pdata[0], true);
    }
    for (guint i = 0; i < set->units->len; i++) {
        if (source_set_unit(set, i)->optional)
            follow_names(gatherer, source_set_unit(set, i)->source);
        follow_strings(gatherer, source_set_unit(set, i)->source);
    }
}

static bool declares_qualified(const JavaSource *source, const char *type) {
    const char *dot = strrchr(type, '.');
    g_autofree char *package = g_strndup(type, dot ? (size_t)(dot - type) : 0);
    const char *simple = dot ? dot + 1 : type;
    g_autofree char *outermost = g_strndup(simple, strcspn(simple, "$"));
    return (!dot || g_str_equal(package, source->package)) && java_source_declares(source, outermost);
}

/* For a directory without a main method: the first test, else the first source that is not a module-info.java or a
 * package-info.java. */
static JavaSource *choose_default_source(const SourceSet *set) {
    JavaSource *chosen = nullptr;
    for (guint i = 0; i < set->sources->len; i++) {
        JavaSource *source = set->sources->pdata[i];
        if (junit_find_imports(source->text))
            return source;
        if (!chosen && !g_str_has_suffix(source->path, "-info.java"))
            chosen = source;
    }
    return chosen ? chosen : set->sources->pdata[0];
}

/* The source that declares the class of `entry`, else the only one with a main method, else Main.java. */
static JavaSource *choose_main(const SourceSet *set, const char *path, const char *entry, VmError *error) {
    const char *dot = entry ? strrchr(entry, '.') : nullptr;
    g_autofree char *main_type = dot ? g_strndup(entry, (size_t)(dot - entry)) : nullptr;
    const char *directory = path_format(path);
    JavaSource *chosen = NULL;
    g_autoptr(GString) choices = g_string_new("");
    for (guint i = 0; i < set->sources->len; i++) {
        JavaSource *source = set->sources->pdata[i];
        if (main_type ? declares_qualified(source, main_type) : source->has_main && is_named_for(source, "Main"))
            return source;
        if (source->has_main) {
            chosen = choices->len == 0 ? source : NULL;
            g_string_append_printf(choices, "\n  %s", path_format(source->path));
        }
    }
    if (set->sources->len == 0)
        set_error(error, _("%s holds no .java file; for a folder of classes, use -cp FOLDER CLASS"), directory);
    else if (main_type)
        set_error(error, _("no source in %s declares %s"), directory, main_type);
    else if (!chosen && choices->len > 0)
        set_error(error, _("several sources in %s have a main method; name one of them:%s"), directory, choices->str);
    else
        return chosen ? chosen : choose_default_source(set);
    return NULL;
}

static bool gather(Gatherer *gatherer, bool allows_compact_source, VmError *error) {
    const char *path = gatherer->options->program;
    bool is_directory = g_file_test(path, G_FILE_TEST_IS_DIR);
    g_autofree char *directory = is_directory ? g_strdup(path) : g_path_get_dirname(path);
    if (!read_directory(gatherer, directory, is_directory) && is_directory)
        return set_error(error, _("%s holds more than %d files; name the source to run"), path_format(path),
                         DIRECTORY_MAX_ENTRIES);
    JavaSource *main_source = is_directory ? choose_main(gatherer->set, path, gatherer->options->vm.entry, error)
                                           : read_source(gatherer, path, error);
    if (!main_source)
        return false;
    fragment_wrap(main_source, allows_compact_source);
    g_autofree char *below = NULL;
    gatherer->set->root = climb(main_source, &below);
    follow_all(gatherer, main_source, is_directory);
    return true;
}

static SourceSet *create_set(void) {
    SourceSet *set = g_new0(SourceSet, 1);
    set->units = g_array_new(false, false, sizeof(Unit));
    set->sources = g_ptr_array_new_with_free_func((GDestroyNotify)java_source_free);
    return set;
}

SourceSet *source_set_from_texts(Strings texts) {
    SourceSet *set = create_set();
    for (size_t i = 0; i < texts.count; i++) {
        g_autoptr(GBytes) bytes = g_bytes_new_static(texts.items[i], strlen(texts.items[i]));
        JavaSource *source = java_source_new(nullptr, bytes, nullptr);
        source->path = g_strconcat(source->types->pdata[0], ".java", nullptr);
        g_ptr_array_add(set->sources, source);
        Unit unit = {source, g_strconcat("main/", source->path, nullptr), .named = true};
        g_array_append_val(set->units, unit);
    }
    return set;
}

SourceSet *source_set_gather(const Options *options, bool allows_compact_source, VmError *error) {
    SourceSet *set = create_set();
    g_autoptr(GHashTable) directories = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GHashTable) types = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GHashTable) indexes = g_hash_table_new(NULL, NULL);
    Gatherer gatherer = {set, options, directories, types, indexes, false};
    if (gather(&gatherer, allows_compact_source, error))
        return set;
    source_set_free(set);
    return NULL;
}

void source_set_free(SourceSet *set) {
    for (guint i = 0; i < set->units->len; i++)
        g_free(source_set_unit(set, i)->staged);
    g_array_unref(set->units);
    g_ptr_array_unref(set->sources);
    g_free(set->root);
    g_free(set);
}

const JavaSource *source_set_find(const SourceSet *set, const char *class_name, const char *source_file) {
    const char *slash = strrchr(class_name, '/');
    const char *simple = slash ? slash + 1 : class_name;
    g_autofree char *package = g_strdelimit(g_strndup(class_name, slash ? (size_t)(slash - class_name) : 0), "/", '.');
    g_autofree char *outermost = g_strndup(simple, strcspn(simple, "$"));
    for (guint i = 0; i < set->units->len; i++) {
        const Unit *unit = source_set_unit(set, i);
        const JavaSource *source = unit->source;
        const char *file = strrchr(unit->staged, '/') + 1;
        bool is_compact_class = source->compact && g_str_has_prefix(file, outermost) && file[strlen(outermost)] == '.';
        if (g_str_equal(source->package, package) && (!source_file || g_str_equal(file, source_file)) &&
            (is_compact_class || java_source_declares(source, outermost) || java_source_declares(source, simple)))
            return source;
    }
    return NULL;
}
