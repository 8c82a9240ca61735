/* The state of the graph builder, shared by graph_builder.c and the builder_*.c files.
 *
 * The builder parses the bytecodes once, in order, and interprets them abstractly on a frame state. A load or a
 * constant appends no node: the frame state records that the operand is a copy or a constant, and the node that
 * consumes it names the source. To materialise such a slot is to append the IR_MOVE that was left out.
 *
 * Invariants:
 *   - A copy refers to a lower slot, which holds its own value.
 *   - A slot is materialised before its source is written, before a label and before a call. Each DeoptPoint lists the
 *     slots that are not.
 *   - The outermost method's local variables always hold their own values. */
#pragma once

#include <setjmp.h>

#include "classfile/descriptor.h"
#include "classfile/typeflow.h"
#include "compiler/graph_builder.h"
#include "interpreter/opcode_semantics.h"

constexpr uint32_t MAX_LABELS = 1 << 17;
constexpr int32_t MAX_FRAME_STATE_SLOTS = 4096;
constexpr SlotIndex NO_SLOT = INT32_MIN;

typedef struct SlotState {
    IrValue value;
    uint32_t non_null_block; /* the block in which the value in this very slot passed a null check */
} SlotState;

/* The parser of the outermost method, or of one inlined call. */
typedef struct Parser {
    struct Parser *caller;
    const InlineScope *scope;
    Method *method;
    const TypeFlow *flow;
    IrLabel *labels; /* one for each PC, and one for the continuation of an inlined call */
    Instruction instruction;
    uint32_t next_pc;
    const Class *result_class;   /* that the result of `instruction`, a call, must be checked against; or null */
    SlotIndex locals, stack;     /* the first slot of each */
    SlotIndex receiver;          /* a slot that is non-null throughout the method, or NO_SLOT */
    uint32_t materialized_block; /* the block in which its frame's header was last written */
    int inline_depth;
    bool has_returned; /* it is inlined, and its only return has been parsed */
} Parser;

struct GraphBuilder {
    Vm *vm;
    BuildPurpose purpose;
    jmp_buf bailout;

    Parser *parser; /* the innermost */
    Cost position;  /* see IrNode.position */
    bool is_reachable;
    bool enters_monitors; /* the outermost method has a monitorenter */
    uint32_t block;       /* numbers the basic blocks; a fact from one block is not known in the next */
    uint32_t block_start; /* its first node */
    IrNode *producer;     /* the last node, if its result may be redirected to another slot; otherwise null */
    uint32_t deopt_point; /* of the nodes that are appended next */

    SlotIndex top;    /* the first free slot */
    SlotState *slots; /* the frame state: points into `slot_storage`, so that it is indexed by SlotIndex */
    uint32_t label_count;

    SlotState slot_storage[MAX_FRAME_STATE_SLOTS];
    IrLabel labels[MAX_LABELS];
    IrGraph graph;
};

constexpr IrValue IR_NO_VALUE = {.type = IR_VOID, .is_constant = true};

static inline int ir_get_slot_count(IrType type) {
    return descriptor_slots((char)type);
}

/* ---- builder_frame_state.c ---- */

[[noreturn]] void builder_bail_out(GraphBuilder *builder, BailoutReason reason);
const InlineScope *builder_add_scope(GraphBuilder *builder, InlineScope scope);

/* Records the frame state, at `pc` of the current method, as the DeoptPoint of the nodes that are appended next. */
void builder_add_deopt_point(GraphBuilder *builder, uint32_t pc);

/* Adds the cost of one bytecode of the current method to `position`. */
void builder_count_bytecode(GraphBuilder *builder);

/* Does both of these, for a bytecode that can deoptimise. */
void builder_begin_bytecode(GraphBuilder *builder);

/* The caller sets the operands of the node. It pops them first, since popping can itself append nodes. */
IrNode *builder_append(GraphBuilder *builder, IrOpcode opcode);

/* Appends a node and pushes its result, unless `type` is IR_VOID. */
IrNode *builder_append_with_result(GraphBuilder *builder, IrOpcode opcode, IrType type);

/* Pushes `count` slots that hold their own values. */
void builder_push_slots(GraphBuilder *builder, int count);

/* Pushes a copy of `value`, or a constant, without appending a node. */
void builder_push_value(GraphBuilder *builder, IrValue value);
void builder_push_constant(GraphBuilder *builder, IrType type, Slot constant);

