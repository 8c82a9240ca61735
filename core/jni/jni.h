/* The Java Native Interface: the VM's side.
 *
 * A call into the user's library is a native like any other (runtime/native.h). In each of its ticks it serves one
 * JNI function that the native code has asked for, and waits for the next. A call back into Java pushes a frame and
 * aborts the tick, while the C frames wait on their own stack. All state here is in the arena. */
#pragma once

#include "jdk/natives/natives.h"
#include "jni/protocol.h"

#define JNI_MAX_TRANSITIONS 64

typedef struct Library {
    struct Library *next;
    const Loader *loader; /* NULL until JNI_OnLoad has succeeded, and again once it is unloaded */
    int64_t handle;
    char *path;
} Library;

/* A function in a library. */
typedef struct Callee {
    int64_t address;
    const char *symbol; /* NULL if it was registered */
    const Library *library;
} Callee;

typedef struct Binding {
    uint32_t method; /* its id */
    Callee callee;
} Binding;

typedef struct Member {
    Method *method;
    Field *field;
} Member;

/* One transition between Java and native code, for observers. */
typedef struct JniTransition {
    uint64_t position_index;
    uint32_t kind;  /* MESSAGE_CALL, MESSAGE_RETURN or a JNI function */
    uint32_t depth; /* of calls into native code on its thread */
    char detail[80];
} JniTransition;

typedef struct Jni {
    Library *libraries;
    Binding *bindings;
    struct SharedRegion *shared_regions; /* buffers.c */
    Member *members;                     /* by ID - 1 */
    const Thread **jni_threads;          /* the Java thread that last used each */
    const Thread *busy_thread;           /* whose native code runs while, after a signal, Java threads do too */
    uint32_t binding_count, member_count, jni_thread_count;
    uint32_t serial; /* of the newest reference */
    uint64_t calls, transition_count;
    JniTransition transitions[JNI_MAX_TRANSITIONS];
} Jni;

/* A call into native code that has not returned. */
typedef struct JniCall {
    NativeRefs locals; /* first, where the collector looks */
    Callee callee;
    Loader *loader; /* with which FindClass looks */
    uint32_t jni_thread, depth;
    Message *request; /* the last that came, followed by a zero */
    size_t request_size;
} JniCall;

/* What the frame of such a call keeps in its roots. */
enum { JNI_PENDING, JNI_NEW_OBJECT };

struct Request {
    Vm *vm;
    JniCall *call;
    const JniFunction *function;
    const Slot *values;
    Bytes data;
    bool has_called; /* the handler asked for a call with jni_call_java, and that has returned */
    Bytes reply;     /* the data of the reply */
};

static inline JniCall *jni_call_of(const Vm *vm, const Frame *frame) {
    return (JniCall *)frame_native_refs(vm->arena, frame);
}

/* ---- call.c ---- */

Jni *jni_state(Vm *vm);
JniTransitionView jni_transition_view(const JniTransition *transition);

/* Grows a metadata array of `count` items, if necessary, to hold one more. */
void *jni_grow(Vm *vm, void *items, uint32_t count, size_t item_size);

/* Sends a command that calls no JNI function, and returns the reply, which is in scratch memory. */
const Message *jni_send_command(Vm *vm, uint32_t kind, int64_t value, const char *text);

/* Starts a call from the top frame, and aborts the tick. `arguments` are as MESSAGE_CALL has them, but with Refs. */
_Noreturn void jni_begin(Vm *vm, Callee callee, Loader *loader, TypedValue *arguments, size_t count, bool for_vm);

/* The body of a native whose frame has such a call. It returns once the native code has, with a result of the type at
 * the start of `descriptor`. */
Slot jni_continue(Vm *vm, const char *descriptor);

_Noreturn void jni_call_java(Request *request, Method *method, const Slot *args);

/* Ends the run, because the native code has broken JNI's rules. The text follows "called FUNCTION". */
_Noreturn void jni_misuse(const Request *request, const char *format, ...) __attribute__((format(printf, 2, 3)));

/* ---- references.c ---- */

/* `kind` is L, G or W: local, global or weak. Null stays null. */
Slot jni_reference(Vm *vm, char kind, Ref object);

static inline Slot jni_local(const Request *request, Ref object) {
    return jni_reference(request->vm, 'L', object);
}

/* These are misuse unless the reference is good, and is what they say. Only the first two allow null. */
Ref jni_any(const Request *request, Slot reference);
Ref jni_typed(const Request *request, Slot reference, Loader *loader, const char *descriptor);
Ref jni_object(const Request *request, Slot reference);
Ref jni_instance(const Request *request, Slot reference, const Class *type);
Class *jni_class(const Request *request, Slot reference);

/* What argument `i` points to, up to the end of the data; or NULL. A string is then sure to end. */
const char *jni_text(const Request *request, int i);
Bytes jni_bytes(const Request *request, int i, size_t size);

/* ---- buffers.c ---- */

/* Copy the changes to direct buffers, before and after native code runs. They throw if a mapped file has been
 * truncated. */
void jni_copy_buffers_to_native(Vm *vm);
void jni_copy_buffers_from_native(Vm *vm);

/* ---- libraries.c ---- */

/* The body of every native method that is not the JDK's. */
NativeFunction jni_native_method;

/* ---- The handlers ---- */

#define FUNCTION(name, result, parameters, handler, type) JniHandler jni_##handler;
#define CALL(name, layout, handler, ...) JniHandler jni_##handler;
#include "jni/functions.def"
