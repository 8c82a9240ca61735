/* What a class file declares, read with no VM: enough to choose a main class and to put the file in its package. */
#pragma once

#include "jvmscope/vm.h"

typedef struct MethodOutline {
    const char *name, *descriptor;
    uint16_t access;
} MethodOutline;

typedef struct ClassOutline {
    const char *name;        /* such as java/util/Map$Entry */
    const char *source_file; /* or NULL */
    Strings supertypes;      /* the superclass, if there is one, and the interfaces */
    const MethodOutline *methods;
    size_t method_count;
    uint16_t access;
    const struct ClassFile *file;
    void *memory;
} ClassOutline;

/* The Java release that a class file was compiled for, such as 17; 0 if the bytes are not a class file. */
int outline_release(Bytes bytes);

/* False if the file is malformed. The outline does not point into `bytes`, and must be freed if it was read. */
bool outline_read(ClassOutline *outline, Bytes bytes, VmError *error);
void outline_free(ClassOutline *outline);

/* Whether `method`, or the class if that is NULL, has the run-time visible annotation with this `descriptor`. */
bool outline_has_annotation(const ClassOutline *outline, const MethodOutline *method, const char *descriptor);
