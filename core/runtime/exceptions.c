/* The exceptions that the VM throws. */
#include "runtime/exceptions.h"

#include <stdarg.h>

#include "runtime/module.h"
#include "runtime/objects.h"
#include "runtime/vm_procedure.h"

/* A message may quote a string of any length, and its thread keeps the buffer. */
#define LONGEST_MESSAGE 100000

/* As in HotSpot, only the first few OutOfMemoryErrors have a stack trace, and it is short. */
#define TRACED_ERRORS 2
#define TRACED_FRAMES 32

typedef struct OutOfMemory {
    Ref *shared[OUT_OF_MEMORY_KIND_COUNT];
    Ref *traced[TRACED_ERRORS], *backtraces[TRACED_ERRORS];
    int traced_count;
} OutOfMemory;

void throw_object(Vm *vm, Ref exception) {
    vm->thread->exception = exception;
    host_abort_tick(vm->host, ABORT_THROW);
}

/* Making the exception takes memory and Java code, so it is left to a VM procedure. It finds the name of the class, and
 * after that the message, in the thread. */
static _Noreturn void throw_later(Vm *vm, Ref cause, const char *class_name, const char *message) {
    Thread *thread = vm->thread;
    if (!vm->state->out_of_memory)
        host_fail(vm->host, "the JDK failed to start: %s: %s", class_name, message ? message : "");
    size_t name_size = strlen(class_name) + 1, length = message ? strnlen(message, LONGEST_MESSAGE) : 0;
    size_t size = name_size + length + 1;
    if (size > thread->message_capacity) {
        thread->message = metadata_resize(vm->host->metadata, thread->message, thread->message_capacity, size);
        thread->message_capacity = size;
    }
    memcpy(thread->message, class_name, name_size);
    memcpy(thread->message + name_size, message ? message : "", length);
    thread->message[size - 1] = '\0';
    procedure_run(vm, PROCEDURE_throw, (Slot[]){slot_ref(cause), slot_int(message != NULL)});
}

Slot procedure_throw(Vm *vm, Slot *args) {
    enum { READ, CONSTRUCT, THROW };
    enum { CLASS, MESSAGE, EXCEPTION };
    Ref *roots = native_roots(vm);
    if (native_phase(vm) == READ) {
        const char *name = vm->thread->message;
        roots[CLASS] = class_mirror(class_load(vm, vm->state->boot_loader, name));
        roots[MESSAGE] = args[1].i ? string_new(vm, name + strlen(name) + 1) : 0;
        native_enter_phase(vm, CONSTRUCT);
    }
    if (native_phase(vm) == CONSTRUCT) {
        Class *type = mirror_class(vm, roots[CLASS]);
        class_initialize(vm, type);
        Method *constructor = class_declared_method(type, "<init>", roots[MESSAGE] ? "(Ljava/lang/String;)V" : "()V");
        if (!constructor)
            host_fail(vm->host, "%s has no constructor with which to throw it", type->name);
        roots[EXCEPTION] = object_new(vm, type);
        native_call(vm, THROW, constructor, (Slot[]){slot_ref(roots[EXCEPTION]), slot_ref(roots[MESSAGE])});
    }
    if (args[0].ref)
        well_known_put(vm, roots[EXCEPTION], WK_Throwable_cause, args[0]);
    throw_object(vm, roots[EXCEPTION]);
}

void throw_new(Vm *vm, const char *class_name, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const char *message = format ? host_vformat(vm->host, format, arguments) : NULL;
    va_end(arguments);
    throw_later(vm, 0, class_name, message);
}

void throw_caused(Vm *vm, Ref cause, const char *class_name, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const char *message = format ? host_vformat(vm->host, format, arguments) : NULL;
    va_end(arguments);
    throw_later(vm, cause, class_name, message);
}

void throw_stack_overflow(Vm *vm) {
    procedure_run(vm, PROCEDURE_overflow, NULL);
}

/* There is no stack space to run a constructor. */
Slot procedure_overflow(Vm *vm, Slot *args) {
    (void)args;
    Ref error = object_new(vm, well_known_class(vm, WK_StackOverflowError));
    backtrace_fill(vm, error);
    throw_object(vm, error);
}

void throw_null_pointer(Vm *vm) {
    throw_later(vm, 0, "java/lang/NullPointerException", NULL);
}

void throw_class_cast(Vm *vm, const Class *from, const Class *to) {
    throw_new(vm, "java/lang/ClassCastException", "class %s cannot be cast to class %s (%s)", class_java_name(vm, from),
              class_java_name(vm, to), module_describe_both(vm, from, to));
}

void throw_not_implemented(Vm *vm, const Class *type, const Class *interface) {
    throw_new(vm, "java/lang/IncompatibleClassChangeError", "Class %s does not implement the requested interface %s",
              class_java_name(vm, type), class_java_name(vm, interface));
}

void throw_index(Vm *vm, int32_t index, int32_t length) {
    throw_new(vm, "java/lang/ArrayIndexOutOfBoundsException", "Index %d out of bounds for length %d", index, length);
}

void out_of_memory_prepare(Vm *vm) {
    static const char *const messages[OUT_OF_MEMORY_KIND_COUNT] = {
        [OUT_OF_HEAP] = "Java heap space",
        [OUT_OF_ARRAY_SIZE] = "Requested array size exceeds VM limit",
        [OUT_OF_METASPACE] = "Metaspace",
        [OUT_OF_PERMGEN] = "PermGen space",
    };
    Loader *boot = vm->state->boot_loader;
    Class *type = well_known_class(vm, WK_OutOfMemoryError);
    OutOfMemory *errors = metaspace_arena_allocate(&boot->metaspace, sizeof *errors);
    for (int i = 0; i < OUT_OF_MEMORY_KIND_COUNT; i++) {
        errors->shared[i] = loader_handle(boot, object_new(vm, type));
        well_known_put(vm, *errors->shared[i], WK_Throwable_detailMessage, slot_ref(string_new(vm, messages[i])));
    }
    for (int i = 0; i < TRACED_ERRORS; i++) {
        errors->traced[i] = loader_handle(boot, object_new(vm, type));
        errors->backtraces[i] = loader_handle(boot, backtrace_new(vm, TRACED_FRAMES));
    }
    vm->state->out_of_memory = errors;
}

void throw_out_of_memory(Vm *vm, OutOfMemoryKind kind) {
    OutOfMemory *errors = vm->state->out_of_memory;
    if (vm->state->phase == PHASE_BOOTING)
        host_fail(vm->host, "the heap is too small for the JDK to start: give -Xmx a larger size");
    Ref shared = *errors->shared[kind];
    if (errors->traced_count == TRACED_ERRORS)
        throw_object(vm, shared);
    int i = errors->traced_count++;
    Ref error = *errors->traced[i];
    well_known_put(vm, error, WK_Throwable_detailMessage, well_known_get(vm, shared, WK_Throwable_detailMessage));
    backtrace_record(vm, error, *errors->backtraces[i]);
    *errors->traced[i] = *errors->backtraces[i] = 0;
    throw_object(vm, error);
}
