/* The compiler's intermediate representation: a list of typed three-address nodes. A value lives in a slot of the
 * frame, or of an inlined frame above it. The IR says nothing of how a back end encodes or executes it.
 *
 * Invariants, which ir_verify checks in debug builds:
 *   - Each operand has the type that its node requires, and lies within the frame and its inlined frames.
 *   - A node that can fail has a DeoptPoint, and fails before it has any effect.
 *   - Each edge leads to a node that is marked `is_target`, and control does not run past the last node. */
#pragma once

#include "compiler/deoptimization.h"
#include "jvmscope/opcodes.h"
#include "runtime/native.h"

/* The computational types (JVMS 2.11.1), by their letters in opcodes.def. */
typedef enum IrType : char {
    IR_VOID = 'V',
    IR_INT = 'I',
    IR_LONG = 'J',
    IR_FLOAT = 'F',
    IR_DOUBLE = 'D',
    IR_REFERENCE = 'A',
    IR_UNTYPED = '?', /* only in an IR_MOVE for dup or swap, which copy a slot without regard to its type */
} IrType;

/* `letter` starts a field descriptor, or is V. */
static inline IrType ir_get_descriptor_type(char letter) {
    switch (letter) {
    case 'L':
    case '[': return IR_REFERENCE;
    case 'Z':
    case 'B':
    case 'C':
    case 'S': return IR_INT;
    default: return (IrType)letter;
    }
}

/* An operand that is in a slot. */
typedef struct IrSlot {
    IrType type;
    SlotIndex index;
} IrSlot;

/* An operand that is in a slot, or is a constant. */
typedef struct IrValue {
    IrType type;
    bool is_constant;
    SlotIndex index; /* for a constant, the slot in which the interpreter would have it */
    Slot constant;
} IrValue;

/* Each opcode is followed by the member of IrNode that holds its operands, and by when it deoptimises. */
typedef enum IrOpcode : uint8_t {
    IR_MOVE,             /* move */
    IR_LOAD_HANDLE,      /* handle */
    IR_UNARY,            /* unary */
    IR_BINARY,           /* binary; on a division by zero */
    IR_ASSIGN_OBJECT_ID, /* object_id */

    IR_ARRAY_LENGTH,  /* object; on null */
    IR_LOAD_ELEMENT,  /* element; on null or a failed range check */
    IR_STORE_ELEMENT, /* element; the same, and on a failed store check */
    IR_LOAD_FIELD,    /* field; on null */
    IR_STORE_FIELD,   /* field; on null */
    IR_LOAD_STATIC,   /* field */
    IR_STORE_STATIC,  /* field */

    IR_CHECK_CAST,   /* type_check; if the cast fails. An uncommon trap if `type` is needed and unresolved. */
    IR_INSTANCE_OF,  /* type_check. An uncommon trap if `type` is needed and unresolved. */
    IR_CHECK_RESULT, /* type_check; if a signature-polymorphic call has returned another type */
    IR_NULL_CHECK,   /* object; on null */
    IR_GUARD_CLASS,  /* type_check; on null. An uncommon trap unless the class is exactly `type`. */
    IR_GUARD_METHOD, /* method_guard; on null. An uncommon trap unless the receiver selects `expected`. */
    /* initializing_class; if another thread is initialising it. An uncommon trap once the initialisation has ended. */
    IR_CHECK_INITIALIZER,

    IR_NEW_INSTANCE,  /* allocation; if a collection is needed */
    IR_NEW_ARRAY,     /* allocation; the same, and if the length is invalid */
    IR_NEW_ON_STACK,  /* allocation; if the object must go to the heap */
    IR_MONITOR_ENTER, /* object; on null or contention */
    IR_MONITOR_EXIT,  /* object; unless it is the frame's innermost monitor, and no thread waits for it */
    IR_LOCK_METHOD,   /* method_lock; on contention */

    IR_MATERIALIZE_FRAME, /* inlined_scope: writes the header of an inlined frame that is about to call */
    IR_CALL_LEAF,         /* native: calls a NATIVE_PURE function, without a frame */
    IR_BRANCH,            /* branch; if the tick budget ends */

    /* The opcodes from here on end a segment (tick_budget.h), and deoptimise if the budget does not cover the next. */
    IR_JUMP,        /* jump */
    IR_SWITCH,      /* multiway. An IR_SWITCH_CASE follows for the default, and one for each key in ascending order. */
    IR_SWITCH_CASE, /* jump */
    IR_CALL,        /* call; also if the callee has no code, or the stack would overflow */
    IR_CALL_NATIVE, /* native: the only node of a native wrapper */
    IR_RETURN,      /* method_exit; also if a monitor needs the slow path */
    IR_DEOPTIMIZE,  /* no operands; always. For a bytecode that is never compiled. */
    /* awaited_method; always. For a bytecode that had not run, or a call to inline whose callee was not hot. */
    IR_UNCOMMON_TRAP,
} IrOpcode;

