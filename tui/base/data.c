#include "base/data.h"

#include <glib.h>

char *data_get_executable_path(const char *relative) {
    g_autofree char *executable = g_file_read_link("/proc/self/exe", NULL);
    g_autofree char *directory = g_path_get_dirname(executable ? executable : "/");
    return g_canonicalize_filename(relative, directory);
}

char *data_get_path(const char *name) {
    g_autofree char *installed = data_get_executable_path(DATA_FROM_BIN);
    return g_build_filename(g_file_test(installed, G_FILE_TEST_IS_DIR) ? installed : CHECKOUT, name, NULL);
}
