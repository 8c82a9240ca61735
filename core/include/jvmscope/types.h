/* The types that every part of the VM and its clients share. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct Vm Vm;

/* Handles into the VM's state. One is valid at every position at which the thing that it names exists. */
typedef struct Class Class;
typedef struct Field Field;
typedef struct Frame Frame;
typedef struct Loader Loader;
typedef struct Method Method;
typedef struct Thread Thread;

/* A reference: the object's address, which is an offset in the arena, divided by 8. Null is 0. */
typedef uint32_t Ref;

/* A local variable or a slot of an operand stack. A long or double takes two, and lies in the first. */
typedef union Slot {
    int64_t j;
    int32_t i;
    float f;
    double d;
    Ref ref;
} Slot;

typedef enum SlotKind {
    KIND_UNSET, /* nothing usable, and also the second slot of a long or double */
    KIND_INT,
    KIND_FLOAT,
    KIND_LONG,
    KIND_DOUBLE,
    KIND_REFERENCE, /* null and uninitialised objects too */
    KIND_RETURN_ADDRESS,
} SlotKind;

typedef struct Bytes {
    const uint8_t *data;
    size_t size;
} Bytes;

/* Why something failed, as a sentence for the user. */
typedef struct VmError {
    char message[512];
} VmError;

/* The index of one of the collector's spaces, which inspect_space describes. */
typedef uint8_t SpaceId;

enum { MAX_SPACE_COUNT = 4 };

/* These two occur only in an ObjectView, and are no spaces of the collector. */
enum {
    SPACE_PERMANENT = MAX_SPACE_COUNT, /* JDK 6's PermGen, whose objects lie among the old ones */
    SPACE_FRAME,                       /* the object is stack-allocated */
};

typedef enum SpaceKind {
    SPACE_KIND_EDEN,
    SPACE_KIND_SURVIVOR,
    SPACE_KIND_OLD,
    SPACE_KIND_PERMANENT,
    SPACE_KIND_FRAME
} SpaceKind;

typedef enum LoaderKind { LOADER_BOOTSTRAP, LOADER_PLATFORM, LOADER_APPLICATION, LOADER_CUSTOM } LoaderKind;

/* Access flags and the tags of constants (JVMS 4.1, 4.4). */
enum {
    ACC_PUBLIC = 0x0001,
    ACC_PRIVATE = 0x0002,
    ACC_PROTECTED = 0x0004,
    ACC_STATIC = 0x0008,
    ACC_FINAL = 0x0010,
    ACC_SUPER = 0x0020,
    ACC_SYNCHRONIZED = 0x0020,
    ACC_VOLATILE = 0x0040,
    ACC_BRIDGE = 0x0040,
    ACC_TRANSIENT = 0x0080,
    ACC_VARARGS = 0x0080,
    ACC_NATIVE = 0x0100,
    ACC_INTERFACE = 0x0200,
    ACC_ABSTRACT = 0x0400,
    ACC_STRICT = 0x0800,
    ACC_SYNTHETIC = 0x1000,
    ACC_ANNOTATION = 0x2000,
    ACC_ENUM = 0x4000,
    ACC_MODULE = 0x8000,
};

typedef enum ConstantTag {
    CONSTANT_NONE = 0, /* entry 0, and the one after a long or double */
    CONSTANT_UTF8 = 1,
    CONSTANT_INTEGER = 3,
    CONSTANT_FLOAT = 4,
    CONSTANT_LONG = 5,
    CONSTANT_DOUBLE = 6,
    CONSTANT_CLASS = 7,
    CONSTANT_STRING = 8,
    CONSTANT_FIELDREF = 9,
    CONSTANT_METHODREF = 10,
    CONSTANT_INTERFACE_METHODREF = 11,
    CONSTANT_NAME_AND_TYPE = 12,
    CONSTANT_METHOD_HANDLE = 15,
    CONSTANT_METHOD_TYPE = 16,
    CONSTANT_DYNAMIC = 17,
    CONSTANT_INVOKE_DYNAMIC = 18,
    CONSTANT_MODULE = 19,
    CONSTANT_PACKAGE = 20,
} ConstantTag;

/* JVMS 5.3 to 5.5. A class is prepared as soon as it is linked. */
typedef enum ClassStage {
    CLASS_LOADED,
    CLASS_LINKED,
    CLASS_INITIALIZING,
    CLASS_INITIALIZED,
    CLASS_FAILED,
} ClassStage;

/* What a thread is waiting for. */
typedef enum WaitKind {
    WAIT_NONE,       /* it can run */
    WAIT_MONITOR,    /* to enter a monitor */
    WAIT_NOTIFY,     /* in Object.wait */
    WAIT_SLEEP,      /* in Thread.sleep */
    WAIT_PARK,       /* in LockSupport.park */
    WAIT_CLASS,      /* for another thread to initialise a class */
    WAIT_INPUT,      /* for standard input */
    WAIT_REFERENCES, /* for the collector to clear a reference */
    WAIT_THREADS,    /* for the last thread that is not a daemon to end */
    WAIT_ENDED,      /* it has ended */
    WAIT_FILE,       /* for a pipe, a device, a file lock or a watched file */
} WaitKind;

typedef enum RootKind {
    ROOT_LOCAL,        /* local variable `index` of `frame` */
    ROOT_OPERAND,      /* slot `index` of the operand stack of `frame` */
    ROOT_STACK_OBJECT, /* a field of a stack-allocated object that `frame` refers to */
    ROOT_NATIVE,       /* held by the native method of `frame` */
    ROOT_THREAD,       /* a thread's own object, the monitors that it holds, the exception that it throws */
    ROOT_CLASS,        /* held by a loader's classes: Class objects, with the statics in them, and constants */
    ROOT_VM,           /* held by the VM itself */
} RootKind;

/* The location of a GC root. */
typedef struct Root {
    RootKind kind;
    uint32_t index;
    const Thread *thread;
    const Frame *frame;
} Root;
