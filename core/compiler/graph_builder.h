/* The compiler's front end: from a method's bytecode to an IrGraph. builder_state.h describes how it works.
 *
 * Invariant: building a graph changes nothing in the arena, so it may happen at any position of a run. */
#pragma once

#include "compiler/ir.h"

typedef struct GraphBuilder GraphBuilder;

typedef enum BailoutReason {
    BAILOUT_NONE,
    BAILOUT_NOT_COMPILABLE, /* the method has subroutines, or is too large */
    BAILOUT_CODE_CACHE_FULL,
} BailoutReason;

typedef enum BuildPurpose {
    BUILD_TO_RUN,
    BUILD_TO_LIST, /* uses neither profiles nor observers, so that the graph depends only on the VM's state */
} BuildPurpose;

/* The result is released with `free`. Returns null if there is no memory. */
GraphBuilder *graph_builder_create(void);

/* Builds the graph of `method`, which has bytecode or passes graph_builder_can_call_native, and runs the passes on it.
 * Appends its metadata to `debug_info`. `*graph` is valid until the next use of `builder`, unless there is a bailout.
 */
[[nodiscard]] BailoutReason graph_builder_build(GraphBuilder *builder, Vm *vm, DebugInfo *debug_info, Method *method,
                                                BuildPurpose purpose, const IrGraph **graph);

/* Whether, for the latest build, an observer needs the interpreter to execute the bytecode at `pc` of `method`. */
bool graph_builder_is_watched(const GraphBuilder *builder, const Method *method, uint32_t pc);

/* Compiled code calls only the VM's own natives, once they are bound, and none that is synchronized. */
static inline bool graph_builder_can_call_native(const Method *method) {
    return method->owner->is_trusted && method->native && !(method->access & ACC_SYNCHRONIZED);
}
