#include "lesson/progress.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <sys/file.h>
#include <unistd.h>

#include "base/text.h"

#define PROGRESS_VERSION 1
#define HEAD "progress"
#define LOCK_TRIES 50
#define LOCK_WAIT_MICROSECONDS 200

static const char *progress_directory(void) {
    return text_format("%s/jvmscope", g_get_user_state_dir());
}

static const char *progress_path(void) {
    return text_format("%s/progress", progress_directory());
}

static const char *group_of(const Lesson *lesson) {
    g_autofree char *name = g_uri_escape_string(lesson->name, NULL, false);
    return text_format("lesson %s", name);
}

GKeyFile *progress_load(const char **error_message) {
    GKeyFile *file = g_key_file_new();
    g_autoptr(GError) error = NULL;
    bool is_read = g_key_file_load_from_file(file, progress_path(), G_KEY_FILE_NONE, &error);
    g_autofree char *first = g_key_file_get_start_group(file);
    *error_message = NULL;
    if (is_read && (!first || g_key_file_get_integer(file, HEAD, "version", NULL) == PROGRESS_VERSION))
        return file;
    if (g_file_test(progress_path(), G_FILE_TEST_EXISTS))
        *error_message =
            text_format(_("Your progress is not kept, since this jvmscope cannot read %s."), progress_path());
    g_key_file_unref(file);
    return g_key_file_new();
}

Progress progress_get(GKeyFile *file, const Lesson *lesson) {
    const char *group = group_of(lesson);
    int stop = g_key_file_get_integer(file, group, "stop", NULL);
    bool resumes = stop > 0 && stop < lesson->stop_count - 1;
    return (Progress){g_key_file_get_boolean(file, group, "done", NULL), resumes ? stop : 0};
}

bool progress_is_latest(GKeyFile *file, const Lesson *lesson) {
    g_autofree char *latest = g_key_file_get_string(file, HEAD, "latest", NULL);
    return g_strcmp0(latest, group_of(lesson)) == 0;
}

static const char *cannot_save(const char *reason) {
    return text_format(_("Your progress is not kept: %s"), reason);
}

/* It runs at each key, so it does not wait for the disk; the rename keeps the file whole for other readers. */
static const char *rewrite(const Lesson *lesson, int stop) {
    const char *error_message = NULL;
    g_autoptr(GKeyFile) file = progress_load(&error_message);
    if (error_message)
        return error_message;
    const char *group = group_of(lesson);
    g_key_file_set_integer(file, HEAD, "version", PROGRESS_VERSION);
    g_key_file_set_string(file, HEAD, "latest", group);
    g_key_file_set_integer(file, group, "stop", stop);
    if (stop == lesson->stop_count - 1)
        g_key_file_set_boolean(file, group, "done", true);
    g_autofree char *text = g_key_file_to_data(file, NULL, NULL);
    const char *draft = text_format("%s.new", progress_path());
    g_autoptr(GError) error = NULL;
    if (!g_file_set_contents_full(draft, text, -1, G_FILE_SET_CONTENTS_NONE, 0600, &error))
        return cannot_save(error->message);
    return rename(draft, progress_path()) == 0 ? NULL : cannot_save(g_strerror(errno));
}

/* A copy that was suspended while it held the lock must not freeze this one. */
static bool lock(int directory) {
    for (int tries = 0; flock(directory, LOCK_EX | LOCK_NB) != 0; tries++) {
        if (tries == LOCK_TRIES)
            return false;
        g_usleep((gulong)LOCK_WAIT_MICROSECONDS * (tries + 1));
    }
    return true;
}

const char *progress_save(const Lesson *lesson, int stop) {
    const char *path = progress_directory();
    int directory = g_mkdir_with_parents(path, 0700) == 0 ? open(path, O_RDONLY | O_DIRECTORY | O_CLOEXEC) : -1;
    const char *error_message = directory >= 0 && lock(directory)
                                    ? rewrite(lesson, stop)
                                    : cannot_save(text_format("%s: %s", path, g_strerror(errno)));
    if (directory >= 0)
        close(directory);
    return error_message;
}
