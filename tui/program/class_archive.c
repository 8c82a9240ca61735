#include "program/class_archive.h"

#include "base/charset.h"
#include "program/files.h"
#include "program/tool.h"

bool class_archive_is_needed(const CacheEntry *classes) {
    if (charset_is_locale_utf8())
        return false;
    g_autoptr(GPtrArray) names = directory_list(classes->classes, ".class", true);
    for (guint i = 0; names && i < names->len; i++) {
        if (!g_str_is_ascii(names->pdata[i]))
            return true;
    }
    return false;
}

CacheEntry *class_archive_open(const CacheEntry *classes, const Jdk *jdk, Error *error) {
    g_autoptr(GChecksum) key = cache_key_new();
    cache_key_add_text(key, CLASS_ARCHIVE_NAME);
    cache_key_add_text(key, classes->classes);
    CacheEntry *entry = cache_open(key);
    if (entry)
        return entry;
    VmError vm_error;
    entry = cache_draft(&vm_error);
    if (!entry) {
        error_set(error, "%s", vm_error.message);
        return nullptr;
    }
    g_autofree char *jar_tool = g_build_filename(jdk->home, "bin/jar", nullptr);
    g_autofree char *output = nullptr;
    char *command[] = {jar_tool, "-c0Mf", CLASS_ARCHIVE_NAME, "-C", classes->classes, ".", nullptr};
    if (!tool_run(entry->classes, command, &output, error)) {
        if (output)
            error_set(error, "%s: %s", jar_tool, output);
        cache_close(entry);
        return nullptr;
    }
    cache_publish(entry, key);
    return entry;
}
