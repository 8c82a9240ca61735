#include "export/dependencies.h"

#include "debugger/session.h"
#include "jvmscope/file_usage.h"
#include "jvmscope/inspect_native.h"
#include "lesson/path.h"
#include "lesson/player.h"

Dependencies dependencies_create(void) {
    return (Dependencies){.read_paths = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, nullptr),
                          .library_paths = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, nullptr)};
}

void dependencies_free(Dependencies *dependencies) {
    g_hash_table_unref(dependencies->read_paths);
    g_hash_table_unref(dependencies->library_paths);
}

void dependencies_update(Dependencies *dependencies, const Run *run) {
    FileUsage usage = vm_get_file_usage(run->vm);
    if (dependencies->history_number != run->history_number)
        dependencies->seen_path_count = 0;
    dependencies->history_number = run->history_number;
    while (dependencies->seen_path_count < usage.read_paths.count)
        g_hash_table_add(dependencies->read_paths, g_strdup(usage.read_paths.items[dependencies->seen_path_count++]));
    for (uint32_t i = 0; i < inspect_native_interface(run->vm).library_count; i++)
        g_hash_table_add(dependencies->library_paths, g_strdup(inspect_native_library(run->vm, i)));
    dependencies->modified_files |= usage.modified_files;
    dependencies->read_entropy |= usage.read_entropy;
}

/* Returns the part of `path` below the first entry of `path_list` that contains it, "" if it is an entry, or nullptr.
 */
static const char *find_in_path_list(const char *path, const char *path_list) {
    g_autofree char *real_path = realpath(path, nullptr);
    g_auto(GStrv) entries = g_strsplit(path_list ? path_list : "", ":", -1);
    for (char **entry = entries; real_path && *entry; entry++) {
        g_autofree char *real_entry = realpath(**entry ? *entry : ".", nullptr);
        const char *relative = real_entry ? path_get_relative(real_path, real_entry) : nullptr;
        if (relative)
            return text_format("%s", relative);
    }
    return nullptr;
}

/* The JDK reads its configuration from these directories, and the machine that replays has its own. */
static bool is_system_file(const char *path, const VmOptions *vm) {
    return find_in_path_list(path, text_format("%s:/etc:/proc:/sys:/usr/share:/usr/lib", vm->java_home));
}

/* A class loader opens a resource by its absolute path. A relative path depends on the working directory. */
static bool copy_file(Session *session, const char *path, Bundle *bundle, GPtrArray *external_paths) {
    const VmOptions *vm = program_vm_options(session->run.program);
    const char *name = find_in_path_list(path, vm->class_path);
    bool is_code = name && (!*name || g_str_has_suffix(name, ".class"));
    if (is_code || is_system_file(path, vm))
        return true;
    if (name && g_path_is_absolute(path))
        return player_from_session(session) || bundle_add_resource(bundle, session, name, path);
    g_ptr_array_add(external_paths, g_strdup(path));
    return true;
}

static bool copy_library(Session *session, const char *path, Bundle *bundle, GPtrArray *external_paths) {
    const char *library_path = options_get_property(&session->run.options, "java.library.path");
    const LessonPlayer *player = player_from_session(session);
    if (player && (g_str_has_prefix(path, "/jvmscope/") || find_in_path_list(path, player->lesson->directory)))
        return true;
    if (!player && find_in_path_list(path, library_path ? library_path : g_getenv("LD_LIBRARY_PATH")))
        return bundle_add_library(bundle, &session->notice, path);
    g_ptr_array_add(external_paths, g_strdup(path));
    return true;
}

static GList *list_sorted(GHashTable *set) {
    return g_list_sort(g_hash_table_get_keys(set), (GCompareFunc)g_strcmp0);
}

bool dependencies_copy(const Dependencies *dependencies, Session *session, Bundle *bundle, GPtrArray *external_paths) {
    g_autoptr(GList) read_paths = list_sorted(dependencies->read_paths);
    g_autoptr(GList) library_paths = list_sorted(dependencies->library_paths);
    bool done = true;
    for (const GList *each = read_paths; done && each; each = each->next)
        done = copy_file(session, each->data, bundle, external_paths);
    for (const GList *each = library_paths; done && each; each = each->next)
        done = copy_library(session, each->data, bundle, external_paths);
    return done;
}
