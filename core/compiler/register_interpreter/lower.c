/* Lowering: instruction selection, and the encoding of operands. Each IR node becomes one instruction, except a call.
 */
#include "compiler/register_interpreter/register_code.h"

/* ---- Instruction selection ---- */

static RegisterOpcode select_arithmetic(Opcode operation, bool has_constant) {
    switch (operation) {
#define X(name, ...)                                                                                                   \
    case OP_##name: return REG_##name;
        UNARY_OPERATIONS(X)
#undef X
#define X(name, ...)                                                                                                   \
    case OP_##name: return has_constant ? REG_##name##_k : REG_##name;
        BINARY_OPERATIONS(X)
#undef X
    default: unreachable();
    }
}

static RegisterOpcode select_branch(const IrBranch *branch) {
    RegisterOpcode if_equal;
    switch (branch->left.type) {
    case IR_LONG: if_equal = branch->right.is_constant ? REG_if_lcmp_eq_k : REG_if_lcmp_eq; break;
    case IR_FLOAT: if_equal = branch->is_unordered_greater ? REG_if_fcmpg_eq : REG_if_fcmpl_eq; break;
    case IR_DOUBLE: if_equal = branch->is_unordered_greater ? REG_if_dcmpg_eq : REG_if_dcmpl_eq; break;
    default: if_equal = branch->right.is_constant ? REG_if_eq_k : REG_if_eq;
    }
    return if_equal + branch->condition * (REG_if_ne - REG_if_eq);
}

static RegisterOpcode select_element_access(const IrNode *node) {
    if (node->element.id_site)
        return REG_aaload_label;
    switch (node->element.element_type) {
#define X(prefix, type, T)                                                                                             \
    case type: return node->opcode == IR_LOAD_ELEMENT ? REG_##prefix##aload : REG_##prefix##astore;
        ARRAY_ELEMENTS(X)
#undef X
    default: unreachable();
    }
}

