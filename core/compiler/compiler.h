/* The compiled tier, as the rest of the VM sees it. docs/internals/engine.md describes the pipeline:
 *
 *     bytecode -> graph_builder.h -> ir.h -> ir_passes.h -> backend.h -> code_cache.h -> deoptimization.h
 *
 * Invariants:
 *   - Compiled code has the effects that the interpreter would have had, and counts the same ticks and steps.
 *   - Compiled code resolves, links and initialises nothing, and runs no collection. Where a bytecode needs any of
 *     that, or would throw, the code deoptimises and the interpreter executes that bytecode.
 *   - Whenever compiled code is not running, and while it calls a native, every frame is an exact interpreter frame.
 *   - Compiled code and its metadata lie outside the arena. No checkpoint holds them. */
#pragma once

#include "runtime/vm_state.h"

/* Installs the compilation policy. Must be called before the first tick. */
void compiler_initialize(Vm *vm);
void compiler_destroy(Vm *vm);

/* Runs compiled code from the PC of the top frame, compiling its method first if necessary, until the code deoptimises
 * or the tick budget ends. Returns false if it executed nothing. */
bool compiler_run_top_frame(Vm *vm);

/* Compiles the wrapper through which compiled code calls `native`, a bound native method, if it may have one. */
void compiler_create_native_wrapper(Vm *vm, Method *native);
