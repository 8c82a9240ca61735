/* The semantics of the instructions (JVMS 6.5), written once. The interpreter, every back end of the compiler and
 * inspect_get_next_effect use these lists and functions, so they cannot disagree.
 *
 * Invariants:
 *   - Nothing here throws, resolves, allocates or aborts the tick. Where an instruction can fail, a predicate returns
 * whether it does: the interpreter then throws, and compiled code deoptimises.
 *   - Every access of a bytecode to a field or an array element is one of the semantics_load_ and semantics_store_
 *     functions.
 *   - The functions are inline and take a `type` letter. A caller that passes a constant gets code for that type alone.
 *
 * I, J, F, D and A are the types int, long, float, double and reference. The operands of a row are `a` and `b`. */
#pragma once

#include <math.h>

#include "host/debug_assert.h"
#include "jvmscope/opcodes.h"
#include "runtime/objects.h"
#include "runtime/signature.h"

/* ---- Values and arithmetic ---- */

typedef int32_t ValueI;
typedef int64_t ValueJ;
typedef float ValueF;
typedef double ValueD;
typedef Ref ValueA;

enum { SLOTS_I = 1, SLOTS_J = 2, SLOTS_F = 1, SLOTS_D = 2, SLOTS_A = 1 };

#define GET_I(slot) ((slot).i)
#define GET_J(slot) ((slot).j)
#define GET_F(slot) ((slot).f)
#define GET_D(slot) ((slot).d)
#define GET_A(slot) ((slot).ref)
#define MAKE_I slot_int
#define MAKE_J slot_long
#define MAKE_F slot_float
#define MAKE_D slot_double
#define MAKE_A slot_ref

/* In C these conversions are undefined out of range. In Java they saturate, and NaN becomes 0. */
static inline int32_t saturate_to_int(double value) {
    return value >= 0x1p31 ? INT32_MAX : value > -0x1p31 ? (int32_t)value : isnan(value) ? 0 : INT32_MIN;
}

static inline int64_t saturate_to_long(double value) {
    return value >= 0x1p63 ? INT64_MAX : value > -0x1p63 ? (int64_t)value : isnan(value) ? 0 : INT64_MIN;
}

/* A shift of an int uses the low 5 bits of its distance, and a shift of a long the low 6. */
static inline int semantics_get_shift_distance(char type, int32_t distance) {
    return distance & (type == 'J' ? 63 : 31);
}

// clang-format off

/* X(name, type of a, type of the result, result) */
#define UNARY_OPERATIONS(X)         \
    X(ineg, I, I, -a)               \
    X(lneg, J, J, -a)               \
    X(fneg, F, F, -a)               \
    X(dneg, D, D, -a)               \
    X(i2l,  I, J, a)                \
    X(i2f,  I, F, (float)a)         \
    X(i2d,  I, D, a)                \
    X(l2i,  J, I, (int32_t)a)       \
    X(l2f,  J, F, (float)a)         \
    X(l2d,  J, D, (double)a)        \
    X(f2i,  F, I, saturate_to_int(a))        \
    X(f2l,  F, J, saturate_to_long(a))       \
    X(f2d,  F, D, a)                \
    X(d2i,  D, I, saturate_to_int(a))        \
    X(d2l,  D, J, saturate_to_long(a))       \
    X(d2f,  D, F, (float)a)         \
    X(i2b,  I, I, (int8_t)a)        \
    X(i2c,  I, I, (uint16_t)a)      \
    X(i2s,  I, I, (int16_t)a)

/* X(name, type of a, type of b, type of the result, whether it throws ArithmeticException, result).
 * Dividing the least number by -1 overflows, which the processor would trap. */
