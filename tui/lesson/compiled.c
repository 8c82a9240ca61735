#include "lesson/compiled.h"

#include "base/data.h"
#include "program/files.h"
#include "program/tool.h"

#define COMPILED_LESSONS "compiled-lessons"

typedef struct Sources {
    GChecksum *digest;
    int count;
    bool needs_tool, has_c;
} Sources;

static bool read_sources(const Lesson *lesson, Sources *sources, Error *error) {
    g_autoptr(GPtrArray) names = directory_list(lesson->directory, "", true);
    for (guint i = 0; names && i < names->len; i++) {
        const char *name = names->pdata[i];
        bool is_assembly = g_str_has_suffix(name, ".j");
        bool is_c = g_str_has_suffix(name, ".c");
        if (!is_assembly && !is_c && !g_str_has_suffix(name, ".java"))
            continue;
        g_autofree char *path = g_build_filename(lesson->directory, name, NULL);
        VmError vm_error;
        g_autoptr(GBytes) text = whole_file_read(path, &vm_error);
        if (!text)
            return error_set(error, "%s", vm_error.message);
        g_checksum_update(sources->digest, (const guchar *)name, -1);
        g_checksum_update(sources->digest, bytes_of(text).data, (gssize)bytes_of(text).size);
        sources->count++;
        sources->needs_tool |= is_assembly || g_str_has_prefix(name, "java/");
        sources->has_c |= is_c;
    }
    return true;
}

static char *find_built(const char *digest) {
    g_autofree char *installed = data_get_path(COMPILED_LESSONS);
    g_autofree char *built = data_get_executable_path(COMPILED_LESSONS);
    const char *root = g_file_test(installed, G_FILE_TEST_IS_DIR) ? installed : built;
    g_autofree char *directory = g_build_filename(root, digest, NULL);
    return g_file_test(directory, G_FILE_TEST_IS_DIR) && !strchr(directory, ':') ? g_steal_pointer(&directory) : NULL;
}

static bool run_compiler(const Lesson *lesson, const char *given_jdk, char *classes, Error *error) {
    Jdk jdk;
    VmError vm_error;
    if (!jdk_find(&jdk, given_jdk, &vm_error))
        return error_set(error, "%s", vm_error.message);
    g_autofree char *java = g_build_filename(jdk.home, "bin", "java", NULL);
    g_autofree char *tool = data_get_path("lessons/Compile.java");
    char *arguments[] = {
        java, "-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", tool, "lesson", lesson->directory, classes, NULL};
    g_autofree char *output = NULL;
    return tool_run(NULL, arguments, &output, error) || (output && error_set(error, "%s", output));
}

static bool compile(Compiled *compiled, const Lesson *lesson, const char *jdk, const char *digest, Error *error) {
    g_autoptr(GChecksum) key = cache_key_new();
    cache_key_add_text(key, COMPILED_LESSONS);
    cache_key_add_text(key, digest);
    compiled->entry = cache_open(key);
    if (!compiled->entry) {
        VmError vm_error;
        compiled->entry = cache_draft(&vm_error);
        if (!compiled->entry)
            return error_set(error, "%s", vm_error.message);
        if (!run_compiler(lesson, jdk, compiled->entry->classes, error))
            return false;
        cache_publish(compiled->entry, key);
    }
    compiled->directory = g_strdup(compiled->entry->classes);
    return true;
}

bool compiled_open(Compiled *compiled, const Lesson *lesson, const Options *given, const char *program, Error *error) {
    g_autoptr(GChecksum) digest = g_checksum_new(G_CHECKSUM_SHA1);
    Sources sources = {.digest = digest};
    bool is_read = read_sources(lesson, &sources, error);
    *compiled = (Compiled){.has_libraries = sources.has_c};
    if (!is_read || sources.count == 0)
        return is_read;
    /* A class name is taken to mean one of these sources. Any other program is a path. */
    g_autofree char *path = g_canonicalize_filename(program, lesson->directory);
    bool is_plain = g_file_test(path, G_FILE_TEST_EXISTS) || g_str_has_suffix(program, ".java");
    if (!is_plain || g_str_has_suffix(program, ".java"))
        compiled->directory = find_built(g_checksum_get_string(digest));
    return compiled->directory || (is_plain && !sources.needs_tool && !sources.has_c && !given->java_command) ||
           compile(compiled, lesson, given->jdk, g_checksum_get_string(digest), error);
}

void compiled_close(Compiled *compiled) {
    g_clear_pointer(&compiled->entry, cache_close);
    g_clear_pointer(&compiled->directory, g_free);
}
