/* The profiles of JDK 22 to 25. */
#include "jdk/profile.h"

static const char *format_unpermitted_subclass(Vm *vm, const Class *type, const Class *sealed) {
    return host_format(vm->host, "Failed listed permitted subclass check: class %s is not a permitted subclass of %s",
                       class_java_name(vm, type), class_java_name(vm, sealed));
}

void jdk25_update_profile(JdkProfile *profile) {
    if (profile->release >= 22) {
        profile->messages.format_unpermitted_subclass = format_unpermitted_subclass;
        profile->natives.first_thread_id = 4;
        profile->natives.has_class_frame_info = true;
    }
    if (profile->release >= 24) {
        profile->jni_version = 24 << 16;
        profile->natives.mark_hash_shift = 11;
    }
    if (profile->release >= 25) {
        profile->natives.has_tanh_and_cbrt = true;
        profile->field_layout.groups_references = true;
        profile->metadata_sizes.instance_klass = 472;
        profile->metadata_sizes.pool_cache = 64;
        profile->metadata_sizes.member_entry = 24;
        profile->metadata_sizes.has_entry_arrays = true;
    }
}
