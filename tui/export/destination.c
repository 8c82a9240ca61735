#include "export/destination.h"

#include <sys/stat.h>
#include <unistd.h>

#include "debugger/session.h"
#include "jvmscope/file_usage.h"
#include "lesson/path.h"
#include "lesson/player.h"
#include "program/source_set.h"

static bool has_same_inode(const struct stat *a, const struct stat *b) {
    return a->st_dev == b->st_dev && a->st_ino == b->st_ino;
}

static bool is_same_file(const struct stat *destination, const char *path) {
    struct stat status;
    return path && stat(path, &status) == 0 && has_same_inode(destination, &status);
}

static bool is_among(const struct stat *destination, Strings paths) {
    for (size_t i = 0; i < paths.count; i++)
        if (is_same_file(destination, paths.items[i]))
            return true;
    return false;
}

static bool is_in_path_list(const struct stat *destination, const char *path_list) {
    g_auto(GStrv) paths = g_strsplit(path_list ? path_list : "", ":", -1);
    return is_among(destination, (Strings){(const char **)paths, g_strv_length(paths)});
}

static bool is_lesson_file(const struct stat *destination, const Lesson *lesson) {
    g_autoptr(GPtrArray) paths = path_list_tree(lesson->directory);
    return is_among(destination, (Strings){(const char **)paths->pdata, paths->len});
}

/* The run may not have opened its data files yet, and may build their paths from parts. So a file counts as an input if
 * the program's text has its `name`, whatever the directory. */
static bool contains_file_name(const void *text, size_t size, const char *name) {
    const char *end = (const char *)text + size;
    for (const char *match = text; (match = memmem(match, (size_t)(end - match), name, strlen(name))); match++) {
        /* In a class file, a whole constant follows its length. */
        if (match == text || !g_ascii_isalnum(match[-1]) || (uint8_t)match[-1] == strlen(name))
            return true;
    }
    return false;
}

static bool is_source_input(const struct stat *destination, const char *name, const SourceSet *sources) {
    for (guint i = 0; sources && i < sources->units->len; i++) {
        const JavaSource *source = source_set_unit(sources, i)->source;
        if (is_same_file(destination, source->path) || contains_file_name(source->text, strlen(source->text), name))
            return true;
    }
    return false;
}

static bool is_named_by_loaded_class(const Vm *vm, const char *name) {
    for (const Loader *loader = nullptr; (loader = inspect_next_loader(vm, loader));) {
        for (const Class *type = nullptr; (type = inspect_next_class(loader, type));) {
            ClassView view = inspect_class(vm, type);
            if (view.is_user && view.file.data && contains_file_name(view.file.data, view.file.size, name))
                return true;
        }
    }
    return false;
}

static bool is_program_input(const struct stat *destination, const char *name, const Run *run) {
    const VmOptions *vm = program_vm_options(run->program);
    for (size_t i = 0; i < vm->properties.count; i++)
        if (is_in_path_list(destination, strchr(vm->properties.items[i], '=') + 1))
            return true;
    return is_same_file(destination, run->options.program) || is_in_path_list(destination, vm->class_path) ||
           is_in_path_list(destination, vm->boot_append) || is_among(destination, vm->arguments) ||
           is_among(destination, vm_get_file_usage(run->vm).read_paths) ||
           is_source_input(destination, name, program_source_set(run->program)) ||
           is_named_by_loaded_class(run->vm, name);
}

/* No export has one of these extensions, so a symbolic link leads to code, which may not have been loaded yet. */
static bool is_code_file(const char *name) {
    return g_regex_match_simple("\\.(java|class|jar|so)$", name, G_REGEX_CASELESS | G_REGEX_RAW, 0);
}

const char *destination_check(const char *path, const Session *session, const Options *command_line) {
    struct stat destination, standard_input;
    if (stat(path, &destination) != 0 || !S_ISREG(destination.st_mode))
        return nullptr;
    g_autofree char *real_path = realpath(path, nullptr);
    g_autofree char *name = g_path_get_basename(real_path ? real_path : path);
    if (g_str_equal(name, "lesson.txt") ||
        (player_from_session(session) && is_lesson_file(&destination, player_from_session(session)->lesson)))
        return text_format(_("%s is a file of the lesson, so it is not overwritten. Choose another name."), path);
    bool is_input = (fstat(STDIN_FILENO, &standard_input) == 0 && has_same_inode(&destination, &standard_input)) ||
                    is_same_file(&destination, command_line->subject) ||
                    is_among(&destination, command_line->argument_files) || is_code_file(name) ||
                    is_program_input(&destination, name, &session->run);
    return is_input ? text_format(_("%s is an input of this run, so it is not overwritten. Choose another name."), path)
                    : nullptr;
}
