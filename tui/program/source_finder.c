#include "program/source_finder.h"

#include <sys/stat.h>

#include "program/class_path.h"
#include "program/files.h"
#include "program/zip.h"

/* A copy or a checkout writes sources and classes in any order. */
#define COPY_SECONDS 2

struct SourceFinder {
    const Jdk *jdk;
    const char *class_path, *encoding;
    ZipIndex *jdk_sources; /* read at first need */
};

SourceFinder *source_finder_new(const Jdk *jdk, const char *class_path, const char *encoding) {
    SourceFinder *finder = g_new(SourceFinder, 1);
    *finder = (SourceFinder){jdk, class_path, encoding, NULL};
    return finder;
}

void source_finder_free(SourceFinder *finder) {
    if (finder->jdk_sources)
        zip_index_free(finder->jdk_sources);
    g_free(finder);
}

static JavaSource *from_archive(GBytes *member, const char *encoding) {
    g_autoptr(GBytes) bytes = member;
    return bytes ? java_source_new(NULL, bytes, encoding) : NULL;
}

/* Whether `source` declares the package that is the directory part of `file`. */
static bool has_package_of(const JavaSource *source, const char *file) {
    const char *slash = strrchr(file, '/');
    g_autofree char *package = g_strndup(file, slash ? (size_t)(slash - file) : 0);
    return g_str_equal(source->package, g_strdelimit(package, "/", '.'));
}

/* Looks for `file`, which is like p/Name.java, near `root`. `compiled_path` is the class file or the jar. */
static JavaSource *from_directory(const SourceFinder *finder, const char *root, const char *compiled_path,
                                  const char *file) {
    static const char *const source_roots[] = {
        /* Beside the class, and where javac -d, Eclipse and IntelliJ leave it. */
        ".", "..", "../src", "../../../src",
        /* Maven. */
        "../../src/main/java", "../../src/test/java", "../../src/main/kotlin", "../../src/test/kotlin",
        /* Gradle. */
        "../../../../src/main/java", "../../../../src/test/java", "../../../../src/main/kotlin",
        "../../../../src/test/kotlin"};
    struct stat compiled = {0};
    stat(compiled_path, &compiled);
    for (size_t i = 0; i < G_N_ELEMENTS(source_roots) * 2; i++) {
        const char *slash = strrchr(file, '/');
        g_autofree char *joined = g_build_filename(root, source_roots[i / 2], i % 2 && slash ? slash : file, NULL);
        g_autofree char *path = g_canonicalize_filename(joined, NULL);
        struct stat written;
        VmError unreadable;
        g_autoptr(GBytes) bytes = stat(path, &written) == 0 ? whole_file_read(path, &unreadable) : nullptr;
        g_autoptr(JavaSource) source = bytes ? java_source_new(path, bytes, finder->encoding) : nullptr;
        if (source && (!g_str_has_suffix(file, ".kt") || has_package_of(source, file)))
            return written.st_mtime > compiled.st_mtime + COPY_SECONDS ? nullptr : g_steal_pointer(&source);
    }
    return NULL;
}

/* kotlinc writes a jar, so the source of a Kotlin class may be beside that. */
static JavaSource *from_jar(const SourceFinder *finder, const char *jar, const char *file) {
    JavaSource *member = from_archive(container_read(jar, file), finder->encoding);
    g_autofree char *directory = g_path_get_dirname(jar);
    return member || !g_str_has_suffix(file, ".kt") ? member : from_directory(finder, directory, jar, file);
}

JavaSource *source_finder_find(SourceFinder *finder, const char *class_name, const char *source_file) {
    const char *slash = strrchr(class_name, '/');
    const char *simple = slash ? slash + 1 : class_name;
    if (source_file &&
        (strchr(source_file, '/') || !(g_str_has_suffix(source_file, ".java") || g_str_has_suffix(source_file, ".kt"))))
        return NULL;
    g_autofree char *file = source_file ? g_strdup_printf("%.*s%s", (int)(simple - class_name), class_name, source_file)
                                        : g_strdup_printf("%.*s.java", (int)strcspn(class_name, "$"), class_name);
    g_autofree char *class_file = g_strconcat(class_name, ".class", NULL);
    g_autofree char *container = NULL;
    /* The JDK's own java.lang.String is the one that runs, whatever the class path holds. */
    g_autoptr(GBytes) class =
        g_str_has_prefix(class_name, "java/") ? NULL : class_path_read(finder->class_path, class_file, &container);
    if (class && g_file_test(container, G_FILE_TEST_IS_DIR)) {
        g_autofree char *compiled_path = g_build_filename(container, class_file, nullptr);
        return from_directory(finder, container, compiled_path, file);
    }
    if (class)
        return from_jar(finder, container, file);
    if (!finder->jdk_sources) {
        g_autofree char *path = g_build_filename(finder->jdk->home, "lib/src.zip", NULL);
        finder->jdk_sources = zip_index_new(path);
    }
    return from_archive(zip_index_read(finder->jdk_sources, file), NULL);
}
