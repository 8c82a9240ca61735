#include "program/project_layout.h"

#include <string.h>

/* Returns the innermost MODULE/src/SET whose java directory contains `path`, or nullptr. */
static char *find_set_directory(const char *path) {
    g_autofree char *directory = g_canonicalize_filename(path, nullptr);
    for (char *java; (java = g_strrstr(directory, "/java/"));) {
        *java = '\0';
        g_autofree char *parent = g_path_get_dirname(directory);
        if (g_str_has_suffix(parent, "/src"))
            return g_steal_pointer(&directory);
    }
    return nullptr;
}

char *project_get_main_root(const char *path) {
    g_autofree char *set_directory = find_set_directory(path);
    return set_directory && !g_str_has_suffix(set_directory, "/main")
               ? g_canonicalize_filename("../main/java", set_directory)
               : nullptr;
}

void project_add_resource_directories(GPtrArray *directories, const char *path) {
    static const char *const relative_paths[] = {"resources", "../main/resources"};
    g_autofree char *set_directory = find_set_directory(path);
    for (size_t i = 0; set_directory && i < G_N_ELEMENTS(relative_paths); i++) {
        g_autofree char *directory = g_canonicalize_filename(relative_paths[i], set_directory);
        if (!g_ptr_array_find_with_equal_func(directories, directory, g_str_equal, nullptr) &&
            g_file_test(directory, G_FILE_TEST_IS_DIR))
            g_ptr_array_add(directories, g_steal_pointer(&directory));
    }
}
