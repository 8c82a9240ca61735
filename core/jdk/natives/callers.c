/* Who is calling: what caller-sensitive methods and the security manager ask of the stack. */
#include "jdk/natives/reflection.h"

#define CONTEXT "java/security/AccessControlContext"

/* Whether a frame only passes a call on, for reflection, for a method handle or for the VM itself. */
static bool is_go_between(Vm *vm, const Method *method) {
    if (method->flags & (METHOD_VM_PROCEDURE | METHOD_POLYMORPHIC))
        return true;
    const Class *owner = method->owner;
    if ((method->flags & METHOD_HIDDEN) &&
        classfile_has_annotation(owner->file, method->info->attributes, "Ljava/lang/invoke/LambdaForm$Compiled;"))
        return true;
    if (strcmp(method->name, "invoke") != 0 && strncmp(owner->name, "jdk/internal/reflect/", 21) != 0)
        return false;
    return owner == well_known_class(vm, WK_Method) ||
           class_extends(owner, well_known_class(vm, WK_MethodAccessorImpl));
}

static const Frame *real_caller(Vm *vm, const Frame *frame) {
    do
        frame = frame->caller;
    while (frame && is_go_between(vm, frame->method));
    return frame;
}

static Slot get_caller_class(Vm *vm, Slot *args) {
    const Frame *sensitive = vm->thread->top->caller, *caller = real_caller(vm, sensitive);
    if (sensitive->method->owner && !sensitive->method->owner->loader->is_library)
        throw_new(vm, "java/lang/InternalError", "CallerSensitive annotation expected at frame 1");
    return slot_class(caller ? caller->method->owner : NULL);
}

static Slot get_class_context(Vm *vm, Slot *args) {
    int32_t count = 0;
    for (const Frame *frame = vm->thread->top; frame; frame = real_caller(vm, frame))
        count += !(frame->method->access & ACC_NATIVE);
    Ref classes = array_new_of(vm, vm->state->class_class, count);
    count = 0;
    for (const Frame *frame = vm->thread->top; frame; frame = real_caller(vm, frame)) {
        if (!(frame->method->access & ACC_NATIVE))
            array_set(vm, classes, count++, class_mirror(frame->method->owner));
    }
    return slot_ref(classes);
}

/* The protection domains on the stack, down to the nearest doPrivileged. */
typedef struct Domains {
    Ref *items;
    int32_t count;
    bool is_privileged;
    Ref privileged_context;
} Domains;

static void add_domain(Vm *vm, Domains *domains, Ref mirror) {
    Ref domain = mirror ? well_known_get(vm, mirror, WK_Class_vm_protection_domain).ref : 0;
    for (int32_t i = 0; domain && i < domains->count; i++) {
        if (domains->items[i] == domain)
            return;
    }
    if (domain)
        domains->items[domains->count++] = domain;
}

static Domains domains_on_stack(Vm *vm) {
    const Class *controller = well_known_class(vm, WK_AccessController);
    size_t frames = 0;
    for (const Frame *frame = vm->thread->top; frame; frame = frame->caller)
        frames++;
    Domains domains = {.items = host_scratch(vm->host, frames * sizeof(Ref))};
    for (const Frame *frame = vm->thread->top; frame && !domains.is_privileged; frame = frame->caller) {
        const Method *method = frame->method;
        if (method->owner == controller && strcmp(method->name, "executePrivileged") == 0) {
            domains.is_privileged = true;
            domains.privileged_context = frame_locals(frame)[1].ref;
            add_domain(vm, &domains, frame_locals(frame)[2].ref);
        } else if (!(method->flags & METHOD_VM_PROCEDURE)) {
            add_domain(vm, &domains, class_mirror(method->owner));
        }
    }
    return domains;
}

static Slot get_stack_context(Vm *vm, Slot *args) {
    Domains domains = domains_on_stack(vm);
    if (domains.count == 0 && domains.is_privileged && !domains.privileged_context)
        return slot_ref(0);
    Ref context = reflect_instance(vm, WK_AccessControlContext);
    Ref array = domains.count ? array_new_of(vm, well_known_class(vm, WK_ProtectionDomain), domains.count) : 0;
    for (int32_t i = 0; i < domains.count; i++)
        array_set(vm, array, i, domains.items[i]);
    well_known_put(vm, context, WK_AccessControlContext_context, slot_ref(array));
    well_known_put(vm, context, WK_AccessControlContext_privilegedContext, slot_ref(domains.privileged_context));
    well_known_put(vm, context, WK_AccessControlContext_isPrivileged, slot_int(domains.is_privileged));
    well_known_put(vm, context, WK_AccessControlContext_isAuthorized, slot_int(true));
    return slot_ref(context);
}

static Slot get_inherited_context(Vm *vm, Slot *args) {
    return well_known_get(vm, vm->thread->object, WK_Thread_inheritedAccessControlContext);
}

const Native natives_callers[] = {
    {"jdk/internal/reflect/Reflection.getCallerClass:()Ljava/lang/Class;", get_caller_class, 0},
    {"java/lang/SecurityManager.getClassContext:()[Ljava/lang/Class;", get_class_context, 0},
    {"java/security/AccessController.getStackAccessControlContext:()L" CONTEXT ";", get_stack_context, 0},
    {"java/security/AccessController.getInheritedAccessControlContext:()L" CONTEXT ";", get_inherited_context, 0},
    {"java/security/AccessController.ensureMaterializedForStackWalk:(Ljava/lang/Object;)V", native_nothing,
     NATIVE_PURE},
    {0},
};
