/* Making, reading and writing objects. A reference that is passed in is not null, unless its function says so.
 *
 * With Unsafe or --add-opens a program can write any field of the library, and call any of its natives. So the VM
 * relies on nothing there but what the verifier proves: that a reference is null, or of the class that it is declared
 * as. Whatever else a native needs, it checks; and well_known_get, well_known_put, array_get and the stores do so
 * themselves. */
#pragma once

#include "runtime/exceptions.h"

#define MAX_ARRAY_LENGTH (INT32_MAX - 2)

static inline Class *object_class(const Vm *vm, Ref object) {
    return (Class *)object_get_layout(vm->arena, object_at(vm->arena, object));
}

static inline void *object_address(const Vm *vm, Ref object, uint64_t offset) {
    return (char *)object_at(vm->arena, object) + offset;
}

static inline int32_t array_length(const Vm *vm, Ref array) {
    return object_at(vm->arena, array)->length;
}

static inline void *array_data(const Vm *vm, Ref array) {
    return object_address(vm, array, ARRAY_HEADER);
}

static inline Ref class_mirror(const Class *type) {
    return *type->mirror;
}

static inline Class *mirror_class(const Vm *vm, Ref mirror) {
    return arena_at(vm->arena, ((Mirror *)object_at(vm->arena, mirror))->mirrored);
}

/* False for null. */
static inline bool object_is_instance(const Vm *vm, Ref object, const Class *type) {
    return object && class_is_a(object_class(vm, object), type);
}

/* Each of these throws what an instruction would, for null too. */
Ref require_instance(Vm *vm, Ref object, const Class *type);
Class *require_class(Vm *vm, Ref mirror);
void require_index(Vm *vm, Ref array, int32_t index);
Ref array_get(Vm *vm, Ref array, int32_t index);
void array_set(Vm *vm, Ref array, int32_t index, Ref value);

static inline bool class_is_instantiable(const Vm *vm, const Class *type) {
    return !(type->access & (ACC_ABSTRACT | ACC_INTERFACE)) && type != vm->state->class_class;
}

/* Does not initialise the class. */
Ref object_new(Vm *vm, Class *type);

/* Throws if the length is negative or too large. */
Ref array_new(Vm *vm, Class *array_class, int32_t length);
Ref array_new_of(Vm *vm, Class *component, int32_t length);
Ref array_new_multi(Vm *vm, Class *array_class, int dimensions, const int32_t *lengths);
Ref array_from_bytes(Vm *vm, Bytes bytes);
Ref object_clone(Vm *vm, Ref object);
int32_t object_hash(Vm *vm, Ref object);

/* An instance or an array, for an instruction. If that is the user's, the object gets its object ID. */
Ref object_new_here(Vm *vm, Class *type, int32_t length);

/* A java.lang.Class with space for statics. */
Ref object_new_mirror(Vm *vm, uint32_t size);

/* In JDK 6's PermGen. The caller counts it in Metaspace. */
Ref object_new_permanent(Vm *vm, const Class *type, uint64_t size);

/* Gives an object that the user's code now holds, at the instruction `site`, the next object ID unless it has one. */
static inline void object_assign_id(Vm *vm, Ref object, const uint8_t *site) {
    if (object && !(object_at(vm->arena, object)->mark & MARK_TAGGED)) {
        ObjectTag tag = {vm->state->next_object_id++, site ? (uint32_t)arena_offset(vm->arena, site) : 0};
        heap_set_tag(vm->heap, object, tag);
    }
}

/* The field at an offset in an instance, or the static at one in a Class object; or NULL. */
Field *object_field_at(const Vm *vm, Ref object, uint64_t offset);

/* `object` is ignored for a static field. The writes are reported to observers. An element is checked as by array_set.
 */
Slot field_get(const Vm *vm, Ref object, const Field *field);
void field_put(Vm *vm, Ref object, const Field *field, Slot value);
void element_put(Vm *vm, Ref array, int32_t index, Slot value);

/* Report to observers a store that has just replaced `old_value`. `holder` is the instance, or a static field's mirror.
 */
void field_report_write(Vm *vm, Ref holder, const Field *field, Slot old_value);
void element_report_write(Vm *vm, Ref array, int32_t index, Slot old_value);

/* Reports to observers the elements that were written in bulk. */
void array_written(Vm *vm, Ref array, int32_t index, int32_t count);

/* A new Integer, Long and so on, for the descriptor letter `type`. */
Ref box_new(Vm *vm, char type, Slot value);

/* The descriptor letter of what a box holds, and its value; 0 if the object is not a box. */
char box_open(const Vm *vm, Ref object, Slot *value);

/* ---- Strings. In C, text is UTF-8 where it meets the host, and modified UTF-8 where it names a class or member. ----
 */

/* Takes either kind of UTF-8. */
Ref string_new(Vm *vm, const char *text);
Ref string_from_chars(Vm *vm, const uint16_t *chars, size_t length);
Ref string_intern(Vm *vm, Ref string);
Ref string_intern_text(Vm *vm, const char *text);
/* Whether this very object is in the table. Changes nothing. */
bool string_is_interned(const Vm *vm, Ref string);
/* Writes one to four bytes, and returns their end. */
char *string_encode_char(char *out, uint32_t code);
void string_table_sweep(Vm *vm, WeakVisitor *visit, void *context);
int32_t string_length(const Vm *vm, Ref string);
uint16_t string_char(const Vm *vm, Ref string, int32_t index);

/* In scratch memory. They throw unless it is a String. */
char *string_to_utf8(Vm *vm, Ref string);
char *string_to_name(Vm *vm, Ref string);