/* In the order of the opcodes ifeq to ifle, so the negation of a condition is `condition ^ 1`. */
typedef enum IrCondition : uint8_t { IR_EQ, IR_NE, IR_LT, IR_GE, IR_GT, IR_LE } IrCondition;
constexpr int IR_CONDITION_COUNT = IR_LE + 1;

/* The start of a basic block. */
typedef struct IrLabel {
    bool is_bound, is_used;
    uint32_t node; /* the index of the block's first node */
    Cost position; /* as IrNode.position, before the block's first bytecode */
} IrLabel;

/* The graph builder sets `label` and `skip_count`. The passes compute `target` and `cost`, which a back end uses. */
typedef struct IrEdge {
    const IrLabel *label;
    uint32_t skip_count; /* nodes at `label` that the edge jumps over */
    uint32_t target;     /* the index of a node */
    Cost cost;           /* to subtract from the tick budget; either half may be negative */
} IrEdge;

typedef struct IrUnary {
    Opcode operation; /* one of UNARY_OPERATIONS */
    IrSlot operand;
} IrUnary;

typedef struct IrBinary {
    Opcode operation; /* one of BINARY_OPERATIONS */
    IrSlot left;
    IrValue right;
} IrBinary;

/* Here and below, `id_site` is the bytecode at which the user's code first holds the object, which then gets its object
 * ID. It is null if the node assigns none. */
typedef struct IrObjectId {
    IrSlot object;
    const uint8_t *id_site;
} IrObjectId;

typedef struct IrElementAccess {
    char element_type; /* a descriptor letter from ARRAY_ELEMENTS */
    IrSlot array, index;
    IrSlot value; /* of a store */
    const uint8_t *id_site;
} IrElementAccess;

typedef struct IrFieldAccess {
    const Field *field;
    IrSlot object; /* unless the field is static */
    IrSlot value;  /* of a store */
    const uint8_t *id_site;
} IrFieldAccess;

typedef struct IrTypeCheck {
    IrSlot object;
    const Class *type; /* null if the constant pool entry is unresolved */
} IrTypeCheck;

typedef struct IrMethodGuard {
    IrSlot receiver;
    int32_t vtable_index;
    const Method *expected;
} IrMethodGuard;

typedef struct IrAllocation {
    const Class *type;
    IrSlot length;          /* of an array */
    const uint8_t *id_site; /* only for IR_NEW_INSTANCE */
} IrAllocation;

typedef struct IrMethodLock {
    IrSlot receiver;
    const Ref *mirror; /* locked instead of `receiver` if the method is static; otherwise null */
} IrMethodLock;

typedef struct IrBranch {
    IrCondition condition;
    bool is_unordered_greater; /* a NaN compares as in fcmpg, not as in fcmpl */
    bool is_left_dead;         /* no later node reads `left` */
    IrSlot left;
    IrValue right; /* a constant only if it is null, or an integer that fits in 32 bits */
    IrEdge edge;
} IrBranch;

typedef struct IrJump {
    IrEdge edge;
    int32_t case_key; /* of an IR_SWITCH_CASE other than the default */
} IrJump;

typedef struct IrSwitch {
    IrSlot key;
    bool is_dense; /* the keys are consecutive, and there is at least one */
    uint32_t case_count;
} IrSwitch;

typedef enum IrDispatch : uint8_t { IR_DIRECT, IR_VTABLE, IR_ITABLE, IR_METHOD_HANDLE } IrDispatch;

