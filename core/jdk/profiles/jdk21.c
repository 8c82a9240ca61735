/* The profiles of JDK 18 to 21. */
#include "classfile/descriptor.h"
#include "jdk/profile.h"

static const char *format_wrong_argument_count(Vm *vm, int32_t actual, int32_t expected) {
    return host_format(vm->host, "wrong number of arguments: %d expected: %d", actual, expected);
}

static const char *format_no_such_field(Vm *vm, const Class *named, NameAndType member) {
    char type[256];
    descriptor_format(type, sizeof type, member.descriptor);
    return host_format(vm->host, "Class %s does not have member field '%s %s'", class_java_name(vm, named), type,
                       member.name);
}

void jdk21_update_profile(JdkProfile *profile) {
    if (profile->release >= 18) {
        profile->messages.format_wrong_argument_count = format_wrong_argument_count;
        profile->natives.dumps_hidden_frames = false;
    }
    if (profile->release >= 19)
        profile->natives.first_thread_id = 2;
    if (profile->release >= 21) {
        profile->jni_version = 21 << 16;
        profile->well_known.methods[WK_DirectByteBuffer_init].descriptor = "(JJ)V";
        profile->messages.format_no_such_field = format_no_such_field;
        profile->metadata_sizes.const_method = 56;
        profile->metadata_sizes.pool_cache = 56;
        profile->metadata_sizes.call_site_entry = 16;
        profile->metadata_sizes.field_info = 6;
        profile->metadata_sizes.has_field_info_stream = true;
    }
}
