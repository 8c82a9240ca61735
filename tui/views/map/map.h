/* The parts of the JVM as the textbook draws them, and what the Map says of each. */
#pragma once

#include "debugger/scene.h"

typedef enum Part {
    PART_LOADERS,
    PART_METHOD_AREA,
    PART_HEAP,
    PART_STACK,
    PART_PC,
    PART_NATIVE_STACK,
    PART_ENGINE,
    PART_NATIVE_INTERFACE,
    PART_DIRECT,
    PART_COUNT,
} Part;

/* In the same order, for lessons. */
#define PART_NAMES "loaders|method-area|heap|stack|pc|native-stack|engine|jni|direct"

/* What the step trace did to the part, in a word or two; NULL if it did not touch it. */
const char *map_touch(const Run *run, Part part);

/* Adds the part's statistics, the most important first, for a box whose interior is `width` by `height`. */
void map_contents(const Scene *scene, Part part, Lines *lines, int width, int height);

static inline Target map_target(Part part) {
    return (Target){TARGET_ITEM, .index = part};
}
