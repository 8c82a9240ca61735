#include "lesson/path.h"

#include <stdlib.h>
#include <string.h>

/* As in Linux's path resolution. */
static constexpr int MAX_LINK_COUNT = 40;

const char *path_get_relative(const char *path, const char *directory) {
    size_t length = g_str_equal(directory, "/") ? 0 : strlen(directory);
    if (strncmp(path, directory, length) != 0 || (path[length] && path[length] != '/'))
        return nullptr;
    return path + length + (path[length] == '/');
}

/* Like realpath, but also for a missing file or a dangling link. */
static char *resolve_path(const char *path, int *remaining_link_count) {
    char *real_path = realpath(path, nullptr);
    g_autofree char *parent = g_path_get_dirname(path);
    if (real_path || g_str_equal(parent, path))
        return real_path ? real_path : g_strdup(path);
    g_autofree char *real_parent = resolve_path(parent, remaining_link_count);
    g_autofree char *name = g_path_get_basename(path);
    g_autofree char *resolved = g_canonicalize_filename(name, real_parent);
    g_autofree char *target = g_file_read_link(resolved, nullptr);
    if (!target || --*remaining_link_count < 0)
        return g_steal_pointer(&resolved);
    g_autofree char *target_path = g_build_filename(*target == '/' ? "/" : real_parent, target, nullptr);
    return resolve_path(target_path, remaining_link_count);
}

bool path_resolves_inside(const char *path, const char *directory) {
    int remaining_link_count = MAX_LINK_COUNT;
    g_autofree char *real_directory = realpath(directory, nullptr);
    g_autofree char *absolute = g_path_is_absolute(path) ? g_strdup(path) : g_canonicalize_filename(path, nullptr);
    g_autofree char *real_path = resolve_path(absolute, &remaining_link_count);
    return real_directory && path_get_relative(real_path, real_directory);
}

static void add_entries(GPtrArray *paths, const char *directory) {
    g_autoptr(GDir) listing = g_dir_open(directory, 0, nullptr);
    for (const char *name; listing && (name = g_dir_read_name(listing));) {
        g_autofree char *path = g_build_filename(directory, name, nullptr);
        if (g_file_test(path, G_FILE_TEST_IS_DIR) && !g_file_test(path, G_FILE_TEST_IS_SYMLINK))
            add_entries(paths, path);
        else
            g_ptr_array_add(paths, g_steal_pointer(&path));
    }
}

static int compare_paths(const void *a, const void *b) {
    return strcmp(*(char *const *)a, *(char *const *)b);
}

GPtrArray *path_list_tree(const char *directory) {
    GPtrArray *paths = g_ptr_array_new_with_free_func(g_free);
    add_entries(paths, directory);
    g_ptr_array_sort(paths, compare_paths);
    return paths;
}
