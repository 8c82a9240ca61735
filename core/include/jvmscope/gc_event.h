/* The events of a collection. Each GcEvent is a stop event, of kind EVENT_GC.
 *
 * Only tracked objects have events of their own, up to a quota for each collection. The rest are summed up in a
 * GC_OTHERS at the end of each phase, so a collection has at most GC_MAX_EVENTS positions whatever its size. */
#pragma once

#include "jvmscope/types.h"

#define GC_MAX_EVENTS 512
#define GC_AGES 16

/* The index of the ROOT_VM that holds the references which the Reference Handler thread has yet to enqueue. */
#define ROOT_PENDING_LIST 1

typedef enum GcCause {
    GC_ALLOCATION_FAILURE,
    GC_SYSTEM,
    GC_METADATA,
    GC_METADATA_LAST_RESORT,
    GC_PERMGEN,
    GC_PERMGEN_LAST_RESORT,
} GcCause;

/* Why a collection is of its kind. */
typedef enum GcTrigger {
    TRIGGER_EDEN_FULL,        /* the only trigger of a young collection */
    TRIGGER_REQUEST,          /* by the program, or for Metaspace */
    TRIGGER_GUARANTEE_FAILED, /* the young collection was skipped: the promotion guarantee failed */
    TRIGGER_PROMOTION_FAILED,
    TRIGGER_TOO_LARGE,                     /* the new object belongs in Old, which has too little free space */
    TRIGGER_OLD_FULL,                      /* the young collection left Old almost full */
    TRIGGER_OLD_GREW,                      /* the young collection had to enlarge Old */
    TRIGGER_INCREMENTAL_COLLECTION_FAILED, /* the last full collection could not empty Eden */
    TRIGGER_LAST_RESORT,                   /* the other collections freed too little: soft references are cleared */
} GcTrigger;

typedef enum GcOutcome { GC_COMPLETED, GC_SKIPPED, GC_PROMOTION_FAILED } GcOutcome;

typedef enum GcPhase {
    GC_PHASE_START,
    GC_PHASE_ROOTS, /* a young collection finds live objects in these three phases */
    GC_PHASE_CARDS,
    GC_PHASE_FIELDS,
    GC_PHASE_MARK, /* a full collection finds them in this phase */
    GC_PHASE_REFERENCES,
    GC_PHASE_GARBAGE, /* from here on, what has not been reached is known to be dead */
    GC_PHASE_COMPUTE_ADDRESSES,
    GC_PHASE_ADJUST_POINTERS,
    GC_PHASE_COMPACT,
    GC_PHASE_FINISH, /* the garbage is gone, and every object is at its new address */
} GcPhase;

typedef enum GcEventKind {
    GC_BEGIN,            /* `begin` */
    GC_GUARANTEE_FAILED, /* the promotion guarantee fails; `guarantee` */
    GC_ROOT,             /* `source` holds `object`, which needs nothing: it is old, or was reached before; `root` */
    GC_CARD,             /* `source`, in a dirty card of Old, holds the young `object`; `card` */
    GC_MOVE,             /* `object`, reached from `source`, is copied, promoted or self-forwarded; `move` */
    GC_MARK,             /* `object`, reached from `source`, is marked */
    GC_REFERENCE,        /* the Reference `source.holder` has `object` as its referent; `reference` */
    GC_OTHERS,           /* a summary of the objects that had no event in this phase; `others` */
    GC_GARBAGE,          /* `garbage` */
    GC_SWAP,             /* Eden and From are empty, and the survivor spaces have changed roles; `swap` */
    GC_THRESHOLD,        /* `threshold` */
    GC_ADDRESS,          /* `object` is given its new address; `move` */
    GC_ADJUST_POINTER,   /* `source` is to hold the new address of `object`; `move` */
    GC_COMPACT,          /* `object` goes to its new address; `move` */
    GC_RESIZE,           /* `resize` */
    GC_END,              /* `end` */
} GcEventKind;

