/* Stack-allocated objects, with -XX:+DoEscapeAnalysis.
 *
 * When a method becomes hot, escape analysis marks its allocation sites whose objects do not escape. From then on, in
 * both tiers, a frame allocates such an object in a block that the frame owns. A frame that is already running cannot
 * grow, so the blocks lie beside the stacks, at addresses that a Ref can hold.
 *
 * Invariants:
 *   - A frame has at most one block for each site. It reuses the block each time the site executes, and releases it
 *     when the frame is popped.
 *   - A thread's list of blocks is in the order of its frames, those of the top frame first.
 *   - Only frames and the thread's list of locks refer to a stack-allocated object. The collector never sees the object
 *     itself: its fields are roots. */
#pragma once

#include "runtime/vm_state.h"

/* HotSpot's EliminateAllocationArraySizeLimit is 64 elements. */
constexpr size_t MAX_STACK_OBJECT_SIZE = ARRAY_HEADER + 64 * sizeof(int32_t);

typedef struct StackObjectBlock {
    struct StackObjectBlock *next; /* in its thread's list, or in the free list */
    const Frame *frame;
    uint64_t pc;
    union {
        Object object;
        char storage[MAX_STACK_OBJECT_SIZE];
    };
} StackObjectBlock;

void stack_allocation_mark_site(Method *method, uint32_t pc);

static inline bool stack_allocation_is_site(const Method *method, uint32_t pc) {
    return method->stack_allocation_sites && (method->stack_allocation_sites[pc / 8] >> pc % 8 & 1);
}

/* Allocates the instance, or the array of `length` elements, of the site at `pc`. Returns null if the object must go to
 * the heap: it is too large, no block is free, or the site's previous object is still locked. */
Ref stack_allocation_allocate(Vm *vm, const Frame *frame, uint32_t pc, const Class *type, int32_t length);

/* Releases the blocks of `frame`, the running thread's top frame, which is about to be popped. */
void stack_allocation_release(Vm *vm, const Frame *frame);

static inline bool stack_allocation_contains(const Vm *vm, Ref object) {
    const char *address = (const char *)object_at(vm->arena, object);
    return address >= vm->heap->stack_objects.bottom && address < vm->heap->stack_objects.top;
}

/* As vm_visit_roots, but visits the fields of a stack-allocated object instead of the references to it. */
void stack_allocation_visit_heap_roots(Vm *vm, RootVisitor *visit, void *context);
