/* The directory layout of Maven and Gradle: MODULE/src/SET/java and MODULE/src/SET/resources, where SET is main, test
 * or another source set. Every other set depends on main. Build files are not read. */
#pragma once

#include <glib.h>

/* If the source at `path` is in a set other than main, returns the path of MODULE/src/main/java; else nullptr. */
char *project_get_main_root(const char *path);

/* Adds to `directories` each resource directory that the source at `path` can use, unless it is there already. */
void project_add_resource_directories(GPtrArray *directories, const char *path);
