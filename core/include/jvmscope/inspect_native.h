/* The user's native libraries, and the calls into them. See inspect.h for the rules. */
#pragma once

#include "jvmscope/types.h"

typedef struct NativeCallView {
    bool is_running;      /* the frame has called into a library of the user's; if not, the rest is empty */
    const char *symbol;   /* of the C function; NULL if RegisterNatives gave it */
    const char *library;  /* its path */
    const char *function; /* the JNI function that it is waiting in, or NULL */
    uint32_t local_references;
} NativeCallView;

NativeCallView inspect_native_call(const Vm *vm, const Frame *frame);

typedef struct NativeInterfaceView {
    uint32_t library_count;
    uint32_t global_references, weak_references;
    uint64_t calls;            /* into the libraries, so far */
    uint32_t transition_count; /* of the latest transitions, which are retained; needs VmOptions.object_ids */
} NativeInterfaceView;

NativeInterfaceView inspect_native_interface(const Vm *vm);

/* The path of one of the libraries that are loaded, newest first. */
const char *inspect_native_library(const Vm *vm, uint32_t index);

typedef enum JniTransitionKind {
    TRANSITION_CALL,     /* Java calls the C function `subject` */
    TRANSITION_FUNCTION, /* C calls the JNI function `function`, about `subject`, which may be empty */
    TRANSITION_RETURN,   /* the C function `subject` returns */
} JniTransitionKind;

typedef struct JniTransitionView {
    JniTransitionKind kind;
    const char *function, *subject;
    uint32_t depth; /* how many other calls into native code are below it on its thread's stack */
    uint64_t position_index;
} JniTransitionView;

/* Oldest first. */
JniTransitionView inspect_jni_transition(const Vm *vm, uint32_t index);
