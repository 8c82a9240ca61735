/* The register interpreter: the portable back end. It lowers the IR to direct-threaded code, whose registers are the
 * slots of the frame.
 *
 * Invariants:
 *   - Each result is written to its register, so deoptimisation needs nothing but the frame.
 *   - The last result is also in the accumulator, a local variable of the interpreter. A handler reads an input from it
 *     only if no other path leads to the instruction, and no C function has been called since.
 *   - After an instruction is emitted, only its members whose names start with `cached_` change. They are inline
 * caches.
 *   - The first instruction of the buffer is a `resume` of infinite cost, so a Frame.return_offset of 0 deoptimises. */
#pragma once

#include "compiler/backend.h"
#include "interpreter/opcode_semantics.h"

/* X(name, descriptor letter) for each way in which a field is stored. A float is stored as an int, a double as a long.
 */
#define FIELD_STORAGE_TYPES(X)                                                                                         \
    X(boolean, 'Z') X(byte, 'B') X(char, 'C') X(short, 'S') X(int, 'I') X(long, 'J') X(ref, 'L')

typedef enum RegisterOpcode {
#define SIMPLE(name) REG_##name,
#define OPCODE(name, mnemonic) REG_##name,
#include "compiler/register_interpreter/opcodes.def"
} RegisterOpcode;

/* A slot, or the header of a frame, as its distance in bytes from the header of the outermost frame. */
typedef int32_t Register;

/* An address in the arena, as its offset. An object's header holds its class in the same way. */
typedef uint32_t ArenaOffset;

/* Four-byte packing keeps an instruction within 32 bytes. The operands start at offset 12, so an eight-byte member is
 * aligned if an odd number of four-byte members precede it. */
#pragma pack(push, 4)

typedef struct RegisterEdge {
    int32_t distance; /* in bytes, from this instruction to the target */
    Cost cost;
} RegisterEdge;

/* The operands are those of the IR node (ir.h) from which the instruction is lowered. */
// clang-format off
typedef struct RegisterInstruction {
    const void *handler;
    uint32_t deopt_point;
    union {
        struct { Register result; Slot value; } constant;
        struct { Register result; const Ref *handle; } handle;
        struct { Register result, operand; } unary; /* also move and length */
        struct { Register result, left, right; Slot constant; } binary;
        struct { Register object; const uint8_t *id_site; } object_id;
        Register object; /* check_null, lock and unlock */

        /* `value` is the result of a load, or the input of a store. */
        struct { Register value, array, index; const uint8_t *id_site; } element;
        struct { Register value, object; uint32_t offset; const uint8_t *id_site; } field;
        struct { Register value; const Ref *mirror; uint32_t offset; } static_field;

        /* `cached_class` is the last class that passed the check. */
        struct { Register result, object; ArenaOffset cached_class; const Class *type; } type_check;
        struct { Register receiver; ArenaOffset expected; } class_guard;
        struct { Register receiver; const Method *expected; int32_t vtable_index; } method_guard;
        const Class *initializing_class;

        struct { Register result; uint32_t size; ArenaOffset type; const uint8_t *id_site; } instance;
        struct { Register result, length; uint32_t pc; const Class *type; } allocation; /* new_array and new_on_stack */
        struct { Register receiver; const Ref *mirror; } method_lock;

        RegisterEdge edge; /* the first member of both `branch` and `jump` */
        struct { RegisterEdge edge; Register left; union { Register right; int32_t immediate; }; } branch;
        struct { RegisterEdge edge; int32_t case_key; } jump;
        struct { Register key; int32_t first_key; uint32_t case_count; } multiway;

        struct { Register frame, caller; FramePosition caller_position; Method *method; } inlined_frame; /* and unframe */
        struct {
            Register arguments, caller;
            FramePosition position;
            uint32_t return_offset; /* of the `resume` after it, in the buffer */
            union {
                uint32_t method_id;      /* call */
                int32_t vtable_index;    /* call_virtual */
                ArenaOffset named_class; /* call_interface */
                ArenaOffset site;        /* call_handle */
            };
        } call;
        struct {
            uint32_t entry_index; /* into CompiledMethod.entry_points */
            Cost cost;
            Register callee_frame; /* after call */
            union {
                uint32_t cached_entry;       /* after call: the offset in the buffer at which the callee last started */
                ArenaOffset resolved_method; /* after call_interface */
            };
        } resume;
        struct { Register result; NativeFunction *function; Register arguments; } native; /* also call_leaf */
        struct { Register value, destination; } method_exit;
        const Method *awaited_method;
    };
} RegisterInstruction;
// clang-format on

#pragma pack(pop)

static_assert(sizeof(RegisterInstruction) <= 32);

/* The method that an interface call has selected for one class of receiver. */
typedef struct InterfaceCacheEntry {
    const RegisterInstruction *call;
    ArenaOffset receiver_class;
    uint32_t method_id;
} InterfaceCacheEntry;

constexpr uint32_t MAX_REGISTER_INSTRUCTIONS = 1 << 20;
constexpr uint32_t INTERFACE_CACHE_SIZE = 1 << 11;

/* This back end's CodeBuffer. */
typedef struct RegisterCodeBuffer {
    RegisterInstruction instructions[MAX_REGISTER_INSTRUCTIONS];
    InterfaceCacheEntry interface_cache[INTERFACE_CACHE_SIZE]; /* direct-mapped, by call and receiver class */
    uint32_t instruction_count;
} RegisterCodeBuffer;

/* The handlers of an opcode. Element 0 reads every input from its register. For a SIMPLE opcode, element N reads its
 * Nth input from the accumulator; for any other it is null. */
typedef struct RegisterHandlers {
    const void *variants[4];
} RegisterHandlers;

/* Indexed by RegisterOpcode. */
const RegisterHandlers *register_code_get_handlers(void);

/* The operations of Backend. */
bool register_code_emit(CodeBuffer *buffer, const Arena *arena, const IrGraph *graph, CodeAddress *addresses);
void register_code_execute(Vm *vm, CodeBuffer *buffer, CodeAddress start, Activation *activation);
void register_code_list(const IrGraph *graph, InstructionVisitor *visit, void *context);
