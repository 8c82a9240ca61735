/* The interface of a back end, which turns the IR into code and runs that code.
 *
 * Invariants, which every back end keeps:
 *   - It takes the meaning of each operation from opcode_semantics.h, and counts ticks as tick_budget.h describes.
 *   - When its code deoptimises or calls, each value that the IR has written is in its slot of the frame.
 *   - A frame that its code has pushed has a Frame.return_offset other than 0. A return from any other frame
 *     deoptimises.
 *   - Its code stays valid until `reset`, even when the method is recompiled, since frames may still return into it. */
#pragma once

#include "compiler/ir.h"

/* A back end's storage for code. Each back end converts the pointer to its own type. */
typedef void CodeBuffer;

/* An address in a CodeBuffer at which execution can start. */
typedef void *CodeAddress;

/* One execution of compiled code: its arguments, and how it ended. */
typedef struct Activation {
    Frame *frame;          /* in: the top frame. Out: the outermost frame of `deopt_point`. */
    Cost committed_budget; /* the budget when the VM's tick and step counts were last brought up to date */
    Cost budget;           /* what remains of it */

    uint32_t deopt_point;        /* out: NO_DEOPT_POINT if the frames and the counts are exact already */
    bool is_uncommon_trap;       /* out: a speculation failed */
    const Class *invalid_result; /* out: the class of the object that failed an IR_CHECK_RESULT, or null */
} Activation;

/* Receives one instruction of a listing. `node_index` is the IR node that it implements, and `size` is in bytes. */
typedef void InstructionVisitor(void *context, uint32_t node_index, const char *mnemonic, size_t size);

typedef struct Backend {
    /* Returns null if there is no memory. The buffer must be reset before its first use. */
    CodeBuffer *(*create)(void);
    void (*destroy)(CodeBuffer *buffer);

    /* Discards all code. */
    void (*reset)(CodeBuffer *buffer);

    /* Appends the code of `graph`, and writes to `addresses` the address of each node. Returns false if `buffer` is
     * full. */
    bool (*emit)(CodeBuffer *buffer, const Arena *arena, const IrGraph *graph, CodeAddress *addresses);

    /* Runs from `start`, whose segment has been subtracted from the budget, until the code deoptimises. */
    void (*execute)(Vm *vm, CodeBuffer *buffer, CodeAddress start, Activation *activation);

    /* Visits the instructions that `emit` would append, in order. Each node has at least one. */
    void (*list)(const IrGraph *graph, InstructionVisitor *visit, void *context);
} Backend;

/* The back end for this platform. */
const Backend *backend_get_default(void);
