/* The profile of JDK 17. */
#include "jdk/natives/natives.h"
#include "jdk/profile.h"

/* JDK 7 and 8, and later ones by default, have interned "java" before a program starts. Books on intern() use that. */
static const char *const interned_strings[] = {"java", nullptr};

/* HotSpot sorts methods by the address of their names. It creates these at start-up, so their order is fixed. */
static const char *const object_slot_names[] = {"finalize", "equals", "toString", "hashCode", "clone", nullptr};

static const char *format_no_such_field(Vm *, const Class *, NameAndType member) {
    return member.name;
}

static const char *format_unpermitted_subclass(Vm *vm, const Class *type, const Class *sealed) {
    const char *relation = !class_is_interface(sealed) ? "inherit from sealed class"
                           : class_is_interface(type)  ? "extend sealed interface"
                                                       : "implement sealed interface";
    return host_format(vm->host, "class %s cannot %s %s", class_java_name(vm, type), relation,
                       class_java_name(vm, sealed));
}

static const char *format_wrong_argument_count(Vm *, int32_t, int32_t) {
    return "wrong number of arguments";
}

void jdk17_initialize_profile(JdkProfile *profile) {
    *profile = (JdkProfile){
        .jni_version = 10 << 16,
        .boot_sequence = {jdk_boot, jdk_launch, jdk_shut_down},
        .well_known = well_known_default_symbols,
        .natives = {.tables = native_tables,
                    .intrinsic_tables = intrinsic_tables,
                    .mark_hash_shift = 8,
                    .dumps_hidden_frames = true},
        .messages = {format_no_such_field, format_unpermitted_subclass, format_wrong_argument_count},
        .hidden_annotation = "Ljdk/internal/vm/annotation/Hidden;",
        .interned_strings = interned_strings,
        .object_slot_names = object_slot_names,
        .field_layout = {.find_injected_fields = jdk_find_injected_fields,
                         .contended_annotation = "Ljdk/internal/vm/annotation/Contended;"},
        .metadata_sizes = {.instance_klass = 464,
                           .const_method = 48,
                           .pool_cache = 40,
                           .member_entry = 32,
                           .call_site_entry = 32,
                           .field_info = 12},
    };
}
