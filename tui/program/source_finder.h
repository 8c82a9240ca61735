/* Finding the source of a class that was compiled elsewhere: beside its class file, in its jar, or in the JDK's
 * src.zip.
 *
 * A wrong line is worse than none, so a source that was changed after its class was compiled is not used. */
#pragma once

#include "program/java_source.h"
#include "program/jdk.h"

typedef struct SourceFinder SourceFinder;

/* The arguments must outlive it. `encoding` may be NULL. */
SourceFinder *source_finder_new(const Jdk *jdk, const char *class_path, const char *encoding);
void source_finder_free(SourceFinder *finder);

/* `class_name` is like p/Outer$Inner; `source_file` may be NULL. The result is the caller's, and NULL if there is none.
 * Its path is NULL if it came out of an archive. */
JavaSource *source_finder_find(SourceFinder *finder, const char *class_name, const char *source_file);
