/* The classes and native libraries of a lesson.
 *
 * The build compiles the course into directories that are named for a digest of their sources (lessons/Compile.java),
 * so an edited lesson finds none. Then a plain .java program is compiled like any other, and anything else by the same
 * tool, into the cache. */
#pragma once

#include "lesson/lesson.h"
#include "program/cache.h"

typedef struct Compiled {
    char *directory;   /* NULL if there is nothing to compile, or that is left to program_prepare */
    CacheEntry *entry; /* that holds the directory, or NULL */
    bool has_libraries;
} Compiled;

/* `given` are the user's options, and `program` is as the head names it. It is to be closed even on failure. */
bool compiled_open(Compiled *compiled, const Lesson *lesson, const Options *given, const char *program, Error *error);
void compiled_close(Compiled *compiled);
