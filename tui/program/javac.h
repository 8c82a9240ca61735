/* Compiling a set of sources with the JDK's javac, through the cache. */
#pragma once

#include "program/cache.h"
#include "program/program.h"
#include "program/source_set.h"

/* The entry that holds the classes; NULL on failure. `libraries` is a class path, and may be empty. */
CacheEntry *javac_compile(const SourceSet *set, const Jdk *jdk, const Options *options, const char *libraries,
                          Error *error);
