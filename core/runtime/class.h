/* Classes at run time, and their loaders: the method area (JVMS 2.5.4 and chapter 5).
 *
 * All that belongs to a class lies in its defining loader's pools. Names are internal ones: java/lang/String, [I. */
#pragma once

#include <string.h>

#include "classfile/verify.h"
#include "heap/handles.h"
#include "heap/object.h"

/* HotSpot keeps each Klass in the compressed class space, and all other metadata outside it. */
typedef enum MetadataKind { METADATA_NON_CLASS, METADATA_CLASS, METADATA_KIND_COUNT } MetadataKind;

/* The accounts of what HotSpot would allocate for one loader, in bytes. No memory lies behind them. */
typedef struct MetaspaceAccount {
    uint64_t used;
    uint64_t chunk_bytes;
    uint32_t chunk_count;
} MetaspaceAccount;

struct Loader {
    HandleGroup group;
    Loader *next, *previous; /* the first one's `previous` is the last */
    MetaspaceArena metaspace;
    MetaspaceAccount arenas[METADATA_KIND_COUNT];
    LoaderKind kind;
    uint32_t number, parent; /* in the order in which the VM registered them, so a parent's is the lower */
    uint32_t object_id;      /* that its object had then, or UINT32_MAX */
    const char *title;       /* its name, or else its class's */
    uint32_t class_count;    /* of those that it defined from a file */
    uint64_t class_objects;  /* its share of Metaspace.class_objects */
    Class *verifying;        /* its class whose constraints were last being checked */
    Ref *object;             /* a handle to the ClassLoader; NULL for the bootstrap loader */
    bool is_library;         /* the bootstrap or the platform loader */
    bool is_for_reflection;  /* made by the library for one accessor that it generates */
    Class *classes;          /* that it defined, newest first */
    Class **table;           /* that it defined or initiated the loading of, by name; NULL in free entries */
    uint32_t capacity, count;
    Ref running;               /* during a collection: a mirror that keeps it alive while its code is on a stack */
    struct Packages *packages; /* module.h */
};

struct Field {
    Class *owner;
    const char *name, *descriptor;
    const FieldInfo *info; /* NULL for a field that the VM added, which reflection does not show */
    Class *type;           /* of a reference, once Unsafe has had to know it */
    uint32_t offset;       /* in the object or, for a static, in the mirror */
    uint16_t access;
    bool is_referent; /* Reference.referent, whose loads pass the referent barrier */
};

enum {
    METHOD_USER = 1,         /* the user's code: its bytecodes are steps */
    METHOD_HIDDEN = 2,       /* left out of stack traces and of depths */
    METHOD_VM_PROCEDURE = 4, /* one of the VM's own procedures; its owner is Object, which does not list it */
    METHOD_NATIVE = 8,       /* runs in C: a native, an intrinsic or a VM procedure */
    METHOD_POLYMORPHIC = 16, /* signature polymorphic (JVMS 2.9.3) */
    METHOD_GARBLED = 32,     /* its code cannot even be listed, and will fail verification */
};

#define NO_VTABLE_INDEX (-1)

struct Method {
    Class *owner;
    const char *name, *descriptor;
    const MethodInfo *info;
    const uint8_t *code;
    struct CallSite *call_sites;                   /* one for each invokedynamic that has been linked */
    const struct Signature *signature;             /* signature.h: once a method handle has led to it */
    uint8_t *stack_allocation_sites;               /* stack_allocation.h: a bit for each PC, or NULL */
    uint32_t id;                                   /* unique in the run, and dense */
    int32_t vtable_index;                          /* in the vtable or, for an interface's method, in the itable */
    uint32_t invocation_counter, backedge_counter; /* see method_counters.h */
    uint16_t access, flags;
    uint16_t argument_slots; /* with the receiver */
    uint16_t max_locals, max_stack;
    uint16_t native; /* 1 + its index in Vm.natives, or 0 while it is unbound */
    char result;     /* the first letter of its return type */
    bool is_hot;
    bool is_compiled; /* it is hot, and the compiled tier is on */
};

/* How a signature-polymorphic call is made. */
typedef enum CallForm {
    CALL_ADAPTER, /* push the appendix, if there is one, and call the target */
    CALL_INVOKE_BASIC,
    CALL_LINK_TO_STATIC,
    CALL_LINK_TO_SPECIAL,
    CALL_LINK_TO_VIRTUAL,
    CALL_LINK_TO_INTERFACE,
} CallForm;

/* A linked invokedynamic instruction, or a resolved reference to a signature-polymorphic method. */
typedef struct CallSite {
    struct CallSite *next;
    uint32_t pc;
    CallForm form;
    uint16_t argument_slots;   /* on the caller's stack */
    bool is_static;            /* none of them is a receiver */
    char result;               /* as in a Signature */
    const char *basic_types;   /* the same, of what it passes on */
    const Class *result_class; /* that the caller relies on, or NULL */
    Method *target;
    Ref *appendix;
    Ref *error; /* what linking it threw */
} CallSite;

