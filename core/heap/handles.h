/* Handles: the references that the VM's own structures hold, in slots that the collector keeps up to date.
 *
 * Each class loader has a group. A permanent group is a set of roots. Any other is a root in a young collection, but in
 * a full one lives only if its owner, an instance of one of its classes or the mirror of one is reached. */
#pragma once

#include "host/metadata_allocator.h"
#include "jvmscope/gc_event.h"

typedef void RootVisitor(void *context, Ref *slot, const Root *root);

/* Updates a weak `slot` and returns true, or returns false if its object is dead. */
typedef bool WeakVisitor(void *context, Ref *slot);

typedef struct HandleGroup {
    struct HandleGroup *next;
    struct HandleBlock *blocks;
    Ref *owner; /* a handle of this group to its ClassLoader; NULL if the group is permanent */
    bool reached;
} HandleGroup;

/* A new slot, which never moves, and lasts as long as `metaspace`. */
Ref *handle_new(HandleGroup *group, MetaspaceArena *metaspace, Ref value);

void handle_group_visit(HandleGroup *group, RootVisitor *visit, void *context);

/* Sets every handle of `group` to null. */
void handle_group_clear(HandleGroup *group);