#define BINARY_OPERATIONS(X)                                                                  \
    X(iadd,  I, I, I, false,  a + b)                                                          \
    X(ladd,  J, J, J, false,  a + b)                                                          \
    X(fadd,  F, F, F, false,  a + b)                                                          \
    X(dadd,  D, D, D, false,  a + b)                                                          \
    X(isub,  I, I, I, false,  a - b)                                                          \
    X(lsub,  J, J, J, false,  a - b)                                                          \
    X(fsub,  F, F, F, false,  a - b)                                                          \
    X(dsub,  D, D, D, false,  a - b)                                                          \
    X(imul,  I, I, I, false,  a * b)                                                          \
    X(lmul,  J, J, J, false,  a * b)                                                          \
    X(fmul,  F, F, F, false,  a * b)                                                          \
    X(dmul,  D, D, D, false,  a * b)                                                          \
    X(idiv,  I, I, I, b == 0, b == -1 ? -a : a / b)                                           \
    X(ldiv,  J, J, J, b == 0, b == -1 ? -a : a / b)                                           \
    X(fdiv,  F, F, F, false,  a / b)                                                          \
    X(ddiv,  D, D, D, false,  a / b)                                                          \
    X(irem,  I, I, I, b == 0, b == -1 ? 0 : a % b)                                            \
    X(lrem,  J, J, J, b == 0, b == -1 ? 0 : a % b)                                            \
    X(frem,  F, F, F, false,  fmodf(a, b))                                                    \
    X(drem,  D, D, D, false,  fmod(a, b))                                                     \
    X(ishl,  I, I, I, false,  (int32_t)((uint32_t)a << semantics_get_shift_distance('I', b))) \
    X(lshl,  J, I, J, false,  (int64_t)((uint64_t)a << semantics_get_shift_distance('J', b))) \
    X(ishr,  I, I, I, false,  a >> semantics_get_shift_distance('I', b))                      \
    X(lshr,  J, I, J, false,  a >> semantics_get_shift_distance('J', b))                      \
    X(iushr, I, I, I, false,  (int32_t)((uint32_t)a >> semantics_get_shift_distance('I', b))) \
    X(lushr, J, I, J, false,  (int64_t)((uint64_t)a >> semantics_get_shift_distance('J', b))) \
    X(iand,  I, I, I, false,  a & b)                                                          \
    X(land,  J, J, J, false,  a & b)                                                          \
    X(ior,   I, I, I, false,  a | b)                                                          \
    X(lor,   J, J, J, false,  a | b)                                                          \
    X(ixor,  I, I, I, false,  a ^ b)                                                          \
    X(lxor,  J, J, J, false,  a ^ b)                                                          \
    X(lcmp,  J, J, I, false,  (a > b) - (a < b))                                              \
    X(fcmpl, F, F, I, false,  (a > b) - !(a >= b))                                            \
    X(fcmpg, F, F, I, false,  !(a <= b) - (a < b))                                            \
    X(dcmpl, D, D, I, false,  (a > b) - !(a >= b))                                            \
    X(dcmpg, D, D, I, false,  !(a <= b) - (a < b))

/* X(suffix, operator), in the order of the opcodes. References are compared as ints. */
#define CONDITIONS(X) X(eq, ==) X(ne, !=) X(lt, <) X(ge, >=) X(gt, >) X(le, <=)

/* X(prefix of the load and store opcodes, descriptor letter of an element, its type on the operand stack) */
#define ARRAY_ELEMENTS(X)   \
    X(i, 'I', I)            \
    X(l, 'J', J)            \
    X(f, 'F', F)            \
    X(d, 'D', D)            \
    X(a, 'L', A)            \
    X(b, 'B', I)            \
    X(c, 'C', I)            \
    X(s, 'S', I)

// clang-format on

/* Each unary operation as a function: semantics_compute_ineg(a). */
#define X(name, A, R, result)                                                                                          \
    static inline Value##R semantics_compute_##name(Value##A a) {                                                      \
        return result;                                                                                                 \
    }
UNARY_OPERATIONS(X)
#undef X

/* Each binary operation as two functions: semantics_throws_idiv(b) and semantics_compute_idiv(a, b). */
#define X(name, A, B, R, throws, result)                                                                               \
    static inline bool semantics_throws_##name([[maybe_unused]] Value##B b) {                                          \
        return throws;                                                                                                 \
    }                                                                                                                  \
    static inline Value##R semantics_compute_##name(Value##A a, Value##B b) {                                          \
        return result;                                                                                                 \
    }