typedef enum EntryState { ENTRY_SYMBOLIC, ENTRY_RESOLVED, ENTRY_CALL_SITE, ENTRY_FAILED } EntryState;

/* An entry of the run-time constant pool. */
typedef union PoolEntry {
    Class *type;
    Field *field;
    Method *method;
    CallSite *call_site; /* ENTRY_CALL_SITE */
    Ref *object;         /* String, MethodType, MethodHandle, Dynamic (boxed if primitive); or the error */
} PoolEntry;

typedef struct Itable {
    Class *interface;
    Method **methods; /* by vtable_index; each is selected when it is first called */
} Itable;

/* What each four bytes of an instance, or of a class's statics, hold. */
typedef enum WordKind { WORD_PRIMITIVE, WORD_REFERENCE, WORD_PRIVATE /* the header, or the VM's own */ } WordKind;

struct Class {
    ObjectLayout layout;
    const char *name; /* of a hidden class, with its suffix: Foo$$Lambda+0x0000000000000001 */
    Loader *loader;
    Class *next;           /* among those that its loader defined */
    const ClassFile *file; /* NULL for an array class or a primitive type */
    const char *source;    /* where it was read from, or NULL */
    Ref *mirror;
    uint16_t access;
    char primitive;   /* the descriptor letter of a primitive type, else 0 */
    bool is_trusted;  /* the bootstrap loader read it from the JDK's image, so it alone needs no verifying */
    bool is_accessor; /* reflection generated it, and it may reach any member */
    bool is_library;  /* it came with the JDK, or the JDK generated it for itself */
    bool is_hidden, is_user, has_finalizer, has_default_methods;

    ClassStage stage;
    Thread *initializer; /* while it is CLASS_INITIALIZING */
    Ref *failure;        /* an ExceptionInInitializerError that records why it is CLASS_FAILED, or NULL */

    Class *super;
    Class **supers;     /* Object first, itself last */
    uint32_t depth;     /* its own index in `supers` */
    Class **interfaces; /* direct */
    Itable *itables;    /* one for every interface that it implements or extends */
    uint32_t interface_count, itable_count;
    Class *component, *array_class, *nest_host;

    Field *fields; /* those of the class file in its order, then the VM's own */
    Method *methods;
    Method **vtable; /* the vtable */
    uint32_t field_count, method_count, vtable_length;
    uint32_t table_first_group_end; /* where its new slots for default or miranda methods start; see vtable.h */
    uint32_t fields_end;            /* the end of its last instance field, which may be inherited */
    bool ends_with_reference;       /* that field is a reference */
    bool has_contended;             /* it or a superclass has an effective @Contended */
    uint32_t mirror_size, static_references;
    const uint8_t *word_kinds; /* a WordKind for each word of an instance */

    const struct Gap *gaps; /* left between the fields, for a subclass to fill */
    uint32_t gap_count;
    bool is_archived; /* HotSpot maps it from its CDS archive, so it takes no Metaspace */
    bool is_verified;
    Constraints constraints; /* of its verification, that are yet to be checked */

    struct Cause *causes; /* of a user's class: why it was loaded, and why initialised */

    PoolEntry *pool;
    uint8_t *pool_states; /* an EntryState for each */
};

/* ---- Loaders ---- */

/* The Loader of a ClassLoader object; null is the bootstrap loader. */
Loader *loader_of(Vm *vm, Ref object);

/* These two change nothing, and give NULL if there is no such Loader. */
Loader *loader_if_registered(const Vm *vm, Ref object);
Loader *loader_numbered(const Vm *vm, uint32_t number);

Ref loader_object(const Loader *loader);
Ref *loader_handle(Loader *loader, Ref value);

/* A class that the loader has defined or initiated the loading of, or NULL. Changes nothing. */
Class *loader_find(const Loader *loader, const char *name);

uint32_t name_hash(const char *name);

/* ---- Loading (JVMS 5.3) ---- */

/* Loads a class or an array class. If there is none, throws NoClassDefFoundError. */
Class *class_load(Vm *vm, Loader *loader, const char *name);

/* The same as Class.forName does it: throws ClassNotFoundException. */
Class *class_for_name(Vm *vm, Loader *loader, const char *name);

/* For a native that can do without the class: NULL if loading it fails in any way. Goes on in `phase` after asking the
 * loader, and does not ask from that phase on. */
Class *class_try_load(Vm *vm, int phase, Loader *loader, const char *name);

/* Loads with the bootstrap loader; NULL if there is no such class. */
Class *class_load_boot(Vm *vm, const char *name);

/* The class for the type at the start of `descriptor`, which may be primitive or V. */
Class *class_of_descriptor(Vm *vm, Loader *loader, const char *descriptor);

/* The same for a check that the program has not asked for: the loader is spared the names that can mean only one class.
 */
Class *class_declared_as(Vm *vm, Loader *loader, const char *descriptor);