/* `for_boolean` is the opcode of the access if the field were a boolean. */
static RegisterOpcode select_field_access(const IrFieldAccess *access, RegisterOpcode for_boolean) {
    if (access->id_site)
        return REG_get_ref_label;
    if (access->field->is_referent && for_boolean == REG_get_boolean)
        return REG_get_referent;
    char letter = *access->field->descriptor;
    switch (letter == 'F' ? 'I' : letter == 'D' ? 'J' : letter == '[' ? 'L' : letter) {
#define X(name, type)                                                                                                  \
    case type: return for_boolean + (REG_get_##name - REG_get_boolean);
        FIELD_STORAGE_TYPES(X)
#undef X
    default: unreachable();
    }
}

static RegisterOpcode select_call(IrDispatch dispatch) {
    static const RegisterOpcode opcodes[] = {[IR_DIRECT] = REG_call,
                                             [IR_VTABLE] = REG_call_virtual,
                                             [IR_ITABLE] = REG_call_interface,
                                             [IR_METHOD_HANDLE] = REG_call_handle};
    return opcodes[dispatch];
}

static RegisterOpcode select_return(const IrReturn *method_exit) {
    bool is_checked = method_exit->checks_monitor_count;
    if (method_exit->releases_frame)
        return is_checked ? REG_return_releasing_checked : REG_return_releasing;
    if (method_exit->value.type != IR_VOID)
        return is_checked ? REG_return_value_checked : REG_return_value;
    return is_checked ? REG_return_checked : REG_return;
}

static RegisterOpcode select_opcode(const IrNode *node) {
    switch (node->opcode) {
    case IR_MOVE: return node->move.is_constant ? REG_constant : REG_move;
    case IR_LOAD_HANDLE: return REG_handle;
    case IR_UNARY: return select_arithmetic(node->unary.operation, false);
    case IR_BINARY: return select_arithmetic(node->binary.operation, node->binary.right.is_constant);
    case IR_ASSIGN_OBJECT_ID: return REG_label;
    case IR_ARRAY_LENGTH: return REG_length;
    case IR_LOAD_ELEMENT:
    case IR_STORE_ELEMENT: return select_element_access(node);
    case IR_LOAD_FIELD: return select_field_access(&node->field, REG_get_boolean);
    case IR_STORE_FIELD: return select_field_access(&node->field, REG_put_boolean);
    case IR_LOAD_STATIC: return select_field_access(&node->field, REG_getstatic_boolean);
    case IR_STORE_STATIC: return select_field_access(&node->field, REG_putstatic_boolean);
    case IR_CHECK_CAST: return REG_cast;
    case IR_INSTANCE_OF: return REG_instanceof;
    case IR_CHECK_RESULT: return REG_check_result;
    case IR_NULL_CHECK: return REG_check_null;
    case IR_GUARD_CLASS: return REG_guard_class;
    case IR_GUARD_METHOD: return REG_guard_method;
    case IR_CHECK_INITIALIZER: return REG_check_initialized;
    case IR_NEW_INSTANCE: return REG_new;
    case IR_NEW_ARRAY: return REG_new_array;
    case IR_NEW_ON_STACK: return REG_new_on_stack;
    case IR_MONITOR_ENTER: return REG_lock;
    case IR_MONITOR_EXIT: return REG_unlock;
    case IR_LOCK_METHOD: return REG_lock_frame;
    case IR_MATERIALIZE_FRAME: return REG_frame;
    case IR_CALL_LEAF: return REG_call_leaf;
    case IR_BRANCH: return select_branch(&node->branch);
    case IR_JUMP:
    case IR_SWITCH_CASE: return REG_jump;
    case IR_SWITCH: return node->multiway.is_dense ? REG_table : REG_lookup;
    case IR_CALL: return select_call(node->call.dispatch);
    case IR_CALL_NATIVE: return REG_native;
    case IR_RETURN: return select_return(&node->method_exit);
    case IR_DEOPTIMIZE: return REG_deoptimize;
    case IR_UNCOMMON_TRAP: return REG_uncommon_trap;
    }
    unreachable();
}

/* A call is followed by these: by the first always, and by the second in an inlined method. */
static const RegisterOpcode call_suffix[] = {REG_resume, REG_unframe};

static uint32_t get_suffix_length(const IrNode *node) {
    return node->opcode != IR_CALL ? 0 : node->scope->caller ? 2 : 1;
}

void register_code_list(const IrGraph *graph, InstructionVisitor *visit, void *context) {
    static const char *const mnemonics[] = {
#define SIMPLE(name) #name,
#define OPCODE(name, mnemonic) #mnemonic,
#include "compiler/register_interpreter/opcodes.def"
    };
    for (uint32_t index = 0; index < graph->node_count; index++) {
        const IrNode *node = &graph->nodes[index];
        visit(context, index, mnemonics[select_opcode(node)], sizeof(RegisterInstruction));
        for (uint32_t i = 0; i < get_suffix_length(node); i++)
            visit(context, index, mnemonics[call_suffix[i]], sizeof(RegisterInstruction));
    }
}

/* ---- Encoding ---- */

constexpr SlotIndex NO_ACCUMULATOR = INT32_MIN;

typedef struct Encoder {
    const RegisterCodeBuffer *code;
    const Arena *arena;
    const CodeAddress *addresses;
    const RegisterHandlers *handlers;
    SlotIndex accumulator; /* the slot whose value the accumulator holds before the instruction, or NO_ACCUMULATOR */
    int variant;           /* of the instruction's handler: see RegisterHandlers */
} Encoder;

static Register encode_slot(SlotIndex index) {
    return index * (Register)sizeof(Slot);
}

/* For an input that simple_handlers.def reads with INPUT_1, INPUT_2 or INPUT_3, as `number` says. */
static Register encode_input(Encoder *encoder, int number, SlotIndex index) {
    if (index == encoder->accumulator && number > encoder->variant)
        encoder->variant = number;
    return encode_slot(index);
}

static ArenaOffset encode_address(const Encoder *encoder, const void *address) {
    return (ArenaOffset)arena_offset(encoder->arena, address);
}

static RegisterEdge encode_edge(const Encoder *encoder, const IrEdge *edge, const RegisterInstruction *from) {
    return (RegisterEdge){(int32_t)((const char *)encoder->addresses[edge->target] - (const char *)from), edge->cost};
}

static void encode_call(const Encoder *encoder, const IrNode *node, RegisterInstruction *out) {
    const IrCall *call = &node->call;
    RegisterInstruction *resume = out + 1;
    out->call.arguments = encode_slot(call->first_argument);
    out->call.caller = encode_slot(node->scope->frame);
    out->call.position = call->position;
    out->call.return_offset = (uint32_t)((const char *)resume - (const char *)encoder->code->instructions);
    *resume = (RegisterInstruction){.resume = {.entry_index = call->arguments_have_ids, .cost = call->return_cost}};
    switch (call->dispatch) {
    case IR_DIRECT:
        out->call.method_id = call->method->id;
        resume->resume.callee_frame = encode_slot(call->first_argument + call->method->max_locals);
        break;
    case IR_VTABLE: out->call.vtable_index = call->method->vtable_index; break;
    case IR_ITABLE:
        out->call.named_class = encode_address(encoder, call->named);
        resume->resume.resolved_method = encode_address(encoder, call->method);
        break;
    case IR_METHOD_HANDLE: out->call.site = encode_address(encoder, call->site); break;
    }
    if (node->scope->caller)
        out[2] = (RegisterInstruction){.handler = encoder->handlers[REG_unframe].variants[0],
                                       .inlined_frame = {.frame = out->call.caller}};
}

#define SET_OPERANDS(format, ...) (out->format = (typeof(out->format)){__VA_ARGS__})
#define INPUT(number, operand) encode_input(encoder, number, (operand).index)

static void encode_operands(Encoder *encoder, const IrNode *node, RegisterInstruction *out) {
    Register result = encode_slot(node->result.index);
    switch (node->opcode) {
    case IR_MOVE:
        if (node->move.is_constant)
            SET_OPERANDS(constant, result, node->move.constant);
        else
            SET_OPERANDS(unary, result, INPUT(1, node->move));
        break;
    case IR_LOAD_HANDLE: SET_OPERANDS(handle, result, node->handle); break;
    case IR_UNARY: SET_OPERANDS(unary, result, INPUT(1, node->unary.operand)); break;
    case IR_BINARY:
        SET_OPERANDS(binary, result, INPUT(1, node->binary.left), .constant = node->binary.right.constant);
        if (!node->binary.right.is_constant)
            out->binary.right = INPUT(2, node->binary.right);
        break;
    case IR_ASSIGN_OBJECT_ID: SET_OPERANDS(object_id, INPUT(1, node->object_id.object), node->object_id.id_site); break;

    case IR_ARRAY_LENGTH: SET_OPERANDS(unary, result, INPUT(1, node->object)); break;
    case IR_LOAD_ELEMENT:
    case IR_STORE_ELEMENT:
        SET_OPERANDS(element, node->opcode == IR_LOAD_ELEMENT ? result : INPUT(3, node->element.value),
                     INPUT(1, node->element.array), INPUT(2, node->element.index), node->element.id_site);
        break;
    case IR_LOAD_FIELD:
    case IR_STORE_FIELD:
        SET_OPERANDS(field, node->opcode == IR_LOAD_FIELD ? result : INPUT(2, node->field.value),
                     INPUT(1, node->field.object), node->field.field->offset, node->field.id_site);
        break;
    case IR_LOAD_STATIC:
    case IR_STORE_STATIC:
        SET_OPERANDS(static_field, node->opcode == IR_LOAD_STATIC ? result : INPUT(1, node->field.value),
                     node->field.field->owner->mirror, node->field.field->offset);
        break;

    case IR_CHECK_CAST:
    case IR_INSTANCE_OF:
    case IR_CHECK_RESULT:
        SET_OPERANDS(type_check, result, INPUT(1, node->type_check.object), .type = node->type_check.type);
        break;
    case IR_NULL_CHECK:
    case IR_MONITOR_ENTER:
    case IR_MONITOR_EXIT: out->object = INPUT(1, node->object); break;
    case IR_GUARD_CLASS:
        SET_OPERANDS(class_guard, INPUT(1, node->type_check.object), encode_address(encoder, node->type_check.type));
        break;
    case IR_GUARD_METHOD:
        SET_OPERANDS(method_guard, INPUT(1, node->method_guard.receiver), node->method_guard.expected,
                     node->method_guard.vtable_index);
        break;
    case IR_CHECK_INITIALIZER: out->initializing_class = node->initializing_class; break;

    case IR_NEW_INSTANCE:
        SET_OPERANDS(instance, result, node->allocation.type->layout.size,
                     encode_address(encoder, node->allocation.type), node->allocation.id_site);
        break;
    case IR_NEW_ARRAY:
    case IR_NEW_ON_STACK:
        SET_OPERANDS(allocation, result, encode_slot(node->allocation.length.index), node->pc, node->allocation.type);
        break;
    case IR_LOCK_METHOD:
        SET_OPERANDS(method_lock, encode_slot(node->method_lock.receiver.index), node->method_lock.mirror);
        break;

    case IR_BRANCH:
        out->branch.edge = encode_edge(encoder, &node->branch.edge, out);
        out->branch.left = INPUT(1, node->branch.left);
        if (node->branch.right.is_constant)
            out->branch.immediate = node->branch.right.constant.i;
        else
            out->branch.right = INPUT(2, node->branch.right);
        break;
    case IR_JUMP:
    case IR_SWITCH_CASE: SET_OPERANDS(jump, encode_edge(encoder, &node->jump.edge, out), node->jump.case_key); break;
    case IR_SWITCH:
        SET_OPERANDS(multiway, encode_slot(node->multiway.key.index),
                     node->multiway.is_dense ? node[2].jump.case_key : 0, node->multiway.case_count);
        break;

    case IR_MATERIALIZE_FRAME: {
        const InlineScope *scope = node->inlined_scope;
        SET_OPERANDS(inlined_frame, encode_slot(scope->frame), encode_slot(scope->caller->frame),
                     scope->caller_position, scope->method);
    } break;
    case IR_CALL: encode_call(encoder, node, out); break;
    case IR_CALL_LEAF:
    case IR_CALL_NATIVE: {
        Register arguments = encode_slot(node->native.first_argument);
        SET_OPERANDS(native, node->result.type == IR_VOID ? arguments : result, node->native.function, arguments);
    } break;
    case IR_RETURN:
        SET_OPERANDS(method_exit, encode_slot(node->method_exit.value.index),
                     encode_slot(-node->scope->method->max_locals));
        break;
    case IR_DEOPTIMIZE: break;
    case IR_UNCOMMON_TRAP: out->awaited_method = node->awaited_method; break;
    }
}

static void encode_node(Encoder *encoder, const IrNode *node, RegisterInstruction *out) {
    if (node->is_target)
        encoder->accumulator = NO_ACCUMULATOR;
    encoder->variant = 0;
    encode_operands(encoder, node, out);
    RegisterOpcode opcode = select_opcode(node);
    const RegisterHandlers *handlers = &encoder->handlers[opcode];
    bool is_simple = handlers->variants[1] != nullptr;
    out->handler = handlers->variants[is_simple ? encoder->variant : 0];
    out->deopt_point = node->deopt_point;
    if (node->result.type != IR_VOID)
        encoder->accumulator = node->result.index;
    else if (opcode == REG_cast)
        encoder->accumulator = node->type_check.object.index;
    else if (!is_simple || opcode == REG_aastore)
        encoder->accumulator = NO_ACCUMULATOR;
}

bool register_code_emit(CodeBuffer *buffer, const Arena *arena, const IrGraph *graph, CodeAddress *addresses) {
    RegisterCodeBuffer *code = buffer;
    uint32_t count = code->instruction_count;
    for (uint32_t i = 0; i < graph->node_count; i++) {
        addresses[i] = &code->instructions[count];
        count += 1 + get_suffix_length(&graph->nodes[i]);
        if (count > MAX_REGISTER_INSTRUCTIONS)
            return false;
    }
    code->instruction_count = count;
    Encoder encoder = {code, arena, addresses, register_code_get_handlers(), NO_ACCUMULATOR, 0};
    for (uint32_t i = 0; i < graph->node_count; i++)
        encode_node(&encoder, &graph->nodes[i], addresses[i]);
    return true;
}
