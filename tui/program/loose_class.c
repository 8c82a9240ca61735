#include "program/loose_class.h"

#include "base/translate.h"
#include "jvmscope/outline.h"
#include "program/class_path.h"
#include "program/files.h"
#include "program/main_class.h"

/* The name has passed the parser's checks, so it has no dots in it, and cannot lead out of a directory. */
static char *declared_name(GBytes *bytes, VmError *error) {
    ClassOutline outline;
    if (!outline_read(&outline, bytes_of(bytes), error))
        return NULL;
    char *name = strstr(outline.name, "..") ? NULL : g_strdup(outline.name);
    if (!name)
        set_error(error, _("its name has dots in it"));
    outline_free(&outline);
    return name;
}

static CacheEntry *copy_into_packages(const GPtrArray *files, GChecksum *key, VmError *error) {
    CacheEntry *draft = cache_draft(error);
    for (guint i = 0; draft && i < files->len; i++) {
        g_autofree char *name = declared_name(files->pdata[i], error);
        g_autofree char *file = g_strconcat(name, ".class", NULL);
        Bytes bytes = bytes_of(files->pdata[i]);
        if (name && !whole_file_write(draft->classes, file, bytes.data, bytes.size, error)) {
            cache_close(draft);
            return NULL;
        }
    }
    if (draft)
        cache_publish(draft, key);
    return draft;
}

/* The class itself is copied last, over any neighbour that has the same name. */
static CacheEntry *copy_with_neighbours(GBytes *class, const char *directory, VmError *error) {
    g_autoptr(GPtrArray) names = directory_list(directory, ".class", false);
    g_autoptr(GPtrArray) files = g_ptr_array_new_with_free_func((GDestroyNotify)g_bytes_unref);
    size_t total = 0;
    for (guint i = 0; names && i < names->len; i++) {
        GBytes *neighbour = container_read(directory, names->pdata[i]);
        if (!neighbour)
            continue;
        g_ptr_array_add(files, neighbour);
        total += g_bytes_get_size(neighbour);
        if (total > (size_t)CACHE_MAX_MEGABYTES << 20) {
            set_error(error, _("%s holds more than %d MB of classes; use -cp"), path_format(directory),
                      CACHE_MAX_MEGABYTES);
            return NULL;
        }
    }
    g_ptr_array_add(files, g_bytes_ref(class));
    g_autoptr(GChecksum) key = cache_key_new();
    for (guint i = 0; i < files->len; i++)
        cache_key_add(key, bytes_of(files->pdata[i]).data, bytes_of(files->pdata[i]).size);
    CacheEntry *entry = cache_open(key);
    return entry ? entry : copy_into_packages(files, key, error);
}

bool loose_class_locate(LooseClass *placed, const char *path, const Jdk *jdk, Error *error) {
    VmError vm_error;
    g_autoptr(GBytes) bytes = whole_file_read(path, &vm_error);
    if (!bytes)
        return error_set(error, "%s", vm_error.message);
    if (!main_class_check_release(bytes, jdk, path, error))
        return false;
    placed->name = declared_name(bytes, &vm_error);
    if (!placed->name)
        return error_set(error, _("%s is not a valid class file: %s"), path_format(path), vm_error.message);

    g_autofree char *absolute = g_canonicalize_filename(path, NULL);
    g_autofree char *tail = g_strconcat("/", placed->name, ".class", NULL);
    if (g_str_has_suffix(absolute, tail) && !strchr(absolute, ':')) {
        placed->root = g_strndup(absolute, MAX(strlen(absolute) - strlen(tail), 1));
        return true;
    }
    placed->root = g_path_get_dirname(absolute);
    placed->copy = copy_with_neighbours(bytes, placed->root, &vm_error);
    return placed->copy || error_set(error, "%s", vm_error.message);
}
