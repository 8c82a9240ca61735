/* Starting from a class file, wherever it lies and whatever it is called. */
#pragma once

#include "program/cache.h"
#include "program/program.h"

typedef struct LooseClass {
    char *name;       /* such as p/Main */
    char *root;       /* the directory to put on the class path */
    CacheEntry *copy; /* if it did not lie in its package's directory: copies of it and its neighbours, which do */
} LooseClass;

bool loose_class_locate(LooseClass *placed, const char *path, const Jdk *jdk, Error *error);
