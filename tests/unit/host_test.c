/* The module image, direct memory and the console, with no VM around them. */
#include <criterion/criterion.h>
#include <glib.h>
#include <glib/gstdio.h>
#include <unistd.h>

#include "host/abi.h"
#include "host/direct.h"
#include "host/io.h"
#include "jdk/jimage.h"
#include "support/jdk.h"

static VmOptions options = {.object_ids = true, .max_direct_memory = 1 << 20};
static VmProgress progress;
static Host host;
static VmError error;

static void set_up(void) {
    host = (Host){.options = &options, .progress = &progress, .limit = VM_NO_LIMIT};
    host.arena = arena_create(2 * METADATA_REGION_SIZE);
    host.metadata = metadata_allocator_create(arena_add_region(host.arena, METADATA_REGION_SIZE), METADATA_REGION_SIZE);
    cr_assert(io_create(&host, &error));
}

static void tear_down(void) {
    io_destroy(&host);
    arena_destroy(host.arena);
}

TestSuite(host, .init = set_up, .fini = tear_down);

Test(host, image_finds_classes_and_their_modules) {
    Jimage *image = jimage_open(&host, test_jdk_home(), &error);
    cr_assert(image, "%s", error.message);
    cr_expect_str_eq(jimage_find_module(image, "java/sql/Date", strlen("java/sql")), "java.sql");
    cr_expect_null(jimage_find_module(image, "java", strlen("java")), "a folder with no classes is no package");
    cr_expect_arr_eq(jimage_find_class(image, "java.sql", "java/sql/Date").data, "\xca\xfe\xba\xbe", 4);
    cr_expect_null(jimage_find_class(image, "java.base", "java/sql/Date").data);
}

Test(host, image_that_is_cut_short_is_refused) {
    Bytes whole = jimage_get_bytes(jimage_open(&host, test_jdk_home(), &error));
    g_autofree char *home = g_mkdtemp(g_strdup(BUILD_DIR "/image-XXXXXX"));
    g_autofree char *lib = g_build_filename(home, "lib", NULL), *path = g_build_filename(lib, "modules", NULL);
    g_mkdir(lib, 0700);
    for (ssize_t size = 0; size < 3000000; size = size * 10 + 2) {
        cr_assert(g_file_set_contents(path, (const char *)whole.data, size, NULL));
        cr_expect_null(jimage_open(&host, home, &error));
        cr_expect(strstr(error.message, path) && strstr(error.message, "damaged"), "%zd: %s", size, error.message);
    }
    cr_expect(g_remove(path) == 0 && g_rmdir(lib) == 0 && g_rmdir(home) == 0);
}

/* The copy has the real image's length, but only its index; and of that, seeded stretches are rubbish. */
Test(host, image_with_a_damaged_index_gives_nothing_outside_itself) {
    g_autofree char *home = g_mkdtemp(g_strdup(BUILD_DIR "/image-XXXXXX"));
    g_autofree char *lib = g_build_filename(home, "lib", NULL), *path = g_build_filename(lib, "modules", NULL);
    g_mkdir(lib, 0700);
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    enum { INDEX = 3 << 20, STRETCH = 1 << 16 };
    int found = 0, missed = 0;
    for (int round = 0; round < 40; round++) {
        Bytes whole = jimage_get_bytes(jimage_open(&host, test_jdk_home(), &error));
        g_autofree char *index = g_memdup2(whole.data, INDEX);
        for (int stretches = round / 2; stretches > 0; stretches--) {
            for (int i = 0, first = g_rand_int_range(random, 0, INDEX - STRETCH); i < STRETCH; i++)
                index[first + i] = (char)g_rand_int(random);
        }
        cr_assert(g_file_set_contents_full(path, index, INDEX, G_FILE_SET_CONTENTS_NONE, 0600, NULL));
        cr_assert_eq(truncate(path, (off_t)whole.size), 0);
        Jimage *image = jimage_open(&host, home, &error);
        Bytes class = image ? jimage_find_class(image, "java.base", "java/lang/Object") : (Bytes){0};
        Bytes all = image ? jimage_get_bytes(image) : class;
        cr_expect(!class.data || (class.data >= all.data && class.data + class.size <= all.data + all.size));
        found += class.data != NULL;
        missed += class.data == NULL;
        tear_down();
        set_up();
    }
    cr_expect(found > 0 && missed > 0);
    cr_expect(g_remove(path) == 0 && g_rmdir(lib) == 0 && g_rmdir(home) == 0);
}

Test(host, direct_memory_is_reused_and_comes_cleared) {
    Direct *direct = direct_create(&host);
    uint64_t first = direct_allocate(direct, 100), second = direct_allocate(direct, 5000);
    cr_expect(second >= first + 100 && second % ARENA_PAGE == 0);
    cr_expect(direct_contains(direct, second, 5000));
    cr_expect_not(direct_contains(direct, second, UINT64_MAX));
    cr_expect_not(direct_contains(direct, first - 1, 2));

    memset(arena_at(host.arena, first), 0xff, 100);
    cr_expect_not(direct_free(direct, first + 16));
    cr_expect(direct_free(direct, first));
    cr_expect_not(direct_free(direct, first));
    cr_expect_eq(direct_allocate(direct, 99), first);
    cr_expect_arr_eq(arena_at(host.arena, first), (char[100]){0}, 100);
    cr_expect_eq(direct_allocate(direct, direct_get_reservation(&options)), 0);
}

Test(host, console_keeps_a_tail_of_whole_characters) {
    const char line[] = "一二三\n";
    size_t size = strlen(line), count = CONSOLE_CAPACITY;
    for (size_t i = 0; i < count; i++)
        io_write_output(&host, i + 1 < count ? 1 : 2, (Bytes){(const uint8_t *)line, size});
    const Console *console = io_get_console(&host);
    cr_expect(console->size >= CONSOLE_CAPACITY / 3 && console->size <= CONSOLE_CAPACITY);
    cr_expect_eq(console->dropped + console->size, size * count);
    cr_expect_eq(console->dropped_lines, console->dropped / size);
    cr_expect(g_utf8_validate((const char *)console->text, (gssize)console->size, NULL));
    cr_expect(console->streams[console->size - size - 1] == 1 && console->streams[console->size - size] == 2);
}

Test(host, the_guest_error_texts_are_those_of_glibc) {
    for (int error = 0; error < 200; error++)
        cr_expect_str_eq(abi_get_error_text(error), strerrordesc_np(error) ? strerrordesc_np(error) : "Unknown error");
    cr_expect_str_eq(abi_get_error_text(-1), "Unknown error");
}

Test(host, signals_are_found_by_name) {
    cr_expect_eq(abi_find_signal("TERM"), 15);
    cr_expect_eq(abi_find_signal("IO"), 29);
    cr_expect_eq(abi_find_signal("SIGTERM"), -1);
}
