/* The side of JNI that runs in the process of the native code. Nothing here touches the VM but by a message. */
#pragma once

#include <ffi.h>
#include <pthread.h>
#include <semaphore.h>

#include "jni/protocol.h"

/* A pointer to it is the JavaVM. */
typedef struct NativeSide {
    const void *const *invocation_table;
    const void *functions[FUNCTION_COUNT];
    OsHandle channel;
    int32_t jni_version;
    pthread_key_t current_jni_thread;
    struct JniThread **jni_threads;
    size_t jni_thread_count, jni_thread_capacity;
    char **descriptors; /* by method ID */
    size_t descriptor_count, descriptor_capacity;
} NativeSide;

/* A pointer to it is the JNIEnv. */
typedef struct JniThread {
    const void *const *functions;
    NativeSide *side;
    uint32_t number;
    sem_t has_message;
    Bytes pending_message;
} JniThread;

/* Sends the message, executes the VM's commands until the reply comes, and returns that. It is from malloc. */
Bytes jni_thread_send_request(JniThread *jni_thread, Bytes message);

/* Reports to the VM that the native code has done what cannot be served. */
_Noreturn void jni_thread_fault(const NativeSide *side, const char *format, ...) __attribute__((format(printf, 2, 3)));

/* The C type for a letter of functions.def. */
ffi_type *jni_thread_get_ffi_type(char letter);

/* Widens a C value of that type. */
Slot jni_thread_load(const void *value, char letter);

/* Fills in the side's two tables. */
void env_create(NativeSide *side);
