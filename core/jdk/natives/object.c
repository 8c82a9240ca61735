/* java.lang.Object and String, and what the library asks about features that this VM does without. */
#include "jdk/natives/natives.h"

static Slot get_class(Vm *vm, Slot *args) {
    return slot_ref(class_mirror(object_class(vm, args[0].ref)));
}

static Slot hash_code(Vm *vm, Slot *args) {
    return slot_int(object_hash(vm, args[0].ref));
}

static Slot clone(Vm *vm, Slot *args) {
    const Class *type = object_class(vm, args[0].ref);
    if (type->layout.kind == LAYOUT_REFERENCE ||
        !(type->component || class_is_assignable(type, well_known_class(vm, WK_Cloneable))))
        throw_new(vm, "java/lang/CloneNotSupportedException", "%s", class_java_name(vm, type));
    return slot_ref(object_clone(vm, args[0].ref));
}

static Slot intern(Vm *vm, Slot *args) {
    return slot_ref(string_intern(vm, args[0].ref));
}

static Slot is_big_endian(Vm *vm, Slot *args) {
    return slot_int(__BYTE_ORDER__ == __ORDER_BIG_ENDIAN__);
}

static Slot is_preview_enabled(Vm *vm, Slot *args) {
    return slot_int(vm->options->preview);
}

const Native natives_object[] = {
    {"java/lang/Object.getClass:()Ljava/lang/Class;", get_class, NATIVE_PURE},
    {"java/lang/Object.hashCode:()I", hash_code, NATIVE_PURE},
    {"java/lang/Object.clone:()Ljava/lang/Object;", clone, 0},
    {"java/lang/String.intern:()Ljava/lang/String;", intern, 0},
    {"java/lang/StringUTF16.isBigEndian:()Z", is_big_endian, NATIVE_PURE},

    /* No class-data archive is read or written. */
    {"jdk/internal/misc/CDS.isDumpingClassList0:()Z", native_nothing, 0},
    {"jdk/internal/misc/CDS.isDumpingArchive0:()Z", native_nothing, 0},
    {"jdk/internal/misc/CDS.isSharingEnabled0:()Z", native_nothing, 0},
    {"jdk/internal/misc/CDS.getCDSConfigStatus:()I", native_nothing, 0},
    {"jdk/internal/misc/CDS.getRandomSeedForDumping:()J", native_nothing, 0},
    {"jdk/internal/misc/CDS.initializeFromArchive:(Ljava/lang/Class;)V", native_nothing, 0},

    /* Without continuations, the library gives each virtual thread a platform thread of its own. */
    {"jdk/internal/vm/ContinuationSupport.isSupported0:()Z", native_nothing, 0},
    {"jdk/internal/vm/Continuation.pin:()V", native_nothing, 0},
    {"jdk/internal/vm/Continuation.unpin:()V", native_nothing, 0},
    {"jdk/internal/vm/ForeignLinkerSupport.isSupported0:()Z", native_nothing, 0},
    {"jdk/internal/misc/PreviewFeatures.isPreviewEnabled:()Z", is_preview_enabled, 0},
    {0},
};