BINARY_OPERATIONS(X)
#undef X

/* The value that an instruction from aconst_null to sipush pushes. `type` is its letter in opcodes.def. */
static inline Slot semantics_get_constant(char type, int32_t immediate) {
    switch (type) {
    case 'J': return slot_long(immediate);
    case 'F': return slot_float((float)immediate);
    case 'D': return slot_double(immediate);
    default: return slot_int(immediate);
    }
}

/* `value` as ireturn returns it, or as a store writes it, where the declared type's descriptor starts with `type`. */
static inline Slot semantics_narrow_value(Slot value, char type) {
    switch (type) {
    case 'Z': return slot_int(value.i & 1);
    case 'B': return slot_int((int8_t)value.i);
    case 'C': return slot_int((uint16_t)value.i);
    case 'S': return slot_int((int16_t)value.i);
    default: return value;
    }
}

/* Whether the conditional branch `op` jumps. `b` is ignored if `op` has one operand. */
static inline bool semantics_is_branch_taken(Opcode op, Slot a, Slot b) {
    switch (op) {
#define X(suffix, is)                                                                                                  \
    case OP_if##suffix: return a.i is 0;                                                                               \
    case OP_if_icmp##suffix: return a.i is b.i;
        CONDITIONS(X)
#undef X
    case OP_if_acmpeq: return a.ref == b.ref;
    case OP_if_acmpne: return a.ref != b.ref;
    case OP_ifnull: return !a.ref;
    default: DEBUG_ASSERT(op == OP_ifnonnull); return a.ref;
    }
}

/* The PC to which a tableswitch or a lookupswitch goes for `key`. */
static inline uint32_t semantics_get_switch_target(const Instruction *instruction, int32_t key) {
    uint32_t low = 0, high = instruction->case_count;
    while (low < high) {
        uint32_t middle = (low + high) / 2;
        int32_t case_key = bytecode_case_key(instruction, middle);
        if (case_key == key)
            return bytecode_case_target(instruction, middle);
        if (case_key < key)
            low = middle + 1;
        else
            high = middle;
    }
    return instruction->target;
}

/* ---- Casts ----
 *
 * These functions and those below take `arena` apart from the Vm, so that compiled code can keep it in a register. */

static inline Class *semantics_get_class(const Arena *arena, Ref object) {
    DEBUG_ASSERT(object);
    return (Class *)object_get_layout(arena, object_at(arena, object));
}

/* The result of instanceof. */
static inline bool semantics_is_instance(const Arena *arena, Ref object, const Class *type) {
    return object && class_is_a(semantics_get_class(arena, object), type);
}

/* Whether checkcast completes normally. */
static inline bool semantics_can_cast(const Arena *arena, Ref object, const Class *type) {
    return !object || semantics_is_instance(arena, object, type);
}

/* ---- Fields ---- */

static inline bool semantics_is_static_access(Opcode op) {
    return op == OP_getstatic || op == OP_putstatic;
}

static inline bool semantics_is_field_store(Opcode op) {
    return op == OP_putstatic || op == OP_putfield;
}

typedef enum FieldLinkError {
    FIELD_LINK_OK,
    FIELD_LINK_STATIC_MISMATCH, /* IncompatibleClassChangeError */
    FIELD_LINK_FINAL_STORE,     /* IllegalAccessError */
} FieldLinkError;

/* The linking exception of the field instruction `op` in `method`, whose reference has resolved to `field`. */
static inline FieldLinkError semantics_check_field_access(const Method *method, Opcode op, const Field *field) {
    bool is_static = field->access & ACC_STATIC;
    if (is_static != semantics_is_static_access(op))
        return FIELD_LINK_STATIC_MISMATCH;
    if (!semantics_is_field_store(op) || !(field->access & ACC_FINAL))
        return FIELD_LINK_OK;
    bool is_initializer =
        method->owner->file->major_version < JAVA_9 || strcmp(method->name, is_static ? "<clinit>" : "<init>") == 0;
    return field->owner == method->owner && is_initializer ? FIELD_LINK_OK : FIELD_LINK_FINAL_STORE;
}

