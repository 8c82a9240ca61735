/* Native libraries and the module image. The JDK's own libraries count as built in: their natives are this VM's. */
#include "host/aliases.h"
#include "host/files.h"
#include "jdk/natives/addresses.h"

static Slot map_library_name(Vm *vm, Slot *args) {
    enum { MAX_NAME_LENGTH = 240 };
    if (string_length(vm, require_non_null(vm, args[0].ref)) > MAX_NAME_LENGTH)
        throw_new(vm, "java/lang/IllegalArgumentException", "name too long");
    return slot_ref(string_new(vm, host_format(vm->host, "lib%s.so", string_to_utf8(vm, args[0].ref))));
}

/* From libzip.so to zip, if the JDK has such a library. */
static Slot find_builtin(Vm *vm, Slot *args) {
    const char *file = string_to_utf8(vm, args[0].ref);
    int length = (int)strlen(file) - (int)strlen("lib.so");
    if (length <= 0 ||
        file_check_access(vm->host, host_format(vm->host, "%s/lib/%s", vm->options->java_home, file), GUEST_F_OK))
        return slot_ref(0);
    return slot_ref(string_new(vm, host_format(vm->host, "%.*s", length, file + strlen("lib"))));
}

#define LIBRARY "jdk/internal/loader/NativeLibraries$NativeLibraryImpl"

static Slot map_image(Vm *vm, Slot *args) {
    if (native_phase(vm) > 0)
        return slot_ref(native_roots(vm)[0]);
    if (strcmp(alias_to_host_path(vm->host, string_to_platform(vm, args[0].ref)),
               host_format(vm->host, "%s/lib/modules", vm->options->java_home)) != 0)
        return slot_ref(0);
    Bytes image = vm->boot_source.mapping;
    memory_wrap(vm, 1, arena_offset(vm->arena, image.data), image.size);
}

#define LIBRARIES "jdk/internal/loader/NativeLibraries."

const Native natives_libraries[] = {
    {"java/lang/System.mapLibraryName:(Ljava/lang/String;)Ljava/lang/String;", map_library_name, 0},
    {LIBRARIES "findBuiltinLib:(Ljava/lang/String;)Ljava/lang/String;", find_builtin, 0},
    {LIBRARIES "findEntry0:(L" LIBRARY ";Ljava/lang/String;)J", native_nothing, NATIVE_PURE},
    {"jdk/internal/loader/NativeLibrary.findEntry0:(JLjava/lang/String;)J", native_nothing, NATIVE_PURE},
    {"jdk/internal/jimage/NativeImageBuffer.getNativeMap:(Ljava/lang/String;)Ljava/nio/ByteBuffer;", map_image, 0},
    {0},
};
