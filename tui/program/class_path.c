#include "program/class_path.h"

#include "program/files.h"
#include "program/zip.h"

GBytes *container_read(const char *container, const char *name) {
    if (g_file_test(container, G_FILE_TEST_IS_REGULAR))
        return zip_read(container, name);
    g_autofree char *path = g_build_filename(container, name, NULL);
    VmError absent;
    return whole_file_read(path, &absent);
}

GBytes *class_path_read(const char *class_path, const char *name, char **container) {
    g_auto(GStrv) entries = g_strsplit(class_path, ":", -1);
    for (char **entry = entries; *entry; entry++) {
        GBytes *bytes = container_read(*entry, name);
        if (bytes && container)
            *container = g_strdup(*entry);
        if (bytes)
            return bytes;
    }
    return NULL;
}

bool class_path_read_outline(const char *class_path, const char *name, ClassOutline *outline) {
    g_autofree char *file = g_strconcat(name, ".class", nullptr);
    g_autoptr(GBytes) bytes = class_path_read(class_path, file, nullptr);
    VmError malformed;
    return bytes && outline_read(outline, bytes_of(bytes), &malformed);
}

bool class_path_is_jar(const char *path) {
    return g_str_has_suffix(path, ".jar") || g_str_has_suffix(path, ".JAR");
}

char *class_path_expand(const char *class_path) {
    g_auto(GStrv) entries = g_strsplit(class_path, ":", -1);
    GString *expanded = g_string_new("");
    for (char **entry = entries; *entry; entry++) {
        if (!g_str_equal(*entry, "*") && !g_str_has_suffix(*entry, "/*")) {
            g_string_append_printf(expanded, "%s:", **entry ? *entry : ".");
            continue;
        }
        g_autofree char *directory = g_path_get_dirname(*entry);
        g_autoptr(GPtrArray) jars = directory_list(directory, "", false);
        for (guint i = 0; jars && i < jars->len; i++)
            if (class_path_is_jar(jars->pdata[i]))
                g_string_append_printf(expanded, "%s/%s:", directory, (char *)jars->pdata[i]);
    }
    g_string_truncate(expanded, expanded->len > 0 ? expanded->len - 1 : 0);
    return g_string_free(expanded, false);
}
