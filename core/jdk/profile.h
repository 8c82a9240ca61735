/* The profiles of the supported releases. JDK 17's is complete, and each later one is its predecessor's with some
 * changes. */
#pragma once

#include "runtime/native.h"

/* Fills in `profile` for the release whose classes `source` has. Returns false if that release is not supported. */
[[nodiscard]] bool jdk_select_profile(JdkProfile *profile, const BootClassSource *source, VmError *error);

/* The same for a given release. */
[[nodiscard]] bool jdk_create_profile(JdkProfile *profile, int release, VmError *error);

/* profiles/jdk17.c */
void jdk17_initialize_profile(JdkProfile *profile);

/* Each applies the changes since the previous long-term release, as far as `profile->release` has them. */
void jdk21_update_profile(JdkProfile *profile);
void jdk25_update_profile(JdkProfile *profile);

/* The parts that these profiles share: boot.c, launcher.c and injected_fields.c. */
NativeFunction jdk_boot, jdk_shut_down, jdk_launch;
InjectedFields jdk_find_injected_fields(const JdkProfile *profile, const Class *type, Injector injector);
