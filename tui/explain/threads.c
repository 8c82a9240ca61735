#include "explain/threads.h"

#include "base/translate.h"
#include "debugger/describe.h"
#include "jvmscope/inspect_native.h"
#include "jvmscope/inspect_threads.h"

const char *threads_object_name(const Vm *vm, Ref object) {
    ObjectView view = inspect_object(vm, object);
    const char *name =
        view.mirrored ? text_format("%s.class", describe_class(view.mirrored)) : describe_object(vm, object);
    /* A lock's inner synchronizer, on which threads park, goes by the lock's name. */
    if (inspect_library_field(vm, object, "exclusiveOwnerThread"))
        name = text_format("%.*s", (int)strcspn(name, "$"), name);
    return view.object_id == NO_OBJECT_ID ? name : text_format("#%u %s", view.object_id, name);
}

const char *threads_dependence_text(const Vm *vm, const Thread *thread) {
    DependenceView dependence = inspect_dependence(vm, thread);
    if (!dependence.on)
        return NULL;
    const char *name = describe_thread(vm, thread), *other = describe_thread(vm, dependence.on);
    if (dependence.kind == DEPENDS_FOR_END)
        return text_format(_("%s waits for %s to end"), name, other);
    if (dependence.kind == DEPENDS_FOR_CLASS)
        return text_format(_("%s needs the class %s, which %s is initialising"), name, describe_class(dependence.type),
                           other);
    return text_format(_("%s wants %s, which %s holds"), name, threads_object_name(vm, dependence.object), other);
}

const Thread *threads_deadlocked(const Vm *vm) {
    const Thread *thread = inspect_next_thread(vm, NULL);
    while (thread && !inspect_is_deadlocked(vm, thread))
        thread = inspect_next_thread(vm, thread);
    return thread;
}

int threads_get_cycle_length(const Vm *vm, const Thread *thread) {
    int size = 1;
    for (const Thread *at = thread; (at = inspect_dependence(vm, at).on) != thread;)
        size++;
    return size;
}

const char *threads_deadlock_text(const Vm *vm, const Thread *thread) {
    int size = threads_get_cycle_length(vm, thread);
    if (size > 2)
        return text_format(_("Deadlock: %d threads wait for each other in a ring."), size);
    const char *text = threads_dependence_text(vm, thread);
    if (size == 1)
        return text_format(_("Deadlock: %s."), text);
    return text_format(_("Deadlock: %s; %s."), text, threads_dependence_text(vm, inspect_dependence(vm, thread).on));
}

const char *threads_native_done(const Run *run) {
    const EventRecord *first = step_trace_first(&run->step_trace, EVENT_JNI);
    const Method *method = run->step_trace.before.view.method;
    if (!first || !method)
        return NULL;
    NativeInterfaceView view = inspect_native_interface(run->vm);
    JniTransitionView latest = inspect_jni_transition(run->vm, view.transition_count - 1);
    if (first->event.transition.kind == TRANSITION_CALL)
        return text_format(_("%s has no bytecode. The JVM called its C function, %s."), describe_method(method),
                           first->event.transition.subject);
    if (latest.kind == TRANSITION_RETURN)
        return text_format(_("The C function %s returned, and its local references are gone."), latest.subject);
    return _("The JVM answered the JNI call, and the C code ran on.");
}

const char *threads_native_next(const Vm *vm, const Frame *top) {
    NativeCallView call = inspect_native_call(vm, top);
    FrameView view = inspect_frame(vm, top);
    if (!call.is_running)
        return view.is_user ? text_format(_("%s is native, so the PC is undefined. The JVM will call its C function."),
                                          describe_method(view.method))
                            : NULL;
    if (!call.function)
        return text_format(_("The C code is done, and %s will return."), describe_method(view.method));
    bool calls_back = g_str_has_prefix(call.function, "Call") ||
                      (g_str_has_prefix(call.function, "NewObject") && !g_str_equal(call.function, "NewObjectArray"));
    return text_format(calls_back ? _("The C code calls back into Java with %s.")
                                  : _("The C code is waiting in the JNI function %s."),
                       call.function);
}
