#include "lesson/trust.h"

#include <elf.h>
#include <fcntl.h>
#include <stdio.h>
#include <unistd.h>
#include <unzip.h>

#include "base/line.h"
#include "lesson/path.h"

static constexpr guint MAX_LISTED_FILES = 5;

static bool has_magic(GBytes *content, const char *magic) {
    return g_bytes_get_size(content) >= strlen(magic) &&
           memcmp(g_bytes_get_data(content, nullptr), magic, strlen(magic)) == 0;
}

/* A program can extract a library from its jar and load it. */
static bool archive_contains_library(const char *path) {
    unzFile archive = unzOpen64(path);
    bool is_found = false;
    for (int status = unzGoToFirstFile(archive); status == UNZ_OK && !is_found; status = unzGoToNextFile(archive)) {
        char magic[SELFMAG];
        is_found = unzOpenCurrentFile(archive) == UNZ_OK && unzReadCurrentFile(archive, magic, SELFMAG) == SELFMAG &&
                   memcmp(magic, ELFMAG, SELFMAG) == 0;
    }
    unzClose(archive);
    return is_found;
}

/* Adds the lesson's files to `digest`, and returns the relative paths of those that hold native code. */
static GPtrArray *scan_files(const Lesson *lesson, GChecksum *digest) {
    GPtrArray *native_files = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GPtrArray) paths = path_list_tree(lesson->directory);
    for (guint i = 0; i < paths->len; i++) {
        const char *path = paths->pdata[i];
        const char *name = path_get_relative(path, lesson->directory);
        g_autoptr(GMappedFile) file =
            g_file_test(path, G_FILE_TEST_IS_REGULAR) ? g_mapped_file_new(path, false, nullptr) : nullptr;
        if (!file)
            continue;
        g_autoptr(GBytes) content = g_mapped_file_get_bytes(file);
        bool is_native = g_str_has_suffix(name, ".c") || has_magic(content, ELFMAG) ||
                         (has_magic(content, "PK") && archive_contains_library(path));
        if (is_native)
            g_ptr_array_add(native_files, g_strdup(name));
        if (is_native || !(g_str_equal(name, LESSON_FILE) || g_str_has_prefix(name, ".git/"))) {
            g_autofree char *file_digest = g_compute_checksum_for_bytes(G_CHECKSUM_SHA256, content);
            g_checksum_update(digest, (const guchar *)name, (gssize)strlen(name) + 1);
            g_checksum_update(digest, (const guchar *)file_digest, -1);
        }
    }
    return native_files;
}

/* Any one standard stream will do, so that redirecting the others does not skip the question. */
static const char *find_terminal(void) {
    for (int stream = STDIN_FILENO; stream <= STDERR_FILENO; stream++)
        if (isatty(stream))
            return ttyname(stream) && access(ttyname(stream), R_OK | W_OK) == 0 ? ttyname(stream) : "/dev/tty";
    return nullptr;
}

static bool ask_user(const char *terminal_path, const Lesson *lesson, const GPtrArray *native_files) {
    int terminal = open(terminal_path, O_RDWR | O_NOCTTY | O_CLOEXEC);
    if (terminal < 0)
        return false;
    Line line = {0};
    line_format(&line, STYLE_PLAIN, _("The lesson %s contains native code:"), lesson->name);
    for (guint i = 0; i < MIN(native_files->len, MAX_LISTED_FILES); i++)
        line_format(&line, STYLE_PLAIN, " %s", (const char *)native_files->pdata[i]);
    dprintf(terminal, "%s%s\n%s ", line_text(&line), native_files->len > MAX_LISTED_FILES ? " ..." : "",
            _("It runs with your rights, and can read, change or send your files.\nBuild and run it? [y/N]"));
    char answer[256] = {0};
    bool has_answer = read(terminal, answer, sizeof answer - 1) > 0;
    close(terminal);
    g_strstrip(answer);
    return has_answer && (g_ascii_strcasecmp(answer, "y") == 0 || g_ascii_strcasecmp(answer, "yes") == 0);
}

bool trust_confirm_lesson(const Lesson *lesson, Error *error) {
    const char *terminal_path = lesson->is_bundled ? nullptr : find_terminal();
    if (!terminal_path)
        return true;
    g_autoptr(GChecksum) digest = g_checksum_new(G_CHECKSUM_SHA256);
    g_autoptr(GPtrArray) native_files = scan_files(lesson, digest);
    g_autofree char *directory = g_build_filename(g_get_user_state_dir(), "jvmscope", "trusted-lessons-v1", nullptr);
    g_autofree char *marker = g_build_filename(directory, g_checksum_get_string(digest), nullptr);
    if (native_files->len == 0 || g_file_test(marker, G_FILE_TEST_EXISTS))
        return true;
    if (!ask_user(terminal_path, lesson, native_files))
        return error_set(error, _("The native code of %s was not approved, so nothing was built or run."),
                         lesson->name);
    /* If the marker cannot be written, the only consequence is that the user is asked again. */
    g_mkdir_with_parents(directory, 0700);
    g_file_set_contents(marker, "", 0, nullptr);
    return true;
}
