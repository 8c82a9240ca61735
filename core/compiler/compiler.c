/* Compiling a method, entering its code, and leaving it. */
#include "compiler/compiler.h"

#include <stdlib.h>

#include "compiler/code_cache.h"
#include "compiler/compilation_policy.h"
#include "compiler/graph_builder.h"
#include "host/debug_assert.h"
#include "runtime/signature.h"

void compiler_initialize(Vm *vm) {
    vm->handle_counter_overflow = compilation_policy_handle_counter_overflow;
}

void compiler_destroy(Vm *vm) {
    code_cache_destroy(vm->code_cache);
    free(vm->call_profiles);
}

/* Replaces the CompiledMethod of `method`. After a bailout it has no entry points, so the method stays interpreted. */
static void compile_method(Vm *vm, CodeCache *cache, Method *method) {
    CompiledMethod *compiled = &cache->methods[method->id];
    *compiled = (CompiledMethod){
        .method = method,
        .locals_size = method->max_locals * sizeof(Slot),
        .first_deopt_point = cache->debug_info.deopt_point_count,
        .compilation_count = (uint16_t)(compiled->compilation_count + (compiled->compilation_count < UINT16_MAX)),
        .is_visible = !(method->flags & METHOD_HIDDEN),
    };
    const IrGraph *graph;
    BailoutReason bailout = graph_builder_build(cache->builder, vm, &cache->debug_info, method, BUILD_TO_RUN, &graph);
    if (bailout == BAILOUT_NONE && !code_cache_install(cache, vm->arena, graph, compiled))
        bailout = BAILOUT_CODE_CACHE_FULL;
    /* A flush would not help a method that does not fit in an empty cache. */
    vm->code_is_stale |= bailout == BAILOUT_CODE_CACHE_FULL && !cache->is_empty;
    cache->is_empty = false;
    if (bailout != BAILOUT_NONE)
        return;
    compiled->remaining_trap_count = compilation_policy_get_trap_limit(graph->code_size, compiled->compilation_count);
    /* Only the interpreter reports a call to observers. */
    if (graph_builder_is_watched(cache->builder, method, 0))
        compiled->entry_points[false] = compiled->entry_points[true] = nullptr;
}

void compiler_create_native_wrapper(Vm *vm, Method *native) {
    if (vm->code_cache && graph_builder_can_call_native(native) && !code_cache_prepare(vm)->methods[native->id].method)
        compile_method(vm, vm->code_cache, native);
}

/* A trap in code that has been replaced does not count. */
static void count_uncommon_trap(Vm *vm, CodeCache *cache, const Activation *activation) {
    CompiledMethod *compiled = &cache->methods[activation->frame->method->id];
    if (activation->deopt_point >= compiled->first_deopt_point && compiled->remaining_trap_count > 0 &&
        --compiled->remaining_trap_count == 0)
        compile_method(vm, cache, compiled->method);
}

static void deoptimize(Vm *vm, CodeCache *cache, const Activation *activation) {
    DEBUG_ASSERT(activation->deopt_point < cache->debug_info.deopt_point_count);
    const DeoptPoint *point = &cache->debug_info.deopt_points[activation->deopt_point];
    deoptimization_rebuild_frames(vm, &cache->debug_info, point, activation->frame);
    tick_budget_commit(vm, activation->committed_budget - activation->budget - point->unexecuted_cost);
    DEBUG_ASSERT(vm->state->progress.clock <= vm->host->limit.clock);
    if (activation->invalid_result)
        signature_throw_invalid_result(vm, activation->invalid_result);
    if (activation->is_uncommon_trap)
        count_uncommon_trap(vm, cache, activation);
}

bool compiler_run_top_frame(Vm *vm) {
    if (vm->host->watches_all_library_code)
        return false;
    Frame *frame = vm->thread->top;
    DEBUG_ASSERT(frame->method->is_compiled);
    Cost budget = tick_budget_compute(vm);
    if ((frame->method->flags & METHOD_USER) && budget < COST_STEP)
        return false;
    CodeCache *cache = code_cache_prepare(vm);
    const CompiledMethod *compiled = &cache->methods[frame->method->id];
    if (!compiled->method)
        compile_method(vm, cache, frame->method);
    const OsrEntry *entry = code_cache_find_osr_entry(cache, compiled, frame->pc);
    if (!entry || tick_budget_is_exceeded(budget - entry->cost) ||
        (char *)frame + compiled->frame_size > (char *)vm->thread->stack_limit)
        return false;

    Activation activation = {.frame = frame, .committed_budget = budget, .budget = budget - entry->cost};
    cache->backend->execute(vm, cache->buffer, entry->address, &activation);
    if (activation.deopt_point != NO_DEOPT_POINT)
        deoptimize(vm, cache, &activation);
    return true;
}
