#include "program/cache.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <sys/statvfs.h>
#include <unistd.h>

#include "base/translate.h"
#include "program/class_path.h"
#include "program/files.h"

#define FORMAT "classes-1"
#define KEY_LENGTH 32
#define DIGEST "digest"
#define DRAFT_PREFIX "draft-"

/* In bytes: enough for a program's classes, and for the archive of javac's. */
#define MIN_FREE_BYTES (32 << 20)

/* A draft is made, and locked a moment later. */
#define DRAFT_GRACE_SECONDS 60

GChecksum *cache_key_new(void) {
    return g_checksum_new(G_CHECKSUM_SHA256);
}

void cache_key_add(GChecksum *key, const void *data, size_t size) {
    g_checksum_update(key, (const guchar *)&size, sizeof size);
    if (size > 0)
        g_checksum_update(key, data, (gssize)size);
}

void cache_key_add_text(GChecksum *key, const char *text) {
    cache_key_add(key, text, strlen(text));
}

void cache_key_add_file(GChecksum *key, const char *path) {
    struct stat status = {0};
    stat(path, &status);
    int64_t builtins[] = {(int64_t)status.st_ino, status.st_size, status.st_ctim.tv_sec, status.st_ctim.tv_nsec};
    cache_key_add_text(key, path);
    cache_key_add(key, builtins, sizeof builtins);
}

static bool make_private(const char *directory) {
    struct stat status;
    if (g_mkdir_with_parents(directory, 0700) != 0 || lstat(directory, &status) != 0)
        return false;
    return S_ISDIR(status.st_mode) && status.st_uid == geteuid() && access(directory, W_OK) == 0 &&
           ((status.st_mode & 077) == 0 || chmod(directory, 0700) == 0);
}

/* A file system that does not know its size is given the benefit of the doubt. */
static bool has_capacity(const char *directory) {
    struct statvfs status;
    return statvfs(directory, &status) != 0 || status.f_blocks == 0 ||
           status.f_bavail * status.f_frsize >= MIN_FREE_BYTES;
}

/* NULL if there is nowhere to write. A class path cannot name a directory that has a colon in it. */
static char *find_root(void) {
    g_autofree char *in_home = g_build_filename(g_get_user_cache_dir(), "jvmscope", FORMAT, NULL);
    bool has_home = g_path_is_absolute(in_home) && !strchr(in_home, ':') && make_private(in_home);
    if (has_home && has_capacity(in_home))
        return g_steal_pointer(&in_home);
    g_autofree char *name = g_strdup_printf("jvmscope-%u-" FORMAT, (unsigned)geteuid());
    g_autofree char *temporary = g_canonicalize_filename(g_get_tmp_dir(), NULL);
    g_autofree char *fallback = g_build_filename(temporary, name, NULL);
    if ((!has_home || has_capacity(temporary)) && make_private(fallback))
        return g_steal_pointer(&fallback);
    return has_home ? g_steal_pointer(&in_home) : NULL;
}

static char *directory_for(const char *root, GChecksum *key) {
    return g_strdup_printf("%s/%.*s", root, KEY_LENGTH, g_checksum_get_string(key));
}

