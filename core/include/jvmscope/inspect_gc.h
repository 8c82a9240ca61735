/* The collector: what it is doing, what it has done, and a map of the spaces. See inspect.h for the rules. */
#pragma once

#include "jvmscope/gc_event.h"
#include "jvmscope/inspect_heap.h"

/* ---- The collection in progress ---- */

typedef struct CollectionView {
    const GcRecord *record; /* NULL between collections */
    GcPhase phase;
    const GcEvent *events; /* so far: at least one */
    uint32_t event_count;
} CollectionView;

CollectionView inspect_collection(const Vm *vm);

/* The field in which a reference lies; NULL for a root or an element of an array. */
const Field *inspect_source_field(const GcSource *source);

/* ---- The generations ---- */

typedef struct GenerationsView {
    uint32_t threshold;
    uint64_t desired_survivor_size;
    uint64_t pretenure_threshold; /* or 0 */
    uint64_t ages[GC_AGES];       /* the bytes of each age that the latest young collection has copied */

    uint32_t young_collections, full_collections; /* that have ended; their sum is the next id */
    uint32_t boot_collections;                    /* those of them that came before the user's first bytecode */
    uint64_t boot_used[MAX_SPACE_COUNT];          /* at that bytecode */
    uint64_t allocated;                           /* since then */
} GenerationsView;

GenerationsView inspect_generations(const Vm *vm);

/* NULL if it has not ended, or its record has been overwritten. */
const GcRecord *inspect_gc_record(const Vm *vm, uint32_t id);

uint64_t inspect_dirty_cards(const Vm *vm);

/* What the direct buffers of java.nio hold outside the heap. */
typedef struct DirectView {
    uint64_t buffers, used, limit;
    bool is_limited; /* by -XX:MaxDirectMemorySize */
} DirectView;

DirectView inspect_direct_memory(const Vm *vm);

/* A thread's allocation buffer; all 0 if it has none. */
typedef struct TlabView {
    uint64_t address, used, capacity;
} TlabView;

TlabView inspect_tlab(const Vm *vm, const Thread *thread);

/* Fills `out` with the moves of a tracked object, oldest first. Returns how many there are, which may be more than
 * `capacity`. The record is bounded: `is_complete` says whether it is sure to have them all. */
size_t inspect_moves(const Vm *vm, uint32_t object_id, GcMove *out, size_t capacity, bool *is_complete);

/* ---- The map ---- */

/* An object's state in the collection in progress. */
typedef enum MarkState {
    MARK_STATE_UNKNOWN,   /* not visited, as always between collections */
    MARK_STATE_LIVE,      /* it is marked, or is self-forwarded */
    MARK_STATE_FORWARDED, /* this is the original of an object that has been copied */
    MARK_STATE_MOVED,     /* this collection has moved it to this address */
    MARK_STATE_DEAD,
    MARK_STATE_COUNT,
} MarkState;

/* Tracked objects that follow each other in a space, but for library objects between them. */
typedef struct ObjectRange {
    GcObject first;  /* its `ref` is where its contents are now; its `type` is NULL if the others' differ */
    uint64_t offset; /* of the first, in the space */
    uint64_t bytes;
    uint32_t count, mark_state_counts[MARK_STATE_COUNT];
    bool is_unmergeable; /* it is one object, which is selected or large */
} ObjectRange;

typedef enum OccupancyKind {
    OCCUPANCY_LIBRARY,
    OCCUPANCY_TRACKED,
    OCCUPANCY_VACATED,
    OCCUPANCY_GARBAGE,
    OCCUPANCY_TLAB, /* the unused part of a TLAB */
    OCCUPANCY_COUNT,
} OccupancyKind;

#define MAP_RANGES 512
#define MAP_SLICES 512

typedef struct SpaceMap {
    uint64_t used, capacity;
    GcTally library;
    uint64_t slices[MAP_SLICES][OCCUPANCY_COUNT]; /* the bytes of each kind in each equal part of the capacity */
    bool is_dirty[MAP_SLICES];                    /* whether a dirty card begins in each */
    ObjectRange ranges[MAP_RANGES];               /* in order of address; one for each object, up to MAP_RANGES */
    uint32_t range_count;
} SpaceMap;

/* Each object in `selected`, which is sorted, gets a range of its own. `objects` must be up to date, and caches data
 * for the next call. */
void inspect_heap_map(const Vm *vm, ObjectList *objects, const Ref *selected, size_t selected_count,
                      SpaceMap maps[MAX_SPACE_COUNT]);

/* Extends `range` by `next`, which follows it. */
void object_range_merge(ObjectRange *range, const ObjectRange *next);
