/* Loaders, classes, their members and their constant pools. See inspect.h for the rules. */
#pragma once

#include "jvmscope/value.h"
#include "jvmscope/vm.h"

/* ---- Loaders ---- */

typedef struct LoaderView {
    Ref object; /* null for the bootstrap loader, and for one that is being unloaded */
    LoaderKind kind;
    bool is_library;         /* the bootstrap or the platform loader */
    uint32_t number, parent; /* a number is never used twice; the bootstrap loader's is 0, and a parent's is lower */
    uint32_t object_id;      /* of its object, or NO_OBJECT_ID */
    const char *title;       /* its name, or else its class's; NULL for the bootstrap loader */
    uint32_t class_count;
    uint64_t metaspace_used;
} LoaderView;

/* In order of their numbers. Pass NULL for the first, which is the bootstrap loader. */
const Loader *inspect_next_loader(const Vm *vm, const Loader *loader);
LoaderView inspect_loader(const Vm *vm, const Loader *loader);
const Loader *inspect_numbered_loader(const Vm *vm, uint32_t number);

/* The class `name` of which `loader` is the defining or an initiating loader (JVMS 5.3), or NULL. */
const Class *inspect_find_loaded_class(const Loader *loader, const char *name);

/* The classes that a loader defined, newest first: pass NULL for the first. */
const Class *inspect_next_class(const Loader *loader, const Class *type);

/* Fills `out` with the user's classes that are not arrays, in order of loading for each loader. Returns how many there
 * are, which may be more than `capacity`. */
size_t inspect_user_classes(const Vm *vm, const Class **out, size_t capacity);

/* By its name with dots or slashes, or else by the part after the package or the outer class. The user's come first.
 * NULL if none is loaded. */
const Class *inspect_find_class(const Vm *vm, const char *name);
bool inspect_name_matches(const char *class_name, const char *name);

/* NULL until it is loaded. */
const Class *inspect_main_class(const Vm *vm);

/* ---- Classes ---- */

typedef struct ClassView {
    const char *name;
    const char *source_file; /* Foo.java, or NULL */
    const char *source;      /* where it was read from, or NULL */
    const Loader *loader;
    const Class *super;
    const Class *component; /* of an array class */
    char primitive;         /* the descriptor letter of a primitive type, else 0 */
    ClassStage stage;
    uint16_t access;
    bool is_user, is_hidden;
    bool is_trusted;        /* it is not verified */
    Ref mirror;             /* its Class object, which holds the statics */
    uint32_t instance_size; /* 0 for an array class */
    uint32_t interface_count, field_count, method_count, vtable_length;
    uint32_t constant_count; /* entries 1 to constant_count - 1 exist */
    uint16_t major_version;
    Bytes file; /* the class file, if it has one */
} ClassView;

ClassView inspect_class(const Vm *vm, const Class *type);
const Class *inspect_class_interface(const Class *type, uint32_t index);
const Field *inspect_class_field(const Class *type, uint32_t index);
const Method *inspect_class_method(const Class *type, uint32_t index);
const Method *inspect_vtable_entry(const Class *type, uint32_t index);

/* Whether HotSpot is certain to have the same method in this slot of the vtable. If not, it has it in a slot nearby. */
bool inspect_is_vtable_slot_exact(const Class *type, uint32_t index);

/* The class in whose source `type` is declared, as a member or inside a method (JVMS 4.7.6, 4.7.7). NULL for a
 * top-level class, and if the enclosing class is not loaded. */
const Class *inspect_enclosing_class(const Class *type);

bool inspect_is_subclass(const Class *type, const Class *super);

typedef enum NameStyle {
    NAME_BINARY, /* pkg.Outer$Inner, java.lang.String[] */
    NAME_SIMPLE, /* Outer$Inner, String[] */
} NameStyle;

size_t inspect_class_name(const Class *type, NameStyle style, char *out, size_t size);

/* inspect_class_name for a `name` as the class file has it: java/lang/String, [I. */
size_t inspect_internal_name(const char *name, NameStyle style, char *out, size_t size);

/* Formats the type at the start of a descriptor; or, of a method's descriptor, the parameters: "int, String". */
size_t inspect_type_name(const char *descriptor, NameStyle style, char *out, size_t size);

/* ---- Fields ---- */

typedef struct FieldView {
    const Class *owner;
    const char *name, *descriptor;
    uint16_t access;
    bool is_static;
    bool is_injected;        /* the VM added it */
    uint16_t constant_value; /* of a static: the pool entry of its ConstantValue attribute, or 0 */
    uint32_t offset;         /* in the object or, for a static, in the Class object */
    uint32_t size;
} FieldView;

FieldView inspect_field(const Field *field);

/* Static or not, declared or inherited. NULL if there is none. */
const Field *inspect_find_field(const Class *type, const char *name);

/* The instance field of this name that the object's topmost class declares: the library's own, even where a subclass
 * of the user's hides it. NULL if there is none. */
