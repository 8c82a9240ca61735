#include "program/junit.h"

#include "base/translate.h"
#include "program/class_path.h"
#include "program/java_tokens.h"
#include "program/javac.h"

#define DEBIAN_JAR_DIRECTORY "/usr/share/java"

static constexpr int MAX_SUPERTYPES = 64;

/* ---- Recognising tests ---- */

JUnitVersions junit_find_imports(const char *text) {
    if (!strstr(text, "junit."))
        return 0;
    JUnitVersions versions = 0;
    for (Token token = token_at(text); token.kind != TOKEN_END; token = token_after(token)) {
        if (!token_is(token, "org") && !token_is(token, "junit"))
            continue;
        g_autofree char *name = token_take_name(&token);
        if (g_str_has_prefix(name, "org.junit.jupiter"))
            versions |= JUNIT_5;
        else if (g_str_has_prefix(name, "junit.framework") ||
                 (g_str_has_prefix(name, "org.junit") && !g_str_has_prefix(name, "org.junit.platform")))
            versions |= JUNIT_4;
    }
    return versions;
}

static const struct {
    const char *descriptor;
    JUnitVersions version;
} test_annotations[] = {
    {"Lorg/junit/Test;", JUNIT_4},
    {"Lorg/junit/experimental/theories/Theory;", JUNIT_4},
    {"Lorg/junit/jupiter/api/Test;", JUNIT_5},
    {"Lorg/junit/jupiter/api/RepeatedTest;", JUNIT_5},
    {"Lorg/junit/jupiter/api/TestFactory;", JUNIT_5},
    {"Lorg/junit/jupiter/api/TestTemplate;", JUNIT_5},
    {"Lorg/junit/jupiter/params/ParameterizedTest;", JUNIT_5},
};

static const char *const fixture_annotations[] = {"Lorg/junit/Before;",
                                                  "Lorg/junit/After;",
                                                  "Lorg/junit/BeforeClass;",
                                                  "Lorg/junit/AfterClass;",
                                                  "Lorg/junit/jupiter/api/BeforeEach;",
                                                  "Lorg/junit/jupiter/api/AfterEach;",
                                                  "Lorg/junit/jupiter/api/BeforeAll;",
                                                  "Lorg/junit/jupiter/api/AfterAll;"};

typedef struct TestSearch {
    const char *class_path, *method;
    int remaining_supertypes;
    JUnitVersions versions;
    bool has_fixtures;
    uint16_t method_access; /* of the methods that `method` names */
} TestSearch;

static void search_class(TestSearch *search, const ClassOutline *outline) {
    if (!search->method && outline_has_annotation(outline, nullptr, "Lorg/junit/runner/RunWith;"))
        search->versions |= JUNIT_4;
    for (const MethodOutline *method = outline->methods; method < outline->methods + outline->method_count; method++) {
        for (size_t i = 0; i < G_N_ELEMENTS(fixture_annotations); i++)
            search->has_fixtures |= outline_has_annotation(outline, method, fixture_annotations[i]);
        if (search->method && !g_str_equal(method->name, search->method))
            continue;
        search->method_access |= method->access;
        for (size_t i = 0; i < G_N_ELEMENTS(test_annotations); i++)
            if (outline_has_annotation(outline, method, test_annotations[i].descriptor))
                search->versions |= test_annotations[i].version;
    }
    for (size_t i = 0; i < outline->supertypes.count; i++) {
        const char *name = outline->supertypes.items[i];
        g_auto(ClassOutline) supertype = {};
        /* JUnit 3 has no annotations: a test is a method of a TestCase whose name begins with "test". */
        if (g_str_equal(name, "junit/framework/TestCase"))
            search->versions |= !search->method || g_str_has_prefix(search->method, "test") ? JUNIT_4 : 0;
        else if (!g_str_has_prefix(name, "java/") && --search->remaining_supertypes >= 0 &&
                 class_path_read_outline(search->class_path, name, &supertype))
            search_class(search, &supertype);
    }
}

JUnitVersions junit_find_tests(const char *class_path, const char *name, const char *method) {
    TestSearch search = {class_path, method, .remaining_supertypes = MAX_SUPERTYPES};
    g_auto(ClassOutline) outline = {};
    if (class_path_read_outline(class_path, name, &outline) && !(outline.access & ACC_ABSTRACT))
        search_class(&search, &outline);
    bool is_valid = !(search.method_access & (ACC_PRIVATE | ACC_STATIC)) &&
                    (search.versions != JUNIT_4 || (search.method_access & outline.access & ACC_PUBLIC));
    return !method || is_valid || search.has_fixtures ? search.versions : 0;
}

JUnitVersions junit_select_classes(const char *class_path, const GPtrArray *candidates, GPtrArray *test_classes) {
    JUnitVersions all_versions = 0;
    for (guint i = 0; i < candidates->len; i++) {
        const char *name = candidates->pdata[i], *dollar = strrchr(name, '$');
        JUnitVersions versions = junit_find_tests(class_path, name, nullptr);
        g_autofree char *outer_name = dollar ? g_strndup(name, (size_t)(dollar - name)) : nullptr;
        all_versions |= versions;
        if (versions && !(outer_name && junit_find_tests(class_path, outer_name, nullptr)))
            g_ptr_array_add(test_classes, g_strdelimit(g_strdup(name), "/", '.'));
    }
    return all_versions;
}