static CacheEntry *hold(const char *directory, int how) {
    int lock = open(directory, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (lock < 0)
        return NULL;
    if (flock(lock, how) != 0 && errno == EWOULDBLOCK) {
        close(lock);
        return NULL;
    }
    CacheEntry *entry = g_new(CacheEntry, 1);
    *entry = (CacheEntry){g_strdup(directory), g_build_filename(directory, "classes", NULL), lock, false};
    return entry;
}

void cache_close(CacheEntry *entry) {
    if (entry->is_draft)
        directory_remove(entry->directory);
    close(entry->lock);
    g_free(entry->directory);
    g_free(entry->classes);
    g_free(entry);
}

static bool remove_unless_held(const char *directory) {
    CacheEntry *entry = hold(directory, LOCK_EX | LOCK_NB);
    if (entry) {
        entry->is_draft = true;
        cache_close(entry);
    }
    return entry != NULL;
}

/* The total size of its files, and a hash of their names and of the bytes of those that are classes. */
static char *digest_of(const CacheEntry *entry) {
    g_autoptr(GChecksum) hash = cache_key_new();
    g_autoptr(GPtrArray) names = directory_list(entry->classes, "", true);
    size_t size = 0;
    for (guint i = 0; names && i < names->len; i++) {
        g_autofree char *path = g_build_filename(entry->classes, names->pdata[i], NULL);
        struct stat status;
        size += stat(path, &status) == 0 ? (size_t)status.st_size : 0;
        cache_key_add_text(hash, names->pdata[i]);
        VmError unreadable;
        g_autoptr(GBytes) bytes = g_str_has_suffix(path, ".class") ? whole_file_read(path, &unreadable) : NULL;
        if (bytes)
            cache_key_add(hash, bytes_of(bytes).data, bytes_of(bytes).size);
    }
    return g_strdup_printf("%zu %s\n", size, g_checksum_get_string(hash));
}

static char *recorded_digest(const char *directory) {
    g_autoptr(GBytes) bytes = container_read(directory, DIGEST);
    return g_strdup(bytes && g_bytes_get_size(bytes) > 0 ? g_bytes_get_data(bytes, NULL) : "");
}

CacheEntry *cache_open(GChecksum *key) {
    g_autofree char *root = find_root();
    g_autofree char *directory = root ? directory_for(root, key) : NULL;
    CacheEntry *entry = directory ? hold(directory, LOCK_SH) : NULL;
    if (!entry)
        return NULL;
    g_autofree char *expected = recorded_digest(directory);
    g_autofree char *actual = digest_of(entry);
    if (g_str_equal(expected, actual)) {
        futimens(entry->lock, NULL);
        return entry;
    }
    cache_close(entry);
    remove_unless_held(directory);
    return NULL;
}

CacheEntry *cache_draft(VmError *error) {
    g_autofree char *root = find_root();
    g_autofree char *directory = root ? g_build_filename(root, DRAFT_PREFIX "XXXXXX", NULL) : NULL;
    CacheEntry *entry = directory && g_mkdtemp(directory) ? hold(directory, LOCK_SH) : NULL;
    if (entry) {
        entry->is_draft = true;
        if (mkdir(entry->classes, 0700) == 0)
            return entry;
    }
    set_error(error, _("cannot write compiled classes to %s or %s (%s); set XDG_CACHE_HOME to a folder that has room"),
              path_format(g_get_user_cache_dir()), path_format(g_get_tmp_dir()),
              root ? strerror(errno) : _("no private folder can be made"));
    if (entry)
        cache_close(entry);
    return NULL;
}

typedef struct Use {
    char *directory;
    time_t last;
} Use;

static int latest_first(const void *a, const void *b) {
    time_t first = ((const Use *)a)->last;
    time_t second = ((const Use *)b)->last;
    return (first < second) - (first > second);
}

static void trim(const char *root) {
    g_autoptr(GDir) directory = g_dir_open(root, 0, NULL);
    g_autoptr(GArray) uses = g_array_new(false, false, sizeof(Use));
    for (const char *name; directory && (name = g_dir_read_name(directory));) {
        g_autofree char *path = g_build_filename(root, name, NULL);
        struct stat status;
        if (lstat(path, &status) != 0)
            continue;
        if (!g_str_has_prefix(name, DRAFT_PREFIX))
            g_array_append_vals(uses, &(Use){g_steal_pointer(&path), status.st_mtime}, 1);
        else if (time(NULL) - status.st_mtime > DRAFT_GRACE_SECONDS)
            remove_unless_held(path);
    }
    g_array_sort(uses, latest_first);
    uint64_t total = 0;
    for (guint i = 0; i < uses->len; i++) {
        g_autofree char *path = g_array_index(uses, Use, i).directory;
        g_autofree char *digest = recorded_digest(path);
        total += g_ascii_strtoull(digest, NULL, 10);
        if (i >= CACHE_MAX_ENTRIES || total > (uint64_t)CACHE_MAX_MEGABYTES << 20)
            remove_unless_held(path);
    }
}

static void remove_scratch(const CacheEntry *entry) {
    g_autoptr(GDir) directory = g_dir_open(entry->directory, 0, NULL);
    for (const char *name; directory && (name = g_dir_read_name(directory));) {
        g_autofree char *path = g_build_filename(entry->directory, name, NULL);
        if (!g_str_equal(path, entry->classes))
            directory_remove(path);
    }
}

/* Another copy was first. A program can see its class path, so both must run from the same one. */
static void adopt_published(CacheEntry *entry, GChecksum *key) {
    CacheEntry *published = cache_open(key);
    if (!published)
        return;
    CacheEntry draft = *entry;
    *entry = *published;
    *published = draft;
    cache_close(published);
}

void cache_publish(CacheEntry *entry, GChecksum *key) {
    g_autofree char *root = g_path_get_dirname(entry->directory);
    g_autofree char *directory = directory_for(root, key);
    g_autofree char *digest = digest_of(entry);
    remove_scratch(entry);
    VmError full;
    if (!whole_file_write(entry->directory, DIGEST, digest, strlen(digest), &full))
        return;
    if (rename(entry->directory, directory) != 0) {
        adopt_published(entry, key);
        return;
    }
    g_free(entry->directory);
    g_free(entry->classes);
    entry->classes = g_build_filename(directory, "classes", NULL);
    entry->directory = g_steal_pointer(&directory);
    entry->is_draft = false;
    trim(root);
}
