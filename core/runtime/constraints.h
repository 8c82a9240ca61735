/* Loading constraints (JVMS 5.3.4): where two loaders share a field or method, each name in its descriptor must mean
 * the same class to both. A name that either has yet to load is remembered, and checked when it does. Each function
 * throws a LinkageError if a constraint would be broken. */
#pragma once

#include "runtime/class.h"

/* For a member that `from` has resolved. */
void constraints_add_field(Vm *vm, const Class *from, const Field *field);
void constraints_add_method(Vm *vm, const Class *from, const Method *method);

/* For the methods that a class overrides or implements (JVMS 5.4.2). */
void constraints_add_overrides(Vm *vm, const Class *type);

/* For a method of a class that a call of another goes to. */
void constraints_add_override(Vm *vm, const Class *type, const Method *selected, const Method *inherited);

/* Before a loader comes to know `name` as `type`, or as a class that it is about to define if `type` is NULL. */
void constraints_check(Vm *vm, const Loader *loader, const char *name, const Class *type);

/* Drops the constraints on a loader that is being unloaded. */
void constraints_forget(Vm *vm, const Loader *loader);
