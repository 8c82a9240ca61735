/* Where the files that come with jvmscope are. */
#pragma once

/* A path from the directory of the executable, made absolute. To be freed with free. */
char *data_get_executable_path(const char *relative);

/* The path of a file or directory such as "lessons": in ../share/jvmscope from the executable if that exists, else in
 * the checkout that it was built from. To be freed with free. */
char *data_get_path(const char *name);
