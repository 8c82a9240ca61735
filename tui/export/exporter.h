/* Playing a lesson or a plain program on the headless screen, into an export file. */
#pragma once

#include "export/export_file.h"
#include "lesson/player.h"

#define EXPORTER_DEFAULT_PACE 1500
#define EXPORTER_MAX_STEPS 5000 /* of a program for which no range is given */

typedef struct Exporter {
    ExportFile *export_file;
    const Options *options;
    PositionName from, to; /* both count */
    bool is_still;         /* only the first screen in the range is exported */
    bool names_lessons;    /* there are several */
} Exporter;

#define EXPORTER_START ((PositionName){STEP_START, 0})
#define EXPORTER_END ((PositionName){INT64_MAX, 0})

/* A failure is the export file's. */
void exporter_play_lesson(Exporter *exporter, const Lesson *lesson);
void exporter_play_program(Exporter *exporter, Session *session);
