/* Predicts an instruction from its operands, with the functions of opcode_semantics.h. */
#include "jvmscope/inspect_effect.h"

#include "inspect/slots.h"
#include "interpreter/opcode_semantics.h"
#include "jvmscope/descriptor.h"
#include "jvmscope/inspect_link.h"
#include "runtime/frame.h"

/* An instruction being predicted. It pops its operands as in the interpreter, but only `operand_count` changes. */
typedef struct Prediction {
    const Vm *vm;
    const Thread *thread;
    const Frame *frame;
    const Class *owner;
    uint32_t operand_count;
    InstructionEffect effect;
} Prediction;

const char *inspect_get_exception_name(EffectException exception) {
    static const char *const names[] = {
        [THROWS_NULL_POINTER] = "java/lang/NullPointerException",
        [THROWS_ARITHMETIC] = "java/lang/ArithmeticException",
        [THROWS_INDEX_OUT_OF_BOUNDS] = "java/lang/ArrayIndexOutOfBoundsException",
        [THROWS_ARRAY_STORE] = "java/lang/ArrayStoreException",
        [THROWS_NEGATIVE_ARRAY_SIZE] = "java/lang/NegativeArraySizeException",
        [THROWS_CLASS_CAST] = "java/lang/ClassCastException",
        [THROWS_ILLEGAL_MONITOR_STATE] = "java/lang/IllegalMonitorStateException",
    };
    return names[exception];
}

/* ---- Values ---- */

/* `type` is a letter of opcodes.def. */
static Value make_value(char type, Slot slot) {
    return type == 'A' ? (Value){KIND_REFERENCE, 'L', slot} : (Value){kind_of_type(type), type, slot};
}

Value inspect_narrow_value(Value value, char type) {
    bool is_narrowed = value.kind == KIND_INT && type && strchr("ZBCS", type);
    return is_narrowed ? make_value(type, semantics_narrow_value(value.slot, type)) : value;
}

