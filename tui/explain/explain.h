/* The sentences under the panels, and the reference that `?` gives for an instruction.
 *
 * Each is made from the run's position and step trace alone, with the real values and names, in the current
 * language.
 */
#pragma once

#include "debugger/scene.h"

/* These two cover every position. They deal with the start, the end and stop events, and leave instructions to the next
 * two. */
void explain_done(const Scene *scene, Line *line);
void explain_next(const Scene *scene, Line *line);

/* What `run->step_trace.before.instruction` did. */
void explain_instruction_done(const Run *run, Line *line);

/* What the instruction at the PC of this top frame, which is not native, will do. */
void explain_instruction_next(const Vm *vm, const Frame *frame, Line *line);

/* Operands, the stack before and after, exceptions. */
void explain_reference(Opcode op, Lines *lines, int width);
