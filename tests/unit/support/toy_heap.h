/* A heap with hand-made shapes and no VM around it. Its roots are an array that the test fills. */
#pragma once

#include "gc/collector.h"
#include "jvmscope/gc_event.h"

#define TOY_ROOTS 64
#define TOY_WEAK_SLOTS 4

/* The fields of a node; a Reference has them as referent, next and discovered, and its timestamp for a value. */
enum { NODE_LEFT = 12, NODE_RIGHT = 16, NODE_THIRD = 20, NODE_VALUE = 24, NODE_SIZE = 32 };

typedef struct ToyHeap {
    VmOptions options;
    VmProgress progress;
    Host host;
    HeapClient client;
    Heap *heap;
    MetaspaceArena metaspace;
    HandleGroup *boot;
    ObjectLayout *node, *bytes, *array, *references[STRENGTH_PHANTOM + 1];
    Ref roots[TOY_ROOTS], weak[TOY_WEAK_SLOTS];
    Tlab tlab;
    uint32_t next_object_id;
    HandleGroup *unloaded;
} ToyHeap;

/* -Xms20m -Xmx20m -Xmn10m, and HotSpot's defaults for the rest. */
HeapOptions toy_options(void);
ToyHeap *toy_create(HeapOptions options);
void toy_destroy(ToyHeap *toy);

ObjectLayout *toy_layout(ToyHeap *toy, LayoutKind kind, HandleGroup *group);

/* Collects as the runtime would, and checks the heap after each collection. Null if the heap is exhausted. */
Ref toy_new(ToyHeap *toy, const ObjectLayout *layout, int32_t length);

/* Gives it the next label. */
Ref toy_assign_id(ToyHeap *toy, Ref object);

void toy_young(ToyHeap *toy);
void toy_collect(ToyHeap *toy, CollectionRequest why);

/* Follows forwarding, as toy_get does. */
Ref *toy_field_address(const ToyHeap *toy, Ref object, uint32_t offset);
Ref toy_get(const ToyHeap *toy, Ref object, uint32_t offset);
void toy_set(ToyHeap *toy, Ref object, uint32_t offset, Ref value);
