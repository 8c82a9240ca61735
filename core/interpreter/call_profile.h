/* The receiver type profile: what the interpreter has seen at each call site. The compiler speculates on it to inline
 * virtual calls, as HotSpot's does on a MethodData.
 *
 * Invariants:
 *   - A profile is only a hint. Compiled code guards each speculation, so a run is the same without profiles.
 *   - Profiles lie outside the arena and survive a return to an earlier position. While Vm.code_is_stale, a `receiver`
 *     may be a class that does not exist, and must not be dereferenced. */
#pragma once

#include "runtime/vm_state.h"

typedef enum CallMorphism {
    CALL_MONOMORPHIC,   /* all receivers had one class */
    CALL_SINGLE_TARGET, /* they had several classes, which select the same method */
    CALL_MEGAMORPHIC,
} CallMorphism;

typedef struct CallProfile {
    const uint8_t *site; /* the address of the invoke instruction */
    Class *receiver;     /* the first that was seen; null if the call is statically bound, or that class is unloaded */
    CallMorphism morphism;
} CallProfile;

/* `receiver` is null unless the instruction at `site` is an invokevirtual or an invokeinterface. */
void call_profile_record(Vm *vm, const uint8_t *site, Class *receiver, Method *resolved);

/* Returns null if the interpreter has not executed the call at `site`. */
const CallProfile *call_profile_find(const Vm *vm, const uint8_t *site);

/* Clears each `receiver` that class unloading, or a return to an earlier position, has removed. */
void call_profile_clear_unloaded_receivers(Vm *vm);
