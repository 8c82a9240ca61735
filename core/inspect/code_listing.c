/* Compiled code as text. The back end gives the mnemonics, and the IR the operands. */
#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>

#include "classfile/descriptor.h"
#include "compiler/backend.h"
#include "compiler/graph_builder.h"
#include "host/memory.h"
#include "inspect/slots.h"

typedef struct Listing {
    const Vm *vm;
    const IrGraph *graph;
    RegisterCode *code;
    size_t row_capacity;
    uint32_t *first_rows; /* by node index */
    uint32_t listed_node_count;
    RegisterOp *row; /* that is being written */
} Listing;

[[gnu::format(printf, 2, 3)]] static void append_text(Listing *listing, const char *format, ...) {
    RegisterOp *row = listing->row;
    size_t length = strlen(row->operands);
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(row->operands + length, sizeof row->operands - length, format, arguments);
    va_end(arguments);
}

static void append_slot(Listing *listing, SlotIndex index) {
    const Method *method = listing->graph->method;
    int32_t stack_index = index - FRAME_HEADER_SLOTS;
    if (index < 0)
        append_text(listing, "v%d", index + method->max_locals);
    else
        append_text(listing, "%c%d", stack_index < method->max_stack ? 's' : 't', stack_index);
}

static void append_value(Listing *listing, IrValue value) {
    Slot constant = value.constant;
    if (!value.is_constant)
        append_slot(listing, value.index);
    else if (value.type == IR_FLOAT)
        append_text(listing, "%.7g", constant.f);
    else if (value.type == IR_DOUBLE)
        append_text(listing, "%.15g", constant.d);
    else if (value.type == IR_REFERENCE)
        append_text(listing, "null");
    else
        append_text(listing, "%" PRId64, value.type == IR_LONG ? constant.j : constant.i);
}

/* Appends the class, member or constant that the bytecode of `node` names. */
static void append_name(Listing *listing, const IrNode *node) {
    const Method *method = node->scope->method;
    Instruction instruction = bytecode_decode(method->code, node->pc);
    char text[sizeof listing->row->operands] = "";
    if (instruction.op == OP_getfield || instruction.op == OP_putfield)
        append_text(listing, "%s", constant_member(method->owner->file, instruction.index).name);
    else if (instruction.op == OP_newarray)
        append_text(listing, "%s", descriptor_primitive_name(opcode_array_type(instruction.immediate)[1]));
    else if (instruction.index)
        inspect_constant_text(listing->vm, method->owner, instruction.index, NAME_SIMPLE, text, sizeof text);
    append_text(listing, "%s", text);
}

/* In `format`, %s takes a SlotIndex, %v an IrValue and %t an IrEdge pointer. %n is the name in the bytecode of `node`.
 */
static void append_operands(Listing *listing, const IrNode *node, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    for (; *format; format++) {
        switch (*format == '%' ? *++format : '\0') {
        case 's': append_slot(listing, va_arg(arguments, SlotIndex)); break;
        case 'v': append_value(listing, va_arg(arguments, IrValue)); break;
        case 't': append_text(listing, "→%u", listing->first_rows[va_arg(arguments, const IrEdge *)->target]); break;
        case 'n': append_name(listing, node); break;
        default: append_text(listing, "%c", *format);
        }
    }
    va_end(arguments);
}

#define APPEND(...) append_operands(listing, node, __VA_ARGS__)

