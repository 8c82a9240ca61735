/* What keeps a signature-polymorphic call (JVMS 2.9.3) type-safe.
 *
 * The verifier knows only the descriptor at the call, and the method that is called comes from objects of the library.
 * HotSpot takes the library's word that the two fit. A program can change those objects, so here they are checked: the
 * arguments before the call, and the result after it. What does not fit is an InternalError. */
#pragma once

#include "runtime/objects.h"

/* An argument whose class the method relies on. That is never Object, nor an interface (JVMS 4.10.1.2). */
typedef struct ClassedArgument {
    const Class *type;
    uint32_t slot;
} ClassedArgument;

/* What a method takes. */
typedef struct Signature {
    /* Of its arguments: a letter of LIJFD for each, but R for a receiver. Equal texts have the same address. */
    const char *basic_types;
    char result; /* one of LIJFDV */
    uint32_t count;
    ClassedArgument classed[];
} Signature;

/* Fills in what the site passes and expects, from its entry in the pool and its `form`, `is_static` and `appendix`. */
void signature_describe_site(Vm *vm, Class *from, uint16_t index, CallSite *site);

/* For a site whose target is fixed: throws unless it fits whatever the arguments are. */
void signature_check_adapter(Vm *vm, const Class *from, uint16_t index, const CallSite *site);

/* Throws unless the site may pass these arguments to the method, which is first linked. */
void signature_check_call(Vm *vm, const CallSite *site, Method *target, const Slot *args);

_Noreturn void signature_throw_invalid_result(Vm *vm, const Class *found);

/* The same check as a question, which changes nothing. False too if the method has never been checked. */
static inline bool signature_admits(const Vm *vm, const CallSite *site, const Method *target, const Slot *args) {
    const Signature *signature = target->signature;
    if (!signature || signature->basic_types != site->basic_types ||
        (signature->result != site->result && site->result != 'V'))
        return false;
    for (const ClassedArgument *each = signature->classed; each < signature->classed + signature->count; each++) {
        Ref argument = args[each->slot].ref;
        if (argument && !object_is_instance(vm, argument, each->type))
            return false;
    }
    return true;
}
