/* A JdkProfile holds everything in which the releases of the JDK, and their HotSpots, differ.
 *
 * Invariants:
 *   - core/jdk fills in the profile before the first class is loaded, and it never changes afterwards.
 *   - Code outside core/jdk reads a named property, and never tests which release it is running. */
#pragma once

#include "runtime/injected_fields.h"
#include "runtime/well_known.h"

typedef struct JdkProfile JdkProfile;

/* The bodies of the VM procedures that start and stop the class library. Each follows the rules of native.h. */
typedef struct BootSequence {
    Slot (*boot)(Vm *vm, Slot *args);      /* initialises the class library, on the main thread */
    Slot (*launch)(Vm *vm, Slot *args);    /* calls `boot`, and then the program's main method */
    Slot (*shut_down)(Vm *vm, Slot *args); /* runs the shutdown hooks, on a thread of its own */
} BootSequence;

typedef struct FieldLayoutRules {
    InjectedFields (*find_injected_fields)(const JdkProfile *profile, const Class *type, Injector injector);
    const char *contended_annotation; /* a descriptor */
    bool groups_references;           /* a class's references come first if its superclass ends with one */
} FieldLayoutRules;

/* The sizes of HotSpot's metadata structures in bytes, as each libjvm's gHotSpotVMTypes gives them. */
typedef struct MetadataSizes {
    uint64_t instance_klass, const_method, pool_cache;
    uint64_t member_entry, call_site_entry; /* of the ConstantPoolCache */
    uint64_t field_info;                    /* an average, if it is compressed */
    bool has_field_info_stream;             /* field info is compressed, and has an array of status bytes beside it */
    bool has_entry_arrays;                  /* the entries of fields and of methods are in an array each */
} MetadataSizes;

/* The messages of exceptions whose wording differs. Each result is constant or in scratch memory. */
typedef struct JdkMessages {
    const char *(*format_no_such_field)(Vm *vm, const Class *named, NameAndType member);
    const char *(*format_unpermitted_subclass)(Vm *vm, const Class *type, const Class *sealed);
    const char *(*format_wrong_argument_count)(Vm *vm, int32_t actual, int32_t expected);
} JdkMessages;

/* The natives, and the differences in their behaviour that their descriptors do not show. */
typedef struct JdkNatives {
    const struct Native *const *tables, *const *intrinsic_tables; /* each ends with null */
    int64_t first_thread_id;                                      /* that ThreadIdentifiers hands out */
    int mark_hash_shift;                                          /* of the identity hash in HotSpot's mark word */
    bool dumps_hidden_frames;                                     /* the stack trace of another thread includes them */
    bool has_class_frame_info; /* StackWalker fills in ClassFrameInfo, and MemberName has a flag for hidden methods */
    bool has_tanh_and_cbrt;    /* as intrinsics; otherwise Math's are StrictMath's */
} JdkNatives;

struct JdkProfile {
    int release;                 /* the feature release, such as 17 */
    uint16_t class_file_version; /* the newest major version that it accepts */
    int32_t jni_version;

    BootSequence boot_sequence;
    WellKnownSymbols well_known;
    JdkNatives natives;
    JdkMessages messages;

    const char *hidden_annotation;        /* the descriptor of the one that leaves a method out of stack traces */
    const char *const *interned_strings;  /* in the string table from the start; ends with null */
    const char *const *object_slot_names; /* the order of Object's vtable; ends with null */
    FieldLayoutRules field_layout;
    MetadataSizes metadata_sizes;
};
