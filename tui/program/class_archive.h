/* javac names the class files of the cache in UTF-8, and a JVM looks for them in the locale's charset. Where the two
 * differ, the program also needs its classes in a jar, whose entry names are UTF-8 in every locale. */
#pragma once

#include "program/cache.h"
#include "program/program.h"

#define CLASS_ARCHIVE_NAME "classes.jar"

/* Whether a class file of `classes` has a name that is not ASCII, and the locale's charset is not UTF-8. */
bool class_archive_is_needed(const CacheEntry *classes);

/* Returns an entry that holds the files of `classes` as CLASS_ARCHIVE_NAME, or nullptr with `error` set. */
CacheEntry *class_archive_open(const CacheEntry *classes, const Jdk *jdk, Error *error);
