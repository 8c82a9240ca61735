/* What the files of the Threads view share, and the Map uses. Strings and lists lie in scratch memory (text.h). */
#pragma once

#include "debugger/scene.h"
#include "jvmscope/inspect_threads.h"

typedef struct ThreadList {
    const Thread **items;
    int count, capacity;
    int left_out; /* the JDK's own */
    int subject;  /* the index of the selected or running one, or 0 */
} ThreadList;

/* The program's threads, in order of starting; and those of the JDK that run now, or are in the user's code. */
ThreadList threads_listed(const Scene *scene);

/* The part of that list that the panels go through: all of it, unless it is very long. */
ThreadList threads_nearby(ThreadList list);

/* The frame whose PC is the thread's: the top one that is not hidden. NULL if it has none yet. */
const Frame *threads_top_frame(const Vm *vm, const Thread *thread);

/* The PC of such a frame, which may be NULL, and the instruction there. */
void threads_add_pc(Line *line, const Vm *vm, const Frame *top);

/* The end of a library's path. */
const char *threads_file_name(const char *path);

/* What it waits for, in a few words: "wants #3 Account". NULL if it can run. */
const char *threads_wait_text(const Vm *vm, const Thread *thread);

/* The locks of java.util.concurrent that some thread holds, and then null. */
const Ref *threads_held_locks(const Run *run);

/* ---- A thread's column ---- */

typedef struct ColumnRow {
    Line line;
    Target target; /* or none */
} ColumnRow;

/* Gives exactly `height` rows, of which there must be COLUMN_MIN_ROWS. */
#define COLUMN_MIN_ROWS 4
ColumnRow *threads_column(const Scene *scene, const Thread *thread, int width, int height);

/* ---- The panels ---- */

extern const Panel shared_heap_panel, shared_classes_panel, budget_panel, deadlock_panel, native_interface_panel;

/* A thread of those nearby that is in a deadlock, or NULL; and the rows that drawing it takes. */
const Thread *deadlock_shown(const Scene *scene);
int deadlock_rows(const Vm *vm, const Thread *thread);

/* Whether the budget is so small that a stack is a visible part of it. */
bool budget_is_small(const Vm *vm);
