/* VM procedures: the VM's own procedures that have to call Java code, such as initialising a class.
 *
 * A VM procedure is a native with no class, and has a hidden frame on the stack of the thread that needs it. */
#pragma once

#include "runtime/native.h"

/* X(name, descriptor) */
#define VM_PROCEDURES(X)                                                                                               \
    X(thread, "(I)V")                                                                                                  \
    X(attach, "(Ljava/lang/Object;)V")                                                                                 \
    X(boot, "()V")                                                                                                     \
    X(launch, "()V")                                                                                                   \
    X(shut_down, "()V")                                                                                                \
    X(load, "(Ljava/lang/ClassLoader;Ljava/lang/String;ZI)V")                                                          \
    X(load_appended, "(Ljava/lang/String;)V")                                                                          \
    X(nest_host, "(Ljava/lang/Class;)V")                                                                               \
    X(initialize, "(Ljava/lang/Class;)V")                                                                              \
    X(throw, "(Ljava/lang/Throwable;Z)V")                                                                              \
    X(overflow, "()V")                                                                                                 \
    X(resolve, "(Ljava/lang/Class;III)V")                                                                              \
    X(resolve_class, "(Ljava/lang/Class;I)V")                                                                          \
    X(method_type, "(Ljava/lang/Class;I)Ljava/lang/Object;")                                                           \
    X(link_member, "(Ljava/lang/Class;ILjava/lang/Object;)Ljava/lang/Object;")                                         \
    X(bootstrap, "(Ljava/lang/Class;ILjava/lang/Object;)Ljava/lang/Object;")

typedef enum VmProcedure {
#define X(name, descriptor) PROCEDURE_##name,
    VM_PROCEDURES(X)
#undef X
} VmProcedure;

#define X(name, descriptor) NativeFunction procedure_##name;
VM_PROCEDURES(X)
#undef X

void procedures_create(Vm *vm);

static inline Method *procedure_method(const Vm *vm, VmProcedure procedure) {
    return &vm->state->procedures[procedure];
}

/* Aborts the tick, to be attempted again once the VM procedure has returned. */
_Noreturn void procedure_run(Vm *vm, VmProcedure procedure, const Slot *args);

/* Fills in Vm.natives from the tables of the JdkProfile. Returns false if there is no memory for it. */
bool natives_install(Vm *vm);

/* The C function of a native, an intrinsic or a VM procedure. Binds a native on first use (JVMS 5.6). */
NativeFunction *native_function(Vm *vm, Method *method);

/* Makes intrinsics of the methods of a library class that have one. */
void native_bind_intrinsics(Vm *vm, Class *type);
