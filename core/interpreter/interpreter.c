/* The instructions other than the invokes (JVMS 6.5). */
#include "interpreter/interpreter.h"

#include "classfile/descriptor.h"
#include "classfile/typeflow.h"
#include "interpreter/opcode_semantics.h"
#include "interpreter/read_events.h"
#include "runtime/exceptions.h"
#include "runtime/frame.h"
#include "runtime/method_counters.h"
#include "runtime/oop_maps.h"
#include "runtime/resolve.h"

/* An instruction in progress. `top` and `next_pc` are written to the frame when it completes. */
typedef struct InterpreterState {
    Vm *vm;
    Frame *frame;
    Class *owner;
    Instruction instruction;
    Slot *top; /* the first free slot of the operand stack */
    uint32_t next_pc;
} InterpreterState;

static Slot pop(InterpreterState *state, int slots) {
    state->top -= slots;
    return *state->top;
}

static void push(InterpreterState *state, Slot value, int slots) {
    *state->top = value;
    state->top += slots;
}

#define POP(T) GET_##T(pop(state, SLOTS_##T))
#define PUSH(T, value) push(state, MAKE_##T(value), SLOTS_##T)

/* Pushes a value from outside the frame. An object that the user's code holds for the first time gets its ID. */
static void push_loaded(InterpreterState *state, Slot value, char type) {
    if (descriptor_is_reference(type) && state->vm->options->object_ids && frame_is_user(state->frame))
        object_assign_id(state->vm, value.ref, state->frame->method->code + state->frame->pc);
    push(state, value, descriptor_slots(type));
}

static Ref pop_object(InterpreterState *state) {
    return require_non_null(state->vm, POP(A));
}

static void jump(InterpreterState *state, uint32_t target) {
    if (target <= state->instruction.pc)
        method_count_backedge(state->vm, state->frame->method);
    state->next_pc = target;
}

[[gnu::always_inline]] static inline void branch(InterpreterState *state, Opcode op, int operand_count) {
    state->top -= operand_count;
    if (semantics_is_branch_taken(op, state->top[0], state->top[operand_count - 1]))
        jump(state, state->instruction.target);
}

/* The stack instructions (pop to swap) are defined by their rows in opcodes.def. */
static void shuffle_stack(InterpreterState *state, const OpcodeInfo *info) {
    Slot popped[4];
    for (size_t i = strlen(info->pops); i-- > 0;)
        popped[info->pops[i] - 'a'] = pop(state, 1);
    for (const char *letter = info->pushes; *letter; letter++)
        push(state, popped[*letter - 'a'], 1);
}

static void load_constant(InterpreterState *state) {
    uint16_t index = state->instruction.index;
    report_pool_read(state->vm, state->owner, index);
    Slot value = resolve_constant(state->vm, state->owner, index);
    push_loaded(state, value, constant_type(state->owner->file, index));
}

static inline void check_element(Vm *vm, Ref array, int32_t index) {
    if (!semantics_has_element(vm->arena, array, index))
        throw_index(vm, index, semantics_get_array_length(vm->arena, require_non_null(vm, array)));
}

[[gnu::always_inline]] static inline void load_element(InterpreterState *state, char type) {
    int32_t index = POP(I);
    Ref array = POP(A);
    check_element(state->vm, array, index);
    Slot value = semantics_load_element(state->vm->arena, array, index, type);
    push_loaded(state, value, type);
    report_array_read(state->vm, array, index, value);
}

static void store_element(InterpreterState *state, char type) {
    Vm *vm = state->vm;
    Slot value = pop(state, descriptor_slots(type));
    int32_t index = POP(I);
    Ref array = POP(A);
    check_element(vm, array, index);
    if (type == 'L' && !semantics_can_store_reference(vm->arena, array, value.ref))
        throw_new(vm, "java/lang/ArrayStoreException", "%s", class_java_name(vm, object_class(vm, value.ref)));
    bool is_observed = host_is_event_enabled(vm->host, EVENT_ARRAY_WRITE);
    Slot old_value = is_observed ? semantics_load_element(vm->arena, array, index, type) : SLOT_VOID;
    semantics_store_element(vm, vm->arena, array, index, type, value);
    if (is_observed)
        element_report_write(vm, array, index, old_value);
}

static _Noreturn void throw_final_store(Vm *vm, const Method *method, const Field *field) {
    bool is_static = field->access & ACC_STATIC;
    const char *update =
        host_format(vm->host, "Update to %s final field %s.%s attempted from a different",
                    is_static ? "static" : "non-static", class_java_name(vm, field->owner), field->name);
    if (field->owner != method->owner)
        throw_new(vm, "java/lang/IllegalAccessError", "%s class (%s) than the field's declaring class", update,
                  class_java_name(vm, method->owner));
    throw_new(vm, "java/lang/IllegalAccessError", "%s method (%s) than the initializer method %s ", update,
              method->name, is_static ? "<clinit>" : "<init>");
}

