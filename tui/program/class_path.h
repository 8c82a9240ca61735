/* Reading from the directories and jars of a class path. */
#pragma once

#include <glib.h>

#include "jvmscope/outline.h"

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(ClassOutline, outline_free)

/* A file in a directory, or a member of a jar or zip file; NULL if it is not there. */
GBytes *container_read(const char *container, const char *name);

/* From the first entry of a class path that has it. If `container` is not NULL, it is set to a copy of that entry. */
GBytes *class_path_read(const char *class_path, const char *name, char **container);

/* `name` is like p/Name. False if the class is absent or malformed. */
bool class_path_read_outline(const char *class_path, const char *name, ClassOutline *outline);

/* Whether java takes a file of this name for a jar. */
bool class_path_is_jar(const char *path);

/* The class path with each entry that ends in a star replaced by the directory's jars, as java's launcher does. */
char *class_path_expand(const char *class_path);
