/* Following a search for a class from loader to loader, and why it began. All of this only watches.
 *
 * Delegation is done by the loaders' own Java code. The VM sees it where they call it: each asks whether it has the
 * class already, and the topmost asks the bootstrap loader. The rest is read from their frames. */
#pragma once

#include "jvmscope/inspect_loading.h"
#include "jvmscope/observer.h"
#include "runtime/class.h"

#define MAX_INQUIRIES 128

/* That a loader has been asked for a name, which outlasts its frames. */
typedef struct Inquiry {
    uint32_t thread, name_hash; /* thread is 0 in a free entry */
    uint32_t loader;            /* its number */
    SearchState state;
} Inquiry;

typedef struct Inquiries {
    Inquiry items[MAX_INQUIRIES];
    uint32_t count; /* ever made; the oldest are overwritten */
} Inquiries;

/* Raises an EVENT_LOAD_REQUEST. */
void delegation_report(Vm *vm, LoadPhase phase, const Loader *loader, const char *name);

/* The bootstrap loader has no such class, so the JDK's loaders that wait for it search next. */
void delegation_descend(Vm *vm, const char *name);

/* The search that the running thread is busy with: for `name`, or the innermost if that is NULL. */
void delegation_read(const Vm *vm, const char *name, SearchView *search);

/* Why the running thread is loading this class; or, with no name, why it is linking or initialising one. */
Cause delegation_cause(const Vm *vm, const char *name);
