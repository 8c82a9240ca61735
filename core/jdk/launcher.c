/* The work of the main thread: booting the library, then finding the program's first method and calling it. */
#include "host/aliases.h"
#include "host/io.h"
#include "jdk/profile.h"
#include "runtime/objects.h"
#include "runtime/platform_strings.h"
#include "runtime/vm_procedure.h"

#define MAIN_WITH_ARGUMENTS "([Ljava/lang/String;)V"

enum { BOOT, BOOTED, LOAD, LOADED, INITIALIZE, CONSTRUCTED, RUNNER_LOADED, RETURNED };
enum { FROM_CLASS = 1, FROM_JAR = 2, FROM_MODULE = 3 }; /* the modes of LauncherHelper */
enum { ARGUMENTS, RECEIVER, RUNNER_MIRROR = RECEIVER };

static _Noreturn void exit_with_error(Vm *vm, const char *message) {
    const char *line = host_format(vm->host, "Error: %s\n", message);
    io_write_output(vm->host, 2, (Bytes){(const uint8_t *)line, strlen(line)});
    vm_halt(vm, 1);
}

/* The JDK's own launcher opens the jar, loads the class, and says what is wrong with it. It insists on a main. */
static _Noreturn void load_main_class(Vm *vm) {
    const VmOptions *options = vm->options;
    Slot mode = slot_int(options->jar ? FROM_JAR : options->in_module ? FROM_MODULE : FROM_CLASS);
    Slot name = slot_ref(options->jar ? string_from_platform(vm, alias_get_class_path(vm->host))
                                      : string_new(vm, options->main_class));
    if (options->entry || options->runner_class)
        native_call(vm, LOADED, well_known_method(vm, WK_LauncherHelper_loadMainClass), (Slot[]){mode, name});
    native_call(vm, LOADED, well_known_method(vm, WK_LauncherHelper_checkAndLoadMain),
                (Slot[]){slot_int(true), mode, name});
}

/* JLS 12.1.4 prefers a method that takes the arguments to one that takes none. */
static Method *first_method(Vm *vm, const Class *type) {
    const char *name = vm->options->entry ? vm->options->entry : "main";
    Method *method = class_find_method(type, name, MAIN_WITH_ARGUMENTS);
    if (method && (vm->options->entry || !(method->access & ACC_PRIVATE)))
        return method;
    for (const Class *owner = type; owner; owner = owner->super) {
        for (method = owner->methods; method < owner->methods + owner->method_count; method++) {
            if (strcmp(method->name, name) == 0 && method->descriptor[1] == ')')
                return method;
        }
    }
    method = class_find_method(type, name, "()V");
    if (!method)
        exit_with_error(vm, host_format(vm->host, "class %s has no method %s that takes a String[] or nothing",
                                        class_java_name(vm, type), name));
    return method;
}

/* The array is #0, although a static initialiser may allocate before main holds it. */
static Ref make_arguments(Vm *vm) {
    const Strings *arguments = &vm->options->arguments;
    Ref array = array_new_of(vm, vm->state->string_class, (int32_t)arguments->count);
    for (size_t i = 0; i < arguments->count; i++)
        array_set(vm, array, (int32_t)i, string_from_platform(vm, arguments->items[i]));
    if (vm->options->object_ids && !vm->options->runner_class)
        object_assign_id(vm, array, NULL);
    return array;
}

static _Noreturn void construct_receiver(Vm *vm, Class *type) {
    Method *constructor = class_declared_method(type, "<init>", "()V");
    if (!constructor || (type->access & ACC_ABSTRACT))
        exit_with_error(vm, host_format(vm->host, "an object of class %s cannot be made without arguments",
                                        class_java_name(vm, type)));
    Ref receiver = native_roots(vm)[RECEIVER] = object_new(vm, type);
    native_call(vm, CONSTRUCTED, constructor, (Slot[]){slot_ref(receiver)});
}

Slot jdk_launch(Vm *vm, Slot *) {
    VmState *vm_state = vm->state;
    Ref *roots = native_roots(vm);
    switch (native_phase(vm)) {
    case BOOT: native_call(vm, BOOTED, procedure_method(vm, PROCEDURE_boot), NULL);
    case BOOTED:
        /* vm_create returns here. */
        vm_state->phase = PHASE_LAUNCHING;
        vm->host->stop_requested = true;
        native_enter_phase(vm, LOAD);
        host_abort_tick(vm->host, ABORT_RETRY);
    case LOAD:
        if (vm->options->action == LAUNCH_VALIDATE_MODULES) /* System.initPhase2 has validated them */
            return SLOT_VOID;
        if (vm->options->action == LAUNCH_LIST_MODULES)
            native_call(vm, RETURNED, well_known_method(vm, WK_LauncherHelper_listModules), nullptr);
        if (vm->options->action == LAUNCH_DESCRIBE_MODULE)
            native_call(vm, RETURNED, well_known_method(vm, WK_LauncherHelper_describeModule),
                        (Slot[]){slot_ref(string_new(vm, vm->options->described_module))});
        load_main_class(vm);
    case LOADED:
        if (vm->options->action == LAUNCH_DRY_RUN)
            return SLOT_VOID;
        vm_state->main_class = require_class(vm, native_result(vm).ref);
        vm_state->next_object_id = 1;
        if (vm->options->runner_class)
            native_call(vm, RUNNER_LOADED, well_known_method(vm, WK_LauncherHelper_loadMainClass),
                        (Slot[]){slot_int(FROM_CLASS), slot_ref(string_new(vm, vm->options->runner_class))});
        if (first_method(vm, vm_state->main_class)->descriptor[1] != ')') {
            vm_state->next_object_id = 0;
            roots[ARGUMENTS] = make_arguments(vm);
        }
        native_enter_phase(vm, INITIALIZE);
        break;
    case RUNNER_LOADED:
        roots[RUNNER_MIRROR] = native_result(vm).ref;
        roots[ARGUMENTS] = make_arguments(vm);
        native_enter_phase(vm, INITIALIZE);
        break;
    case RETURNED: return SLOT_VOID;
    default: break;
    }
    Class *type = vm->options->runner_class ? require_class(vm, roots[RUNNER_MIRROR]) : vm_state->main_class;
    class_initialize(vm, type);
    Method *method = first_method(vm, type);
    if (method->access & ACC_STATIC)
        native_call(vm, RETURNED, method, (Slot[]){slot_ref(roots[ARGUMENTS])});
    if (native_phase(vm) == INITIALIZE)
        construct_receiver(vm, type);
    native_call(vm, RETURNED, method, (Slot[]){slot_ref(roots[RECEIVER]), slot_ref(roots[ARGUMENTS])});
}
