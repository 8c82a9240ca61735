/* The injected fields of JDK 17 and later. */
#include "jdk/profile.h"

typedef struct InjectedField {
    const char *name, *descriptor;
    Injector injector;
    uint8_t first_release;       /* 0 for all */
    const char *unless_declared; /* the field that some releases declare instead, or null */
} InjectedField;

#define OBJECT "Ljava/lang/Object;"
#define ADDRESS "J"

/* A program cannot write this VM's own fields. An offset into a loader's Metaspace arena comes with a holder, which
 * keeps that loader alive. */
#define OWN(field_name, type) {field_name, type, .injector = INJECTED_BY_JVMSCOPE}
#define HOTSPOT(field_name, type, ...) {field_name, type, .injector = INJECTED_BY_HOTSPOT, __VA_ARGS__}
#define FIELDS(...)                                                                                                    \
    (const InjectedField[]) {                                                                                          \
        __VA_ARGS__, {                                                                                                 \
        }                                                                                                              \
    }

static const struct {
    const char *class_name;
    const InjectedField *fields; /* up to one with no name */
} injections[] = {
    {"java/lang/String", FIELDS(HOTSPOT("flags", "B"))},
    {"java/lang/Class", FIELDS(HOTSPOT("klass", ADDRESS), HOTSPOT("array_klass", ADDRESS), HOTSPOT("oop_size", "I"),
                               HOTSPOT("static_oop_field_count", "I"),
                               HOTSPOT("protection_domain", OBJECT, .unless_declared = "protectionDomain"),
                               HOTSPOT("signers", OBJECT, .unless_declared = "signers"), HOTSPOT("source_file", OBJECT),
                               HOTSPOT("init_lock", OBJECT, .first_release = 24), OWN("vm_protection_domain", OBJECT),
                               OWN("vm_signers", OBJECT))},
    {"java/lang/ClassLoader", FIELDS(HOTSPOT("loader_data", ADDRESS), OWN("vm_loader", "J"))},
    {"java/lang/Module", FIELDS(HOTSPOT("module_entry", ADDRESS), OWN("vm_record", "I"), OWN("vm_holder", OBJECT))},
    {"java/lang/Thread", FIELDS(HOTSPOT("jvmti_thread_state", ADDRESS, .first_release = 19),
                                HOTSPOT("jvmti_VTMS_transition_disable_count", "I", .first_release = 21),
                                HOTSPOT("jvmti_is_in_VTMS_transition", "Z", .first_release = 21),
                                HOTSPOT("jfr_epoch", "S", .first_release = 19))},
    {"java/lang/VirtualThread", FIELDS(HOTSPOT("objectWaiter", ADDRESS, .first_release = 24))},
    {"java/lang/InternalError", FIELDS(HOTSPOT("during_unsafe_access", "Z"))},
    {"java/lang/StackFrameInfo", FIELDS(HOTSPOT("version", "S"))},
    {"java/lang/invoke/MemberName",
     FIELDS(HOTSPOT("vmindex", ADDRESS), OWN("vm_method", "I"), OWN("vm_field", "I"), OWN("vm_holder", OBJECT))},
    {"java/lang/invoke/ResolvedMethodName",
     FIELDS(HOTSPOT("vmholder", OBJECT, .unless_declared = "vmholder"), HOTSPOT("vmtarget", ADDRESS),
            OWN("vm_method", "I"), OWN("vm_holder", OBJECT))},
    {"java/lang/invoke/MethodHandleNatives$CallSiteContext",
     FIELDS(HOTSPOT("vmdependencies", ADDRESS), HOTSPOT("last_cleanup", "J"))},
    {"java/lang/invoke/CallSite", FIELDS(HOTSPOT("vmdependencies", ADDRESS, .unless_declared = "context"),
                                         HOTSPOT("last_cleanup", "J", .unless_declared = "context"))},
    {"jdk/internal/vm/StackChunk",
     FIELDS(HOTSPOT("cont", OBJECT), HOTSPOT("flags", "B"), HOTSPOT("pc", ADDRESS), HOTSPOT("maxThawingSize", "I"),
            HOTSPOT("lockStackSize", "B", .first_release = 24))},
};

static bool declares_field(const ClassFile *file, const char *name) {
    for (uint32_t i = 0; name && i < file->field_count; i++) {
        if (strcmp(file->fields[i].name, name) == 0)
            return true;
    }
    return false;
}

InjectedFields jdk_find_injected_fields(const JdkProfile *profile, const Class *type, Injector injector) {
    InjectedFields found = {};
    for (size_t i = 0; !type->loader->object && i < sizeof injections / sizeof injections[0]; i++) {
        if (strcmp(injections[i].class_name, type->name) != 0)
            continue;
        for (const InjectedField *field = injections[i].fields; field->name; field++) {
            if (field->injector == injector && profile->release >= field->first_release &&
                !declares_field(type->file, field->unless_declared))
                found.items[found.count++] = (NameAndType){field->name, field->descriptor};
        }
    }
    return found;
}
