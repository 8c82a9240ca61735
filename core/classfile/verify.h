/* Bytecode verification (JVMS 4.9 and 4.10). It loads no class: what depends on other classes is left as constraints,
 * which the runtime checks in order, loading as it goes. */
#pragma once

#include "classfile/classfile.h"

typedef enum ConstraintKind {
    /* The class `from` can be assigned to `to`. Neither is an array; an interface `to` accepts anything. */
    CONSTRAINT_ASSIGNABLE,
    /* If `to` is a superclass of the class being verified, in which `member` resolves to a protected member of another
     * run-time package, then `from` is the class being verified or a subclass of it (JVMS 4.10.1.8). */
    CONSTRAINT_PROTECTED,
} ConstraintKind;

typedef struct Constraint {
    ConstraintKind kind;
    const char *from, *to;
    NameAndType member;
    const char *message; /* of the VerifyError, should it not hold */
} Constraint;

typedef struct Constraints {
    const Constraint *items; /* with no repeats */
    size_t count;
    bool may_infer; /* should one not hold, verify_by_inference has the last word */
} Constraints;

/* Verifies every method. The constraints lie in `metaspace`. In one of reflection's accessors, invokespecial may call a
 * method or a constructor on an object of any class that inherits it. */
bool verify_class(const ClassFile *file, bool is_accessor, MetaspaceArena *metaspace, Constraints *constraints,
                  ClassError *error);
bool verify_by_inference(const ClassFile *file, bool is_accessor, MetaspaceArena *metaspace, Constraints *constraints,
                         ClassError *error);
