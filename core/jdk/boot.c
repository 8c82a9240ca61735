/* The boot and shutdown sequences of JDK 17 and later, in the order of HotSpot's Threads::create_vm and destroy_vm. */
#include "host/signals.h"
#include "jdk/profile.h"
#include "runtime/objects.h"
#include "runtime/vm_procedure.h"

static const WellKnownClass first_classes[] = {
    WK_String, WK_System, WK_Class, WK_ThreadGroup, WK_NO_CLASS,
};

static const WellKnownClass early_classes[] = {
    WK_Module,
    WK_Method,
    WK_Finalizer,
    WK_NO_CLASS,
};

/* The VM makes the first two without running any Java code. */
static const WellKnownClass error_classes[] = {
    WK_OutOfMemoryError,    WK_StackOverflowError,          WK_NullPointerException,
    WK_ClassCastException,  WK_ExceptionInInitializerError, WK_ArrayStoreException,
    WK_ArithmeticException, WK_IllegalArgumentException,    WK_NO_CLASS,
};

static const WellKnownClass invoke_classes[] = {
    WK_MethodHandle,
    WK_MemberName,
    WK_MethodHandleNatives,
    WK_NO_CLASS,
};

static void initialize_all(Vm *vm, const WellKnownClass *ids) {
    for (; *ids != WK_NO_CLASS; ids++)
        class_initialize(vm, well_known_class(vm, *ids));
}

static void describe_machine(Vm *vm) {
    class_initialize(vm, well_known_class(vm, WK_UnsafeConstants));
    well_known_put(vm, 0, WK_UnsafeConstants_ADDRESS_SIZE0, slot_int(sizeof(int64_t)));
    well_known_put(vm, 0, WK_UnsafeConstants_PAGE_SIZE, slot_int(ARENA_PAGE));
    well_known_put(vm, 0, WK_UnsafeConstants_UNALIGNED_ACCESS, slot_int(true));
}

Slot jdk_boot(Vm *vm, Slot *) {
    enum { SYSTEM_GROUP, MAIN_GROUP, MAIN_THREAD, PHASE_1, PHASE_2, PHASE_3, DONE };
    Ref *groups = native_roots(vm);
    switch (native_phase(vm)) {
    case SYSTEM_GROUP:
        initialize_all(vm, first_classes);
        groups[0] = object_new(vm, well_known_class(vm, WK_ThreadGroup));
        native_call(vm, MAIN_GROUP, well_known_method(vm, WK_ThreadGroup_init_system), (Slot[]){slot_ref(groups[0])});
    case MAIN_GROUP:
        groups[1] = object_new(vm, well_known_class(vm, WK_ThreadGroup));
        native_call(vm, MAIN_THREAD, well_known_method(vm, WK_ThreadGroup_init),
                    (Slot[]){slot_ref(groups[1]), slot_ref(groups[0]), slot_ref(string_new(vm, "main"))});
    case MAIN_THREAD:
        vm->state->main_group = loader_handle(vm->state->boot_loader, groups[1]);
        native_call(vm, PHASE_1, procedure_method(vm, PROCEDURE_attach), (Slot[]){slot_ref(string_new(vm, "main"))});
    case PHASE_1:
        describe_machine(vm);
        initialize_all(vm, early_classes);
        native_call(vm, PHASE_2, well_known_method(vm, WK_System_initPhase1), NULL);
    case PHASE_2:
        initialize_all(vm, error_classes);
        initialize_all(vm, invoke_classes);
        native_call(vm, PHASE_3, well_known_method(vm, WK_System_initPhase2),
                    (Slot[]){slot_int(true), slot_int(false)});
    case PHASE_3:
        if (native_result(vm).i != 0)
            host_fail(vm->host, "the JDK's module system failed to start");
        native_call(vm, DONE, well_known_method(vm, WK_System_initPhase3), NULL);
    default: return SLOT_VOID;
    }
}

Slot jdk_shut_down(Vm *vm, Slot *) {
    signals_note_shutdown();
    if (native_phase(vm) == 0)
        native_call(vm, 1, procedure_method(vm, PROCEDURE_attach), (Slot[]){slot_ref(string_new(vm, "DestroyJavaVM"))});
    if (native_phase(vm) == 1)
        native_call(vm, 2, well_known_method(vm, WK_Shutdown_shutdown), NULL);
    return SLOT_VOID;
}
