/* What the screen asks of a prepared program. Launching is tested from outside, by shell/sources and shell/launching.
 */
#include <criterion/criterion.h>
#include <sys/time.h>
#include <unistd.h>

#include "program/class_path.h"
#include "program/files.h"
#include "program/program.h"
#include "support/jdk.h"

static char directory[] = BUILD_DIR "/program-test-XXXXXX";
static Program *program;
static Error error;

static void set_up(void) {
    cr_assert(g_mkdtemp(directory) && chdir(directory) == 0);
    g_setenv("XDG_CACHE_HOME", directory, true);
    g_setenv("JAVA_HOME", test_jdk_home(), true);
}

static void tear_down(void) {
    program_free(program);
    error_free(&error);
    directory_remove(directory);
}

TestSuite(program, .init = set_up, .fini = tear_down);

static void save(const char *name, const char *text) {
    VmError error;
    cr_assert(whole_file_write(".", name, text, strlen(text), &error));
}

static bool prepare(const char *line) {
    Options options;
    VmError vm_error;
    options_init(&options);
    cr_assert(options_parse_line(&options, line, &vm_error));
    program_free(program);
    program = program_prepare(&options, &error);
    options_free(&options);
    return program != NULL;
}

#define MAIN "public static void main(String[] args) {}"

Test(program, sources_are_found_for_the_users_classes_and_the_jdks) {
    save("copy.java", "\xEF\xBB\xBFpackage p;\r\npublic class A {\r\nclass B {} " MAIN "}");
    cr_assert(prepare("copy.java"), "%s", error.message);
    cr_expect_str_eq(program_vm_options(program)->main_class, "p.A");
    const SourceText *own = program_source(program, "p.A$B", "A.java");
    cr_expect_str_eq(own->path, "copy.java");
    cr_expect_str_eq(own->text, "package p;\npublic class A {\nclass B {} " MAIN "}");
    const SourceText *map = program_source(program, "java/util/Map$Entry", NULL);
    cr_assert(map && !map->path);
    cr_expect(strstr(map->text, "public interface Map<K, V>"));
    cr_expect_null(program_source(program, "p/Absent", "Absent.java"));
}

Test(program, a_source_that_changed_after_its_class_is_not_shown) {
    save("A.java", "class A { " MAIN "}");
    cr_assert(prepare("A.java"), "%s", error.message);
    g_autoptr(GBytes) class = class_path_read(program_vm_options(program)->class_path, "A.class", NULL);
    VmError vm_error;
    cr_assert(whole_file_write(".", "A.class", bytes_of(class).data, bytes_of(class).size, &vm_error));
    cr_assert(prepare("A.class"));
    cr_expect_not_null(program_source(program, "A", "A.java"));
    cr_assert_eq(utimes("A.class", (struct timeval[]){{1000, 0}, {1000, 0}}), 0);
    cr_assert(prepare("A.class"));
    cr_expect_null(program_source(program, "A", "A.java"));
}

Test(program, a_compile_error_has_a_place_for_the_editor) {
    save("src/A.java", "class A { B b; " MAIN "}");
    save("src/b 2.java", "\nclass B {\n int x = ; }");
    cr_assert_not(prepare("src/A.java"));
    cr_expect_str_eq(error.file, "src/b 2.java");
    cr_expect_eq(error.line, 3);
}

Test(program, methods_are_offered_where_there_is_no_main) {
    save("A.java",
         "abstract class A { void f() {} void g(int x) {} abstract void h(); } class B { static void k() {} }");
    cr_assert_not(prepare("A.java"));
    g_autofree char *offered = g_strjoinv(" ", error.entries);
    cr_expect_str_eq(offered, "f B.k");
    error_free(&error);
    cr_assert(prepare("--entry B.k A.java"));
    cr_expect_str_eq(program_vm_options(program)->main_class, "B");
    cr_expect_str_eq(program_vm_options(program)->entry, "k");
}

Test(program, flags_in_comments_are_offered_and_not_applied) {
    save("A.java", "/** VM参数：-verbose:gc -Xms20M -Xmx20M，-XX:+PrintGCDetails。 A well-Xmade -XX:Nonsense.\n"
                   " * Or try -Xms40M. */ class A { String s = \"// -Xint\"; " MAIN "}");
    cr_assert(prepare("A.java"), "%s", error.message);
    cr_expect_str_eq(program_comment_flags(program), "-verbose:gc -Xms20M -Xmx20M -XX:+PrintGCDetails");
    cr_expect_eq(program_vm_options(program)->heap.max_size, 0);
    cr_assert(prepare("-verbose:gc -Xms5m -Xmx5m -XX:+PrintGCDetails A.java"));
    cr_expect_null(program_comment_flags(program));
}
