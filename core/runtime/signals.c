/* The public side of signals and shutdown hooks. */
#include "jvmscope/signals.h"

#include "host/signals.h"
#include "runtime/loader.h"
#include "runtime/objects.h"
#include "runtime/system_threads.h"

void vm_forward_signals(Vm *vm) {
    /* A write of the program's to a full pipe must return when a signal arrives. A front end's stdio must not. */
    signals_start_forwarding(vm->state->signal_handlers, sizeof vm->state->signal_handlers, !vm->options->write_output);
}

/* nullptr unless the boot loader has initialized it. Loads nothing. */
static const Class *find_initialized_class(Vm *vm, const char *name) {
    const Class *type = loader_find(vm->state->boot_loader, name);
    return type && type->stage == CLASS_INITIALIZED ? type : nullptr;
}

static Ref get_reference_field(Vm *vm, const Class *type, Ref object, const char *name) {
    const Field *field = class_declared_field(type, name, nullptr);
    return field ? field_get(vm, object, field).ref : 0;
}

/* The JDK's own hooks, such as that of java.util.logging, are instances of its subclasses of Thread. */
static bool has_application_hook(Vm *vm) {
    const Class *registry = find_initialized_class(vm, "java/lang/ApplicationShutdownHooks");
    Ref hooks = registry ? get_reference_field(vm, registry, 0, "hooks") : 0;
    Ref table = hooks ? get_reference_field(vm, object_class(vm, hooks), hooks, "table") : 0;
    for (int32_t i = 0; table && i < array_length(vm, table); i++) {
        const Class *type = array_get(vm, table, i) ? object_class(vm, array_get(vm, table, i)) : nullptr;
        if (type && (!type->is_library || strncmp(type->name, "java/lang/Thread", strlen("java/lang/Thread")) == 0))
            return true;
    }
    return false;
}

bool vm_expects_signal(Vm *vm) {
    return !signals_is_shutting_down() && (signals_have_custom_handler() || has_application_hook(vm));
}

void vm_wait_for_signal(Vm *) {
    signals_wait(OS_NO_HANDLE, INT64_MAX);
}

bool vm_start_shutdown_hooks(Vm *vm, int status) {
    return !signals_is_shutting_down() && find_initialized_class(vm, "java/lang/Shutdown") &&
           thread_start_exit(vm, status);
}
