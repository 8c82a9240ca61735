/* What the natives of java.lang, java.lang.reflect and java.lang.invoke share: the ways between the VM's classes,
 * fields and methods and the objects that stand for them. */
#pragma once

#include "jdk/natives/natives.h"

static inline Class *class_argument(Vm *vm, Slot mirror) {
    return require_class(vm, mirror.ref);
}

/* Null for NULL. */
static inline Slot slot_class(const Class *type) {
    return slot_ref(type ? class_mirror(type) : 0);
}

static inline Slot slot_interned(Vm *vm, const char *text) {
    return slot_ref(text ? string_intern_text(vm, text) : 0);
}

/* ---- class.c ---- */

/* An instance of a library class, which is first initialised. No constructor runs. */
Ref reflect_instance(Vm *vm, WellKnownClass id);

/* Initialises a class of which Unsafe or JNI is to make an instance, or throws if it can have none. */
Class *reflect_instantiable(Vm *vm, Class *type);

/* A Class[] of what an attribute lists as a count and then pool indexes. Empty if it has no data. */
Ref reflect_listed_classes(Vm *vm, Class *owner, Bytes list);

/* An attribute's body as a byte[], and a Signature attribute as a String; null if there is none. */
Slot reflect_attribute(Vm *vm, const Class *owner, Attributes attributes, const char *name);
Slot reflect_signature(Vm *vm, const Class *owner, Attributes attributes);

/* ---- members.c ---- */

Ref reflect_field(Vm *vm, Field *field);

/* A Method, or a Constructor. */
Ref reflect_method(Vm *vm, Method *method);

Field *reflected_field(Vm *vm, Ref field);
Method *reflected_method(Vm *vm, Ref executable);

bool method_is_constructor(const Method *method);
bool method_is_caller_sensitive(const Method *method);

/* Whether not even reflection may change it. */
bool field_is_trusted_final(const Field *field);

/* ---- reflect_array.c ---- */

/* A widening primitive conversion (JLS 5.1.2) between descriptor letters. False if there is none. */
bool primitive_widen(char from, char to, Slot *value);

/* ---- method_handles.c ---- */

/* The `flags` of a MemberName for a method, but for its kind of reference. */
int32_t member_flags(const Vm *vm, const Method *method);
void member_name_set_method(Vm *vm, Ref member, Method *method);

/* ---- stack_trace.c ---- */

/* The first frame from this one down that a stack trace shows, or NULL. */
const Frame *stack_trace_visible(const Vm *vm, const Frame *frame);

/* A StackTraceElement[] of a thread's stack as it is now. Both free the scratch memory, for a tick may describe any
 * number of frames. */
Ref stack_trace_of(Vm *vm, const Thread *thread);
void stack_trace_describe(Vm *vm, Ref element, const Method *method, uint32_t pc);
