/* Comparing paths, and listing a directory tree. */
#pragma once

#include <glib.h>

/* Returns the part of `path` below `directory`, "" if the two are equal, or nullptr if `path` is outside. The
 * comparison is lexical, so both must be canonical. */
const char *path_get_relative(const char *path, const char *directory);

/* Whether `path` is in `directory` once the symbolic links of both are resolved. `path` need not exist. */
bool path_resolves_inside(const char *path, const char *directory);

/* The sorted paths of all entries below `directory` that are not directories, hidden ones included. Symbolic links are
 * listed and not followed. */
GPtrArray *path_list_tree(const char *directory);