typedef enum GcMoveReason {
    MOVE_COPIED,         /* to the survivor space, with its age incremented */
    MOVE_TENURED,        /* to Old: its age has reached the threshold */
    MOVE_OVERFLOW,       /* to Old: the survivor space has too little free space */
    MOVE_SELF_FORWARDED, /* not moved: promotion failed too */
    MOVE_COMPACTED,      /* by a full collection */
} GcMoveReason;

typedef enum GcReferenceOutcome {
    REFERENCE_SOFT_RETAINED,
    REFERENCE_SOFT_CLEARED,
    REFERENCE_WEAK_CLEARED,
    REFERENCE_FINALIZED, /* the referent stays alive until its finalize() has run */
    REFERENCE_PHANTOM_CLEARED,
} GcReferenceOutcome;

/* An object as it was at the event. */
typedef struct GcObject {
    Ref ref;
    bool has_object_id;
    bool is_class; /* it is the Class object of `type`, and holds its statics */
    uint8_t age;
    SpaceId space;
    uint32_t object_id;
    int32_t length; /* of an array; else -1 */
    const Class *type;
    uint64_t size;
} GcObject;

/* The location of a reference: in a root if `holder.ref` is null, else `offset` bytes into an object. */
typedef struct GcSource {
    Root root;
    GcObject holder;
    uint32_t offset;
} GcSource;

typedef struct GcTally {
    uint64_t objects, bytes;
} GcTally;

typedef struct GcEvent {
    GcEventKind kind;
    GcPhase phase;
    uint64_t position_index;
    uint32_t id; /* of the collection, as in the log */
    bool is_full;
    GcCause cause;
    GcObject object;
    GcSource source;
    union {
        struct {
            GcTrigger trigger;
            uint64_t request, eden_free, old_free;
        } begin;
        struct {
            GcOutcome outcome;
            uint64_t before, after, capacity; /* of the heap, as in the log */
            bool is_followed;                 /* by a full collection, in the same pause */
        } end;
        struct {
            bool was_copied;
        } root;
        struct {
            uint64_t young_used, old_available, expected;
        } guarantee;
        struct {
            uint32_t index; /* counted from the bottom of Old */
        } card;
        struct {
            GcMoveReason reason;
            SpaceId to;
            Ref address;
            uint32_t threshold;
            uint64_t survivor_free; /* the bytes that the survivor space had free */
        } move;
        struct {
            SpaceId from, to; /* in their new roles */
        } swap;
        struct {
            GcReferenceOutcome outcome;
        } reference;
        struct {
            GcTally library, user; /* by whether they have an object ID; in GC_PHASE_ADJUST_POINTERS, nothing */
            uint64_t promoted;     /* the bytes of both that went to Old */
        } others;
        struct {
            uint64_t bytes;
        } garbage;
        struct {
            uint32_t before, after;
            uint64_t desired; /* how full the survivor space should be at most */
            uint64_t total;   /* the survivors up to the age `after` */
        } threshold;
        struct {
            bool is_old;
            uint64_t before, after;
        } resize;
    };
} GcEvent;

/* One collection. What is known only at its end is 0 until then. */
typedef struct GcRecord {
    uint32_t id;
    bool is_full;
    GcCause cause;
    GcTrigger trigger;
    GcOutcome outcome;
    uint64_t request;              /* the size of the object that did not fit, or 0 */
    uint64_t position_index, step; /* of its GC_BEGIN */
    uint64_t allocated;            /* by the program before it, in all */
    uint64_t promoted;
    uint64_t heap_before, heap_after, heap_capacity; /* as in the log, which leaves out To */
    uint64_t before[MAX_SPACE_COUNT], after[MAX_SPACE_COUNT], capacity[MAX_SPACE_COUNT];
} GcRecord;

/* One move of a tracked object. */
typedef struct GcMove {
    uint32_t object_id, collection;
    uint8_t from, to; /* SpaceId */
    uint8_t reason;   /* GcMoveReason */
    uint8_t age;      /* before the move */
} GcMove;

/* The name of `cause` in HotSpot's log. */
const char *gc_cause_name(GcCause cause);
