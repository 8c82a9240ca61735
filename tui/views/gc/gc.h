/* What the panels of the GC view share. */
#pragma once

#include "debugger/heap_summary.h"
#include "debugger/scene.h"
#include "jvmscope/inspect_gc.h"

/* The name of the first variable or static that holds the one object of a range, or NULL. */
const char *gc_range_name(const HeapSummary *summary, const ObjectRange *range);

/* Of an object in this space that has this mark state. */
Style gc_mark_state_style(MarkState mark_state, Style space_style);

/* The first collection of the program that is still on record. */
uint32_t gc_first_record(const Vm *vm, const GenerationsView *generations);

/* Of an outcome other than GC_COMPLETED. */
const char *gc_failure_name(GcOutcome outcome);

/* A space drawn to scale. */
Line gc_bar(const HeapSummary *summary, SpaceId space, Style space_style, int width);

/* One tracked object, or a group of them. */
typedef struct HeapTile {
    Target target;   /* TARGET_NONE for a group */
    bool is_subject; /* of the latest event or allocation */
    int row, x, width;
} HeapTile;

typedef struct HeapTiles {
    Lines lines;
    HeapTile *items;
    int count;
} HeapTiles;

/* The tiles of a space, in exactly so many rows. */
HeapTiles gc_layout_tiles(const Scene *scene, SpaceId space, int rows, int width);

extern const Panel spaces_panel, roots_panel, ages_panel, usage_panel, gc_log_panel;
