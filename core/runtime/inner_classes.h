/* What the InnerClasses attribute records about a class (JVMS 4.7.6). Nothing here loads or changes anything. */
#pragma once

#include "runtime/class.h"

/* Indexes into the constant pool; `outer` is 0 for a local or anonymous class, and `name` for an anonymous one. */
typedef struct InnerClass {
    uint16_t inner, outer, name, access;
} InnerClass;

uint32_t inner_class_count(const Class *type);
InnerClass inner_class_at(const Class *type, uint32_t index);

/* The row that is about the class itself; all 0 if it is not nested. */
InnerClass inner_class_own(const Class *type);

/* As Class.getModifiers gives them: those of the source, which the flags of a nested class's own file cannot hold. */
uint16_t class_modifiers(const Class *type);
