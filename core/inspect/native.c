#include "jni/jni.h"
#include "jvmscope/inspect_native.h"

static uint32_t count_references(const NativeRefs *table) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < table->count; i++)
        count += table->items[i].ref != 0;
    return count;
}

NativeCallView inspect_native_call(const Vm *vm, const Frame *frame) {
    const JniCall *call = jni_call_of(vm, frame);
    if (!call)
        return (NativeCallView){0};
    return (NativeCallView){
        .is_running = true,
        .symbol = call->callee.symbol,
        .library = call->callee.library->path,
        .function = call->request ? jni_functions[call->request->kind].name : NULL,
        .local_references = count_references(&call->locals),
    };
}

const char *inspect_native_library(const Vm *vm, uint32_t index) {
    for (const Library *library = vm->state->jni ? vm->state->jni->libraries : NULL; library; library = library->next) {
        if (library->loader && index-- == 0)
            return library->path;
    }
    return NULL;
}

NativeInterfaceView inspect_native_interface(const Vm *vm) {
    const Jni *jni = vm->state->jni;
    if (!jni)
        return (NativeInterfaceView){0};
    NativeInterfaceView view = {
        .global_references = count_references(&vm->state->native_globals),
        .weak_references = count_references(&vm->state->native_weaks),
        .calls = jni->calls,
        .transition_count =
            jni->transition_count < JNI_MAX_TRANSITIONS ? (uint32_t)jni->transition_count : JNI_MAX_TRANSITIONS,
    };
    while (inspect_native_library(vm, view.library_count))
        view.library_count++;
    return view;
}

JniTransitionView inspect_jni_transition(const Vm *vm, uint32_t index) {
    const Jni *jni = vm->state->jni;
    uint64_t first = jni->transition_count < JNI_MAX_TRANSITIONS ? 0 : jni->transition_count - JNI_MAX_TRANSITIONS;
    return jni_transition_view(&jni->transitions[(first + index) % JNI_MAX_TRANSITIONS]);
}
