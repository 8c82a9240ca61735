/* The GC tracer: the events that a collection emits, and the history that is kept of it.
 *
 * Only tracked objects get events of their own, up to a quota for each kind; the rest are summed up at the end of each
 * phase. Which events are emitted never depends on whether anything observes them. */
#pragma once

#include "heap/space.h"
#include "host/host.h"
#include "jvmscope/gc_event.h"

constexpr uint32_t GC_HISTORY_RECORDS = 256;
constexpr uint32_t GC_HISTORY_MOVES = 8192;

typedef struct CollectedHeap CollectedHeap;

typedef struct GcHistory {
    uint32_t collections; /* so far; also the next id */
    uint32_t counts[2];   /* young, full */
    int64_t nanos[2];
    uint64_t allocated, last_used; /* up to the last collection, and what that one left */
    uint32_t boot_collections;     /* these two are from before the user's first bytecode */
    uint64_t boot_used[MAX_SPACE_COUNT];
    uint64_t peak[MAX_SPACE_COUNT];
    Space collected[MAX_SPACE_COUNT]; /* each as the last collection that covered it left it */
    uint64_t move_count;
    uint64_t first_incomplete; /* the lowest object ID with a move that is not in `moves` */
    GcRecord *records;         /* a ring buffer, by id */
    GcMove *moves;             /* a ring buffer */
} GcHistory;

typedef enum QuotaKind : uint8_t {
    QUOTA_ROOTS,           /* GC_ROOT */
    QUOTA_CARDS,           /* GC_CARD */
    QUOTA_ROOT_REFERENTS,  /* objects that a root or a static refers to */
    QUOTA_FIELD_REFERENTS, /* objects that another object refers to */
    QUOTA_LARGE_OBJECTS,   /* once their own quota is spent */
    QUOTA_REFERENCES,
    QUOTA_ADDRESSES,
    QUOTA_POINTER_ADJUSTMENTS,
    QUOTA_KIND_COUNT,
} QuotaKind;

typedef struct EventQuota {
    uint32_t used;
    uint32_t last_layout, run_length; /* how many of the last events were about objects of one class */
} EventQuota;

/* The collection under way. No checkpoint is taken inside one, so none of this is live state. */
typedef struct GcCycle {
    GcRecord record;
    GcPhase phase;
    bool is_unreported; /* it has no events, log or history */
    EventQuota quotas[QUOTA_KIND_COUNT];
    uint32_t recorded_move_count;
    GcTally summarized[2]; /* library and tracked objects that have had no event since the last GC_OTHERS */
    uint64_t summarized_promoted;
    uint32_t event_count;
    GcEvent events[GC_MAX_EVENTS];
} GcCycle;

GcObject gc_tracer_describe_object(const CollectedHeap *collected, Ref ref);

/* `slot` is a field of `holder`, or else is `root`. */
GcSource gc_tracer_describe_source(const CollectedHeap *collected, const Root *root, const Object *holder,
                                   const Ref *slot);

/* Spends one event of a quota on `ref`. False if none is left, or if the last events were all about its class. */
bool gc_tracer_take_quota(CollectedHeap *collected, QuotaKind kind, Ref ref);

/* The same, but an object whose `size` is large may fall back on QUOTA_LARGE_OBJECTS. */
bool gc_tracer_take_sized_quota(CollectedHeap *collected, QuotaKind kind, Ref ref, uint64_t size);

/* The same for an object that has been reached from `holder`, or from a root if that is NULL. */
bool gc_tracer_take_reached_quota(CollectedHeap *collected, const Object *holder, Ref ref, uint64_t size);

/* Reports `event` as a stop event. Does not return if the run stops there. */
void gc_tracer_emit(CollectedHeap *collected, Host *host, GcEvent event);

/* Emits GC_ROOT for a variable whose tracked `object` needs no work. */
void gc_tracer_report_root(CollectedHeap *collected, Host *host, const Root *root, Ref object, bool was_copied);

/* Counts an object that gets no event of its own. */
static inline void gc_cycle_summarize(GcCycle *cycle, bool is_tracked, uint64_t size) {
    cycle->summarized[is_tracked].objects++;
    cycle->summarized[is_tracked].bytes += size;
}

/* Emits the summary of the phase that ends, if it is not empty, and starts `phase`. */
void gc_tracer_start_phase(CollectedHeap *collected, Host *host, GcPhase phase);

/* Adds to the history that a tracked object has moved from `ref` to `address`. */
void gc_tracer_record_move(CollectedHeap *collected, Ref ref, Ref address, GcMoveReason reason);
