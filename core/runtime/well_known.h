/* Well-known classes and members: those of the class library that the VM itself uses, listed in well_known.def.
 *
 * An entry is resolved at its first use, which loads its class but does not initialise it. So each function that takes
 * a Vm may abort the tick, and the order of class loading does not depend on the order of the table. */
#pragma once

#include "runtime/class.h"

typedef enum WellKnownClass : uint16_t {
    WK_NO_CLASS, /* ends a list */
#define CLASS(id, name) WK_##id,
#include "runtime/well_known.def"
    WELL_KNOWN_CLASS_LIMIT,
} WellKnownClass;

typedef enum WellKnownField : uint16_t {
    WK_NO_FIELD,
#define FIELD(owner, name, descriptor) WK_##owner##_##name,
#include "runtime/well_known.def"
    WELL_KNOWN_FIELD_LIMIT,
} WellKnownField;

typedef enum WellKnownMethod : uint16_t {
    WK_NO_METHOD,
#define METHOD(owner, name, descriptor) WK_##owner##_##name,
#define CONSTRUCTOR METHOD
#include "runtime/well_known.def"
    WELL_KNOWN_METHOD_LIMIT,
} WellKnownMethod;

/* The symbolic reference to a field or a method. A null `descriptor` matches any. */
typedef struct MemberSymbol {
    WellKnownClass owner;
    const char *name, *descriptor;
} MemberSymbol;

/* The table as one release declares it. A null class name stands for a class that the release does not have. */
typedef struct WellKnownSymbols {
    const char *class_names[WELL_KNOWN_CLASS_LIMIT]; /* such as java/lang/String or [I */
    MemberSymbol fields[WELL_KNOWN_FIELD_LIMIT], methods[WELL_KNOWN_METHOD_LIMIT];
} WellKnownSymbols;

/* The contents of well_known.def, which a JdkProfile copies and overrides. */
extern const WellKnownSymbols well_known_default_symbols;

/* The entries that have been resolved. It lies outside the arena, and vm_restored clears it. */
typedef struct WellKnownCache {
    Class *classes[WELL_KNOWN_CLASS_LIMIT];
    Field *fields[WELL_KNOWN_FIELD_LIMIT];
    Method *methods[WELL_KNOWN_METHOD_LIMIT];
    bool is_field_absent[WELL_KNOWN_FIELD_LIMIT];
} WellKnownCache;

/* Whether `type` is that class. Loads nothing. */
bool well_known_is_class(const Vm *vm, const Class *type, WellKnownClass id);

/* These return null if this JDK lacks the entry. */
Class *well_known_class_if_any(Vm *vm, WellKnownClass id);
Field *well_known_field_if_any(Vm *vm, WellKnownField id);
Method *well_known_method_if_any(Vm *vm, WellKnownMethod id);

/* These make the VM fail if this JDK lacks the entry. */
Class *well_known_class(Vm *vm, WellKnownClass id);
Field *well_known_field(Vm *vm, WellKnownField id);
Method *well_known_method(Vm *vm, WellKnownMethod id);

/* These throw unless the field is static, or `object` is an instance of its class. */
Slot well_known_get(Vm *vm, Ref object, WellKnownField id);
void well_known_put(Vm *vm, Ref object, WellKnownField id, Slot value);