const Field *inspect_library_field(const Vm *vm, Ref object, const char *name);

/* Fills `out` with the instance fields, the superclasses' first and then in order of declaration. Returns how many
 * there are, which may be more than `capacity`. */
size_t inspect_instance_fields(const Class *type, const Field **out, size_t capacity);

/* `object` is ignored for a static, which is KIND_UNSET until its class is prepared, unless it has a ConstantValue. So
 * is a NULL field. */
Value inspect_field_value(const Vm *vm, Ref object, const Field *field);

/* ---- Methods ---- */

typedef struct MethodView {
    const Class *owner; /* NULL for one of the VM procedures */
    const char *name, *descriptor;
    uint32_t id; /* unique in the run, and dense */
    Bytes code;  /* none if it is native, abstract, or too malformed for opcodes.h to decode */
    uint16_t access, max_locals, max_stack;
    uint16_t argument_slots; /* with the receiver */
    char result;             /* the first letter of its return type */
    uint32_t handler_count;
    int32_t vtable_index; /* in the vtable or, for an interface's method, in the itable; or -1 */
    bool is_static, is_user, is_hidden, is_native, is_vm_procedure, is_compiled;
    uint32_t invocations, backedges;
} MethodView;

MethodView inspect_method(const Method *method);

typedef struct SlotView {
    int32_t index;          /* -1 if the call has nothing to select */
    const Class *interface; /* in whose part of the itable it is; NULL for the vtable */
    bool is_exact;          /* HotSpot is certain to have the same index */
} SlotView;

/* The slot through which a virtual or interface call goes, if it names the class `named` and resolves to `method`. */
SlotView inspect_slot(const Class *named, const Method *method);

/* The source line of an instruction, or a negative number. */
int inspect_line(const Method *method, uint32_t pc);

/* Whether a row of the line table starts at this instruction. */
bool inspect_starts_line(const Method *method, uint32_t pc);

/* The PC at which the method's code for this line starts, or a negative number. */
int32_t inspect_line_start(const Method *method, int line);

typedef struct VariableView {
    const char *name, *descriptor; /* both NULL if none is in scope */
} VariableView;

/* To name the variable that a store begins, ask with the PC of the instruction after it. */
VariableView inspect_variable(const Method *method, uint32_t slot, uint32_t pc);

/* Whether it was compiled with the names of its variables. */
bool inspect_has_variables(const Method *method);

/* A row of the exception table. It covers the instructions from start_pc up to, but without, end_pc. */
typedef struct HandlerView {
    uint32_t start_pc, end_pc, handler_pc;
    const char *catch_type; /* NULL for any */
} HandlerView;

HandlerView inspect_handler(const Method *method, uint32_t row);

/* ---- The run-time constant pool ---- */

typedef enum ConstantState {
    CONSTANT_IS_LITERAL,  /* it needs no resolving: a number, Utf8, NameAndType */
    CONSTANT_IS_SYMBOLIC, /* not resolved yet */
    CONSTANT_IS_RESOLVED, /* for InvokeDynamic: at one of its call sites at least */
    CONSTANT_IS_FAILED,
} ConstantState;

typedef struct ConstantView {
    ConstantTag tag; /* CONSTANT_NONE for the entry after a long or double */
    ConstantState state;
    const char *tag_name; /* as javap has it: Methodref, Integer */

    /* What the class file says. Those that do not apply are NULL. A method handle has those of its member. */
    const char *text; /* Utf8, String */
    const char *class_name;
    const char *name, *descriptor;
    uint16_t parts[2]; /* the entries that it names, or 0 */
    Value value;       /* Integer, Float, Long, Double */

    /* What it has been resolved to. */
    const Class *type;
    const Field *field;
    const Method *method;
    SlotView slot; /* of `method` */
    Ref object;    /* String, MethodType, MethodHandle, Dynamic; or the error */
} ConstantView;

ConstantView inspect_constant(const Vm *vm, const Class *type, uint32_t index);

/* In short: 666, "text", User, Math.user, Math.compute. With NAME_BINARY, members have their descriptors too. */
size_t inspect_constant_text(const Vm *vm, const Class *type, uint32_t index, NameStyle style, char *out, size_t size);

/* ---- Metaspace or PermGen, and the string table ---- */

/* The sizes estimate HotSpot's, and so leave out the classes of its CDS archive. */
typedef struct MetaspaceView {
    MethodAreaModel model;
    uint64_t used, committed;
    uint64_t trigger;      /* of the next full collection */
    uint64_t limit;        /* or 0 */
    uint64_t string_bytes; /* of `used`, in the JDK 6 model */
    uint64_t classes_loaded, classes_unloaded;
    uint32_t loader_count, interned_count;
} MetaspaceView;

MetaspaceView inspect_metaspace(const Vm *vm);

/* Whether this very String is in the string table. */
bool inspect_is_interned(const Vm *vm, Ref string);