/* `holder` is the instance or, for a static field, the mirror of its class. `type` is the field's descriptor letter. */
static inline Slot semantics_load_field(const Arena *arena, Ref holder, size_t offset, char type) {
    DEBUG_ASSERT(holder);
    return access_load((char *)object_at(arena, holder) + offset, type);
}

/* getfield of Reference.referent. */
static inline Slot semantics_load_referent(Vm *vm, Ref holder) {
    return slot_ref(access_load_referent(vm->heap, object_address(vm, holder, vm->heap->references.referent)));
}

static inline void semantics_store_field(Vm *vm, const Arena *arena, Ref holder, size_t offset, char type, Slot value) {
    DEBUG_ASSERT(holder);
    access_store(vm->heap, (char *)object_at(arena, holder) + offset, type, value);
}

/* ---- Arrays. `type` is a descriptor letter from ARRAY_ELEMENTS. ---- */

static inline int32_t semantics_get_array_length(const Arena *arena, Ref array) {
    DEBUG_ASSERT(array);
    return object_at(arena, array)->length;
}

/* The null check and the range check of an array load or store. */
static inline bool semantics_has_element(const Arena *arena, Ref array, int32_t index) {
    return array && (uint32_t)index < (uint32_t)semantics_get_array_length(arena, array);
}

/* The store check of aastore. */
static inline bool semantics_can_store_reference(const Arena *arena, Ref array, Ref value) {
    return !value || semantics_is_instance(arena, value, semantics_get_class(arena, array)->component);
}

static inline void *semantics_get_element_address(const Arena *arena, Ref array, int32_t index, char type) {
    DEBUG_ASSERT(semantics_has_element(arena, array, index));
    size_t size = type == 'B' ? 1 : type == 'C' || type == 'S' ? 2 : type == 'J' || type == 'D' ? 8 : 4;
    return (char *)object_at(arena, array) + ARRAY_HEADER + (uint32_t)index * size;
}

static inline Slot semantics_load_element(const Arena *arena, Ref array, int32_t index, char type) {
    return access_load(semantics_get_element_address(arena, array, index, type), type);
}

static inline void semantics_store_element(Vm *vm, const Arena *arena, Ref array, int32_t index, char type,
                                           Slot value) {
    DEBUG_ASSERT(type != 'L' || semantics_can_store_reference(arena, array, value.ref));
    /* bastore also stores into a boolean[], where it keeps only the lowest bit. */
    if (type == 'B' && (value.i & 0xfe) && semantics_get_class(arena, array)->name[1] == 'Z')
        value.i &= 1;
    access_store(vm->heap, semantics_get_element_address(arena, array, index, type), type, value);
}

/* ---- Monitors ---- */

/* Whether monitorexit completes normally in `frame`, the top frame of `thread`. See also frame_is_unbalanced. */
static inline bool semantics_can_exit_monitor(const Thread *thread, const Frame *frame, Ref object) {
    return frame->monitor_count > 0 && monitor_is_held(thread, object);
}

/* ---- Method selection (JVMS 5.4.6) ----
 *
 * A semantics_select_ function returns the method that a call invokes, which may be abstract. It returns null if the
 * call has to be linked first, or throws: only the interpreter does either (invoke.c). */

/* The verifier lets any object pass for an interface, so an interface's invokespecial has to check its receiver. */
static inline bool semantics_special_checks_receiver(const Class *from, const Method *resolved) {
    return class_is_interface(from) && !from->is_trusted && resolved->name[0] != '<';
}

