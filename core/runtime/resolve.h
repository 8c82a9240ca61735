/* Resolving the entries of a run-time constant pool, on first use (JVMS 5.4.3). */
#pragma once

#include "runtime/class.h"

Class *resolve_class(Vm *vm, Class *from, uint16_t index);
Field *resolve_field(Vm *vm, Class *from, uint16_t index);

/* Aborts the tick to load a class entry's class and check the access to it. A failure is recorded, and thrown. */
_Noreturn void resolve_class_recording(Vm *vm, Class *from, uint16_t index);

/* Throws if a MethodHandle entry's kind, or its method reference's, does not fit the method (JVMS 5.4.3.5). */
void resolve_check_handle(Vm *vm, Class *from, uint16_t index);

/* Throws unless the method is static, or is not, as the way of calling it needs. */
void resolve_require_static(Vm *vm, const Method *method, bool is_static);

/* NULL for a signature-polymorphic method, whose entry is then an ENTRY_CALL_SITE. */
Method *resolve_method(Vm *vm, Class *from, uint16_t index);

/* What ldc pushes for any loadable constant. */
Slot resolve_constant(Vm *vm, Class *from, uint16_t index);

/* Links the invokedynamic at `pc`. */
CallSite *resolve_call_site(Vm *vm, Method *method, uint32_t pc);

/* That call site if it is linked, else NULL. Changes nothing. */
CallSite *resolve_linked_call_site(const Method *method, uint32_t pc);

/* Fills in an entry, and reports it to observers. */
void resolve_record(Vm *vm, Class *from, uint16_t index, PoolEntry entry, EntryState state);

/* JVMS 5.4.4. `named` is the class through which the member is referred to. */
bool access_allows_class(Vm *vm, const Class *from, const Class *type);
bool access_allows_method(Vm *vm, Class *from, const Class *named, const Method *method);

/* Returns `type`, or throws IllegalAccessError. */
Class *access_require_class(Vm *vm, const Class *from, Class *type);

/* The message of the IllegalAccessError for a method that it does not allow. In scratch memory. */
const char *access_method_denial(Vm *vm, const Class *from, const Method *method);

/* The fields that the VM adds to MemberName: the arena offset of its Method or of its Field, or 0; and the class of
 * that, which must not be unloaded whatever becomes of the fields that the program can write. */

/* Throws if the MemberName is null, or has no method. */
Method *member_name_method(Vm *vm, Ref member);
