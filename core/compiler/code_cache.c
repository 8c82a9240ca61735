#include "compiler/code_cache.h"

#include <stdlib.h>

#include "compiler/graph_builder.h"
#include "interpreter/call_profile.h"

[[noreturn]] static void fail_out_of_memory(Vm *vm) {
    host_fail(vm->host, "this computer has no more memory to give");
}

void code_cache_destroy(CodeCache *cache) {
    if (!cache)
        return;
    cache->backend->destroy(cache->buffer);
    free(cache->builder);
    free(cache->methods);
    free(cache);
}

/* The arrays are large, but a page of them takes memory only once it is written. */
static void create_cache(Vm *vm) {
    CodeCache *cache = calloc(1, sizeof *cache);
    if (!cache)
        fail_out_of_memory(vm);
    cache->backend = backend_get_default();
    cache->buffer = cache->backend->create();
    cache->builder = graph_builder_create();
    cache->is_empty = true;
    if (!cache->buffer || !cache->builder) {
        code_cache_destroy(cache);
        fail_out_of_memory(vm);
    }
    vm->code_cache = cache;
    vm->code_is_stale = true;
}

/* Here and in flush_cache, unused elements are not written, so that their pages take no memory. */
static void grow_methods(Vm *vm, CodeCache *cache) {
    uint32_t capacity = vm->state->method_count * 2;
    CompiledMethod *methods = calloc(capacity, sizeof *methods);
    if (!methods)
        fail_out_of_memory(vm);
    for (uint32_t i = 0; i < cache->method_capacity; i++) {
        if (cache->methods[i].method)
            methods[i] = cache->methods[i];
    }
    free(cache->methods);
    cache->methods = methods;
    cache->method_capacity = capacity;
}

static void flush_cache(Vm *vm, CodeCache *cache) {
    for (Thread *thread = vm->state->scheduler.threads; thread; thread = thread->next) {
        for (Frame *frame = thread->top; frame; frame = frame->caller)
            frame->return_offset = 0;
    }
    for (uint32_t i = 0; !cache->is_empty && i < cache->method_capacity; i++) {
        if (cache->methods[i].method)
            cache->methods[i] = (CompiledMethod){};
    }
    cache->backend->reset(cache->buffer);
    DebugInfo *debug_info = &cache->debug_info;
    debug_info->deopt_point_count = debug_info->value_count = debug_info->scope_count = 0;
    cache->osr_entry_count = 0;
    cache->is_empty = true;
    call_profile_clear_unloaded_receivers(vm);
    vm->code_is_stale = false;
}

void code_cache_update(Vm *vm) {
    if (!vm->code_cache)
        create_cache(vm);
    if (vm->state->method_count > vm->code_cache->method_capacity)
        grow_methods(vm, vm->code_cache);
    if (vm->code_is_stale)
        flush_cache(vm, vm->code_cache);
}

/* An entry that would only deoptimise is left out. Returns false if the cache is full. */
static bool add_osr_entries(CodeCache *cache, const IrGraph *graph) {
    uint32_t code_length = graph->method->info->code_length;
    for (uint32_t pc = 0; pc < code_length; pc++) {
        const IrLabel *label = &graph->labels[pc];
        if (!label->is_bound || graph->nodes[label->node].opcode == IR_DEOPTIMIZE)
            continue;
        if (cache->osr_entry_count == MAX_OSR_ENTRIES)
            return false;
        cache->osr_entries[cache->osr_entry_count++] =
            (OsrEntry){pc, cache->node_addresses[label->node], ir_get_entry_cost(graph, label)};
    }
    return true;
}

bool code_cache_install(CodeCache *cache, const Arena *arena, const IrGraph *graph, CompiledMethod *compiled) {
    uint32_t first_osr_entry = cache->osr_entry_count;
    if (!cache->backend->emit(cache->buffer, arena, graph, cache->node_addresses) ||
        (graph->labels && !add_osr_entries(cache, graph)))
        return false;
    compiled->first_osr_entry = first_osr_entry;
    compiled->osr_entry_count = cache->osr_entry_count - first_osr_entry;
    compiled->entry_points[false] = cache->node_addresses[0];
    compiled->entry_points[true] = cache->node_addresses[graph->identified_entry];
    compiled->entry_cost = graph->labels ? ir_get_entry_cost(graph, &graph->labels[0]) : graph->nodes[0].position;
    compiled->frame_size = (uint32_t)graph->extent * sizeof(Slot);
    return true;
}

const OsrEntry *code_cache_find_osr_entry(const CodeCache *cache, const CompiledMethod *compiled, uint32_t pc) {
    const OsrEntry *entries = &cache->osr_entries[compiled->first_osr_entry];
    for (uint32_t low = 0, high = compiled->osr_entry_count; low < high;) {
        uint32_t middle = (low + high) / 2;
        if (entries[middle].pc == pc)
            return &entries[middle];
        if (entries[middle].pc < pc)
            low = middle + 1;
        else
            high = middle;
    }
    return nullptr;
}
