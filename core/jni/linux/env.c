/* The JNIEnv and the JavaVM that native code calls. Each function packs its arguments into a message for the VM. */
#include <stdarg.h>

#include "classfile/descriptor.h"
#include "host/memory.h"
#include "jni/linux/jni_thread.h"
#include "runtime/objects.h"

enum { JNI_OK = 0, JNI_ERR = -1, JNI_EDETACHED = -2, JNI_EVERSION = -3, JNI_COMMIT = 1, JNI_ABORT = 2 };

/* A copy of the elements of an array or a string, which native code must release. */
typedef struct ElementCopy {
    size_t size;
    max_align_t elements[];
} ElementCopy;

typedef struct NativeMethod {
    const char *name, *descriptor;
    void *function;
} NativeMethod;

/* A call of a JNI function, with its arguments widened. */
typedef struct Invocation {
    JniThread *jni_thread;
    uint32_t index;
    Slot values[MESSAGE_VALUE_COUNT];
    Buffer message;
} Invocation;

static char resolve_letter(const JniFunction *function, char letter) {
    return (char)(letter == 'T' ? function->type : letter);
}

static void *get_pointer(Slot value) {
    void *pointer;
    memcpy(&pointer, &value, sizeof pointer);
    return pointer;
}

static ElementCopy *get_element_copy(void *elements) {
    return (ElementCopy *)((char *)elements - offsetof(ElementCopy, elements));
}

static const char *get_descriptor(const JniThread *jni_thread, uint32_t index, int64_t id) {
    const NativeSide *side = jni_thread->side;
    if (id <= 0 || (size_t)id >= side->descriptor_count || !side->descriptors[id])
        jni_thread_fault(side, "called %s with %s", jni_functions[index].name,
                         id ? "something that is not a method ID" : "a null method ID");
    return side->descriptors[id];
}

static void note_descriptor(NativeSide *side, size_t id, const char *descriptor) {
    side->descriptors = memory_reserve(side->descriptors, &side->descriptor_capacity, id + 1, sizeof(char *));
    while (side->descriptor_count <= id)
        side->descriptors[side->descriptor_count++] = NULL;
    if (!side->descriptors[id])
        side->descriptors[id] = memory_or_abort(strdup(descriptor));
}

static Slot forward(Invocation *call);

/* ---- Packing ---- */

static void pack_text(Buffer *message, const char *text) {
    buffer_append(message, text, strlen(text) + 1);
}

static void pack_arguments(Invocation *call, int64_t id, const Slot *values) {
    const char *descriptor = get_descriptor(call->jni_thread, call->index, id);
    for (const char *type = descriptor + 1; *type != ')'; type = descriptor_next(type)) {
        Slot value = jni_thread_load(values++, *type);
        buffer_append(&call->message, &value, sizeof value);
    }
}

static void pack_methods(Buffer *message, const NativeMethod *methods, int32_t count) {
    for (const NativeMethod *method = methods; method < methods + count; method++) {
        buffer_append(message, &method->function, sizeof method->function);
        pack_text(message, method->name);
        pack_text(message, method->descriptor);
    }
}

/* A region that is out of bounds is an exception, and so must not be read. Only a long one could fault. */
static void pack_elements(Invocation *call, const JniFunction *function, const void *elements) {
    enum { SURELY_MAPPED = 64 };
    int32_t count = call->values[strrchr(function->parameters, 'I') - function->parameters].i;
    if (count > SURELY_MAPPED && function->parameters[0] == 'L' &&
        count > forward(&(Invocation){call->jni_thread, FUNCTION_GetArrayLength, {call->values[0]}, {0}}).i)
        return;
    buffer_append(&call->message, elements, count > 0 ? (size_t)count * (size_t)descriptor_size(function->type) : 0);
}

/* Adds what argument `i` points to, and returns the value that stands for it. */
static Slot pack(Invocation *call, const JniFunction *function, size_t i) {
    void *pointer = get_pointer(call->values[i]);
    Slot data_offset = slot_long((int64_t)(call->message.size - sizeof(Message)) + 1);
    char letter = function->parameters[i];
    if (!strchr("sairn", letter))
        return strchr("pofvu", letter) ? SLOT_VOID : call->values[i];
    if (letter == 'a')
        pack_arguments(call, call->values[i - 1].j, pointer);
    else if (!pointer)
        return SLOT_VOID;
    else if (letter == 's')
        pack_text(&call->message, pointer);
    else if (letter == 'i')
        pack_elements(call, function, pointer);
    else if (letter == 'n')
        pack_methods(&call->message, pointer, call->values[i + 1].i);
    else if (call->values[i + 1].i != JNI_ABORT)
        buffer_append(&call->message, pointer, get_element_copy(pointer)->size);
    return data_offset;
}

