/* The object graph: reachability, and the contents of the library's collections. See inspect.h for the rules. */
#pragma once

#include "jvmscope/value.h"

/* ---- Reachability ---- */

typedef enum Reach {
    REACH_STRONG,
    REACH_SOFT, /* from here on the strongest path has a Reference in it, and this is its weakest */
    REACH_WEAK,
    REACH_FINAL, /* only its Finalizer, or another object's, leads to it */
    REACH_PHANTOM,
    REACH_NONE,
    REACH_UNKNOWN, /* the search has used up its budget */
} Reach;

/* A breadth-first search from the roots, which advances only as far as each query requires. It looks from the user's
 * variables and statics first, and from the VM's internal roots last, so a path starts at the most meaningful root.
 * Valid until the VM runs or is restored. */
typedef struct Reachability Reachability;

/* `budget` is how many objects it may visit. */
Reachability *reachability_create(const Vm *vm, size_t budget);
void reachability_destroy(Reachability *search);

Reach reachability_of(Reachability *search, Ref object);

/* One object on a path, and where in the object before it the reference to it is. */
typedef struct PathLink {
    Ref object;
    const Field *field; /* a static one if the object before is a Class; NULL for an element, and for the first */
    int32_t index;      /* of the element, or -1 */
} PathLink;

typedef struct Path {
    Root root;       /* that holds the first object */
    PathLink *links; /* the last is the queried object; valid until the next reachability_path */
    size_t length;   /* 0 if there is no path */
} Path;

Path reachability_path(Reachability *search, Ref object);

/* ---- Collections ---- */

typedef struct ContentEntry {
    Ref key; /* in a map */
    Ref value;
} ContentEntry;

/* A queue and the values of a map are lists here. */
typedef enum ContentsKind { CONTENTS_NONE, CONTENTS_LIST, CONTENTS_SET, CONTENTS_MAP } ContentsKind;

typedef struct Contents {
    ContentsKind kind;
    int32_t size;             /* as the collection has it, but never less than the entries that were read */
    size_t count;             /* of the entries that were read */
    bool is_size_lower_bound; /* it has no size field, and its entries were not all counted */
    bool is_entry_set;        /* of a map, whose kind it has */
} Contents;

/* Reads the first entries of a collection or map of java.util or java.util.concurrent from its fields, in the order of
 * its iterator. Subclasses, wrappers and views are read too. The time is bounded by `capacity` and a constant, so
 * `count` may be less than both `capacity` and `size`; that also happens while the library is changing the collection.
 *
 * The kind is CONTENTS_NONE for any other object, for a view of one, for a sublist that is no longer valid, and for a
 * range of a sorted map whose keys only Java code can compare. */
Contents inspect_contents(const Vm *vm, Ref object, ContentEntry *out, size_t capacity);

/* The same from the entry at the index `first`, which is not negative. */
Contents inspect_contents_from(const Vm *vm, Ref object, int32_t first, ContentEntry *out, size_t capacity);
