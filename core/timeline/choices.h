/* The user's choices of the next thread to run. They are inputs of the run, so every replay takes them at the same
 * positions. */
#pragma once

#include "jvmscope/vm.h"

typedef struct Choice {
    uint64_t clock, position_index; /* of a position before a tick */
    uint32_t thread;                /* its id */
} Choice;

typedef struct Choices {
    Choice *items; /* in order */
    size_t count, capacity;
} Choices;

/* Puts a choice at the position where the VM stands, in place of those from there on. */
void choices_replace_future(Choices *choices, const Vm *vm, uint32_t thread);

/* vm_run, but it stops at the next choice, if not before, once it has taken it. */
VmStop choices_run(const Choices *choices, Vm *vm, VmLimit limit);
