/* Initialising a class (JVMS 5.5). */
#include "host/io.h"
#include "runtime/exceptions.h"
#include "runtime/loader.h"
#include "runtime/no_abort_scope.h"
#include "runtime/objects.h"
#include "runtime/vm_procedure.h"

#define INITIALIZER_ERROR "java/lang/ExceptionInInitializerError"

enum { CLAIM, SUPERTYPES, RAN_INITIALIZER, DESCRIBED_FAILURE };
enum { THROWN, FAILURE };

static bool is_usable(const Vm *vm, const Class *type) {
    return type->stage == CLASS_INITIALIZED || (type->stage == CLASS_INITIALIZING && type->initializer == vm->thread);
}

void class_initialize(Vm *vm, Class *type) {
    if (is_usable(vm, type))
        return;
    class_link(vm, type);
    procedure_run(vm, PROCEDURE_initialize, (Slot[]){slot_ref(class_mirror(type))});
}

static bool is_due(const Vm *vm, const Class *interface) {
    return interface->has_default_methods && !is_usable(vm, interface);
}

static bool extends_one_due(const Vm *vm, const Class *interface) {
    for (uint32_t i = 0; i < interface->itable_count; i++) {
        if (is_due(vm, interface->itables[i].interface))
            return true;
    }
    return false;
}

/* The next superinterface with default methods to be initialised: those of an interface come before it. No path is
 * tried in vain, since a few interfaces can make countless paths. */
static Class *next_interface(const Vm *vm, const Class *type) {
    for (uint32_t i = 0; i < type->interface_count; i++) {
        Class *interface = type->interfaces[i];
        if (extends_one_due(vm, interface))
            return next_interface(vm, interface);
        if (is_due(vm, interface))
            return interface;
    }
    return NULL;
}

static Class *next_supertype(const Vm *vm, const Class *type) {
    if (class_is_interface(type))
        return NULL;
    return type->super && !is_usable(vm, type->super) ? type->super : next_interface(vm, type);
}

/* Steps 1 to 6. False if there is nothing left to do. */
static bool claim(Vm *vm, Class *type) {
    if (is_usable(vm, type))
        return false;
    if (type->stage == CLASS_INITIALIZING) {
        vm->thread->awaited_class = type;
        thread_block(vm, WAIT_CLASS, IO_NO_DEADLINE);
    }
    if (type->stage == CLASS_FAILED)
        throw_caused(vm, type->failure ? *type->failure : 0, "java/lang/NoClassDefFoundError",
                     "Could not initialize class %s", class_java_name(vm, type));
    NO_ABORT_SCOPE(vm->host);
    type->stage = CLASS_INITIALIZING;
    type->initializer = vm->thread;
    if (type->causes)
        type->causes[1] = delegation_cause(vm, NULL);
    native_enter_phase(vm, SUPERTYPES);
    return true;
}

static void finish(Vm *vm, Class *type, ClassStage stage) {
    type->stage = stage;
    type->initializer = NULL;
    thread_wake_all(vm, WAIT_CLASS);
    class_report(vm, EVENT_INIT_DONE, type);
}

/* Later uses of the class throw with this error as the cause. It has the original's message and stack trace. */
static _Noreturn void describe_failure(Vm *vm, Ref thrown) {
    Ref message = well_known_get(vm, thrown, WK_Throwable_detailMessage).ref;
    Ref thread_name = well_known_get(vm, vm->thread->object, WK_Thread_name).ref;
    Ref text = string_new(vm, host_format(vm->host, "Exception %s%s%s [in thread \"%s\"]",
                                          class_java_name(vm, object_class(vm, thrown)), message ? ": " : "",
                                          message ? string_to_name(vm, message) : "", string_to_name(vm, thread_name)));
    Ref failure = native_roots(vm)[FAILURE] = object_new(vm, well_known_class(vm, WK_ExceptionInInitializerError));
    native_call_catching(vm, DESCRIBED_FAILURE, well_known_method(vm, WK_ExceptionInInitializerError_init),
                         (Slot[]){slot_ref(failure), slot_ref(text)});
}

/* Steps 11 and 12. */
static _Noreturn void fail(Vm *vm, Class *type) {
    Ref *roots = native_roots(vm);
    if (native_phase(vm) != DESCRIBED_FAILURE) {
        roots[THROWN] = native_caught(vm);
        if (vm->state->phase == PHASE_BOOTING)
            throw_object(vm, roots[THROWN]);
        finish(vm, type, CLASS_FAILED);
        describe_failure(vm, roots[THROWN]);
    }
    if (!native_caught(vm)) {
        well_known_put(vm, roots[FAILURE], WK_Throwable_backtrace,
                       well_known_get(vm, roots[THROWN], WK_Throwable_backtrace));
        well_known_put(vm, roots[FAILURE], WK_Throwable_depth, well_known_get(vm, roots[THROWN], WK_Throwable_depth));
        type->failure = loader_handle(type->loader, roots[FAILURE]);
    }
    if (object_is_instance(vm, roots[THROWN], well_known_class(vm, WK_Error)))
        throw_object(vm, roots[THROWN]);
    throw_caused(vm, roots[THROWN], INITIALIZER_ERROR, NULL);
}

Slot procedure_initialize(Vm *vm, Slot *args) {
    Class *type = mirror_class(vm, args[0].ref);
    if (native_phase(vm) == CLAIM && !claim(vm, type))
        return SLOT_VOID;
    if (native_caught(vm) || native_phase(vm) == DESCRIBED_FAILURE)
        fail(vm, type);
    if (native_phase(vm) == SUPERTYPES) {
        Class *super = next_supertype(vm, type);
        if (super)
            native_call_catching(vm, SUPERTYPES, procedure_method(vm, PROCEDURE_initialize),
                                 (Slot[]){slot_ref(class_mirror(super))});
        class_report(vm, EVENT_INIT, type);
        Method *initializer = class_declared_method(type, "<clinit>", "()V");
        if (initializer)
            native_call_catching(vm, RAN_INITIALIZER, initializer, NULL);
    }
    finish(vm, type, CLASS_INITIALIZED);
    return SLOT_VOID;
}
