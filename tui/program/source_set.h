/* Which sources belong to a program: the one that the user named, and the files near it whose classes it mentions.
 *
 * javac finds a class only in a file named for it, in a directory named for its package. Learners' files are neither,
 * so the set gives each a path that is, and javac compiles copies. A file that nothing mentions is never shown to it.
 */
#pragma once

#include "base/options.h"
#include "program/java_source.h"

typedef struct Unit {
    const JavaSource *source;
    char *staged;  /* the path of the copy, relative to where javac runs */
    bool named;    /* javac is told to compile it; the others it reads from STAGED_SOURCES if it needs them */
    bool optional; /* only a string mentions it, or it merely lies in the directory: the program may do without it */
} Unit;

#define STAGED_SOURCES "src"

typedef struct SourceSet {
    GArray *units;      /* of Unit; the first is the main source */
    GPtrArray *sources; /* every JavaSource that was looked at */
    char *root;         /* the directory of the unnamed package, where resources are */
} SourceSet;

/* `options->program` is a source, or a directory of them. In a directory the main source is the one that declares the
 * class that --entry names, if it names one. The main source may be a fragment. NULL on failure. */
SourceSet *source_set_gather(const Options *options, bool allows_compact_source, VmError *error);

/* A set of sources that are not in files. Each of `texts` declares a type. */
SourceSet *source_set_from_texts(Strings texts);
void source_set_free(SourceSet *set);

static inline Unit *source_set_unit(const SourceSet *set, size_t index) {
    return &g_array_index(set->units, Unit, index);
}

/* The source of a class, given as p/Outer$Inner, and its SourceFile attribute or NULL. NULL if it is not in the set. */
const JavaSource *source_set_find(const SourceSet *set, const char *class_name, const char *source_file);
