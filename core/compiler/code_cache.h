/* The code cache: the compiled methods, with their entry points and deoptimisation metadata.
 *
 * Invariants:
 *   - The cache lies outside the arena and is no part of the VM's state. It can be flushed between any two ticks.
 *   - It only grows until it is flushed as a whole. A flush clears Frame.return_offset in every frame, so each compiled
 *     caller continues in the interpreter.
 *   - Whatever may break an assumption of the code (a return to an earlier position, class unloading, a change of
 *     breakpoints) sets Vm.code_is_stale, and the cache is flushed before any code runs again.
 *   - While code runs, `methods` has an element for every method ID. */
#pragma once

#include "compiler/backend.h"

/* A bytecode at which the interpreter can enter compiled code in a running frame: on-stack replacement. */
typedef struct OsrEntry {
    uint32_t pc;
    CodeAddress address;
    Cost cost; /* of the first segment */
} OsrEntry;

/* The current code of one method: HotSpot's nmethod. */
typedef struct CompiledMethod {
    /* Where a call starts, indexed by IrCall.arguments_have_ids. Null if only the interpreter may call the method. */
    CodeAddress entry_points[2];
    Cost entry_cost;                           /* of the first segment */
    Method *method;                            /* null until the first attempt to compile it */
    uint32_t locals_size;                      /* bytes below the frame's header */
    uint32_t frame_size;                       /* bytes from the header to the end of the highest inlined frame */
    uint32_t first_osr_entry, osr_entry_count; /* in ascending order of PC */
    uint32_t first_deopt_point;                /* those before it belong to other methods, or to replaced code */
    uint32_t remaining_trap_count;             /* uncommon traps until the method is recompiled */
    uint16_t compilation_count;
    bool is_visible; /* it is not METHOD_HIDDEN */
} CompiledMethod;

constexpr uint32_t MAX_OSR_ENTRIES = 1 << 18;

typedef struct CodeCache {
    const Backend *backend;
    CodeBuffer *buffer;
    struct GraphBuilder *builder; /* reused by each compilation */
    CompiledMethod *methods;      /* by method ID */
    uint32_t method_capacity;
    bool is_empty; /* no compilation has been attempted since the last flush */

    uint32_t osr_entry_count;
    OsrEntry osr_entries[MAX_OSR_ENTRIES];
    CodeAddress node_addresses[MAX_IR_NODES]; /* of the latest compilation */
    DebugInfo debug_info;
} CodeCache;

/* Whether code_cache_prepare has to run before compiled code may. The cache must exist. */
static inline bool code_cache_needs_update(const Vm *vm) {
    return vm->code_is_stale || vm->state->method_count > vm->code_cache->method_capacity;
}

/* Creates the cache, grows `methods` and flushes stale code, as far as each is necessary. */
void code_cache_update(Vm *vm);

/* Returns the cache, with an element for every method and no stale code. */
static inline CodeCache *code_cache_prepare(Vm *vm) {
    if (!vm->code_cache || code_cache_needs_update(vm))
        code_cache_update(vm);
    return vm->code_cache;
}

void code_cache_destroy(CodeCache *cache);

/* Emits the code of `graph`, and fills in the entry points and `frame_size` of `compiled`. Returns false, with
 * `compiled` unchanged, if the cache is full. */
[[nodiscard]] bool code_cache_install(CodeCache *cache, const Arena *arena, const IrGraph *graph,
                                      CompiledMethod *compiled);

/* Returns null if `compiled` cannot be entered at `pc`. */
const OsrEntry *code_cache_find_osr_entry(const CodeCache *cache, const CompiledMethod *compiled, uint32_t pc);
