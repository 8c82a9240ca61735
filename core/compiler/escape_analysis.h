/* Escape analysis: whether an object can outlive the frame that allocates it, or be seen by another thread.
 *
 * Invariants:
 *   - The analysis is conservative: an object escapes unless it is proved not to.
 *   - It loads and resolves nothing and uses no profile, so its result depends only on the VM's state. */
#pragma once

#include "jvmscope/inspect_engine.h"
#include "jvmscope/opcodes.h"
#include "runtime/vm_state.h"

/* Analyses the new, newarray or anewarray at `pc`. Changes nothing in the arena. */
EscapeView escape_analysis_analyze_site(Vm *vm, const Method *method, uint32_t pc);

/* Marks for stack allocation each allocation site of `method` whose objects do not escape. */
void escape_analysis_mark_sites(Vm *vm, Method *method);