/* ---- Unpacking ---- */

static void unpack(const Invocation *call, const JniFunction *function, size_t i, Bytes data) {
    void *pointer = get_pointer(call->values[i]);
    char letter = function->parameters[i];
    if (letter == 'o' && data.size > 0 && (pointer || call->values[i - 1].i > 0))
        memcpy(pointer, data.data, data.size);
    else if (letter == 'p' && pointer)
        *(uint8_t *)pointer = true;
    else if (letter == 'v')
        *(NativeSide **)pointer = call->jni_thread->side;
    else if (pointer && (letter == 'f' || (letter == 'r' && call->values[i + 1].i != JNI_COMMIT)))
        free(get_element_copy(pointer));
}

static Slot copy_elements(Bytes data) {
    ElementCopy *copy = memory_or_abort(calloc(1, sizeof *copy + data.size + sizeof(uint16_t)));
    copy->size = data.size;
    memcpy(copy->elements, data.data, data.size);
    return slot_long((intptr_t)copy->elements);
}

static Slot forward(Invocation *call) {
    const JniFunction *function = &jni_functions[call->index];
    size_t count = strlen(function->parameters);
    Message head = {.kind = call->index};
    buffer_append(&call->message, &head, sizeof head);
    for (size_t i = 0; i < count; i++)
        head.values[i] = pack(call, function, i);
    memcpy(call->message.data, &head, sizeof head);
    Bytes pending_message = jni_thread_send_request(call->jni_thread, (Bytes){call->message.data, call->message.size});
    free(call->message.data);

    const Message *reply = (const Message *)pending_message.data;
    Bytes data = {reply->data, pending_message.size - sizeof *reply};
    Slot result = reply->values[0];
    for (size_t i = 0; i < count; i++)
        unpack(call, function, i, data);
    if (function->result == 'm' && result.j)
        note_descriptor(call->jni_thread->side, (size_t)result.j, (const char *)data.data);
    if (function->result == 'b' && result.j)
        result = copy_elements(data);
    free((void *)pending_message.data);
    return result;
}

/* ---- The functions with a fixed signature are closures of libffi ---- */

typedef struct Closure {
    ffi_cif interface;
    ffi_type *types[1 + MESSAGE_VALUE_COUNT];
    uint32_t index;
} Closure;

static void enter_closure(ffi_cif *interface, void *result, void **arguments, void *context) {
    Invocation call = {.jni_thread = *(JniThread **)arguments[0], .index = ((const Closure *)context)->index};
    const JniFunction *function = &jni_functions[call.index];
    for (unsigned i = 1; i < interface->nargs; i++) {
        char letter = resolve_letter(function, function->parameters[i - 1]);
        /* A setter narrows a jboolean in its own way, so it gets the whole byte. */
        call.values[i - 1] = jni_thread_load(arguments[i], letter == 'Z' ? 'B' : letter);
    }
    Slot value = forward(&call);
    if (strchr("ZBCSIe", resolve_letter(function, function->result)))
        *(ffi_sarg *)result = value.i;
    else if (interface->rtype != &ffi_type_void)
        memcpy(result, &value, interface->rtype->size);
}

static const void *make_closure(const NativeSide *side, uint32_t index) {
    const JniFunction *function = &jni_functions[index];
    Closure *closure = memory_or_abort(calloc(1, sizeof *closure));
    unsigned count = 1;
    closure->index = index;
    closure->types[0] = &ffi_type_pointer;
    for (const char *letter = function->parameters; *letter; letter++)
        closure->types[count++] = jni_thread_get_ffi_type(resolve_letter(function, *letter));
    ffi_prep_cif(&closure->interface, FFI_DEFAULT_ABI, count,
                 jni_thread_get_ffi_type(resolve_letter(function, function->result)), closure->types);
    void *code = NULL;
    ffi_closure *trampoline = ffi_closure_alloc(sizeof *trampoline, &code);
    if (!trampoline || ffi_prep_closure_loc(trampoline, &closure->interface, enter_closure, closure, code) != FFI_OK)
        jni_thread_fault(side, "cannot be given a JNIEnv, as the system refuses executable memory");
    return code;
}

