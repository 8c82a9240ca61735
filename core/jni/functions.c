/* The table of JNI functions, and those of them that concern the VM, exceptions and monitors. */
#include "host/io.h"
#include "jni/jni.h"

#define ON_ONE "LMa"
#define ON_TWO "LLMa"

const JniFunction jni_functions[FUNCTION_COUNT] = {
#define FUNCTION(name, result, parameters, handler, type)                                                              \
    [FUNCTION_##name] = {#name, parameters, jni_##handler, result, type},
#define CALL(name, layout, handler, type, c)                                                                           \
    [FUNCTION_##name] = {#name, layout, jni_##handler, 'T', type},                                                     \
    [FUNCTION_##name##V] = {#name "V", layout, jni_##handler, 'T', type},                                              \
    [FUNCTION_##name##A] = {#name "A", layout, jni_##handler, 'T', type},
#include "jni/functions.def"
};

bool jni_supports_version(int32_t newest, int32_t version) {
    static const int32_t versions[] = {0x10001,  0x10002,  0x10004,  0x10006,  0x10008, 9 << 16,
                                       10 << 16, 19 << 16, 20 << 16, 21 << 16, 24 << 16};
    for (size_t i = 0; i < sizeof versions / sizeof *versions; i++) {
        if (versions[i] == version)
            return version <= newest;
    }
    return false;
}

Slot jni_get_version(Request *request) {
    return slot_int(request->vm->profile->jni_version);
}

Slot jni_nothing(Request *request) {
    (void)request;
    return SLOT_VOID;
}

Slot jni_fatal_error(Request *request) {
    jni_misuse(request, ": %s", jni_text(request, 0) ? jni_text(request, 0) : "");
}

/* ---- Exceptions. One is pending until it is cleared, or the native method returns and throws it. ---- */

static Ref *pending(const Request *request) {
    return &native_roots(request->vm)[JNI_PENDING];
}

Slot jni_throw(Request *request) {
    *pending(request) = jni_instance(request, request->values[0], well_known_class(request->vm, WK_Throwable));
    return SLOT_VOID;
}

Slot jni_throw_new(Request *request) {
    Vm *vm = request->vm;
    Ref *exception = &native_roots(vm)[JNI_NEW_OBJECT];
    if (request->has_called) {
        *pending(request) = *exception;
        return SLOT_VOID;
    }
    Class *type = jni_class(request, request->values[0]);
    if (!class_is_assignable(type, well_known_class(vm, WK_Throwable)))
        jni_misuse(request, " with %s, which is not a Throwable", class_java_name(vm, type));
    class_initialize(vm, type);
    const char *message = jni_text(request, 1), *descriptor = message ? "(Ljava/lang/String;)V" : "()V";
    Method *constructor = class_declared_method(type, "<init>", descriptor);
    if (!constructor)
        throw_new(vm, "java/lang/NoSuchMethodError", "%s: method '%s' not found", class_java_name(vm, type),
                  message ? "void <init>(java.lang.String)" : "void <init>()");
    Ref text = message ? string_new(vm, message) : 0;
    *exception = object_new(vm, type);
    jni_call_java(request, constructor, (Slot[]){slot_ref(*exception), slot_ref(text)});
}

Slot jni_exception_occurred(Request *request) {
    return jni_local(request, *pending(request));
}

Slot jni_exception_check(Request *request) {
    return slot_int(*pending(request) != 0);
}

Slot jni_exception_clear(Request *request) {
    *pending(request) = 0;
    return SLOT_VOID;
}

Slot jni_exception_describe(Request *request) {
    Vm *vm = request->vm;
    Ref thrown = *pending(request);
    if (request->has_called || !thrown)
        return SLOT_VOID;
    Method *print = method_select(vm, object_class(vm, thrown), well_known_method(vm, WK_Throwable_printStackTrace));
    Ref name = well_known_get(vm, vm->thread->object, WK_Thread_name).ref;
    const char *text = host_format(vm->host, "Exception in thread \"%s\" ", string_to_utf8(vm, name));
    io_write_output(vm->host, 2, (Bytes){(const uint8_t *)text, strlen(text)});
    *pending(request) = 0;
    jni_call_java(request, print, &(Slot){.j = thrown});
}

/* ---- Monitors and threads ---- */

Slot jni_monitor_enter(Request *request) {
    monitor_enter_from_jni(request->vm, require_non_null(request->vm, jni_any(request, request->values[0])));
    return SLOT_VOID;
}

Slot jni_monitor_exit(Request *request) {
    monitor_exit_from_jni(request->vm, require_non_null(request->vm, jni_any(request, request->values[0])));
    return SLOT_VOID;
}

Slot jni_is_virtual_thread(Request *request) {
    Ref object = jni_any(request, request->values[0]);
    return slot_int(object && thread_is_virtual(request->vm, object));
}
