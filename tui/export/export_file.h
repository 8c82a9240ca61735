/* A file that is being exported. Nothing appears under its name, or beside it, until it is whole. */
#pragma once

#include "export/writer.h"

typedef struct Format {
    const char *extension;
    bool is_still;
    const Writer *writer; /* NULL if it is in the module that links the picture libraries */
} Format;

/* By the name's extension. NULL for none. */
const Format *format_of(const char *path);

/* Such as ".cast .gif". */
const char *format_list(bool only_stills);

typedef struct ExportFile ExportFile;

/* Never NULL: a failure is kept for export_file_finish. The path must have a format. */
ExportFile *export_file_start(const char *path, const char *title);

/* False once it has failed. */
bool export_file_add(ExportFile *export_file, const ScreenSnapshot *snapshot);
bool export_file_has_failed(const ExportFile *export_file);

/* Makes it fail, unless it has already. Returns false. */
bool export_file_fail(ExportFile *export_file, const char *reason);

/* Puts the file in place, and frees the export file. Returns NULL, or why there is no new file, in scratch memory. */
const char *export_file_finish(ExportFile *export_file);
