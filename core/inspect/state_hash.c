/* What counts as the state of a run. Dead slots, free memory and the host's addresses do not. */
#define XXH_INLINE_ALL
#include <xxhash.h>

#include "inspect/slots.h"
#include "runtime/stack_allocation.h"

static void add_bytes(XXH3_state_t *hash, const void *bytes, size_t size) {
    if (size > 0)
        XXH3_64bits_update(hash, bytes, size);
}

#define ADD(hash, ...) add_bytes(hash, (const uint64_t[]){__VA_ARGS__}, sizeof((const uint64_t[]){__VA_ARGS__}))

static void add_frame(XXH3_state_t *hash, const Vm *vm, const Frame *frame) {
    FrameView view = inspect_frame(vm, frame);
    ADD(hash, frame->method->id, view.pc, view.depth, view.operand_count, frame->flags & ~(unsigned)FRAME_SEARCHED,
        view.lock);
    if (view.is_native) {
        uint64_t continuation[2];
        static_assert(sizeof continuation == sizeof frame->continuation);
        memcpy(continuation, frame->continuation, sizeof continuation);
        ADD(hash, (uint64_t)frame->phase, continuation[0], continuation[1]);
    }
    for (uint32_t i = 0; i < view.local_count + view.operand_count; i++) {
        Value value =
            i < view.local_count ? inspect_local_value(vm, frame, i) : inspect_operand(vm, frame, i - view.local_count);
        ADD(hash, value.kind, (uint64_t)value.slot.j);
    }
}

static void add_threads(XXH3_state_t *hash, const Vm *vm) {
    const Scheduler *scheduler = &vm->state->scheduler;
    ADD(hash, scheduler->current ? scheduler->current->id : 0, scheduler->slice_end, scheduler->random);
    for (const Thread *thread = scheduler->threads; thread; thread = thread->next) {
        ThreadView view = inspect_thread(vm, thread);
        ADD(hash, view.id, view.object, view.waiting, view.waiting_on, view.exception, thread->has_permit,
            view.has_deadline ? (uint64_t)thread->deadline : 0);
        for (uint32_t i = 0; i < view.lock_count; i++)
            ADD(hash, inspect_thread_lock(vm, thread, i));
        for (const StackObjectBlock *block = thread->stack_objects; block; block = block->next)
            add_bytes(hash, &block->object, object_size(vm->arena, &block->object));
        for (const Frame *frame = thread->top; frame; frame = frame->caller)
            add_frame(hash, vm, frame);
    }
}

static void add_heap(XXH3_state_t *hash, const Vm *vm) {
    const Heap *heap = vm->heap;
    for (SpaceId space = 0; space < vm->heap->space_count; space++) {
        SpaceView view = inspect_space(vm, space);
        ADD(hash, view.address, view.used, view.capacity);
        for (Ref ref = heap_first_object(heap, space); ref; ref = heap_next_object(heap, space, ref)) {
            const Object *object = object_at(vm->arena, ref);
            ADD(hash, ref, inspect_object_id(vm, ref));
            add_bytes(hash, object, object_size(vm->arena, object));
        }
    }
}

static void add_class(XXH3_state_t *hash, const Class *type) {
    add_bytes(hash, type->name, strlen(type->name));
    ADD(hash, type->stage);
    if (type->file && type->pool_states)
        add_bytes(hash, type->pool_states, type->file->constant_count);
    for (const Method *method = type->methods; method < type->methods + type->method_count; method++) {
        if (method->invocation_counter || method->backedge_counter)
            ADD(hash, method->id, method->invocation_counter, method->backedge_counter);
    }
}

uint64_t inspect_state_hash(const Vm *vm) {
    XXH3_state_t hash;
    XXH3_64bits_reset(&hash);
    const VmState *vm_state = vm->state;
    ADD(&hash, vm_state->progress.clock, vm_state->progress.stop_event_count, vm_state->progress.steps, vm_state->phase,
        vm_state->next_object_id, vm_state->hash_state, vm_state->strings.count);
    add_threads(&hash, vm);
    add_heap(&hash, vm);
    for (const Loader *loader = vm_state->boot_loader; loader; loader = loader->next) {
        for (const Class *type = loader->classes; type; type = type->next)
            add_class(&hash, type);
    }
    Bytes console = inspect_console(vm).text;
    add_bytes(&hash, console.data, console.size);
    return XXH3_64bits_digest(&hash);
}
