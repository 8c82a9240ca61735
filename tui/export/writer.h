/* What each format does with snapshots. All the snapshots of one file have the same size. */
#pragma once

#include "export/screen_snapshot.h"

/* A writer's own struct begins with this, and is zeros otherwise. */
typedef struct Sink {
    FILE *out; /* a file with no name, which is put in place only if all went well */
    const char *title;
    int count;     /* of the snapshots before this one */
    char *failure; /* the first, or NULL; after one, only `finish` is called */
} Sink;

typedef struct Writer {
    size_t size; /* of its struct */
    void (*add)(Sink *sink, const ScreenSnapshot *snapshot);
    void (*finish)(Sink *sink); /* also frees what it holds; may be NULL */
} Writer;

/* Returns false. */
PRINTF_LIKE(2) bool sink_fail(Sink *sink, const char *format, ...);
