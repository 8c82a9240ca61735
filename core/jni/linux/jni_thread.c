/* The threads on which native code runs, and the calls into it. */
#include "jni/linux/jni_thread.h"

#include <dlfcn.h>
#include <errno.h>
#include <stdarg.h>
#include <unistd.h>

#include "host/memory.h"
#include "runtime/objects.h"

/* So large that Java → C → Java recursion meets the end of the Java stack first. */
#define JNI_THREAD_STACK_SIZE ((size_t)64 << 20)

ffi_type *jni_thread_get_ffi_type(char letter) {
    switch (letter) {
    case 'V': return &ffi_type_void;
    case 'Z': return &ffi_type_uint8;
    case 'B': return &ffi_type_sint8;
    case 'C': return &ffi_type_uint16;
    case 'S': return &ffi_type_sint16;
    case 'I':
    case 'e': return &ffi_type_sint32;
    case 'J': return &ffi_type_sint64;
    case 'F': return &ffi_type_float;
    case 'D': return &ffi_type_double;
    default: return &ffi_type_pointer;
    }
}

Slot jni_thread_load(const void *value, char letter) {
    if (letter == 'Z')
        return slot_int(*(const uint8_t *)value != 0);
    return access_load(value, strchr("BCSIFD", letter) ? letter : 'J');
}

static void send_text(const NativeSide *side, Message head, const char *text) {
    Buffer message = {0};
    buffer_append(&message, &head, sizeof head);
    buffer_append(&message, text, text ? strlen(text) : 0);
    fflush(stdout);
    os_send_message(side->channel, (Bytes){message.data, message.size});
    free(message.data);
}

void jni_thread_fault(const NativeSide *side, const char *format, ...) {
    char text[256];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    send_text(side, (Message){.kind = MESSAGE_FAULT}, text);
    _exit(1);
}

static Slot call(JniThread *jni_thread, const Message *command, size_t size) {
    const TypedValue *arguments = (const TypedValue *)command->data;
    unsigned count = (unsigned)((size - sizeof *command) / sizeof *arguments);
    void *first = command->values[1].i ? (void *)jni_thread->side : jni_thread;
    /* On the heap, as a recursion has many of these on its stack. */
    ffi_type **types = memory_or_abort(calloc(count, sizeof(ffi_type *)));
    void **values = memory_or_abort(calloc(count, sizeof *values));
    for (unsigned i = 0; i < count; i++) {
        types[i] = i ? jni_thread_get_ffi_type((char)arguments[i].type) : &ffi_type_pointer;
        values[i] = i ? (void *)&arguments[i].value : (void *)&first;
    }
    jni_thread->side->jni_version = command->values[2].i;
    void (*function)(void);
    memcpy(&function, &command->values[0], sizeof function);
    ffi_cif interface;
    Slot result = {0};
    ffi_prep_cif(&interface, FFI_DEFAULT_ABI, count, jni_thread_get_ffi_type((char)arguments[0].type), types);
    ffi_call(&interface, function, &result, values);
    free(types);
    free(values);
    return jni_thread_load(&result, (char)arguments[0].type);
}

static void *allocate_pages(size_t size) {
    return memset(memory_or_abort(aligned_alloc(ARENA_PAGE, size)), 0, size);
}

static void execute_command(JniThread *jni_thread, Bytes pending_message) {
    const Message *command = (const Message *)pending_message.data;
    void *pointer, *found = NULL;
    memcpy(&pointer, &command->values[0], sizeof pointer);
    if (command->kind == MESSAGE_OPEN)
        found = dlopen((const char *)command->data, RTLD_LAZY);
    else if (command->kind == MESSAGE_FIND)
        found = dlsym(pointer, (const char *)command->data);
    else if (command->kind == MESSAGE_CLOSE)
        dlclose(pointer);
    else if (command->kind == MESSAGE_ALLOCATE)
        found = allocate_pages(align_up((uint64_t)command->values[0].j, ARENA_PAGE));
    else if (command->kind == MESSAGE_FREE)
        free(pointer);
    Slot result =
        command->kind == MESSAGE_CALL ? call(jni_thread, command, pending_message.size) : slot_long((intptr_t)found);
    send_text(jni_thread->side, (Message){MESSAGE_RETURN, .values = {result}},
              command->kind == MESSAGE_OPEN ? dlerror() : NULL);
    free((void *)pending_message.data);
}

static void *run_jni_thread(void *context);

static JniThread *get_jni_thread(NativeSide *side, uint32_t number) {
    while (side->jni_thread_count <= number) {
        JniThread *jni_thread = memory_or_abort(calloc(1, sizeof *jni_thread));
        *jni_thread =
            (JniThread){.functions = side->functions, .side = side, .number = (uint32_t)side->jni_thread_count};
        sem_init(&jni_thread->has_message, 0, 0);
        side->jni_threads = memory_reserve(side->jni_threads, &side->jni_thread_capacity, side->jni_thread_count + 1,
                                           sizeof(JniThread *));
        side->jni_threads[side->jni_thread_count++] = jni_thread;
        pthread_attr_t attributes;
        pthread_t thread;
        pthread_attr_init(&attributes);
        pthread_attr_setstacksize(&attributes, JNI_THREAD_STACK_SIZE);
        if (pthread_create(&thread, &attributes, run_jni_thread, jni_thread) != 0)
            jni_thread_fault(side, "needs a stack for one more thread, and the system refuses");
        pthread_attr_destroy(&attributes);
    }
    return side->jni_threads[number];
}

/* The thread that sent the last message reads the next, and dispatches it. The end of the channel is the end of the
 * program. */
static void deliver_message(NativeSide *side) {
    Bytes pending_message = os_receive_message(side->channel);
    if (!pending_message.data)
        exit(0);
    JniThread *jni_thread = get_jni_thread(side, ((const Message *)pending_message.data)->jni_thread);
    jni_thread->pending_message = pending_message;
    sem_post(&jni_thread->has_message);
}

static Bytes wait_for_reply(JniThread *jni_thread) {
    for (;;) {
        TEMP_FAILURE_RETRY(sem_wait(&jni_thread->has_message));
        if (((const Message *)jni_thread->pending_message.data)->kind == MESSAGE_REPLY)
            return jni_thread->pending_message;
        execute_command(jni_thread, jni_thread->pending_message);
        deliver_message(jni_thread->side);
    }
}

static void *run_jni_thread(void *context) {
    JniThread *jni_thread = context;
    pthread_setspecific(jni_thread->side->current_jni_thread, jni_thread);
    wait_for_reply(jni_thread);
    return NULL;
}

Bytes jni_thread_send_request(JniThread *jni_thread, Bytes message) {
    if (pthread_getspecific(jni_thread->side->current_jni_thread) != jni_thread)
        jni_thread_fault(jni_thread->side, "called %s with the JNIEnv of another thread",
                         jni_functions[((const Message *)message.data)->kind].name);
    fflush(stdout);
    os_send_message(jni_thread->side->channel, message);
    deliver_message(jni_thread->side);
    return wait_for_reply(jni_thread);
}

void jni_native_main(OsHandle channel) {
    NativeSide side = {.channel = channel};
    pthread_key_create(&side.current_jni_thread, NULL);
    env_create(&side);
    deliver_message(&side);
    for (;;)
        pause();
}
