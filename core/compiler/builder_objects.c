/* The bytecodes that name a constant pool entry, other than the invokes. An unresolved entry is an uncommon trap. */
#include "compiler/builder_state.h"
#include "runtime/resolve.h"
#include "runtime/stack_allocation.h"

/* Returns null, after appending an uncommon trap, if the entry of the current bytecode is unresolved. */
static const PoolEntry *require_resolved_entry(GraphBuilder *builder) {
    const Class *owner = builder->parser->method->owner;
    uint16_t index = builder->parser->instruction.index;
    if (owner->pool_states[index] == ENTRY_RESOLVED)
        return &owner->pool[index];
    builder_append_uncommon_trap(builder, nullptr);
    return nullptr;
}

bool builder_require_initialized(GraphBuilder *builder, const Class *type) {
    if (type->stage == CLASS_INITIALIZING)
        builder_append(builder, IR_CHECK_INITIALIZER)->initializing_class = type;
    else if (type->stage != CLASS_INITIALIZED)
        builder_append_uncommon_trap(builder, nullptr);
    return builder->is_reachable;
}

static void assign_result_id(GraphBuilder *builder) {
    builder_assign_object_id(builder, builder->top - 1, builder->parser->instruction.pc);
}

void builder_parse_constant(GraphBuilder *builder) {
    Class *owner = builder->parser->method->owner;
    uint16_t index = builder->parser->instruction.index;
    ConstantTag tag = owner->file->tags[index];
    IrType type = ir_get_descriptor_type(constant_type(owner->file, index));
    const PoolEntry *entry = tag >= CONSTANT_CLASS ? require_resolved_entry(builder) : nullptr;
    if (!builder->is_reachable)
        return;
    if (entry && type == IR_REFERENCE) {
        builder_append_with_result(builder, IR_LOAD_HANDLE, type)->handle =
            tag == CONSTANT_CLASS ? entry->type->mirror : entry->object;
        assign_result_id(builder);
    } else {
        builder_push_constant(builder, type, resolve_constant(builder->vm, owner, index));
    }
}

/* Only the constants of the JDK are folded. A program may change its own, through JNI or Unsafe. */
static bool is_constant_field(const Field *field) {
    return (field->access & ACC_FINAL) && field->owner->is_trusted && field->owner->stage == CLASS_INITIALIZED &&
           !descriptor_is_reference(*field->descriptor);
}

static void parse_static_access(GraphBuilder *builder, const Field *field, bool is_store) {
    IrType type = ir_get_descriptor_type(*field->descriptor);
    if (!builder_require_initialized(builder, field->owner))
        return;
    if (is_store) {
        IrSlot value = builder_pop_slot(builder, type);
        builder_append(builder, IR_STORE_STATIC)->field = (IrFieldAccess){.field = field, .value = value};
    } else if (is_constant_field(field)) {
        Ref mirror = class_mirror(field->owner);
        builder_push_constant(builder, type,
                              semantics_load_field(builder->vm->arena, mirror, field->offset, *field->descriptor));
    } else {
        builder_append_with_result(builder, IR_LOAD_STATIC, type)->field = (IrFieldAccess){.field = field};
        if (type == IR_REFERENCE)
            assign_result_id(builder);
    }
}

static void parse_instance_access(GraphBuilder *builder, const Field *field, bool is_store) {
    IrType type = ir_get_descriptor_type(*field->descriptor);
    IrFieldAccess access = {.field = field};
    if (is_store)
        access.value = builder_pop_slot(builder, type);
    else if (type == IR_REFERENCE)
        access.id_site = builder_get_id_site(builder, builder->parser->instruction.pc);
    access.object = builder_pop_slot(builder, IR_REFERENCE);
    builder_mark_non_null(builder, access.object.index);
    builder_append_with_result(builder, is_store ? IR_STORE_FIELD : IR_LOAD_FIELD, is_store ? IR_VOID : type)->field =
        access;
}

void builder_parse_field_access(GraphBuilder *builder) {
    const PoolEntry *entry = require_resolved_entry(builder);
    if (!entry)
        return;
    Opcode op = builder->parser->instruction.op;
    if (semantics_check_field_access(builder->parser->method, op, entry->field) != FIELD_LINK_OK)
        builder_append_deoptimize(builder);
    else if (semantics_is_static_access(op))
        parse_static_access(builder, entry->field, semantics_is_field_store(op));
    else
        parse_instance_access(builder, entry->field, semantics_is_field_store(op));
}

/* Returns null, after appending an uncommon trap, if the class of the new object does not exist yet. */
static const Class *require_allocated_class(GraphBuilder *builder) {
    const Instruction *instruction = &builder->parser->instruction;
    const Class *type;
    if (instruction->op == OP_newarray) {
        type = builder->vm->state->primitives[opcode_array_type(instruction->immediate)[1] - 'A'];
    } else {
        const PoolEntry *entry = require_resolved_entry(builder);
        if (!entry)
            return nullptr;
        type = entry->type;
    }
    if (type && instruction->op != OP_new)
        type = type->array_class;
    if (!type)
        builder_append_uncommon_trap(builder, nullptr);
    return type;
}

void builder_parse_allocation(GraphBuilder *builder) {
    const Method *method = builder->parser->method;
    uint32_t pc = builder->parser->instruction.pc;
    bool is_array = builder->parser->instruction.op != OP_new;
    const Class *type = require_allocated_class(builder);
    if (!type)
        return;
    if ((builder->vm->options->heap.collect_at_every_allocation && (method->flags & METHOD_USER)) ||
        (!is_array && (type->has_finalizer || !class_is_instantiable(builder->vm, type)))) {
        builder_append_deoptimize(builder);
        return;
    }
    if (!is_array && !builder_require_initialized(builder, type))
        return;
    IrOpcode opcode = stack_allocation_is_site(method, pc) ? IR_NEW_ON_STACK
                      : is_array                           ? IR_NEW_ARRAY
                                                           : IR_NEW_INSTANCE;
    IrAllocation allocation = {.type = type};
    if (is_array)
        allocation.length = builder_pop_slot(builder, IR_INT);
    if (opcode == IR_NEW_INSTANCE)
        allocation.id_site = builder_get_id_site(builder, pc);
    builder_append_with_result(builder, opcode, IR_REFERENCE)->allocation = allocation;
    builder_mark_non_null(builder, builder->top - 1);
    if (opcode != IR_NEW_INSTANCE)
        assign_result_id(builder);
}

/* A null operand does not resolve the entry, which may so stay unresolved for ever. Only another operand traps. */
void builder_parse_type_check(GraphBuilder *builder) {
    const Class *owner = builder->parser->method->owner;
    uint16_t index = builder->parser->instruction.index;
    const Class *type = owner->pool_states[index] == ENTRY_RESOLVED ? owner->pool[index].type : nullptr;
    if (builder->parser->instruction.op == OP_instanceof) {
        IrSlot object = builder_pop_slot(builder, IR_REFERENCE);
        builder_append_with_result(builder, IR_INSTANCE_OF, IR_INT)->type_check = (IrTypeCheck){object, type};
        return;
    }
    IrValue object = builder_get_value(builder, builder->top - 1, IR_REFERENCE);
    if (!object.is_constant)
        builder_append(builder, IR_CHECK_CAST)->type_check = (IrTypeCheck){{IR_REFERENCE, object.index}, type};
}
