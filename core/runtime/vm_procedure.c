#include "runtime/vm_procedure.h"

#include <stdlib.h>

#include "classfile/descriptor.h"
#include "runtime/exceptions.h"
#include "runtime/frame.h"

static const struct {
    const char *name, *descriptor;
    NativeFunction *function;
} procedures[] = {
#define X(name, descriptor) {"<" #name ">", descriptor, procedure_##name},
    VM_PROCEDURES(X)
#undef X
};

#define PROCEDURE_COUNT (sizeof procedures / sizeof procedures[0])

Slot procedure_boot(Vm *vm, Slot *args) {
    return vm->profile->boot_sequence.boot(vm, args);
}

Slot procedure_launch(Vm *vm, Slot *args) {
    return vm->profile->boot_sequence.launch(vm, args);
}

Slot procedure_shut_down(Vm *vm, Slot *args) {
    return vm->profile->boot_sequence.shut_down(vm, args);
}

void procedures_create(Vm *vm) {
    MetaspaceArena *metaspace = &vm->state->boot_loader->metaspace;
    vm->state->procedures = metaspace_arena_allocate(metaspace, PROCEDURE_COUNT * sizeof(Method));
    for (size_t i = 0; i < PROCEDURE_COUNT; i++) {
        MethodInfo *info = metaspace_arena_allocate(metaspace, sizeof *info);
        info->name = metaspace_arena_copy_text(metaspace, procedures[i].name, strlen(procedures[i].name));
        info->descriptor =
            metaspace_arena_copy_text(metaspace, procedures[i].descriptor, strlen(procedures[i].descriptor));
        info->access = ACC_STATIC | ACC_NATIVE;
        uint16_t slots = (uint16_t)descriptor_argument_slots(info->descriptor);
        vm->state->procedures[i] = (Method){
            .owner = vm->state->object_class,
            .name = info->name,
            .descriptor = info->descriptor,
            .info = info,
            .id = vm->state->method_count++,
            .access = info->access,
            .flags = METHOD_VM_PROCEDURE | METHOD_NATIVE | METHOD_HIDDEN,
            .argument_slots = slots,
            .max_locals = slots,
            .result = *descriptor_result(info->descriptor),
        };
    }
}

void procedure_run(Vm *vm, VmProcedure procedure, const Slot *args) {
    Frame *top = vm->thread->top;
    frame_call(vm, procedure_method(vm, procedure), args, FRAME_INTERPOSED);
    top->flags |= FRAME_RETRY;
    host_abort_tick(vm->host, ABORT_RETRY);
}

static _Noreturn void call(Vm *vm, int phase, Method *method, const Slot *args, uint16_t catches) {
    Frame *frame = vm->thread->top;
    if ((method->access & ACC_STATIC) && !(method->flags & METHOD_VM_PROCEDURE))
        class_initialize(vm, method->owner);
    /* The call itself may overflow the stack, and that must be caught too. */
    frame->phase = phase;
    frame->caught = 0;
    frame->flags = (uint16_t)((frame->flags & ~FRAME_RESULT_IS_REF) | catches);
    frame_call(vm, method, args, 0);
    host_abort_tick(vm->host, ABORT_RETRY);
}

void native_call(Vm *vm, int phase, Method *method, const Slot *args) {
    call(vm, phase, method, args, 0);
}

void native_call_catching(Vm *vm, int phase, Method *method, const Slot *args) {
    call(vm, phase, method, args, FRAME_CATCHES);
}

/* Lists the rows of some tables in `out` from `count` on, or with no `out` only counts them. */
static uint32_t list_rows(const Native *const *tables, const Native **out, uint32_t count) {
    for (; *tables; tables++) {
        for (const Native *row = *tables; row->name; row++, count++) {
            if (out)
                out[count] = row;
        }
    }
    return count;
}

bool natives_install(Vm *vm) {
    const JdkNatives *natives = &vm->profile->natives;
    uint32_t total = list_rows(natives->intrinsic_tables, NULL, list_rows(natives->tables, NULL, 0));
    vm->natives = calloc(total + 1, sizeof(const Native *));
    if (!vm->natives)
        return false;
    vm->first_intrinsic = list_rows(natives->tables, vm->natives, 0);
    vm->native_count = list_rows(natives->intrinsic_tables, vm->natives, vm->first_intrinsic);
    return true;
}

/* What follows `prefix` and then `separator` in `text`, or NULL if it does not start so. */
static const char *after(const char *text, const char *prefix, char separator) {
    while (*prefix && *text == *prefix)
        text++, prefix++;
    return !*prefix && *text == separator ? text + 1 : NULL;
}

static bool names_method(const char *member, const Method *method) {
    const char *descriptor = member ? after(member, method->name, ':') : NULL;
    return descriptor && strcmp(descriptor, method->descriptor) == 0;
}

/* These prepare the JDK's own C libraries, which the natives here replace. */
static bool prepares_c_library(const Method *method) {
    return method->owner->is_library && strcmp(method->descriptor, "()V") == 0 &&
           (strcmp(method->name, "registerNatives") == 0 || strcmp(method->name, "initIDs") == 0);
}

static Slot nothing(Vm *vm, Slot *args) {
    (void)vm, (void)args;
    return SLOT_VOID;
}

NativeFunction *native_function(Vm *vm, Method *method) {
    if (method->flags & METHOD_VM_PROCEDURE)
        return procedures[method - vm->state->procedures].function;
    for (uint32_t i = 0; !method->native && method->owner->is_trusted && i < vm->first_intrinsic; i++) {
        if (names_method(after(vm->natives[i]->name, method->owner->name, '.'), method))
            method->native = (uint16_t)(i + 1);
    }
    if (method->native)
        return vm->natives[method->native - 1]->function;
    if (!method->owner->is_library)
        return vm->user_native;
    if (prepares_c_library(method))
        return nothing;
    throw_new(vm, "java/lang/UnsatisfiedLinkError", "'%s'",
              method_format(vm, method->owner, method->name, method->descriptor));
}

void native_bind_intrinsics(Vm *vm, Class *type) {
    size_t length = strlen(type->name);
    for (uint32_t i = vm->first_intrinsic; i < vm->native_count; i++) {
        const char *name = vm->natives[i]->name;
        if (strncmp(name, type->name, length) != 0 || name[length] != '.')
            continue;
        for (Method *method = type->methods; method < type->methods + type->method_count; method++) {
            if (names_method(name + length + 1, method)) {
                method->native = (uint16_t)(i + 1);
                method->flags |= METHOD_NATIVE;
                method->max_locals = method->argument_slots;
                method->max_stack = 0;
            }
        }
    }
}