/* Whether the name is in one of java.base's java.* packages. Only the bootstrap loader defines classes there. */
bool class_name_is_basic(const Vm *vm, const char *name, size_t length);
Class *class_primitive(Vm *vm, char letter);
Class *class_array_of(Vm *vm, Class *component);

typedef struct Definition {
    Loader *loader;
    const char *name;   /* that it must have, or for a hidden class is given; may be NULL */
    Bytes bytes;        /* copied */
    const char *source; /* copied; may be NULL */
    bool is_hidden;
    Class *nest_host; /* for a hidden class that joins a nest */
    Ref protection_domain, class_data;
} Definition;

/* Derives a class from its bytes (JVMS 5.3.5). Once it has returned, it must not be attempted again. */
Class *class_define(Vm *vm, const Definition *definition);

/* ---- Linking and initialisation (JVMS 5.4, 5.5) ---- */

void class_link(Vm *vm, Class *type);

/* Returns once the class is initialised, or is being initialised by this thread. */
void class_initialize(Vm *vm, Class *type);

/* ---- Questions ---- */

static inline bool class_is_interface(const Class *type) {
    return (type->access & ACC_INTERFACE) != 0;
}

static inline bool class_extends(const Class *type, const Class *super) {
    return type->depth >= super->depth && type->supers[super->depth] == super;
}

/* Whether a value of class `from` may be assigned to `to` (JVMS 6.5, checkcast). */
bool class_is_assignable(const Class *from, const Class *to);

/* The same, sooner where it is plain. */
static inline bool class_is_a(const Class *from, const Class *to) {
    return class_extends(from, to) || ((class_is_interface(to) || to->component) && class_is_assignable(from, to));
}

/* Whether `method` takes part in overriding (JVMS 5.4.5). */
static inline bool method_is_virtual(const Method *method) {
    return !(method->access & (ACC_STATIC | ACC_PRIVATE)) && method->name[0] != '<';
}

/* A null `descriptor` matches any. */
static inline bool method_has_signature(const Method *method, const char *name, const char *descriptor) {
    return method->name[0] == name[0] && strcmp(method->name, name) == 0 &&
           (!descriptor || strcmp(method->descriptor, descriptor) == 0);
}

/* The class that a resolved reference to a member names. */
static inline Class *class_named_by(const Class *from, uint16_t index) {
    return from->pool[from->file->constants[index].first].type;
}

bool class_same_package(const Class *a, const Class *b);
size_t class_package_length(const char *name);
Class *class_nest_host(Vm *vm, Class *type);

/* The name in its NestHost attribute, or NULL. */
const char *class_claimed_host(const Class *type);

/* In scratch memory: as Class.getName gives it, and as source code has it (int[], java.lang.String). */
const char *class_java_name(Vm *vm, const Class *type);
const char *class_source_name(Vm *vm, const Class *type);

/* In scratch memory: java/lang/String as java.lang.String, and the String "java.lang.String" as java/lang/String. */
char *name_with_dots(Vm *vm, const char *name);
char *name_with_slashes(Vm *vm, Ref binary_name);

/* "interface", "abstract class" or "class". */
const char *class_kind(const Class *type);

/* In scratch memory, as HotSpot's messages have it: "int java.lang.String.indexOf(int, int)". */
const char *method_format(Vm *vm, const Class *owner, const char *name, const char *descriptor);

/* Declared by this very class, or NULL. A NULL descriptor matches any. */
Field *class_declared_field(const Class *type, const char *name, const char *descriptor);

/* The instance field at an offset, which may be inherited, or this very class's static; or NULL. */
Field *class_field_at(const Class *type, uint64_t offset, bool is_static);
Method *class_declared_method(const Class *type, const char *name, const char *descriptor);

/* Field lookup (JVMS 5.4.3.2) and method lookup (5.4.3.3, 5.4.3.4); NULL if there is none. A signature-polymorphic
 * method matches any descriptor. */
Field *class_find_field(const Class *type, const char *name, const char *descriptor);
Method *class_find_method(const Class *type, const char *name, const char *descriptor);

/* The method that invokevirtual or invokeinterface runs for a receiver of this class (JVMS 5.4.6), or throws. */
Method *method_select(Vm *vm, Class *receiver, Method *resolved);

/* For invokevirtual, which alone may select a method that is not public for an interface's. */
Method *method_select_virtual(Vm *vm, Class *receiver, Method *resolved);

/* The same if the tables already have the answer, which may be abstract; else NULL. Changes nothing. */
Method *method_selected(const Class *receiver, Method *resolved);

/* What a class has for an interface's method, by a search that throws nothing; or NULL. */
Method *method_implementation(const Class *type, const Method *declared);

/* As method_select and method_selected, for an invokespecial in `from` whose entry names `named` (JVMS 6.5). */
Method *method_select_special(Vm *vm, const Class *from, const Class *named, Method *resolved);
Method *method_selected_special(const Class *from, const Class *named, Method *resolved);

/* The source line, -1 if it is not known, and -2 in a native method. */
int method_line(const Method *method, uint32_t pc);
