#include "support/installed_jdk.h"

#include <criterion/criterion.h>
#include <glib.h>

Vm *installed_jdk_create_vm(int release) {
    g_autofree char *version = g_strdup_printf("%d", release);
    g_autofree char *home = nullptr;
    char *command[] = {SOURCE_DIR "/tests/jdks", version, nullptr};
    int status = 0;
    cr_assert(g_spawn_sync(nullptr, command, nullptr, G_SPAWN_STDERR_TO_DEV_NULL, nullptr, nullptr, &home, nullptr,
                           &status, nullptr));
    cr_assert_eq(status, 0, "%s failed", command[0]);
    if (!*g_strstrip(home))
        cr_skip_test("JDK %d is not installed", release);
    VmOptions options = vm_default_options();
    options.java_home = g_intern_string(home);
    options.class_path = ".";
    VmError error;
    Vm *vm = vm_create(&options, &error);
    cr_assert(vm, "%s", error.message);
    return vm;
}