IrValue builder_get_value(const GraphBuilder *builder, SlotIndex index, IrType type);
IrValue builder_pop_value(GraphBuilder *builder, IrType type);

/* The slot of a popped `value`. A constant is first moved into the slot from which it was popped. */
IrSlot builder_move_to_slot(GraphBuilder *builder, IrValue value);
IrSlot builder_pop_slot(GraphBuilder *builder, IrType type);

/* Stores `value`, which was popped last, in `destination`. */
void builder_store_value(GraphBuilder *builder, IrValue value, SlotIndex destination);

void builder_materialize_slot(GraphBuilder *builder, SlotIndex index);

/* Materialises the slots from `first` to the top. */
void builder_materialize_from(GraphBuilder *builder, SlotIndex first);

/* Materialises the copies of the `count` local variables from `first`, which are about to be written. */
void builder_materialize_copies(GraphBuilder *builder, SlotIndex first, int count);

/* Writes the slots from `first` to before `end` on the current path only: the frame state is left as it is. */
void builder_spill_slots(GraphBuilder *builder, SlotIndex first, SlotIndex end);

/* For the stack instructions, pop to swap. */
void builder_shuffle_stack(GraphBuilder *builder, const OpcodeInfo *info);

bool builder_is_non_null(const GraphBuilder *builder, IrValue value);
void builder_mark_non_null(GraphBuilder *builder, SlotIndex index);

/* ---- graph_builder.c ---- */

/* Parses the method of `parser->scope`, whose arguments are on top of the frame state. */
void builder_parse_method(GraphBuilder *builder, Parser *parser);

/* Each ends the current block, and leaves the current bytecode to the interpreter. */
void builder_append_deoptimize(GraphBuilder *builder);
void builder_append_uncommon_trap(GraphBuilder *builder, const Method *awaited_method);

/* The `id_site` for `pc` of the current method, or null if that method assigns no object IDs. */
const uint8_t *builder_get_id_site(const GraphBuilder *builder, uint32_t pc);

/* Appends an IR_ASSIGN_OBJECT_ID, if the current method assigns object IDs. */
void builder_assign_object_id(GraphBuilder *builder, SlotIndex object, uint32_t pc);

/* For a frame of `method` whose header is at `header`. */
bool builder_frame_fits(const GraphBuilder *builder, SlotIndex header, const Method *method);
void builder_reserve_frame(GraphBuilder *builder, SlotIndex header, const Method *method);

/* ---- builder_objects.c. Each parses the current bytecode, which has been begun. ---- */

void builder_parse_constant(GraphBuilder *builder);
void builder_parse_field_access(GraphBuilder *builder);
void builder_parse_allocation(GraphBuilder *builder);
void builder_parse_type_check(GraphBuilder *builder);

/* Returns false, after appending an uncommon trap, if the initialisation of `type` has not begun or has failed. */
bool builder_require_initialized(GraphBuilder *builder, const Class *type);

/* ---- builder_branches.c ---- */

IrLabel *builder_allocate_labels(GraphBuilder *builder, uint32_t count);

/* Starts the block at `pc`, with `stack_depth` slots on the current method's operand stack. */
void builder_bind_label(GraphBuilder *builder, IrLabel *label, uint32_t pc, int stack_depth);
void builder_append_jump(GraphBuilder *builder, IrLabel *target);
void builder_parse_branch(GraphBuilder *builder);
void builder_parse_switch(GraphBuilder *builder);

/* Parses an lcmp, fcmp or dcmp together with the branch after it. Returns false if they cannot be fused. */
bool builder_parse_compare_and_branch(GraphBuilder *builder);

/* ---- builder_calls.c ---- */

void builder_parse_invoke(GraphBuilder *builder);

/* Appends what follows the current call, whose result is `result`: the check of a signature-polymorphic call's result,
 * the push, and the assignment of an object ID. `callee` is null if it is not known. The arguments have been popped. */
void builder_push_call_result(GraphBuilder *builder, IrValue result, const Method *callee);

/* ---- builder_inlining.c ---- */

bool builder_should_inline(const GraphBuilder *builder, const Method *callee);
void builder_inline_call(GraphBuilder *builder, Method *callee);
void builder_parse_return(GraphBuilder *builder);

/* Whether an instruction of `method` writes the local variable `index`. */
bool method_writes_local(const Method *method, uint32_t index);
