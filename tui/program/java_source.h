/* One Java source file: its text made clean, and what it declares. The file need not compile. */
#pragma once

#include "base/util.h"

typedef struct JavaSource {
    char *path;
    char *text;
    char *wrapped_text; /* what javac compiles if this is a fragment (see fragment.h); else nullptr */
    char *flaw; /* why it cannot be given to javac, or NULL. `text` has U+FFFD for bytes that could not be decoded */
    int flaw_line;
    char *package;           /* dotted; "" for none */
    GPtrArray *types;        /* the names of the top-level ones */
    GPtrArray *nested_types; /* and of all the others */
    const char *public_type; /* or NULL */
    bool has_main;
    bool compact; /* main stands outside any class (JLS 7.3) */
} JavaSource;

/* `encoding` is NULL for UTF-8. Takes off a BOM, ends lines with plain newlines, and turns the typographic spaces of
 * web pages into plain ones, except in literals. Lines keep their numbers. */
JavaSource *java_source_new(const char *path, GBytes *bytes, const char *encoding);
void java_source_free(JavaSource *source);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(JavaSource, java_source_free)

bool java_source_declares(const JavaSource *source, const char *type);

/* The number of the line that contains `position`, a pointer into `source->text`. */
int java_source_get_line(const JavaSource *source, const char *position);

/* The file's name, without its directory and its extension. */
char *java_source_stem(const JavaSource *source);

/* The words in its comments that look like JVM flags, as in "VM Args: -Xms20M -Xmx20M". */
GPtrArray *java_source_comment_flags(const JavaSource *source);
