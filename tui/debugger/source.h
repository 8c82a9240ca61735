/* The source files of classes, split into lines. */
#pragma once

#include "base/line.h"
#include "debugger/run.h"

typedef struct Source {
    const char *path; /* NULL for one of the JDK's */
    char **lines;     /* line N is item N-1 */
    int count;
    const char **closers; /* for each: what ends the block comment or text block in which it starts, or NULL */
} Source;

GHashTable *sources_create(void);

/* NULL if it cannot be found. */
const Source *source_of(const Run *run, const Class *type);
const Source *source_named(const Run *run, const char *class_name, const char *source_file);

/* Adds line `number`, coloured as Java. */
void source_add_line(Line *line, const Source *source, int number);
