/* Calls and returns (JVMS 2.6). */
#pragma once

#include "runtime/vm_state.h"

/* An invokedynamic pushes one argument that max_stack does not count. */
#define FRAME_SLACK 1

static inline bool frame_fits(const Frame *frame, const Method *method, const Slot *limit) {
    return frame_stack(frame) + method->max_stack + FRAME_SLACK <= limit;
}

/* Pushes a frame whose arguments are the top of the operand stack, from slot `base` on. */
void frame_push(Vm *vm, Method *method, uint16_t base, uint16_t flags);

/* Pushes a frame with a copy of these arguments. */
void frame_call(Vm *vm, Method *method, const Slot *args, uint16_t flags);

/* Takes the monitor that the top frame, which is FRAME_ENTERING, could not have at once. */
void frame_finish_entering(Vm *vm);

/* Pops the top frame, gives its caller the result, and moves the caller past its invoke instruction. */
void frame_return(Vm *vm, Slot result);

/* Pops the top frame, with no more than releasing its monitor and its stack-allocated objects. */
void frame_pop(Vm *vm);

/* Structured locking (JVMS 2.11.10): a method leaves as many monitors as it enters. Both tiers count them, so
 * whether a method breaks the rule does not depend on whether it is hot. */
static inline bool frame_is_unbalanced(const Frame *frame) {
    return !(frame->method->flags & METHOD_NATIVE) && frame->monitor_count > 0;
}

/* Whether a frame is in the user's code. */
static inline bool frame_is_user(const Frame *frame) {
    return (frame->method->flags & (METHOD_USER | METHOD_NATIVE)) == METHOD_USER;
}
