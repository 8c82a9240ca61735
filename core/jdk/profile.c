#include "jdk/profile.h"

constexpr int OLDEST_RELEASE = 17;
constexpr int NEWEST_RELEASE = 25;

/* JVMS 4.1: the class files of release N have the major version N + 44. */
constexpr int CLASS_FILE_VERSION_OFFSET = 44;
static_assert(NEWEST_RELEASE + CLASS_FILE_VERSION_OFFSET == CLASSFILE_MAX_VERSION);

bool jdk_create_profile(JdkProfile *profile, int release, VmError *error) {
    if (release < OLDEST_RELEASE || release > NEWEST_RELEASE)
        return vm_error_set(error, "the class library is that of JDK %d; jvmscope works with JDK 17, 21 and 25",
                            release);
    jdk17_initialize_profile(profile);
    profile->release = release;
    profile->class_file_version = (uint16_t)(release + CLASS_FILE_VERSION_OFFSET);
    jdk21_update_profile(profile);
    jdk25_update_profile(profile);
    return true;
}

bool jdk_select_profile(JdkProfile *profile, const BootClassSource *source, VmError *error) {
    constexpr size_t major_version_offset = 6;
    Bytes object = boot_source_find_class(source, "java.base", "java/lang/Object");
    if (object.size < major_version_offset + 2)
        return vm_error_set(error, "the JDK's class java/lang/Object cannot be read: Truncated class file");
    return jdk_create_profile(profile, read_u2(object.data + major_version_offset) - CLASS_FILE_VERSION_OFFSET, error);
}
