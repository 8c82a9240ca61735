/* A copy of a program, with the head of a lesson that starts it on any machine. */
#pragma once

#include "base/options.h"
#include "debugger/command.h"
#include "debugger/notice.h"

#define BUNDLE_MAX_MEGABYTES 64

typedef struct Bundle {
    GPtrArray *names, *contents; /* paths in the directory, and their GBytes */
    size_t size;
    char *program, *flags; /* the values of those lines of the head */
    int jdk_version;
    bool has_libraries;
} Bundle;

/* Copies what the session runs now. It is to be freed even on failure, when the session's notice says why. */
bool bundle_take(Bundle *bundle, Session *session);
Bundle bundle_copy(const Bundle *bundle);
void bundle_free(Bundle *bundle);

bool bundle_has_same_files(const Bundle *a, const Bundle *b);

/* Each copies the file at `path`. On failure the session's notice says why. `name` is relative to the class path. */
bool bundle_add_resource(Bundle *bundle, Session *session, const char *name, const char *path);
bool bundle_add_library(Bundle *bundle, Notice *notice, const char *path);

/* The lines of the lesson's head that follow the title, in scratch memory. */
const char *bundle_format_head(const Bundle *bundle);

/* Writes the files and `script` into `directory`, which is created if necessary. */
bool bundle_write(const Bundle *bundle, const char *directory, const char *script, VmError *error);

/* The options from number `first` on that bear on the run and on no one machine, each after a space. */
const char *bundle_flags(const Options *options, size_t first);