/* ---- Debian's jars ---- */

typedef struct Jar {
    const char *name;
    const char *marker_class; /* a class path that has this class does not need the jar */
    JUnitVersions versions;   /* the jar is needed if all of these are in use */
    bool is_engine;           /* it is needed only to run tests */
    bool is_optional;
} Jar;

static const Jar jars[] = {
    {"junit4", "org/junit/Test", JUNIT_4, .is_optional = false},
    {"hamcrest", "org/hamcrest/Matcher", JUNIT_4, .is_optional = true},
    {"junit-jupiter-api", "org/junit/jupiter/api/Test", JUNIT_5, .is_optional = false},
    {"junit-jupiter-params", "org/junit/jupiter/params/ParameterizedTest", JUNIT_5, .is_optional = true},
    {"junit-platform-commons", "org/junit/platform/commons/JUnitException", JUNIT_5, .is_optional = true},
    {"opentest4j", "org/opentest4j/AssertionFailedError", JUNIT_5, .is_optional = true},
    {"junit-jupiter-engine", "org/junit/jupiter/engine/JupiterTestEngine", JUNIT_5, .is_engine = true},
    {"junit-platform-engine", "org/junit/platform/engine/TestEngine", JUNIT_5, .is_engine = true},
    {"junit-platform-launcher", "org/junit/platform/launcher/Launcher", JUNIT_5, .is_engine = true},
    {"junit-vintage-engine", "org/junit/vintage/engine/VintageTestEngine", JUNIT_4 | JUNIT_5, .is_engine = true},
};

/* Returns the entry of `class_path` that has the marker class of `jar`, or nullptr. */
static char *find_marker_entry(const char *class_path, const Jar *jar) {
    g_autofree char *file = g_strconcat(jar->marker_class, ".class", nullptr);
    char *entry = nullptr;
    g_autoptr(GBytes) bytes = class_path_read(class_path, file, &entry);
    return bytes ? entry : nullptr;
}

char *junit_find_missing_jars(const char *class_path, JUnitVersions versions, bool runs_tests, Error *error) {
    g_autoptr(GString) missing_jars = g_string_new("");
    for (const Jar *jar = jars; jar < jars + G_N_ELEMENTS(jars); jar++) {
        if ((jar->versions & versions) != jar->versions || (jar->is_engine && !runs_tests))
            continue;
        g_autofree char *entry = find_marker_entry(class_path, jar);
        if (entry)
            continue;
        g_autofree char *path = g_strconcat(DEBIAN_JAR_DIRECTORY "/", jar->name, ".jar", nullptr);
        if (g_file_test(path, G_FILE_TEST_IS_REGULAR)) {
            g_string_append_printf(missing_jars, "%s%s", missing_jars->len > 0 ? ":" : "", path);
        } else if (!jar->is_optional) {
            int version = jar->versions & JUNIT_5 ? 5 : 4;
            error_set(error,
                      _("The program uses JUnit %d, but %s is not on the class path, and %s does not exist. Install "
                        "JUnit (on Debian: sudo apt install junit%d), or add its jars with -cp."),
                      version, jar->name, path, version);
            return nullptr;
        }
    }
    return g_strdup(missing_jars->str);
}

/* ---- The runner ---- */

static const char report_source[] = {
#embed "runner/TestReport.java" suffix(, 0)
};
static const char junit4_runner_source[] = {
#embed "runner/JUnit4Runner.java" suffix(, 0)
};
static const char junit5_runner_source[] = {
#embed "runner/JUnit5Runner.java" suffix(, 0)
};

static const char *library_packages[] = {"jvmscope/",       "org/junit/",        "junit/framework/",
                                         "junit/runner/",   "junit/extensions/", "org/hamcrest/",
                                         "org/opentest4j/", "org/apiguardian/",  "com/univocity/"};

/* The entries of `class_path` that hold JUnit. The others would make the runner's cache key differ for each program. */
static char *find_junit_entries(const char *class_path) {
    GString *entries = g_string_new("");
    for (const Jar *jar = jars; jar < jars + G_N_ELEMENTS(jars); jar++) {
        g_autofree char *entry = find_marker_entry(class_path, jar);
        if (entry)
            g_string_append_printf(entries, "%s%s", entries->len > 0 ? ":" : "", entry);
    }
    return g_string_free(entries, false);
}

CacheEntry *junit_prepare_runner(JUnitVersions versions, const Jdk *jdk, VmOptions *vm, Error *error) {
    vm->runner_class = versions & JUNIT_5 ? "jvmscope.JUnit5Runner" : "jvmscope.JUnit4Runner";
    vm->library_packages = (Strings){library_packages, G_N_ELEMENTS(library_packages)};
    const char *texts[] = {versions & JUNIT_5 ? junit5_runner_source : junit4_runner_source, report_source};
    SourceSet *set = source_set_from_texts((Strings){texts, G_N_ELEMENTS(texts)});
    g_autofree char *libraries = find_junit_entries(vm->class_path);
    CacheEntry *entry = javac_compile(set, jdk, &(Options){}, libraries, error);
    source_set_free(set);
    return entry;
}
