/* The passes between the graph builder and a back end: cost assignment and jump threading.
 *
 * Invariant: a pass keeps the total cost of every path, so ticks and steps are those of the interpreter. */
#pragma once

#include "compiler/ir.h"

/* Completes `graph` for a back end: computes the fields that ir.h leaves to the passes, and optimises the edges. */
void ir_run_passes(IrGraph *graph);