static void store_field(Vm *vm, Ref holder, const Field *field, Slot value) {
    char type = *field->descriptor;
    bool is_observed = host_is_event_enabled(vm->host, EVENT_FIELD_WRITE);
    Slot old_value = is_observed ? semantics_load_field(vm->arena, holder, field->offset, type) : SLOT_VOID;
    semantics_store_field(vm, vm->arena, holder, field->offset, type, value);
    if (is_observed)
        field_report_write(vm, holder, field, old_value);
}

[[gnu::always_inline]] static inline void access_field(InterpreterState *state, Opcode op) {
    Vm *vm = state->vm;
    report_pool_read(vm, state->owner, state->instruction.index);
    const Field *field = resolve_field(vm, state->owner, state->instruction.index);
    bool is_static = semantics_is_static_access(op), is_store = semantics_is_field_store(op);
    switch (semantics_check_field_access(state->frame->method, op, field)) {
    case FIELD_LINK_STATIC_MISMATCH:
        throw_new(vm, "java/lang/IncompatibleClassChangeError", "Expected %s field %s.%s",
                  is_static ? "static" : "non-static", class_java_name(vm, field->owner), field->name);
    case FIELD_LINK_FINAL_STORE: throw_final_store(vm, state->frame->method, field);
    case FIELD_LINK_OK: break;
    }
    if (is_static)
        class_initialize(vm, field->owner);
    char type = *field->descriptor;
    Slot value = is_store ? pop(state, descriptor_slots(type)) : SLOT_VOID;
    Ref holder = is_static ? class_mirror(field->owner) : pop_object(state);
    if (is_store) {
        store_field(vm, holder, field, value);
        return;
    }
    value = field->is_referent ? semantics_load_referent(vm, holder)
                               : semantics_load_field(vm->arena, holder, field->offset, type);
    push_loaded(state, value, type);
    report_field_read(vm, holder, field, value);
}

static Class *resolve_operand_class(InterpreterState *state) {
    report_pool_read(state->vm, state->owner, state->instruction.index);
    return resolve_class(state->vm, state->owner, state->instruction.index);
}

static void new_object(InterpreterState *state) {
    Class *type = resolve_operand_class(state);
    if (!class_is_instantiable(state->vm, type))
        throw_new(state->vm, "java/lang/InstantiationError", "%s", class_java_name(state->vm, type));
    class_initialize(state->vm, type);
    PUSH(A, object_new_here(state->vm, type, 0));
}

static void new_array(InterpreterState *state, Class *component) {
    Class *type = class_array_of(state->vm, component);
    int32_t length = POP(I);
    PUSH(A, object_new_here(state->vm, type, length));
}

static void new_nested_arrays(InterpreterState *state) {
    Class *type = resolve_operand_class(state);
    int32_t lengths[UINT8_MAX];
    for (int i = state->instruction.immediate; i-- > 0;)
        lengths[i] = POP(I);
    PUSH(A, array_new_multi(state->vm, type, state->instruction.immediate, lengths));
}

static void push_array_length(InterpreterState *state) {
    Ref array = pop_object(state);
    PUSH(I, semantics_get_array_length(state->vm->arena, array));
    report_header_read(state->vm, array);
}

/* The class against which checkcast or instanceof tests `object`. It is not resolved if `object` is null. */
static Class *resolve_tested_class(InterpreterState *state, Ref object) {
    if (!object)
        return nullptr;
    Class *type = resolve_operand_class(state);
    report_header_read(state->vm, object);
    return type;
}

static void check_cast(InterpreterState *state) {
    Ref object = state->top[-1].ref;
    Class *type = resolve_tested_class(state, object);
    if (!semantics_can_cast(state->vm->arena, object, type))
        throw_class_cast(state->vm, object_class(state->vm, object), type);
}

static void call_subroutine(InterpreterState *state) {
    Frame *frame = state->frame;
    const TypeFlow *flow = method_get_type_flow(state->vm, frame->method);
    if (!flow)
        oop_maps_fail(state->vm);
    PUSH(I, (int32_t)((uint32_t)frame->context << 16 | state->next_pc));
    frame->context = typeflow_subroutine(flow, frame->context, frame->pc);
    state->next_pc = state->instruction.target;
}

static void return_from_subroutine(InterpreterState *state, Slot address) {
    state->frame->context = (uint16_t)((uint32_t)address.i >> 16);
    state->next_pc = (uint16_t)address.i;
}

static void enter_monitor(InterpreterState *state) {
    monitor_enter(state->vm, pop_object(state));
    state->frame->monitor_count++;
}

static void exit_monitor(InterpreterState *state) {
    Ref object = pop_object(state);
    if (!semantics_can_exit_monitor(state->vm->thread, state->frame, object))
        throw_new(state->vm, "java/lang/IllegalMonitorStateException", nullptr);
    monitor_exit(state->vm, object);
    state->frame->monitor_count--;
}

static void check_monitors_exited(InterpreterState *state) {
    if (frame_is_unbalanced(state->frame))
        throw_new(state->vm, "java/lang/IllegalMonitorStateException", nullptr);
}

