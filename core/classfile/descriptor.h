/* The sizes and the names of the types in well-formed descriptors (JVMS 4.3). jvmscope/descriptor.h walks them. */
#pragma once

#include "host/host.h"
#include "jvmscope/descriptor.h"

/* The bytes that a field or element of this type takes. */
int descriptor_size(char first);

/* "int" for I, "void" for V, and so on; NULL for any other letter. */
const char *descriptor_primitive_name(char letter);

/* These write as snprintf does, and format types as Java source does: "int[]", "java.lang.String", and for the
 * parameters of a method "int, java.lang.String". */
size_t descriptor_format(char *out, size_t size, const char *type);
size_t descriptor_format_parameters(char *out, size_t size, const char *method_descriptor);
