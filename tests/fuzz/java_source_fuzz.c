/* Any bytes make a source whose text is UTF-8 with plain line ends. */
#include <stdlib.h>

#include "program/java_source.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    g_autoptr(GBytes) bytes = g_bytes_new(data, size);
    g_autoptr(JavaSource) source = java_source_new("Fuzz.java", bytes, NULL);
    if (!g_utf8_validate(source->text, -1, NULL) || strchr(source->text, '\r'))
        abort();
    g_ptr_array_unref(java_source_comment_flags(source));
    return 0;
}
