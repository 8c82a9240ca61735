/* One run of a program: its VM and timeline, and what is known about the position at which it stands.
 *
 * Only the session moves the timeline (move.h). Everything else reads a `const Run`. */
#pragma once

#include "debugger/step_trace.h"
#include "jvmscope/inspect_graph.h"
#include "jvmscope/timeline.h"
#include "program/program.h"

typedef struct GcTrace GcTrace;         /* gc_trace.h */
typedef struct HeapSummary HeapSummary; /* heap_summary.h */

/* The user's choice of a thread. */
typedef struct ThreadChoice {
    Position position;
    uint64_t history_number; /* of the future that it began */
    char thread[544];        /* as `thread` takes it */
} ThreadChoice;

typedef struct Run {
    Options options;
    /* NULL while there is no program, as in a menu: then only the overlay is drawn. */
    Program *program;
    Vm *vm;
    Timeline *timeline;
    uint64_t history_number; /* incremented when the run is replaced, or given another future */
    GArray *thread_choices;  /* of ThreadChoice, in order */
    GHashTable *sources;     /* the cache of source.h */

    /* Updated after every move. */
    Position position;
    StepTrace step_trace;
    ObjectList *objects;
    GcTrace *gc_trace;
    HeapSummary *heap_summary;
    Reachability **reachability; /* the cache of run_get_reachability */
} Run;

/* With no program yet. Takes a copy of `options`. */
void run_init(Run *run, const Options *options);
void run_free(Run *run);

/* Prepares the program that `options` names, and replaces the options, the program and the VM. The caller creates the
 * new timeline. On failure `run` is unchanged, and `error` must be freed. */
[[nodiscard]] bool run_load(Run *run, const Options *options, InputSource input, Error *error);

/* Updates the position, the object list and the heap summary after the timeline has moved. */
void run_update_position(Run *run);

/* Visiting more objects than this, to prove that one is garbage, would make a step slow. */
constexpr size_t REACH_BUDGET = 100000;

/* A search of the heap from its roots, limited to REACH_BUDGET objects. All panels share it until the next move. */
Reachability *run_get_reachability(const Run *run);

/* The stop event at which the run stands, or NULL. */
const EventRecord *run_get_stop_event(const Run *run);

/* The program's console output without trailing whitespace, in scratch memory. */
char *run_get_console_text(const Run *run);