Value inspect_evaluate_operation(Opcode op, Value a, Value b) {
    char type = op >= OP_i2b && op <= OP_i2s ? "BCS"[op - OP_i2b] : *opcode_info(op)->pushes;
    switch (op) {
#define X(name, A, R, result)                                                                                          \
    case OP_##name: return make_value(type, MAKE_##R(semantics_compute_##name(GET_##A(a.slot))));
        UNARY_OPERATIONS(X)
#undef X
#define X(name, A, B, R, throws, result)                                                                               \
    case OP_##name:                                                                                                    \
        if (semantics_throws_##name(GET_##B(b.slot)))                                                                  \
            break;                                                                                                     \
        return make_value(type, MAKE_##R(semantics_compute_##name(GET_##A(a.slot), GET_##B(b.slot))));
        BINARY_OPERATIONS(X)
#undef X
    default: break;
    }
    return (Value){.kind = KIND_UNSET};
}

/* `type` is the first letter of a descriptor, or a letter of opcodes.def. */
static Value pop(Prediction *prediction, char type) {
    prediction->operand_count -= (uint32_t)descriptor_slots(type);
    return inspect_operand(prediction->vm, prediction->frame, prediction->operand_count);
}

/* Returns null if the instruction cannot use the operand, and predicts the exception if that is null. */
static Ref pop_object(Prediction *prediction) {
    Value object = pop(prediction, 'A');
    if (object.kind != KIND_REFERENCE)
        return 0;
    if (!object.slot.ref)
        prediction->effect.exception = THROWS_NULL_POINTER;
    return object.slot.ref;
}

/* ---- Arithmetic and control flow ---- */

static void predict_operation(Prediction *prediction, Opcode op) {
    InstructionEffect *effect = &prediction->effect;
    const char *pops = opcode_info(op)->pops;
    Value b = pops[1] ? pop(prediction, pops[1]) : (Value){}, a = pop(prediction, pops[0]);
    effect->value = inspect_evaluate_operation(op, a, b);
    if (effect->value.kind == KIND_UNSET)
        effect->exception = THROWS_ARITHMETIC;
    if (op >= OP_ishl && op <= OP_lushr)
        effect->shift_distance = semantics_get_shift_distance(pops[0], b.slot.i);
}

static void predict_branch(Prediction *prediction, Opcode op) {
    InstructionEffect *effect = &prediction->effect;
    const char *pops = opcode_info(op)->pops;
    Value b = pops[1] ? pop(prediction, pops[1]) : (Value){}, a = pop(prediction, pops[0]);
    effect->is_branch_taken = semantics_is_branch_taken(op, a.slot, b.slot);
    if (effect->is_branch_taken)
        effect->next_pc = effect->instruction.target;
}

static void predict_return(Prediction *prediction) {
    char type = prediction->frame->method->result;
    if (frame_is_unbalanced(prediction->frame))
        prediction->effect.exception = THROWS_ILLEGAL_MONITOR_STATE;
    else if (type != 'V')
        prediction->effect.value = inspect_narrow_value(pop(prediction, type), type);
}

/* ---- Arrays ---- */

/* `stored_type` is the letter of the value that a store pops, or 0 for a load. */
static void predict_element_access(Prediction *prediction, char stored_type) {
    const Arena *arena = prediction->vm->arena;
    InstructionEffect *effect = &prediction->effect;
    Value stored = stored_type ? pop(prediction, stored_type) : (Value){};
    int32_t index = pop(prediction, 'I').slot.i;
    Ref array = pop_object(prediction);
    if (!array)
        return;
    if (!semantics_has_element(arena, array, index)) {
        effect->exception = THROWS_INDEX_OUT_OF_BOUNDS;
    } else if (!stored_type) {
        effect->value = inspect_element(prediction->vm, array, index);
        effect->read_events |= EVENT_BIT(EVENT_ARRAY_READ);
    } else if (stored_type == 'A' && !semantics_can_store_reference(arena, array, stored.slot.ref)) {
        effect->exception = THROWS_ARRAY_STORE;
    } else {
        effect->value = inspect_narrow_value(stored, semantics_get_class(arena, array)->name[1]);
    }
}

static void predict_array_length(Prediction *prediction) {
    Ref array = pop_object(prediction);
    if (!array)
        return;
    prediction->effect.value = make_value('I', slot_int(semantics_get_array_length(prediction->vm->arena, array)));
    prediction->effect.read_events |= EVENT_BIT(EVENT_HEADER_READ);
}

/* Of several negative lengths, the exception names the first, which is popped last. */
static void predict_new_array(Prediction *prediction, int dimensions) {
    while (dimensions-- > 0) {
        Value length = pop(prediction, 'I');
        if (length.slot.i < 0) {
            prediction->effect.exception = THROWS_NEGATIVE_ARRAY_SIZE;
            prediction->effect.value = length;
        }
    }
}

/* ---- Instructions that name a class or a member ---- */

static const Class *predict_named_class(Prediction *prediction) {
    InstructionEffect *effect = &prediction->effect;
    effect->read_events |= EVENT_BIT(EVENT_POOL_READ);
    effect->named_class = inspect_named_class(prediction->vm, prediction->owner, effect->instruction.index);
    return effect->named_class;
}

/* Returns whether the thread can use `type` without waiting for its initialisation. */
static bool predict_initialization(Prediction *prediction, const Class *type) {
    if (type->stage < CLASS_INITIALIZING)
        prediction->effect.uninitialized_class = type;
    return type->stage == CLASS_INITIALIZED || type->initializer == prediction->thread;
}

static void predict_new(Prediction *prediction) {
    const Class *type = predict_named_class(prediction);
    if (type)
        predict_initialization(prediction, type);
}

static void predict_field_access(Prediction *prediction, Opcode op) {
    InstructionEffect *effect = &prediction->effect;
    uint16_t index = effect->instruction.index;
    predict_named_class(prediction);
    const Field *field = effect->field = inspect_linked_field(prediction->vm, prediction->owner, index);
    bool is_static = semantics_is_static_access(op), is_store = semantics_is_field_store(op);
    bool is_readable = field && semantics_check_field_access(prediction->frame->method, op, field) == FIELD_LINK_OK;
    if (field && is_static)
        is_readable &= predict_initialization(prediction, field->owner);
    char type = *constant_member(prediction->owner->file, index).descriptor;
    Value stored = is_store ? pop(prediction, type) : (Value){};
    Ref object = is_static ? 0 : pop_object(prediction);
    if (!is_static && !object)
        return;
    if (is_store) {
        effect->value = inspect_narrow_value(stored, type);
        return;
    }
    effect->read_events |= EVENT_BIT(EVENT_FIELD_READ);
    if (is_readable)
        effect->value = inspect_field_value(prediction->vm, object, field);
}

static void predict_invoke(Prediction *prediction, Opcode op) {
    const Vm *vm = prediction->vm;
    InstructionEffect *effect = &prediction->effect;
    uint16_t index = effect->instruction.index;
    predict_named_class(prediction);
    effect->resolved_method = inspect_linked_method(vm, prediction->owner, index);
    const Class *receiver_class = nullptr;
    if (op != OP_invokestatic) {
        const char *descriptor = constant_member(prediction->owner->file, index).descriptor;
        prediction->operand_count -= (uint32_t)descriptor_argument_slots(descriptor);
        Ref receiver = pop_object(prediction);
        if (!receiver)
            return;
        receiver_class = semantics_get_class(vm->arena, receiver);
        effect->read_events |= op == OP_invokespecial ? 0 : EVENT_BIT(EVENT_HEADER_READ);
    }
    effect->selected_method = inspect_call_target(vm, prediction->owner, &effect->instruction, receiver_class);
    if (op == OP_invokestatic && effect->selected_method)
        predict_initialization(prediction, effect->selected_method->owner);
}

/* For null, the class is not resolved. */
static void predict_type_test(Prediction *prediction, Opcode op) {
    const Arena *arena = prediction->vm->arena;
    InstructionEffect *effect = &prediction->effect;
    Value operand = pop(prediction, 'A');
    Ref object = operand.slot.ref;
    if (object) {
        effect->read_events |= EVENT_BIT(EVENT_HEADER_READ);
        if (!predict_named_class(prediction))
            return;
    }
    if (op == OP_instanceof)
        effect->value = make_value('Z', slot_int(semantics_is_instance(arena, object, effect->named_class)));
    else if (semantics_can_cast(arena, object, effect->named_class))
        effect->value = operand;
    else
        effect->exception = THROWS_CLASS_CAST;
}

/* ---- Monitors ---- */

static void predict_monitor_operation(Prediction *prediction, Opcode op) {
    InstructionEffect *effect = &prediction->effect;
    Ref object = pop_object(prediction);
    if (!object)
        return;
    for (uint32_t i = 0; i < prediction->thread->lock_count; i++)
        effect->monitor_entry_count += inspect_thread_lock(prediction->vm, prediction->thread, i) == object;
    if (op == OP_monitorenter) {
        if (effect->monitor_entry_count++ == 0)
            effect->blocking_thread = inspect_monitor_owner(prediction->vm, object);
    } else if (semantics_can_exit_monitor(prediction->thread, prediction->frame, object)) {
        effect->monitor_entry_count--;
    } else {
        effect->exception = THROWS_ILLEGAL_MONITOR_STATE;
    }
}

/* ---- The instruction ---- */

static Value get_local(const Prediction *prediction) {
    return inspect_local_value(prediction->vm, prediction->frame, prediction->effect.instruction.local);
}

static void predict_opcode(Prediction *prediction) {
    InstructionEffect *effect = &prediction->effect;
    const Instruction *instruction = &effect->instruction;
    const OpcodeInfo *info = opcode_info(instruction->op);
    Opcode op = instruction->general;
    switch (op) {
    case OP_aconst_null ... OP_sipush:
        effect->value = make_value(*info->pushes, semantics_get_constant(*info->pushes, instruction->immediate));
        break;
    case OP_ldc:
        effect->value = inspect_constant(prediction->vm, prediction->owner, instruction->index).value;
        effect->read_events |= EVENT_BIT(EVENT_POOL_READ);
        break;
    case OP_iload ... OP_aload: effect->value = get_local(prediction); break;
    case OP_istore ... OP_astore: effect->value = pop(prediction, *info->pops); break;
    case OP_iinc:
        effect->value = inspect_evaluate_operation(OP_iadd, get_local(prediction),
                                                   make_value('I', slot_int(instruction->immediate)));
        break;
    case OP_iadd ... OP_lxor:
    case OP_i2l ... OP_dcmpg: predict_operation(prediction, op); break;

    case OP_ifeq ... OP_if_acmpne:
    case OP_ifnull ... OP_ifnonnull: predict_branch(prediction, op); break;
    case OP_goto: effect->next_pc = instruction->target; break;
    case OP_jsr:
        effect->value = (Value){KIND_RETURN_ADDRESS, .slot = slot_int((int32_t)effect->next_pc)};
        effect->next_pc = instruction->target;
        break;
    case OP_ret: effect->next_pc = (uint32_t)get_local(prediction).slot.i; break;
    case OP_tableswitch ... OP_lookupswitch:
        effect->next_pc = semantics_get_switch_target(instruction, pop(prediction, 'I').slot.i);
        break;
    case OP_ireturn ... OP_return: predict_return(prediction); break;
    case OP_athrow: pop_object(prediction); break;

    case OP_iaload ... OP_saload:
    case OP_iastore ... OP_sastore: predict_element_access(prediction, info->pops[2]); break;
    case OP_arraylength: predict_array_length(prediction); break;
    case OP_newarray: predict_new_array(prediction, 1); break;
    case OP_anewarray:
    case OP_multianewarray:
        predict_named_class(prediction);
        predict_new_array(prediction, op == OP_anewarray ? 1 : instruction->immediate);
        break;

    case OP_new: predict_new(prediction); break;
    case OP_getstatic ... OP_putfield: predict_field_access(prediction, op); break;
    case OP_invokevirtual ... OP_invokeinterface: predict_invoke(prediction, op); break;
    case OP_invokedynamic: effect->read_events |= EVENT_BIT(EVENT_POOL_READ); break;
    case OP_checkcast ... OP_instanceof: predict_type_test(prediction, op); break;
    case OP_monitorenter ... OP_monitorexit: predict_monitor_operation(prediction, op); break;
    default: break; /* nop, and the stack instructions */
    }
}

InstructionEffect inspect_get_next_effect(const Vm *vm, const Thread *thread) {
    const Frame *frame = thread->top;
    if (!frame || !inspect_method(frame->method).code.size)
        return (InstructionEffect){};
    Instruction instruction = bytecode_decode(frame->method->code, frame->pc);
    Flow flow = opcode_info(instruction.op)->flow;
    Prediction prediction = {vm,        thread,
                             frame,     frame->method->owner,
                             frame->sp, .effect = {.has_instruction = true, .instruction = instruction}};
    if (flow != FLOW_RETURN && flow != FLOW_THROW)
        prediction.effect.next_pc = instruction.pc + instruction.length;
    predict_opcode(&prediction);
    return prediction.effect;
}
