#include "program/javac_archive.h"

#include <unistd.h>

static GChecksum *key_of(const Jdk *jdk, const char *kind) {
    GChecksum *key = cache_key_new();
    g_autofree char *library = g_build_filename(jdk->home, "lib/modules", NULL);
    cache_key_add_text(key, kind);
    cache_key_add_file(key, library);
    return key;
}

static char *file_in(const CacheEntry *archive) {
    return g_build_filename(archive->classes, "javac.jsa", NULL);
}

/* Leaves the mark, if it is not there. */
static bool has_compiled_before(const Jdk *jdk) {
    g_autoptr(GChecksum) key = key_of(jdk, "mark");
    VmError unwritable;
    CacheEntry *mark = cache_open(key);
    bool found = mark != NULL;
    if (!found && (mark = cache_draft(&unwritable)))
        cache_publish(mark, key);
    g_clear_pointer(&mark, cache_close);
    return found;
}

CacheEntry *javac_archive_open(const Jdk *jdk, GPtrArray *command) {
    g_autoptr(GChecksum) key = key_of(jdk, "archive");
    VmError unwritable;
    CacheEntry *archive = cache_open(key);
    if (!archive && !(has_compiled_before(jdk) && (archive = cache_draft(&unwritable))))
        return NULL;
    g_autofree char *file = file_in(archive);
    if (!archive->is_draft && !g_file_test(file, G_FILE_TEST_EXISTS)) {
        cache_close(archive);
        return NULL;
    }
    g_ptr_array_add(command, g_strdup("-J-Xlog:disable"));
    g_ptr_array_add(command, g_strconcat(archive->is_draft ? "-J-XX:ArchiveClassesAtExit=" : "-J-XX:SharedArchiveFile=",
                                         file, NULL));
    return archive;
}

void javac_archive_close(CacheEntry *archive, const Jdk *jdk, bool worked) {
    g_autoptr(GChecksum) key = key_of(jdk, "archive");
    g_autofree char *file = file_in(archive);
    /* An empty draft, once published, says not to try again. An old entry that loses its file is damaged, and is
     * remade. */
    if (!worked)
        unlink(file);
    if (archive->is_draft)
        cache_publish(archive, key);
    cache_close(archive);
}
