/* What a recorded run has used besides its classes, and which of it a recording can hold. */
#pragma once

#include "debugger/run.h"
#include "export/bundle.h"

/* Accumulated over all the runs of a recording, which may restart the program. */
typedef struct Dependencies {
    GHashTable *read_paths, *library_paths; /* sets of strings */
    bool modified_files, read_entropy;
    uint64_t history_number; /* of the run that `seen_path_count` refers to */
    size_t seen_path_count;
} Dependencies;

Dependencies dependencies_create(void);
void dependencies_free(Dependencies *dependencies);

/* Adds what the session's current run has used so far. */
void dependencies_update(Dependencies *dependencies, const Run *run);

/* Adds the class path resources and the native libraries to `bundle`, and appends to `external_paths` the other files
 * that the program has read. On failure the session's notice says why. */
[[nodiscard]] bool dependencies_copy(const Dependencies *dependencies, Session *session, Bundle *bundle,
                                     GPtrArray *external_paths);
