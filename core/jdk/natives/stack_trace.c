/* Throwable and StackTraceElement. */
#include "jdk/natives/reflection.h"
#include "runtime/module.h"

#define ELEMENT "java/lang/StackTraceElement"
#define MAX_TRACE_DEPTH 1024

void stack_trace_describe(Vm *vm, Ref element, const Method *method, uint32_t pc) {
    const Class *owner = method->owner;
    well_known_put(vm, element, WK_StackTraceElement_declaringClassObject, slot_class(owner));
    well_known_put(vm, element, WK_StackTraceElement_declaringClass, slot_interned(vm, class_java_name(vm, owner)));
    well_known_put(vm, element, WK_StackTraceElement_methodName, slot_interned(vm, method->name));
    well_known_put(vm, element, WK_StackTraceElement_fileName, slot_interned(vm, owner->file->source_file));
    well_known_put(vm, element, WK_StackTraceElement_lineNumber, slot_int(method_line(method, pc)));
    Ref loader = loader_object(owner->loader);
    if (loader)
        well_known_put(vm, element, WK_StackTraceElement_classLoaderName,
                       well_known_get(vm, loader, WK_ClassLoader_name));
    const ModuleDeclaration *module = module_declaration(vm, owner);
    if (module) {
        well_known_put(vm, element, WK_StackTraceElement_moduleName, slot_interned(vm, module->name));
        well_known_put(vm, element, WK_StackTraceElement_moduleVersion, slot_interned(vm, module->version));
    }
    host_free_scratch(vm->host);
}

const Frame *stack_trace_visible(const Vm *vm, const Frame *frame) {
    while (frame &&
           (frame->method->flags & (vm->profile->natives.dumps_hidden_frames ? METHOD_VM_PROCEDURE : METHOD_HIDDEN)))
        frame = frame->caller;
    return frame;
}

Ref stack_trace_of(Vm *vm, const Thread *thread) {
    int32_t depth = 0;
    for (const Frame *frame = stack_trace_visible(vm, thread->top); frame && depth < MAX_TRACE_DEPTH; depth++)
        frame = stack_trace_visible(vm, frame->caller);
    Ref trace = array_new_of(vm, well_known_class(vm, WK_StackTraceElement), depth);
    const Frame *frame = stack_trace_visible(vm, thread->top);
    for (int32_t i = 0; i < depth; i++, frame = stack_trace_visible(vm, frame->caller)) {
        Ref element = reflect_instance(vm, WK_StackTraceElement);
        stack_trace_describe(vm, element, frame->method, frame->pc);
        array_set(vm, trace, i, element);
    }
    return trace;
}

static Slot fill_in_stack_trace(Vm *vm, Slot *args) {
    backtrace_fill(vm, args[0].ref);
    return args[0];
}

static Slot describe_backtrace(Vm *vm, Slot *args) {
    Ref elements = require_non_null(vm, args[0].ref), backtrace = args[1].ref;
    for (int32_t i = 0; backtrace && i < array_length(vm, elements); i++) {
        TraceElement at = backtrace_element(vm, backtrace, i);
        stack_trace_describe(vm, array_get(vm, elements, i), at.method, at.pc);
    }
    return SLOT_VOID;
}

static Slot describe_throwable(Vm *vm, Slot *args) {
    Slot backtrace = well_known_get(vm, args[1].ref, WK_Throwable_backtrace);
    return describe_backtrace(vm, (Slot[]){args[0], backtrace});
}

const Native natives_stack_trace[] = {
    {"java/lang/Throwable.fillInStackTrace:(I)Ljava/lang/Throwable;", fill_in_stack_trace, 0},
    {ELEMENT ".initStackTraceElements:([L" ELEMENT ";Ljava/lang/Throwable;)V", describe_throwable, 0},
    {ELEMENT ".initStackTraceElements:([L" ELEMENT ";Ljava/lang/Object;I)V", describe_backtrace, 0},
    {0},
};
