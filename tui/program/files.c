#include "program/files.h"

#include <dirent.h>
#include <errno.h>
#include <ftw.h>
#include <stdio.h>
#include <sys/stat.h>

#include "base/charset.h"
#include "base/text.h"
#include "base/translate.h"

const char *path_format(const char *path) {
    g_autofree char *utf8_path = charset_convert_path(path);
    return text_format("%s", utf8_path);
}

GBytes *whole_file_read_limited(const char *path, int max_megabytes, VmError *error) {
    struct stat status;
    g_autoptr(GError) cause = NULL;
    char *data = NULL;
    size_t size = 0;
    if (stat(path, &status) != 0)
        set_error(error, _("cannot read %s: %s"), path_format(path), strerror(errno));
    else if (!S_ISREG(status.st_mode))
        set_error(error, _("%s is not a regular file"), path_format(path));
    else if ((size_t)status.st_size > (size_t)max_megabytes << 20)
        set_error(error, _("%s is larger than the limit of %d MB"), path_format(path), max_megabytes);
    else if (!g_file_get_contents(path, &data, &size, &cause))
        set_error(error, "%s", cause->message);
    return data ? g_bytes_new_take(data, size) : NULL;
}

bool whole_file_write(const char *directory, const char *name, const void *data, size_t size, VmError *error) {
    g_autofree char *path = g_build_filename(directory, name, NULL);
    g_autofree char *parent = g_path_get_dirname(path);
    g_autoptr(GError) cause = NULL;
    if (g_mkdir_with_parents(parent, 0700) != 0)
        return set_error(error, _("cannot make %s: %s"), path_format(parent), strerror(errno));
    return g_file_set_contents_full(path, data, (gssize)size, G_FILE_SET_CONTENTS_NONE, 0600, &cause) ||
           set_error(error, "%s", cause->message);
}

typedef struct Listing {
    const char *root, *suffix;
    bool recursive;
    size_t seen;
    GPtrArray *paths;
} Listing;

static void list_into(Listing *listing, const char *relative) {
    g_autofree char *path = g_build_filename(listing->root, relative, NULL);
    DIR *directory = opendir(path);
    if (!directory)
        return;
    for (struct dirent *entry; (entry = readdir(directory)) && ++listing->seen <= DIRECTORY_MAX_ENTRIES;) {
        if (entry->d_name[0] == '.')
            continue;
        g_autofree char *name = g_build_filename(relative, entry->d_name, NULL);
        if (entry->d_type != DT_DIR && g_str_has_suffix(name, listing->suffix))
            g_ptr_array_add(listing->paths, g_steal_pointer(&name));
        else if (listing->recursive && (entry->d_type == DT_DIR || entry->d_type == DT_UNKNOWN))
            list_into(listing, name);
    }
    closedir(directory);
}

static int compare_paths(const void *a, const void *b) {
    return strcmp(*(char *const *)a, *(char *const *)b);
}

GPtrArray *directory_list(const char *directory, const char *suffix, bool recursive) {
    Listing listing = {directory, suffix, recursive, 0, g_ptr_array_new_with_free_func(g_free)};
    list_into(&listing, "");
    if (listing.seen > DIRECTORY_MAX_ENTRIES) {
        g_ptr_array_unref(listing.paths);
        return NULL;
    }
    g_ptr_array_sort(listing.paths, compare_paths);
    return listing.paths;
}

static int remove_one(const char *path, G_GNUC_UNUSED const struct stat *status, G_GNUC_UNUSED int type,
                      G_GNUC_UNUSED struct FTW *walk_state) {
    remove(path);
    return 0;
}

void directory_remove(const char *directory) {
    nftw(directory, remove_one, 16, FTW_DEPTH | FTW_PHYS);
}