static void append_node(Listing *listing, const IrNode *node) {
    if (node->result.type != IR_VOID)
        APPEND("%s = ", node->result.index);
    switch (node->opcode) {
    case IR_MOVE: APPEND("%v", node->move); break;
    case IR_UNARY: APPEND("%s", node->unary.operand.index); break;
    case IR_BINARY: APPEND("%s, %v", node->binary.left.index, node->binary.right); break;
    case IR_ASSIGN_OBJECT_ID: APPEND("%s", node->object_id.object.index); break;
    case IR_ARRAY_LENGTH:
    case IR_NULL_CHECK:
    case IR_MONITOR_ENTER:
    case IR_MONITOR_EXIT: APPEND("%s", node->object.index); break;
    case IR_LOAD_ELEMENT: APPEND("%s[%s]", node->element.array.index, node->element.index.index); break;
    case IR_STORE_ELEMENT:
        APPEND("%s[%s] = %s", node->element.array.index, node->element.index.index, node->element.value.index);
        break;
    case IR_LOAD_FIELD: APPEND("%s.%n", node->field.object.index); break;
    case IR_STORE_FIELD: APPEND("%s.%n = %s", node->field.object.index, node->field.value.index); break;
    case IR_STORE_STATIC: APPEND("%n = %s", node->field.value.index); break;
    case IR_LOAD_HANDLE:
    case IR_LOAD_STATIC:
    case IR_CHECK_INITIALIZER:
    case IR_NEW_INSTANCE:
    case IR_NEW_ON_STACK: APPEND("%n"); break;
    case IR_NEW_ARRAY: APPEND("%n[%s]", node->allocation.length.index); break;
    case IR_CHECK_CAST:
    case IR_INSTANCE_OF:
    case IR_GUARD_CLASS: APPEND("%s, %n", node->type_check.object.index); break;
    case IR_GUARD_METHOD: APPEND("%s, %n", node->method_guard.receiver.index); break;
    case IR_CHECK_RESULT: APPEND("%s", node->type_check.object.index); break;
    case IR_MATERIALIZE_FRAME: append_text(listing, "%s", node->inlined_scope->method->name); break;
    case IR_BRANCH: {
        IrValue right = node->branch.right;
        right.type = IR_INT; /* a constant is shown as the immediate that it is, so null is 0 */
        APPEND("%s, %v %t", node->branch.left.index, right, &node->branch.edge);
    } break;
    case IR_JUMP:
    case IR_SWITCH_CASE: APPEND("%t", &node->jump.edge); break;
    case IR_SWITCH: APPEND("%s", node->multiway.key.index); break;
    case IR_CALL: APPEND("%n(%s)", node->call.first_argument); break;
    case IR_CALL_LEAF:
        if (node->result.type == IR_VOID)
            APPEND("%s = ", node->native.first_argument);
        APPEND("%n(%s)", node->native.first_argument);
        break;
    case IR_RETURN:
        if (node->method_exit.value.type != IR_VOID && !node->method_exit.releases_frame)
            APPEND("%s", node->method_exit.value.index);
        break;
    case IR_DEOPTIMIZE:
    case IR_UNCOMMON_TRAP:
        append_text(listing, "%s ", opcode_info(bytecode_decode(node->scope->method->code, node->pc).op)->name);
        APPEND("%n");
        break;
    case IR_LOCK_METHOD:
    case IR_CALL_NATIVE: break;
    }
}

/* An InstructionVisitor. The operands are added later, when the row of each branch target is known. */
static void add_row(void *context, uint32_t node_index, const char *mnemonic, size_t size) {
    Listing *listing = context;
    if (listing->code->count == listing->row_capacity) {
        listing->row_capacity = listing->row_capacity ? listing->row_capacity * 2 : listing->graph->code_size;
        listing->code =
            memory_or_abort(realloc(listing->code, sizeof(RegisterCode) + listing->row_capacity * sizeof(RegisterOp)));
    }
    RegisterCode *code = listing->code;
    if (node_index == listing->listed_node_count)
        listing->first_rows[listing->listed_node_count++] = (uint32_t)code->count;
    const IrNode *node = &listing->graph->nodes[node_index];
    RegisterOp row = {.name = mnemonic, .pc = node->pc, .inlined = node->scope->caller ? node->scope->method : nullptr};
    for (const InlineScope *scope = node->scope; scope->caller; scope = scope->caller)
        row.pc = scope->caller_position.pc;
    row.last_pc = node->store_pc ? node->store_pc : row.pc;
    code->ops[code->count++] = row;
    code->bytes += size;
}

static RegisterCode *list_graph(const Vm *vm, const IrGraph *graph) {
    Listing listing = {.vm = vm,
                       .graph = graph,
                       .code = memory_or_abort(calloc(1, sizeof(RegisterCode))),
                       .first_rows = memory_or_abort(calloc(graph->node_count, sizeof(uint32_t)))};
    backend_get_default()->list(graph, add_row, &listing);
    for (uint32_t i = 0; i < graph->node_count; i++) {
        listing.row = &listing.code->ops[listing.first_rows[i]];
        append_node(&listing, &graph->nodes[i]);
    }
    free(listing.first_rows);
    return listing.code;
}

RegisterCode *inspect_register_code(const Vm *vm, const Method *method) {
    if (!method->code || (method->flags & METHOD_NATIVE) || method->owner->stage < CLASS_LINKED)
        return nullptr;
    GraphBuilder *builder = memory_or_abort(graph_builder_create());
    DebugInfo *debug_info = memory_or_abort(calloc(1, sizeof *debug_info));
    const IrGraph *graph;
    BailoutReason bailout = graph_builder_build(builder, (Vm *)vm, debug_info, (Method *)method, BUILD_TO_LIST, &graph);
    RegisterCode *code = bailout == BAILOUT_NONE ? list_graph(vm, graph) : nullptr;
    free(debug_info);
    free(builder);
    return code;
}
