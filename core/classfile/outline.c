#include "jvmscope/outline.h"

#include <string.h>

#include "classfile/classfile.h"
#include "host/host.h"

int outline_release(Bytes bytes) {
    if (bytes.size < 8 || read_u4(bytes.data) != 0xCAFEBABE || read_u2(bytes.data + 6) < CLASSFILE_MIN_VERSION)
        return 0;
    return read_u2(bytes.data + 6) - CLASSFILE_MIN_VERSION + 1;
}

static void describe(ClassOutline *outline, const ClassFile *file, MetaspaceArena *metaspace) {
    const char **supertypes = metaspace_arena_allocate(metaspace, (file->interface_count + 1) * sizeof *supertypes);
    size_t count = 0;
    if (file->super_class)
        supertypes[count++] = constant_name(file, file->super_class);
    for (int i = 0; i < file->interface_count; i++)
        supertypes[count++] = constant_name(file, file->interfaces[i]);
    MethodOutline *methods = metaspace_arena_allocate(metaspace, file->method_count * sizeof *methods);
    for (int i = 0; i < file->method_count; i++)
        methods[i] = (MethodOutline){file->methods[i].name, file->methods[i].descriptor, file->methods[i].access};
    outline->file = file;
    outline->access = file->access;
    outline->name = file->name;
    outline->source_file = file->source_file;
    outline->supertypes = (Strings){supertypes, count};
    outline->methods = methods;
    outline->method_count = file->method_count;
}

bool outline_read(ClassOutline *outline, Bytes bytes, VmError *error) {
    *outline = (ClassOutline){.memory = arena_create(METADATA_REGION_MIN_SIZE + ((size_t)2 << 20))};
    void *region = outline->memory ? arena_add_region(outline->memory, METADATA_REGION_MIN_SIZE) : NULL;
    if (!region) {
        outline_free(outline);
        return vm_error_set(error, "there is not enough address space to read a class file");
    }
    MetaspaceArena metaspace = {.metadata = metadata_allocator_create(region, METADATA_REGION_MIN_SIZE)};
    /* The parsed attributes point into the bytes, which the caller may free. */
    if (bytes.size > 0)
        bytes.data = memcpy(metaspace_arena_allocate(&metaspace, bytes.size), bytes.data, bytes.size);
    ClassError cause;
    ParseOptions options = {.max_version = CLASSFILE_MAX_VERSION, .preview = true};
    const ClassFile *file = classfile_parse(&metaspace, bytes, &options, &cause);
    if (!file) {
        outline_free(outline);
        return vm_error_set(error, "%s", cause.message);
    }
    describe(outline, file, &metaspace);
    return true;
}

bool outline_has_annotation(const ClassOutline *outline, const MethodOutline *method, const char *descriptor) {
    const ClassFile *file = outline->file;
    return classfile_has_annotation(
        file, method ? file->methods[method - outline->methods].attributes : file->attributes, descriptor);
}

void outline_free(ClassOutline *outline) {
    arena_destroy(outline->memory);
    *outline = (ClassOutline){0};
}
