/* How much the method area holds, and what happens when it is full: Metaspace, or PermGen in the older models.
 *
 * The sizes are HotSpot's as metadata_size.h estimates them. Like HotSpot's, they leave out the classes that it maps
 * from its CDS archive. */
#pragma once

#include "jvmscope/vm.h"
#include "runtime/class.h"

typedef struct Metaspace {
    MetaspaceAccount totals[METADATA_KIND_COUNT]; /* of all loaders */
    uint64_t
        class_objects; /* JDK 6: the bytes of the Class objects, with the statics, but for the bootstrap loader's */
    uint64_t strings;  /* JDK 6: the bytes of the interned strings */
    uint64_t trigger;  /* committing this much starts a full collection; the capacity of PermGen */
    uint32_t shrink_percent; /* of its excess by which the trigger shrinks next time */
} Metaspace;

void metaspace_create(Vm *vm);

/* Account for the metadata that loading, and then linking, `type` allocates. */
void metaspace_record_loading(Vm *vm, Class *type);
void metaspace_record_linking(Vm *vm, const Class *type);

/* Frees the share of a loader that is being unloaded. */
void metaspace_release_loader(Vm *vm, const Loader *loader);

uint64_t metaspace_get_loader_usage(const Loader *loader);
uint64_t metaspace_used(const Vm *vm);
uint64_t metaspace_committed(const Vm *vm);

/* MaxMetaspaceSize or MaxPermSize; 0 for none. */
uint64_t metaspace_limit(const Vm *vm);

/* Returns if there is capacity for more. Otherwise collects and has the tick attempted again, or throws. */
void metaspace_ensure_capacity(Vm *vm);

/* Moves the trigger, after a full collection. */
void metaspace_adapt(Vm *vm);
