/* The JdkProfile of each release, and its well-known classes and members against the installed JDKs. */
#include <criterion/criterion.h>
#include <glib.h>

#include "jdk/profile.h"
#include "support/installed_jdk.h"

static void append_if_missing(GString *missing, const JdkProfile *profile, const void *found, MemberSymbol symbol) {
    if (!found)
        g_string_append_printf(missing, "%s.%s ", strrchr(profile->well_known.class_names[symbol.owner], '/') + 1,
                               symbol.name);
}

/* Lists the classes that the JDK lacks, and then the members that it lacks in the other classes. */
static void list_missing_entries(Vm *vm, GString *missing) {
    const WellKnownSymbols *symbols = &vm->profile->well_known;
    if (_setjmp(vm->host->abort_target))
        cr_assert_fail("resolution aborted: %s", vm_failure(vm));
    for (WellKnownClass id = WK_NO_CLASS + 1; id < WELL_KNOWN_CLASS_LIMIT; id++) {
        if (!well_known_class_if_any(vm, id))
            g_string_append_printf(missing, "%s ", symbols->class_names[id]);
    }
    for (WellKnownField id = WK_NO_FIELD + 1; id < WELL_KNOWN_FIELD_LIMIT; id++) {
        if (well_known_class_if_any(vm, symbols->fields[id].owner))
            append_if_missing(missing, vm->profile, well_known_field_if_any(vm, id), symbols->fields[id]);
    }
    for (WellKnownMethod id = WK_NO_METHOD + 1; id < WELL_KNOWN_METHOD_LIMIT; id++) {
        if (well_known_class_if_any(vm, symbols->methods[id].owner))
            append_if_missing(missing, vm->profile, well_known_method_if_any(vm, id), symbols->methods[id]);
    }
}

/* Every entry must resolve, except those that match one of the space-separated `optional_patterns`. */
static void check_release(int release, const char *optional_patterns) {
    Vm *vm = installed_jdk_create_vm(release);
    cr_expect_eq(vm->profile->release, release);
    g_autoptr(GString) missing = g_string_new(nullptr);
    list_missing_entries(vm, missing);
    g_auto(GStrv) names = g_strsplit(g_strstrip(missing->str), " ", -1);
    g_auto(GStrv) optional_names = g_strsplit(optional_patterns, " ", -1);
    for (char **name = names; *name; name++) {
        bool is_optional = false;
        for (char **pattern = optional_names; *pattern; pattern++)
            is_optional |= g_pattern_match_simple(*pattern, *name);
        cr_expect(is_optional, "JDK %d has no %s", release, *name);
    }
    vm_destroy(vm);
}

/* These fields came with updates, so a release may or may not have them. */
#define BIRTH_TIME "UnixFileAttributes.birthtime_available UnixFileAttributes.st_birthtime_nsec "
#define ADDED_AFTER_21                                                                                                 \
    "java/lang/ClassFrameInfo Class.modifiers Class.primitive Class.protectionDomain StackFrameInfo.name "             \
    "StackFrameInfo.type ResolvedMethodName.vmholder "
#define MOVED_TO_FIELD_HOLDER "Thread.daemon Thread.priority Thread.stackSize Thread.threadStatus "

Test(jdk_profile, well_known_entries_resolve_on_jdk_17) {
    check_release(17, BIRTH_TIME ADDED_AFTER_21 "java/lang/ScopedValue$Carrier java/lang/Thread$FieldHolder "
                                                "java/lang/ThreadBuilders$BoundVirtualThread Thread.holder");
}

Test(jdk_profile, well_known_entries_resolve_on_jdk_21) {
    check_release(21, BIRTH_TIME ADDED_AFTER_21 MOVED_TO_FIELD_HOLDER);
}

Test(jdk_profile, well_known_entries_resolve_on_jdk_25) {
    check_release(
        25, MOVED_TO_FIELD_HOLDER
        "jdk/internal/reflect/DelegatingClassLoader jdk/internal/reflect/MagicAccessorImpl StackFrameInfo.memberName "
        "Thread.inheritedAccessControlContext AccessControlContext.is* AccessControlContext.privilegedContext");
}

Test(jdk_profile, every_release_from_17_to_25_has_a_profile) {
    static JdkProfile profile;
    VmError error;
    for (int release = 17; release <= 25; release++) {
        cr_assert(jdk_create_profile(&profile, release, &error), "%s", error.message);
        cr_expect_eq(profile.class_file_version, release + 44);
        cr_expect_str_eq(profile.well_known.methods[WK_DirectByteBuffer_init].descriptor,
                         release < 21 ? "(JI)V" : "(JJ)V");
    }
}

Test(jdk_profile, other_releases_are_rejected_by_name) {
    static JdkProfile profile;
    VmError error;
    cr_expect_not(jdk_create_profile(&profile, 16, &error));
    cr_expect(strstr(error.message, "JDK 16"), "%s", error.message);
    cr_expect_not(jdk_create_profile(&profile, 26, &error));
    cr_expect(strstr(error.message, "JDK 26"), "%s", error.message);
}
