#include "export/export_file.h"

#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <string.h>
#include <sys/sendfile.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/data.h"
#include "base/translate.h"

extern const Writer cast_writer, html_writer, svg_writer, txt_writer;

static const Format formats[] = {
    {".cast", false, &cast_writer}, {".gif", false, NULL}, {".mp4", false, NULL},       {".html", false, &html_writer},
    {".pdf", false, NULL},          {".png", true, NULL},  {".svg", true, &svg_writer}, {".txt", true, &txt_writer},
};

struct ExportFile {
    char *path, *title;
    const Format *format;
    const Writer *writer;
    Sink *sink;
};

const Format *format_of(const char *path) {
    const char *extension = strrchr(path, '.');
    for (size_t i = 0; extension && i < G_N_ELEMENTS(formats); i++)
        if (g_ascii_strcasecmp(extension, formats[i].extension) == 0)
            return &formats[i];
    return NULL;
}

const char *format_list(bool only_stills) {
    const char *list = "";
    for (size_t i = 0; i < G_N_ELEMENTS(formats); i++)
        if (formats[i].is_still || !only_stills)
            list = text_format("%s %s", list, formats[i].extension);
    return list + 1;
}

bool sink_fail(Sink *sink, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    if (!sink->failure)
        sink->failure = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    return false;
}

/* The module lies beside the executable where it was built, and among the libraries once it is installed. */
static const Writer *load_writer(const Format *format) {
    g_autofree char *built = data_get_executable_path(PICTURES_MODULE);
    g_autofree char *installed = data_get_executable_path(MODULES_FROM_BIN "/" PICTURES_MODULE);
    void *module = dlopen(access(built, F_OK) == 0 ? built : installed, RTLD_LAZY);
    return module ? dlsym(module, text_format("%s_writer", format->extension + 1)) : NULL;
}

static bool cannot_write(ExportFile *export_file, int error) {
    return sink_fail(export_file->sink, _("%s cannot be written: %s."), export_file->path, strerror(error));
}

/* So that a long export is not made in vain. */
static bool check_destination(ExportFile *export_file) {
    g_autofree char *directory = g_path_get_dirname(export_file->path);
    struct stat status;
    if (stat(export_file->path, &status) == 0 && !S_ISREG(status.st_mode))
        return cannot_write(export_file, S_ISDIR(status.st_mode) ? EISDIR : EINVAL);
    if (access(export_file->path, W_OK) != 0 && errno != ENOENT)
        return cannot_write(export_file, errno);
    return access(directory, W_OK | X_OK) == 0 || cannot_write(export_file, errno);
}

ExportFile *export_file_start(const char *path, const char *title) {
    ExportFile *export_file = g_new(ExportFile, 1);
    const Format *format = format_of(path);
    const Writer *writer = format->writer ? format->writer : load_writer(format);
    *export_file = (ExportFile){g_strdup(path), g_utf8_make_valid(title, -1), format, writer,
                                g_malloc0(writer ? writer->size : sizeof(Sink))};
    export_file->sink->title = export_file->title;
    if (!writer)
        sink_fail(export_file->sink, _("The part of jvmscope that draws pictures cannot be loaded: %s"), dlerror());
    else if (check_destination(export_file) && !(export_file->sink->out = tmpfile()))
        cannot_write(export_file, errno);
    return export_file;
}

bool export_file_has_failed(const ExportFile *export_file) {
    return export_file->sink->failure != NULL;
}

bool export_file_fail(ExportFile *export_file, const char *reason) {
    return sink_fail(export_file->sink, "%s", reason);
}

bool export_file_add(ExportFile *export_file, const ScreenSnapshot *snapshot) {
    if (!export_file_has_failed(export_file)) {
        export_file->writer->add(export_file->sink, snapshot);
        export_file->sink->count++;
        if (ferror(export_file->sink->out))
            cannot_write(export_file, errno);
    }
    return !export_file_has_failed(export_file);
}

static bool copy_all(int from, int to) {
    off_t offset = 0;
    ssize_t sent = 1;
    while (sent > 0)
        sent = sendfile(to, from, &offset, 1 << 30);
    return sent == 0;
}

/* Signals wait while a copy with a name exists. A link is followed, and an existing file keeps its permissions. */
static void put_in_place(ExportFile *export_file) {
    g_autofree char *real = realpath(export_file->path, NULL);
    g_autofree char *directory = g_path_get_dirname(real ? real : export_file->path);
    g_autofree char *copy = g_build_filename(directory, ".jvmscope-XXXXXX", NULL);
    sigset_t all;
    sigset_t before;
    sigfillset(&all);
    sigprocmask(SIG_BLOCK, &all, &before);
    struct stat status;
    int file =
        g_mkstemp_full(copy, O_WRONLY | O_CLOEXEC, real && stat(real, &status) == 0 ? status.st_mode & 0777 : 0666);
    bool copied = file >= 0 && copy_all(fileno(export_file->sink->out), file);
    if (file < 0 || close(file) != 0 || !copied || rename(copy, real ? real : export_file->path) != 0) {
        cannot_write(export_file, errno);
        unlink(copy);
    }
    sigprocmask(SIG_SETMASK, &before, NULL);
}

const char *export_file_finish(ExportFile *export_file) {
    Sink *sink = export_file->sink;
    if (sink->count == 0)
        sink_fail(sink, "%s", _("There is nothing to record in that range."));
    else if (export_file->writer->finish)
        export_file->writer->finish(sink);
    if (!sink->failure && (fflush(sink->out) != 0 || ferror(sink->out)))
        cannot_write(export_file, errno);
    if (!sink->failure)
        put_in_place(export_file);
    const char *failure = sink->failure ? text_format("%s", sink->failure) : NULL;
    if (sink->out)
        fclose(sink->out);
    g_free(sink->failure);
    g_free(sink);
    g_free(export_file->path);
    g_free(export_file->title);
    g_free(export_file);
    return failure;
}
