/* Identities: what the front end keeps, in place of a handle, while the timeline moves.
 *
 * A handle (Thread, Frame, Class, Method or Field pointer) is valid at one position only. At another, its memory may be
 * unallocated or reused, and that includes each event that a search condition receives. An identity holds no pointer,
 * so it cannot be dereferenced: it is compared with a live handle, or resolved to one, which may be absent. Identities
 * are valid for one value of Session.history_number. An object's identity is its object ID, and a thread's is its ID.
 */
#pragma once

#include "jvmscope/inspect.h"

/* Metadata is freed together with its loader, and a loader's number is never reused. */
typedef struct ClassIdentity {
    uintptr_t address;
    uint32_t loader_number;
} ClassIdentity;

typedef struct MethodIdentity {
    uintptr_t address;
    ClassIdentity owner;
} MethodIdentity;

typedef struct FieldIdentity {
    uintptr_t address;
    ClassIdentity owner;
} FieldIdentity;

/* Successive activations of one method at one stack address have the same identity. The zero value matches no frame. */
typedef struct FrameIdentity {
    uintptr_t address;
    uint32_t thread_id, depth;
    MethodIdentity method;
} FrameIdentity;

FieldIdentity identity_of_field(const Vm *vm, const Field *field);
FrameIdentity identity_of_frame(const Vm *vm, const Thread *thread, const Frame *frame);

/* The handles must be live at the VM's current position. `frame` may be NULL, and otherwise belongs to `thread`. */
bool identity_matches_class(ClassIdentity identity, const Vm *vm, const Class *type);
bool identity_matches_field(FieldIdentity identity, const Vm *vm, const Field *field);
bool identity_matches_frame(FrameIdentity identity, const Vm *vm, const Thread *thread, const Frame *frame);

/* For Observer.watches, which has no VM. Also true for another method that reuses the address. */
bool identity_may_match_method(MethodIdentity identity, const Method *method);

/* Returns the frame on the stack of `thread`, or NULL. Takes time in proportion to the number of frames above it. */
const Frame *identity_resolve_frame(FrameIdentity identity, const Vm *vm, const Thread *thread);
