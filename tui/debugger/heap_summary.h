/* The user's roots and a map of each space. They take too long to compute each time that a panel is filled, so the run
 * caches them until its next move. */
#pragma once

#include "debugger/run.h"
#include "jvmscope/inspect_gc.h"
#include "screen/target.h"

#define GC_ROOTS_SHOWN 128

/* A variable, an operand or a static of the user's that holds an object. */
typedef struct UserRoot {
    Target target;
    const Thread *thread; /* NULL for a static */
    Ref object;
    const char *name; /* of the variable or the field, or NULL */
} UserRoot;

struct HeapSummary {
    bool is_fresh;
    UserRoot roots[GC_ROOTS_SHOWN];
    int root_count;
    bool has_more_roots;
    SpaceMap maps[MAX_SPACE_COUNT];
};

/* Computes the summary, unless it is fresh. */
const HeapSummary *heap_summary_get(const Run *run);
