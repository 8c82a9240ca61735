/* Any bytes are refused as a module image, with a message, or give only classes that lie where they should. */
#include <glib.h>
#include <stdlib.h>

#include "jdk/jimage.h"

static bool lies_in(Bytes part, Bytes whole) {
    return part.data >= whole.data && part.size <= whole.size &&
           (size_t)(part.data - whole.data) <= whole.size - part.size;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    if (g_mkdir_with_parents("lib", 0700) != 0 ||
        !g_file_set_contents_full("lib/modules", (const char *)data, (gssize)size, G_FILE_SET_CONTENTS_NONE, 0600,
                                  NULL))
        abort();
    Host host = {.arena = arena_create(2 * METADATA_REGION_SIZE)};
    Bytes store = {arena_add_region(host.arena, METADATA_REGION_SIZE), METADATA_REGION_SIZE};
    host.metadata = metadata_allocator_create((void *)store.data, METADATA_REGION_SIZE);
    VmError error = {""};
    Jimage *image = jimage_open(&host, ".", &error);
    if (!image && !error.message[0])
        abort();
    static const char *const names[] = {"java/lang/Object", "java/lang/String", "java/lang/String", "java/util/List"};
    for (size_t i = 0; image && i < G_N_ELEMENTS(names); i++) {
        const char *module = jimage_find_module(image, names[i], strlen("java/lang"));
        Bytes found = module ? jimage_find_class(image, module, names[i]) : (Bytes){0};
        if (found.data && !lies_in(found, jimage_get_bytes(image)) && !lies_in(found, store))
            abort();
    }
    arena_destroy(host.arena);
    return 0;
}
