/* View 7, the execution engine: what its files share, and what other panels show of it. */
#pragma once

#include "debugger/scene.h"

extern const Panel cache_panel, registers_panel, escapes_panel;

/* Cuts the rectangle of escapes_panel off the bottom of a view's area. It is empty unless `escapes` is on. */
Rect engine_take_escapes(const Scene *scene, Rect *area, int most_rows);

/* How many of a method's instructions make an object that escape analysis follows. */
int engine_count_allocations(const Method *method);

/* For the Bytecode panel, after an instruction: a row that says whether the object that it makes escapes. */
void engine_add_escape_row(const Scene *scene, RowBuffer *buffer, const Method *method, uint32_t pc);

/* For a frame's box: a row for each object that it keeps, with the fields. */
int engine_count_stack_allocated(const Vm *vm, const Frame *frame);
void engine_add_stack_allocated_rows(const Vm *vm, RowBuffer *buffer, const Frame *frame);
