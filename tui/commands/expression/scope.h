/* What a simple name means in a frame, by the scope rules of Java source (JLS 6.3, 6.4.1).
 *
 * A class file has no nested scopes. javac copies a captured local `x` into a field `val$x`, and keeps the enclosing
 * instance in a field `this$N`. A lambda's body is a method whose parameters include what it captures. */
#pragma once

#include "base/text.h"
#include "screen/target.h"

typedef enum Resolution : uint8_t {
    RESOLUTION_UNDECLARED,
    RESOLUTION_FOUND,
    RESOLUTION_NO_INSTANCE, /* the target's field is an instance field, and the frame cannot reach its object */
} Resolution;

/* Finds a local variable, a captured one, or a field of the frame's class or of an enclosing class. */
Resolution scope_find_variable(const Vm *vm, const Frame *frame, const char *name, Target *target);

/* Finds `type`.this. */
bool scope_find_enclosing_instance(const Vm *vm, const Frame *frame, const Class *type, Target *target);

/* The loaded class `name` that `type` declares or inherits, or NULL. */
const Class *scope_find_member_class(const Vm *vm, const Class *type, const char *name);

/* A member class of the frame's class or of an enclosing class, or else any loaded class. `frame` may be NULL. */
const Class *scope_find_class(const Vm *vm, const Frame *frame, const char *name);

/* Adds each name that scope_find_variable finds. */
void scope_list_variables(const Vm *vm, const Frame *frame, StringList *names);
