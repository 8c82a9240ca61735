#include "export/redaction.h"

#include <stdlib.h>

#include "jvmscope/inspect.h"
#include "program/source_set.h"

/* A shorter value, such as 1 or C, identifies nobody and occurs all over a screen. */
static constexpr size_t MIN_VALUE_LENGTH = 4;

/* The console, and the strings that the user's code has held. */
static GString *collect_program_text(const Run *run) {
    Bytes console = inspect_console(run->vm).text;
    GString *text = g_string_new_len((const char *)console.data, (gssize)console.size);
    for (size_t i = 0; i < object_list_count(run->objects); i++) {
        Ref object = object_list_at(run->objects, i);
        char content[1024];
        if (inspect_is_string(run->vm, object)) {
            inspect_string(run->vm, object, content, sizeof content);
            g_string_append_printf(text, "\n%s", content);
        }
    }
    return text;
}

static bool contains_text(const GString *text, const char *value) {
    return memmem(text->str, text->len, value, strlen(value));
}

/* A word of the source is the program's own text, even if a user has that name: `root` in a tree, for example. */
static bool is_in_source(const Run *run, const char *value) {
    const SourceSet *sources = program_source_set(run->program);
    g_autofree char *escaped = g_regex_escape_string(value, -1);
    const char *pattern = text_format("(?<![[:alnum:]])%s(?![[:alnum:]])", escaped);
    for (guint i = 0; sources && i < sources->units->len; i++)
        if (g_regex_match_simple(pattern, source_set_unit(sources, i)->source->text, G_REGEX_RAW, 0))
            return true;
    return false;
}

static void add_redaction(Redactions *redactions, const Run *run, const char *value, const char *replacement) {
    if (!*value || is_in_source(run, value))
        return;
    redactions->items = text_grow(redactions->items, redactions->count, &redactions->capacity, sizeof(Redaction));
    redactions->items[redactions->count++] = (Redaction){text_format("%s", value), replacement, .is_applied = false};
}

/* The quoted form is how a string is drawn, also one that only the library holds. */
static void add_name(Redactions *redactions, const Run *run, const GString *program_text, const char *name,
                     const char *replacement) {
    if (contains_text(program_text, name))
        add_redaction(redactions, run, name, replacement);
    else
        add_redaction(redactions, run, text_format("\"%s\"", name), text_format("\"%s\"", replacement));
}

/* Adds the parts of the variable `name` between `separators`, without their white space. A part that is shorter than
 * `min_unseen_length` is added only if the program has held it. */
static void add_variable(Redactions *redactions, const Run *run, const GString *program_text, const char *name,
                         const char *separators, size_t min_unseen_length) {
    g_auto(GStrv) parts = g_strsplit_set(g_getenv(name) ? g_getenv(name) : "", separators, -1);
    for (char **part = parts; *part; part++) {
        size_t length = strlen(g_strstrip(*part));
        bool may_be_shown =
            length >= min_unseen_length || (length >= MIN_VALUE_LENGTH && contains_text(program_text, *part));
        if (may_be_shown && !g_str_equal(*part, g_get_home_dir()) && !g_str_equal(*part, g_get_user_name()))
            add_redaction(redactions, run, *part,
                          g_strcanon(text_format("$%s", name), "$_" G_CSET_A_2_Z G_CSET_a_2_z G_CSET_DIGITS, '_'));
    }
}

/* Programs often split a value, such as a list of paths or user:password@host. */
static void add_environment(Redactions *redactions, const Run *run, const GString *program_text) {
    g_auto(GStrv) names = g_listenv();
    for (char **name = names; *name; name++) {
        add_variable(redactions, run, program_text, *name, "\n", REDACTION_DISTINCTIVE_LENGTH);
        add_variable(redactions, run, program_text, *name, ":;,=@ \n", SIZE_MAX);
    }
}

/* A directory outside the home directory may be named for the user too, as /mnt/c/Users/NAME is. */
static void add_user_directories(Redactions *redactions, const Run *run) {
    g_auto(GStrv) entries = g_strsplit(text_format(".:%s", program_vm_options(run->program)->class_path), ":", -1);
    const char *component = text_format("/%s/", g_get_user_name());
    for (char **entry = entries; *entry; entry++) {
        g_autofree char *absolute = g_canonicalize_filename(*entry, nullptr);
        char *path = text_format("%s/", absolute);
        char *match = strstr(path, component);
        if (match) {
            match[strlen(component) - 1] = '\0';
            add_redaction(redactions, run, path, "/.../$USER");
        }
    }
}

static int compare_by_length(const void *a, const void *b) {
    return (int)strlen(((const Redaction *)b)->value) - (int)strlen(((const Redaction *)a)->value);
}

Redactions redaction_collect(const Run *run) {
    Redactions redactions = {};
    if (!run->vm)
        return redactions;
    add_user_directories(&redactions, run);
    if (run->options.vm.fixed_directory)
        return redactions;
    g_autoptr(GString) program_text = collect_program_text(run);
    add_name(&redactions, run, program_text, g_get_user_name(), "$USER");
    add_name(&redactions, run, program_text, g_get_host_name(), "$HOSTNAME");
    /* System.getenv loads this class. */
    if (inspect_find_class(run->vm, "java/lang/ProcessEnvironment"))
        add_environment(&redactions, run, program_text);
    if (redactions.count > 1)
        qsort(redactions.items, (size_t)redactions.count, sizeof(Redaction), compare_by_length);
    return redactions;
}

const char *redaction_format_applied(Redactions redactions) {
    const char *list = "";
    for (int i = 0; i < redactions.count; i++)
        if (redactions.items[i].is_applied)
            list = text_format("%s %s", list, redactions.items[i].replacement);
    return list;
}