/* ---- The variadic ones ---- */

/* The last of `count` fixed arguments is the method's ID. C has promoted the arguments. */
static Slot forward_list(JniThread *jni_thread, uint32_t index, const int64_t *arguments, size_t count, va_list list) {
    const char *descriptor = get_descriptor(jni_thread, index, arguments[count - 1]);
    Slot *values = memory_or_abort(calloc(strlen(descriptor), sizeof(Slot))), *next = values;
    for (const char *type = descriptor + 1; *type != ')'; type = descriptor_next(type)) {
        if (*type == 'F' || *type == 'D') {
            double number = va_arg(list, double);
            *next++ = *type == 'F' ? slot_float((float)number) : slot_double(number);
        } else {
            *next++ = strchr("ZBCSI", *type) ? slot_int(va_arg(list, int)) : slot_long(va_arg(list, int64_t));
        }
    }
    Invocation call = {.jni_thread = jni_thread, .index = index};
    memcpy(call.values, arguments, count * sizeof *arguments);
    call.values[count] = slot_long((intptr_t)values);
    Slot result = forward(&call);
    free(values);
    return result;
}

#define ON_ONE_PARAMETERS int64_t target, int64_t id
#define ON_ONE_VALUES (const int64_t[]){target, id}, 2
#define ON_TWO_PARAMETERS int64_t target, int64_t type, int64_t id
#define ON_TWO_VALUES (const int64_t[]){target, type, id}, 3

#define FUNCTION(...)
#define CALL(name, layout, handler, letter, Result)                                                                    \
    static Result env_##name##V(JniThread *jni_thread, layout##_PARAMETERS, va_list list) {                            \
        Slot result = forward_list(jni_thread, FUNCTION_##name##V, layout##_VALUES, list);                             \
        return *(Result *)&result;                                                                                     \
    }                                                                                                                  \
    static Result env_##name(JniThread *jni_thread, layout##_PARAMETERS, ...) {                                        \
        va_list list;                                                                                                  \
        va_start(list, id);                                                                                            \
        Slot result = forward_list(jni_thread, FUNCTION_##name, layout##_VALUES, list);                                \
        va_end(list);                                                                                                  \
        return *(Result *)&result;                                                                                     \
    }
#include "jni/functions.def"

/* ---- The JavaVM ---- */

static int32_t destroy_vm(const NativeSide *side) {
    jni_thread_fault(side, "called DestroyJavaVM, which jvmscope does not support");
}

static int32_t attach(const NativeSide *side, void **env, const char *name) {
    *env = pthread_getspecific(side->current_jni_thread);
    if (!*env)
        jni_thread_fault(side, "called %s on a thread of its own, which jvmscope does not support", name);
    return JNI_OK;
}

static int32_t attach_thread(const NativeSide *side, void **env) {
    return attach(side, env, "AttachCurrentThread");
}

static int32_t attach_daemon(const NativeSide *side, void **env) {
    return attach(side, env, "AttachCurrentThreadAsDaemon");
}

/* A thread that has Java frames cannot detach itself. */
static int32_t detach_thread(const NativeSide *side) {
    return pthread_getspecific(side->current_jni_thread) ? JNI_ERR : JNI_OK;
}

static int32_t get_env(const NativeSide *side, void **env, int32_t version) {
    void *jni_thread = pthread_getspecific(side->current_jni_thread);
    *env = jni_supports_version(side->jni_version, version) ? jni_thread : NULL;
    return *env ? JNI_OK : jni_thread ? JNI_EVERSION : JNI_EDETACHED;
}

void env_create(NativeSide *side) {
    static const void *const invocation_table[] = {NULL,          NULL,          NULL,    destroy_vm,
                                                   attach_thread, detach_thread, get_env, attach_daemon};
    static const void *const variadic[FUNCTION_COUNT] = {
#define FUNCTION(...)
#define CALL(name, ...) [FUNCTION_##name] = env_##name, [FUNCTION_##name##V] = env_##name##V,
#include "jni/functions.def"
    };
    side->invocation_table = invocation_table;
    for (uint32_t index = FIRST_FUNCTION; index < FUNCTION_COUNT; index++)
        side->functions[index] = variadic[index] ? variadic[index] : make_closure(side, index);
}
