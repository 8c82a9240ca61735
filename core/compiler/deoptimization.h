/* Deoptimisation: from compiled code back to exact interpreter frames.
 *
 * Compiled code runs in the interpreter's frame, and an inlined method uses the slots that its own frame would have
 * had. What the code omits are the headers of inlined frames, the PC, and the operands that are only constants or
 * copies. A DeoptPoint records those for one bytecode, as a PcDesc and its ScopeDesc do in HotSpot.
 *
 * Invariants:
 *   - Compiled code deoptimises before the bytecode has any effect, so the interpreter can execute it from its start.
 *   - The source of a ScopeValue is a lower slot that holds its own value, so the values can be written in any order.
 *   - Nothing here depends on the back end. */
#pragma once

#include "compiler/tick_budget.h"

/* A slot, counted from the header of the outermost frame. That frame's local variables have negative indexes. */
typedef int32_t SlotIndex;

/* The `pc` and `sp` of a Frame. */
typedef struct FramePosition {
    uint16_t pc, sp;
} FramePosition;

/* The compiled method, or one inlined call in it. */
typedef struct InlineScope {
    const struct InlineScope *caller; /* null for the outermost */
    Method *method;
    SlotIndex frame;               /* where its header belongs */
    FramePosition caller_position; /* during the call */
} InlineScope;

/* A slot whose value compiled code has not written. */
typedef struct ScopeValue {
    SlotIndex slot;
    SlotIndex source; /* the slot that holds the value; `slot` itself if the value is `constant` */
    Slot constant;
} ScopeValue;

/* The interpreter's state before one bytecode. */
typedef struct DeoptPoint {
    const InlineScope *scope;
    FramePosition position;
    uint32_t first_value, value_count; /* in DebugInfo.values */
    Cost unexecuted_cost;              /* of this bytecode and the rest of its segment */
} DeoptPoint;

constexpr uint32_t NO_DEOPT_POINT = UINT32_MAX;

constexpr uint32_t MAX_DEOPT_POINTS = 1 << 20;
constexpr uint32_t MAX_SCOPE_VALUES = 1 << 21;
constexpr uint32_t MAX_INLINE_SCOPES = 1 << 18;

/* The deoptimisation metadata of all compiled methods. */
typedef struct DebugInfo {
    uint32_t deopt_point_count, value_count, scope_count;
    DeoptPoint deopt_points[MAX_DEOPT_POINTS];
    ScopeValue values[MAX_SCOPE_VALUES];
    InlineScope scopes[MAX_INLINE_SCOPES];
} DebugInfo;

/* Rebuilds `outermost` and the inlined frames above it as they are at `point`, and makes the innermost of them the
 * running thread's top frame. */
void deoptimization_rebuild_frames(Vm *vm, const DebugInfo *debug_info, const DeoptPoint *point, Frame *outermost);

/* Writes the header of a Java method's frame, except for its position. `is_visible` is false for METHOD_HIDDEN. */
static inline void frame_initialize_header(Frame *frame, Frame *caller, Method *method, bool is_visible,
                                           uint32_t return_offset) {
    frame->method = method;
    frame->caller = caller;
    frame->return_offset = return_offset;
    frame->depth = caller->depth + is_visible;
    frame->flags = frame->context = 0;
    frame->lock = 0;
    frame->monitor_count = 0;
}

/* Writes `pc` and `sp` with one store. */
static inline void frame_set_position(Frame *frame, FramePosition position) {
    static_assert(offsetof(Frame, sp) - offsetof(Frame, pc) == offsetof(FramePosition, sp));
    memcpy(&frame->pc, &position, sizeof position);
}

/* Writes the header of an inlined call's frame, and the position of its caller. */
static inline void frame_initialize_inlined(Frame *frame, Frame *caller, FramePosition caller_position,
                                            Method *method) {
    frame_set_position(caller, caller_position);
    frame_initialize_header(frame, caller, method, !(method->flags & METHOD_HIDDEN), 0);
}
