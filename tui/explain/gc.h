/* The sentences for the events of a collection. They lie in scratch memory (text.h), and mark names in backquotes.
 *
 * The frames and classes that an event names are inspected, so its collection must be the one in progress. */
#pragma once

#include "jvmscope/gc_event.h"

/* What has just happened, and why. */
const char *explain_gc_done(const Vm *vm, const GcEvent *event);

/* What will happen after it. `next` is NULL after the last event of a collection. */
const char *explain_gc_next(const Vm *vm, const GcEvent *event, const GcEvent *next);

/* Why an object that has just been allocated is not in Eden; NULL if it is. */
const char *explain_gc_placement(const Vm *vm, SpaceId space, uint64_t size);