/* Returns false if the instruction has pushed or popped a frame. */
static inline bool execute_opcode(InterpreterState *state) {
    Vm *vm = state->vm;
    const Instruction *instruction = &state->instruction;
    const OpcodeInfo *info = opcode_info(instruction->op);
    Slot *local = frame_locals(state->frame) + instruction->local;
    switch (instruction->general) {
    case OP_nop: break;
    case OP_aconst_null ... OP_sipush:
        push(state, semantics_get_constant(*info->pushes, instruction->immediate), descriptor_slots(*info->pushes));
        break;
    case OP_ldc: load_constant(state); break;
    case OP_iload ... OP_aload: push(state, *local, descriptor_slots(*info->pushes)); break;
    case OP_istore ... OP_astore: *local = pop(state, descriptor_slots(*info->pops)); break;
    case OP_iinc: *local = slot_int(semantics_compute_iadd(local->i, instruction->immediate)); break;
    case OP_pop ... OP_swap: shuffle_stack(state, info); break;

#define X(name, A, R, result)                                                                                          \
    case OP_##name: {                                                                                                  \
        Value##A a = POP(A);                                                                                           \
        PUSH(R, semantics_compute_##name(a));                                                                          \
    } break;
        UNARY_OPERATIONS(X)
#undef X
#define X(name, A, B, R, throws, result)                                                                               \
    case OP_##name: {                                                                                                  \
        Value##B b = POP(B);                                                                                           \
        Value##A a = POP(A);                                                                                           \
        if (semantics_throws_##name(b))                                                                                \
            throw_new(vm, "java/lang/ArithmeticException", "/ by zero");                                               \
        PUSH(R, semantics_compute_##name(a, b));                                                                       \
    } break;
        BINARY_OPERATIONS(X)
#undef X
#define X(suffix, is)                                                                                                  \
    case OP_if##suffix: branch(state, OP_if##suffix, 1); break;                                                        \
    case OP_if_icmp##suffix: branch(state, OP_if_icmp##suffix, 2); break;
        CONDITIONS(X)
#undef X
#define X(prefix, type, T)                                                                                             \
    case OP_##prefix##aload: load_element(state, type); break;                                                         \
    case OP_##prefix##astore: store_element(state, type); break;
        ARRAY_ELEMENTS(X)
#undef X

    case OP_if_acmpeq: branch(state, OP_if_acmpeq, 2); break;
    case OP_if_acmpne: branch(state, OP_if_acmpne, 2); break;
    case OP_ifnull: branch(state, OP_ifnull, 1); break;
    case OP_ifnonnull: branch(state, OP_ifnonnull, 1); break;
    case OP_goto: jump(state, instruction->target); break;
    case OP_jsr: call_subroutine(state); break;
    case OP_ret: return_from_subroutine(state, *local); break;
    case OP_tableswitch:
    case OP_lookupswitch: jump(state, semantics_get_switch_target(instruction, POP(I))); break;

    case OP_ireturn ... OP_areturn:
        check_monitors_exited(state);
        frame_return(vm,
                     semantics_narrow_value(pop(state, descriptor_slots(*info->pops)), state->frame->method->result));
        return false;
    case OP_return:
        check_monitors_exited(state);
        frame_return(vm, SLOT_VOID);
        return false;
    case OP_invokevirtual ... OP_invokedynamic: interpreter_execute_invoke(vm, state->frame, instruction); return false;
    case OP_athrow: throw_object(vm, pop_object(state));

    case OP_getstatic: access_field(state, OP_getstatic); break;
    case OP_putstatic: access_field(state, OP_putstatic); break;
    case OP_getfield: access_field(state, OP_getfield); break;
    case OP_putfield: access_field(state, OP_putfield); break;
    case OP_new: new_object(state); break;
    case OP_newarray: new_array(state, class_primitive(vm, opcode_array_type(instruction->immediate)[1])); break;
    case OP_anewarray: new_array(state, resolve_operand_class(state)); break;
    case OP_multianewarray: new_nested_arrays(state); break;
    case OP_arraylength: push_array_length(state); break;
    case OP_checkcast: check_cast(state); break;
    case OP_instanceof: {
        Ref object = POP(A);
        PUSH(I, semantics_is_instance(vm->arena, object, resolve_tested_class(state, object)));
    } break;
    case OP_monitorenter: enter_monitor(state); break;
    case OP_monitorexit: exit_monitor(state); break;
    default: __builtin_unreachable(); /* the decoder has folded the rest into these */
    }
    return true;
}

void interpreter_execute_instruction(Vm *vm, Frame *frame) {
    DEBUG_ASSERT(frame == vm->thread->top && frame->sp <= frame->method->max_stack);
    InterpreterState state;
    state.vm = vm;
    state.frame = frame;
    state.owner = frame->method->owner;
    state.top = frame_stack(frame) + frame->sp;
    bytecode_decode_into(&state.instruction, frame->method->code, frame->pc);
    state.next_pc = frame->pc + state.instruction.length;
    if (execute_opcode(&state)) {
        frame->sp = (uint16_t)(state.top - frame_stack(frame));
        frame->pc = (uint16_t)state.next_pc;
    }
}
