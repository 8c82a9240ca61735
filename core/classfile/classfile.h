/* A class file, parsed and format-checked (JVMS 4). It never changes afterwards.
 *
 * Text is modified UTF-8, which has no zero byte, so it is held in C strings. Every index that the file holds has been
 * checked to name a constant of the right kind, except those in bytecode, which are the verifier's business. */
#pragma once

#include "host/metadata_allocator.h"

#define CLASSFILE_MIN_VERSION 45
#define CLASSFILE_MAX_VERSION 69

/* The class-file versions at which rules changed. */
enum {
    JAVA_1_4 = 48,
    JAVA_5 = 49,
    JAVA_6 = 50,
    JAVA_7 = 51,
    JAVA_8 = 52,
    JAVA_9 = 53,
    JAVA_11 = 55,
    JAVA_12 = 56,
    JAVA_16 = 60,
    JAVA_17 = 61,
};

/* JVMS 4.11 */
#define MAX_ARGUMENT_SLOTS 255
#define MAX_ARRAY_DIMENSIONS 255

/* JVMS 5.4.3.5 */
typedef enum ReferenceKind {
    REF_GET_FIELD = 1,
    REF_GET_STATIC,
    REF_PUT_FIELD,
    REF_PUT_STATIC,
    REF_INVOKE_VIRTUAL,
    REF_INVOKE_STATIC,
    REF_INVOKE_SPECIAL,
    REF_NEW_INVOKE_SPECIAL,
    REF_INVOKE_INTERFACE,
} ReferenceKind;

typedef union Constant {
    const char *text; /* Utf8 */
    Slot value;       /* Integer, Float, Long, Double */
    struct {
        uint16_t first, second; /* the rest: their one or two operands, in the file's order */
    };
} Constant;

/* An attribute table, still as bytes. */
typedef struct Attributes {
    const uint8_t *data;
    uint16_t count;
} Attributes;

typedef struct FieldInfo {
    const char *name, *descriptor;
    Attributes attributes;
    uint16_t access;
    uint16_t constant_value; /* 0 for none */
} FieldInfo;

typedef struct Handler {
    uint16_t start_pc, end_pc, handler_pc, catch_type;
} Handler;

static inline bool handler_covers(const Handler *handler, uint32_t pc) {
    return pc >= handler->start_pc && pc < handler->end_pc;
}

typedef struct MethodInfo {
    const char *name, *descriptor;
    Attributes attributes, code_attributes;
    const uint8_t *code; /* NULL if it is native or abstract */
    const Handler *handlers;
    uint16_t access, max_stack, max_locals, code_length, handler_count;
    uint16_t name_index;
} MethodInfo;

typedef struct BootstrapMethod {
    uint16_t handle, argument_count;
    const uint16_t *arguments;
} BootstrapMethod;

typedef struct ClassFile {
    Bytes bytes;
    const uint8_t *tags; /* a ConstantTag for each constant */
    const Constant *constants;
    const char *name;
    const char *source_file; /* or NULL */
    const uint16_t *interfaces;
    const FieldInfo *fields;
    const MethodInfo *methods;
    const BootstrapMethod *bootstraps;
    Attributes attributes;
    uint16_t minor_version, major_version, access, this_class, super_class;
    uint16_t constant_count, interface_count, field_count, method_count, bootstrap_count;
} ClassFile;

/* A LinkageError to be thrown. */
typedef struct ClassError {
    const char *type; /* such as java/lang/ClassFormatError */
    char message[1024];
} ClassError;

typedef struct ParseOptions {
    const char *name;     /* for messages; may be NULL */
    uint16_t max_version; /* that of the class library */
    bool trusted;         /* the JDK's own: check only what keeps the parser itself safe */
    bool preview;         /* --enable-preview */
} ParseOptions;

/* The result lies in `metaspace` and points into `bytes`, which must last as long. NULL on error. */
const ClassFile *classfile_parse(MetaspaceArena *metaspace, Bytes bytes, const ParseOptions *options,
                                 ClassError *error);

/* The body of the attribute with this name; no data if there is none. */
Bytes classfile_attribute(const ClassFile *file, Attributes attributes, const char *name);

/* Finds in RuntimeVisibleAnnotations the one whose type is `descriptor`, such as Ljdk/internal/vm/annotation/Hidden;.
 * Returns the unchecked bytes from its num_element_value_pairs to the end of the attribute; no data if there is none.
 */
Bytes classfile_find_annotation(const ClassFile *file, Attributes attributes, const char *descriptor);

static inline bool classfile_has_annotation(const ClassFile *file, Attributes attributes, const char *descriptor) {
    return classfile_find_annotation(file, attributes, descriptor).data;
}

/* The source line of an instruction, or -1. */
int classfile_line_at(const ClassFile *file, const MethodInfo *method, uint32_t pc);
bool classfile_starts_line(const ClassFile *file, const MethodInfo *method, uint32_t pc);

/* The lowest PC at which a row of this line starts, or -1. */
int32_t classfile_line_start(const ClassFile *file, const MethodInfo *method, int line);

typedef struct LocalVariable {
    const char *name, *descriptor; /* both NULL if no variable is in scope */
} LocalVariable;

LocalVariable classfile_local_at(const ClassFile *file, const MethodInfo *method, uint32_t slot, uint32_t pc);
bool classfile_has_locals(const ClassFile *file, const MethodInfo *method);

/* CONSTANT_NONE for an index that lies outside the pool. */
static inline ConstantTag constant_tag(const ClassFile *file, uint32_t index) {
    return index < file->constant_count ? file->tags[index] : CONSTANT_NONE;
}

static inline const char *constant_text(const ClassFile *file, uint16_t index) {
    return file->constants[index].text;
}

/* The text of a Class, String, MethodType, Module or Package constant. */
static inline const char *constant_name(const ClassFile *file, uint16_t index) {
    return constant_text(file, file->constants[index].first);
}

typedef struct NameAndType {
    const char *name, *descriptor;
} NameAndType;

/* Of a Fieldref, Methodref, InterfaceMethodref, Dynamic or InvokeDynamic constant. */
static inline NameAndType constant_member(const ClassFile *file, uint16_t index) {
    Constant both = file->constants[file->constants[index].second];
    return (NameAndType){constant_text(file, both.first), constant_text(file, both.second)};
}

/* The type of the value that ldc loads from this constant; NULL if it is not loadable (JVMS 4.4). */
const char *constant_descriptor(const ClassFile *file, uint32_t index);

/* The first letter of the descriptor of what ldc pushes for a loadable constant. */
static inline char constant_type(const ClassFile *file, uint16_t index) {
    ConstantTag tag = file->tags[index];
    if (tag == CONSTANT_DYNAMIC)
        return *constant_member(file, index).descriptor;
    return "IFJDL"[tag <= CONSTANT_DOUBLE ? tag - CONSTANT_INTEGER : 4];
}

static inline uint16_t read_u2(const uint8_t *bytes) {
    return (uint16_t)(bytes[0] << 8 | bytes[1]);
}

static inline uint32_t read_u4(const uint8_t *bytes) {
    return (uint32_t)read_u2(bytes) << 16 | read_u2(bytes + 2);
}
