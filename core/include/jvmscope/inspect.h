/* Read-only views of a VM that stands at a position, or that is inside an observer's `notify`.
 *
 * Nothing here changes the arena, runs Java or fails. It all works in the middle of a collection too: every Ref that
 * is returned has its object's current address. A view, and what it points to, is valid until the VM runs or is
 * restored.
 *
 * Names and descriptors are the class file's own: modified UTF-8, with java/lang/String for a class. Functions that
 * take `out` and `size` write as snprintf does. */
#pragma once

#include "jvmscope/inspect_class.h"
#include "jvmscope/inspect_engine.h"
#include "jvmscope/inspect_graph.h"
#include "jvmscope/inspect_heap.h"
#include "jvmscope/inspect_loading.h"
#include "jvmscope/inspect_stack.h"

/* The latest part of what the program wrote and read. Needs VmOptions.object_ids. */
typedef struct ConsoleView {
    Bytes text;             /* as it was written: it may hold anything */
    const uint8_t *streams; /* for each byte: 0 if it was typed, 1 for standard output, 2 for standard error */
    uint64_t dropped;       /* the count of earlier bytes that have been discarded */
    bool hides_input;       /* the program has turned the echo off, as Console.readPassword does */
} ConsoleView;

ConsoleView inspect_console(const Vm *vm);

/* Converts the modified UTF-8 of a class file into as much plain UTF-8 as fits, as inspect_string does for a String. */
bool inspect_plain_text(const char *text, char *out, size_t size);

/* 17, 21 or 25. */
int inspect_jdk_version(const Vm *vm);

/* A hash of all that the program could observe from here on: threads, live slots, the objects in the heap with their
 * addresses, classes and the console. It is equal at equal positions, however they were reached. */
uint64_t inspect_state_hash(const Vm *vm);
