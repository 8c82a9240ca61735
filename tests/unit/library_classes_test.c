/* The parser and the verifier on real classes, whole and damaged. */
#include <criterion/criterion.h>
#include <stdlib.h>
#include <string.h>

#include "jdk/jimage.h"
#include "support/class_check.h"
#include "support/jdk.h"

static Jimage *open_image(void) {
    static Host host;
    VmError error;
    host.arena = arena_create(2 * METADATA_REGION_SIZE);
    host.metadata = metadata_allocator_create(arena_add_region(host.arena, METADATA_REGION_SIZE), METADATA_REGION_SIZE);
    Jimage *image = jimage_open(&host, test_jdk_home(), &error);
    cr_assert(image, "%s", error.message);
    return image;
}

/* Starts from Object, and goes on to the classes that each one names. */
Test(library_classes, all_pass_as_untrusted) {
    enum { SAMPLE = 2000 };
    static const char *names[SAMPLE] = {"java/lang/Object"};
    size_t count = 1;
    Jimage *image = open_image();
    MetaspaceArena metaspace = class_check_pool();
    for (size_t i = 0; i < count; i++) {
        Bytes bytes = jimage_find_class(image, "java.base", names[i]);
        ClassError error;
        cr_assert(class_check(bytes, &error), "%s: %s", names[i], error.message);
        const ClassFile *file = classfile_parse(
            &metaspace, bytes, &(ParseOptions){.max_version = CLASSFILE_MAX_VERSION, .trusted = true}, &error);
        for (uint16_t index = 1; index < file->constant_count && count < SAMPLE; index++) {
            const char *name = file->tags[index] == CONSTANT_CLASS ? constant_name(file, index) : NULL;
            size_t known = 0;
            while (name && known < count && strcmp(names[known], name) != 0)
                known++;
            if (known == count && jimage_find_class(image, "java.base", name).data)
                names[count++] = name;
        }
    }
    cr_expect_eq(count, SAMPLE);
}

/* Each damaged copy is a block of its own, so that a sanitizer sees any read past its end. */
Test(library_classes, are_refused_or_analysed_when_damaged) {
    Bytes whole = jimage_find_class(open_image(), "java.base", "java/util/StringJoiner");
    unsigned seed = 1;
    int passed = 0;
    int malformed = 0;
    int unverifiable = 0;
    for (int round = 0; round < 4000; round++) {
        uint8_t *bytes = memcpy(malloc(whole.size), whole.data, whole.size);
        for (int change = 0; change <= round % 3; change++)
            bytes[(size_t)rand_r(&seed) % whole.size] = (uint8_t)rand_r(&seed);
        ClassError error;
        if (class_check((Bytes){bytes, whole.size}, &error))
            passed++;
        else if (strcmp(error.type, "java/lang/VerifyError") == 0)
            unverifiable++;
        else
            malformed++;
        free(bytes);
    }
    cr_expect(passed > 0 && malformed > 0 && unverifiable > 0);
}
