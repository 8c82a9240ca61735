/* Reading members of jars and zip files. A member is followed by a zero; NULL if it is absent, damaged or too large. */
#pragma once

#include "base/util.h"

GBytes *zip_read(const char *path, const char *name);

/* A zip file whose members lie in a directory for each module, as src.zip's do, opened for many look-ups. One that
 * cannot be read is empty. Names are given without the module. */
typedef struct ZipIndex ZipIndex;

ZipIndex *zip_index_new(const char *path);
GBytes *zip_index_read(ZipIndex *index, const char *name);
void zip_index_free(ZipIndex *index);
