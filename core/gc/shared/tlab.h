/* Thread-local allocation buffers. The unused end of a TLAB is always a filler, so the buffer can be dropped at any
 * time and its space stays walkable. */
#pragma once

#include "heap/space.h"

/* Empty unless -XX:+UseTLAB. */
typedef struct Tlab {
    char *start, *top, *end;
} Tlab;

/* Cleared memory from `tlab`, which is refilled from `eden` if need be. NULL if the object must go outside a TLAB. */
Object *tlab_allocate(Tlab *tlab, Space *eden, uint64_t size);
