/* What the panels of the Frames view share. */
#pragma once

#include "debugger/scene.h"

/* The location in the code that the Source, Bytecode and pool panels mark. */
typedef struct CodeLocation {
    const Method *method; /* or NULL */
    bool is_running;      /* a frame is there, and has that PC */
    bool is_top;
    uint32_t pc;
} CodeLocation;

CodeLocation frames_get_location(const Scene *scene);

/* Two columns: the sign of a breakpoint, and the arrow if the location is `here`. */
void frames_add_gutter(Line *row, CodeLocation location, bool has_breakpoint, bool here);

/* One column: the sign of a change. */
void frames_add_sign(Line *row, bool changed);

/* A value, which stands out if it has just been written. */
void frames_add_value(Line *row, const Vm *vm, Value value, bool changed);

/* The entry that the latest instruction up to the PC names, so that a panel stays still between two of them; or 0. */
uint32_t pool_entry_in_use(const Scene *scene, const Class *type, bool *is_next);

/* How many rows the Statics panel has. */
int statics_row_count(const Scene *scene);

/* The panels of the Frames view, which any view may use. */
extern const Panel source_panel, bytecode_panel, stack_panel, heap_panel, statics_panel, pool_panel, console_panel;
