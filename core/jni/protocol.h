/* The messages between the VM and the process of the native code.
 *
 * Each Java thread that calls native code has a JNI thread: a thread in that process, with a C stack of its own. A
 * message is for one JNI thread, and only that JNI thread runs until it replies. References and IDs are numbers that
 * the VM gives out. */
#pragma once

#include "host/log.h"

#define MESSAGE_VALUE_COUNT 5

/* From native code comes the index of a function in JNI's table, or one of the first two. */
enum {
    MESSAGE_RETURN, /* value 0 is the result of the VM's last command; the data may say why that is 0 */
    MESSAGE_FAULT,  /* the data says what the native code did that cannot be served */
    FIRST_FUNCTION = 4,

    MESSAGE_OPEN = 1000, /* the library whose path is the data */
    MESSAGE_CLOSE,       /* the library in value 0 */
    MESSAGE_FIND,        /* in the library in value 0, the symbol that is the data */
    MESSAGE_CALL,        /* the function at value 0, for the JavaVM if value 1 is true; value 2 is the JNI version */
    MESSAGE_ALLOCATE,    /* cleared memory at the start of a page, of the size in value 0 */
    MESSAGE_FREE,        /* such memory, in value 0 */
    MESSAGE_REPLY,       /* value 0 and the data are the result of a JNI function */
};

/* An argument that is a pointer is sent as 1 + the offset in the data of what it points to, or as 0. */
typedef struct Message {
    uint32_t kind, jni_thread;
    Slot values[MESSAGE_VALUE_COUNT];
    uint8_t data[];
} Message;

/* The data of MESSAGE_CALL is a row of these: the result, and then each argument after the first. */
typedef struct TypedValue {
    int64_t type; /* the first letter of a descriptor */
    Slot value;
} TypedValue;

enum {
    FUNCTION_BEFORE_FIRST = FIRST_FUNCTION - 1,
#define FUNCTION(name, ...) FUNCTION_##name,
#define CALL(name, ...) FUNCTION_##name, FUNCTION_##name##V, FUNCTION_##name##A,
#include "jni/functions.def"
    FUNCTION_COUNT,
};

typedef struct Request Request;
typedef Slot JniHandler(Request *request);

/* A row of functions.def. */
typedef struct JniFunction {
    const char *name, *parameters;
    JniHandler *handler;
    char result, type;
} JniFunction;

extern const JniFunction jni_functions[FUNCTION_COUNT];

/* Whether a JDK whose JNI version is `newest` accepts a library that asks for `version`. */
bool jni_supports_version(int32_t newest, int32_t version);

/* The process's NativeMain, in the platform's subdirectory. */
void jni_native_main(OsHandle channel);