/* How the invoke instruction finds its target. */
typedef enum CallBinding {
    BINDING_DIRECT,   /* the target is the resolved method, whatever the receiver */
    BINDING_VTABLE,   /* by semantics_select_virtual */
    BINDING_ITABLE,   /* by semantics_select_interface */
    BINDING_RELINKED, /* each execution links the call, and may throw or add loading constraints */
} CallBinding;

/* For the instruction `op` in class `from`, whose reference names the class `named` and has resolved to `resolved`. */
static inline CallBinding semantics_get_call_binding(const Class *from, Opcode op, const Class *named,
                                                     Method *resolved) {
    if (((resolved->access & ACC_STATIC) != 0) != (op == OP_invokestatic))
        return BINDING_RELINKED;
    if (op == OP_invokestatic)
        return BINDING_DIRECT;
    if (op == OP_invokespecial)
        return method_selected_special(from, named, resolved) == resolved &&
                       !semantics_special_checks_receiver(from, resolved)
                   ? BINDING_DIRECT
                   : BINDING_RELINKED;
    bool is_final = (resolved->access & ACC_FINAL) || (named->access & resolved->owner->access & ACC_FINAL);
    if (op == OP_invokevirtual && (is_final || resolved->vtable_index == NO_VTABLE_INDEX))
        return BINDING_DIRECT;
    return class_is_interface(named) || class_is_interface(resolved->owner) ? BINDING_ITABLE : BINDING_VTABLE;
}

static inline Method *semantics_select_virtual(const Class *receiver, int32_t vtable_index) {
    DEBUG_ASSERT((uint32_t)vtable_index < receiver->vtable_length);
    return receiver->vtable[vtable_index];
}

static inline Method *semantics_select_interface(const Class *receiver, const Class *named, Method *resolved) {
    return class_is_assignable(receiver, named) ? method_selected(receiver, resolved) : nullptr;
}

/* Selects by the call's binding. The parameters are those of semantics_get_call_binding, and the receiver's class. */
static inline Method *semantics_select_method(const Class *from, Opcode op, const Class *named, Method *resolved,
                                              const Class *receiver) {
    switch (semantics_get_call_binding(from, op, named, resolved)) {
    case BINDING_DIRECT: return resolved;
    case BINDING_VTABLE: return semantics_select_virtual(receiver, resolved->vtable_index);
    case BINDING_ITABLE: return semantics_select_interface(receiver, named, resolved);
    case BINDING_RELINKED: break;
    }
    return nullptr;
}

/* The method that the MethodHandle or the MemberName among `arguments` refers to, or null if it refers to none. */
static inline Method *semantics_get_member_target(const Vm *vm, const CallSite *site, const Slot *arguments) {
    DEBUG_ASSERT(site->form != CALL_ADAPTER);
    const VmState *vm_state = vm->state;
    Ref member = arguments[site->form == CALL_INVOKE_BASIC ? 0 : site->argument_slots - 1].ref;
    if (member && site->form == CALL_INVOKE_BASIC) {
        Ref form = semantics_load_field(vm->arena, member, vm_state->handle_form, 'L').ref;
        member = form ? semantics_load_field(vm->arena, form, vm_state->form_entry, 'L').ref : 0;
    }
    uint32_t target = member ? (uint32_t)semantics_load_field(vm->arena, member, vm_state->member_target, 'I').i : 0;
    return target ? arena_at(vm->arena, target) : nullptr;
}

/* For MethodHandle.invokeBasic and the linkTo methods. */
static inline Method *semantics_select_method_handle(const Vm *vm, const CallSite *site, const Slot *arguments) {
    Method *target = semantics_get_member_target(vm, site, arguments);
    if (!target || !signature_admits(vm, site, target, arguments))
        return nullptr;
    if (site->form == CALL_INVOKE_BASIC)
        return target;
    if (site->form == CALL_LINK_TO_STATIC)
        return target->owner->stage == CLASS_INITIALIZED ? target : nullptr;
    if (!arguments[0].ref)
        return nullptr;
    return site->form == CALL_LINK_TO_SPECIAL ? target : method_selected(object_class(vm, arguments[0].ref), target);
}