/* The arguments are in consecutive slots, which become the callee's first local variables and then hold its result. */
typedef struct IrCall {
    IrDispatch dispatch;
    bool arguments_have_ids; /* the callee need not assign object IDs to them */
    FramePosition position;  /* of the calling frame, during the call */
    SlotIndex first_argument;
    const Method *method; /* IR_DIRECT: the callee. IR_VTABLE and IR_ITABLE: the resolved method. */
    const Class *named;   /* IR_ITABLE: the class or interface that the reference names */
    const CallSite *site; /* IR_METHOD_HANDLE */
    Cost return_cost;     /* of the segment after the call; computed by the passes */
} IrCall;

typedef struct IrNativeCall {
    NativeFunction *function;
    SlotIndex first_argument;
} IrNativeCall;

typedef struct IrReturn {
    IrSlot value;              /* IR_VOID if there is none */
    bool releases_frame;       /* the method is synchronized, or has stack-allocated objects */
    bool checks_monitor_count; /* the method has a monitorenter, so it may break structured locking */
} IrReturn;

typedef struct IrNode {
    IrOpcode opcode;
    bool is_target;       /* control can reach it other than from the node before it */
    uint16_t pc;          /* of the bytecode that it comes from, in `scope` */
    uint16_t store_pc;    /* of the outermost method's store instruction that was folded into it, or 0 */
    uint32_t deopt_point; /* an index into DebugInfo.deopt_points, or NO_DEOPT_POINT */
    const InlineScope *scope;
    Cost position; /* the total cost of the bytecodes parsed so far, with its own. Only differences have a meaning. */
    Cost segment_end; /* the `position` of the last node of its segment; computed by the passes */
    IrSlot result;    /* IR_VOID if it has none */
    union {
        IrValue move;
        const Ref *handle;
        IrSlot object;
        IrUnary unary;
        IrBinary binary;
        IrObjectId object_id;
        IrElementAccess element;
        IrFieldAccess field;
        IrTypeCheck type_check;
        IrMethodGuard method_guard;
        const Class *initializing_class;
        IrAllocation allocation;
        IrMethodLock method_lock;
        const InlineScope *inlined_scope;
        IrBranch branch;
        IrJump jump;
        IrSwitch multiway;
        IrCall call;
        IrNativeCall native;
        IrReturn method_exit;
        const Method *awaited_method; /* the trap counts only once this method is hot; may be null */
    };
} IrNode;

constexpr uint32_t MAX_IR_NODES = 1 << 16;

/* One method, with all that is inlined into it. */
typedef struct IrGraph {
    Method *method;
    DebugInfo *debug_info;
    const IrLabel *labels; /* one for each PC of `method`; a bound one is an OSR entry. Null for a native wrapper. */
    uint32_t identified_entry; /* the node at which a call starts if IrCall.arguments_have_ids; otherwise it is 0 */
    SlotIndex extent;          /* the first slot that no frame reaches */
    uint32_t code_size; /* for heuristics: 1 for each node, but 2 for a call, and 3 for one in an inlined method */
    uint32_t node_count;
    IrNode nodes[MAX_IR_NODES];
} IrGraph;

static inline bool ir_ends_segment(const IrNode *node) {
    return node->opcode >= IR_JUMP;
}

static inline bool ir_has_edge(const IrNode *node) {
    return node->opcode == IR_BRANCH || node->opcode == IR_JUMP || node->opcode == IR_SWITCH_CASE;
}

/* For a node that ir_has_edge. The result is const if `node` is. */
#define IR_GET_EDGE(node) ((node)->opcode == IR_BRANCH ? &(node)->branch.edge : &(node)->jump.edge)

bool ir_evaluate_condition(IrCondition condition, int32_t left, int32_t right);

/* The cost of the segment that starts at the bound `label`. Valid after the passes. */
static inline Cost ir_get_entry_cost(const IrGraph *graph, const IrLabel *label) {
    return graph->nodes[label->node].segment_end - label->position;
}

/* Asserts the invariants above, for a graph on which the passes have run. */
void ir_verify(const IrGraph *graph);
