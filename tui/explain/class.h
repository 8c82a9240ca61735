/* The sentences for the stop events of a class's life, from the request for it to its unloading, and for resolving. */
#pragma once

#include "debugger/run.h"

const char *explain_class_done(const Run *run, const Event *event);
const char *explain_class_next(const Vm *vm, const Event *event);

/* In short: "new in Main.main:5", "its subclass Dog". */
const char *explain_cause(Cause cause);

/* In short, for a resolved entry that is not an object: "offset 12", "slot 5". */
const char *explain_resolved_to(const Vm *vm, const ConstantView *constant);

/* "5", or "≈6" if HotSpot may have the method at another index. */
const char *explain_slot_index(SlotView slot);

/* Whether the bootstrap loader has a class of this name, and a directory on the class path has one too. */
bool explain_is_shadowed(const Run *run, const char *name);
