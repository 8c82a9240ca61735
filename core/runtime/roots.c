/* The runtime's side of a collection: where the roots are, and what happens before and after. */
#include "runtime/roots.h"

#include "classfile/descriptor.h"
#include "runtime/exceptions.h"
#include "runtime/loader.h"
#include "runtime/objects.h"
#include "runtime/oop_maps.h"
#include "runtime/stack_allocation.h"

typedef struct Visit {
    RootVisitor *visit;
    void *context;
    Root root;
} Visit;

static void visit_slot(Visit *v, Ref *address, RootKind kind, uint32_t index) {
    if (!*address)
        return;
    v->root.kind = kind;
    v->root.index = index;
    v->visit(v->context, address, &v->root);
}

static void visit_native_frame(Visit *v, Frame *frame) {
    Slot *locals = frame_locals(frame);
    uint32_t slot = 0;
    if (!(frame->method->access & ACC_STATIC))
        visit_slot(v, &locals[slot++].ref, ROOT_NATIVE, 0);
    for (const char *type = frame->method->descriptor + 1; *type != ')'; type = descriptor_next(type)) {
        if (descriptor_is_reference(*type))
            visit_slot(v, &locals[slot].ref, ROOT_NATIVE, slot);
        slot += (uint32_t)descriptor_slots(*type);
    }
    for (int i = 0; i < NATIVE_ROOTS; i++)
        visit_slot(v, &frame->roots[i], ROOT_NATIVE, slot++);
    visit_slot(v, &frame->caught, ROOT_NATIVE, slot++);
    if (frame->flags & FRAME_RESULT_IS_REF)
        visit_slot(v, &frame->result.ref, ROOT_NATIVE, slot);
}

static void visit_native_refs(Visit *v, NativeRefs *table, RootKind kind) {
    for (uint32_t i = 0; table && i < table->count; i++)
        visit_slot(v, &table->items[i].ref, kind, 0);
}

static void visit_java_frame(Vm *vm, Visit *v, Frame *frame) {
    const Method *method = frame->method;
    const uint8_t *kinds = frame_kinds(vm, frame);
    if (!kinds) /* only for an observer: a collection has made sure of them */
        return;
    for (uint32_t i = 0; i < method->max_locals; i++) {
        if (kinds[i] == KIND_REFERENCE)
            visit_slot(v, &frame_locals(frame)[i].ref, ROOT_LOCAL, i);
    }
    for (uint32_t i = 0; i < frame->sp; i++) {
        if (kinds[method->max_locals + i] == KIND_REFERENCE)
            visit_slot(v, &frame_stack(frame)[i].ref, ROOT_OPERAND, i);
    }
}

static void visit_thread(Vm *vm, Visit *v, Thread *thread) {
    v->root.thread = thread;
    for (Frame *frame = thread->top; frame; frame = frame->caller) {
        v->root.frame = frame;
        if (frame->method->flags & METHOD_NATIVE)
            visit_native_frame(v, frame);
        else
            visit_java_frame(vm, v, frame);
        visit_native_refs(v, frame_native_refs(vm->arena, frame), ROOT_NATIVE);
        if (frame->method->access & ACC_SYNCHRONIZED)
            visit_slot(v, &frame->lock, ROOT_THREAD, 0);
    }
    v->root.frame = NULL;
    Ref *slots[] = {&thread->object,       &thread->waiting_on, &thread->exception,
                    &thread->unregistered, &thread->stop,       &thread->scoped_values};
    for (size_t i = 0; i < sizeof slots / sizeof slots[0]; i++)
        visit_slot(v, slots[i], ROOT_THREAD, 0);
    for (uint32_t i = 0; i < thread->lock_count; i++)
        visit_slot(v, &thread->locks[i].object, ROOT_THREAD, 0);
}

void vm_visit_roots(Vm *vm, RootVisitor *visit, void *context) {
    Visit v = {.visit = visit, .context = context};
    for (Thread *thread = vm->state->scheduler.threads; thread; thread = thread->next)
        visit_thread(vm, &v, thread);
    v.root = (Root){0};
    visit_native_refs(&v, &vm->state->native_globals, ROOT_VM);
    for (Loader *loader = vm->state->boot_loader; loader; loader = loader->next)
        visit_slot(&v, &loader->running, ROOT_CLASS, 0);
}

static void empty_tlabs(Vm *vm) {
    for (Thread *thread = vm->state->scheduler.threads; thread; thread = thread->next)
        thread->tlab = (Tlab){0};
}

static void visit_weak(Vm *vm, WeakVisitor *visit, void *context) {
    const NativeRefs *weaks = &vm->state->native_weaks;
    for (NativeRef *each = weaks->items; each && each < weaks->items + weaks->count; each++) {
        if (each->ref && !visit(context, &each->ref))
            each->ref = 0;
    }
    string_table_sweep(vm, visit, context);
}

HeapClient roots_heap_client(Vm *vm) {
    return (HeapClient){
        .host = vm->host,
        .visit_roots = stack_allocation_visit_heap_roots,
        .visit_weak = visit_weak,
        .empty_tlabs = empty_tlabs,
        .unload = loader_unload,
        .after_full = metaspace_adapt,
    };
}

/* Type flow takes memory when it is first asked, and a run must not end with the heap half collected. */
static void before_collection(Vm *vm) {
    for (const Thread *thread = vm->state->scheduler.threads; thread; thread = thread->next) {
        for (const Frame *frame = thread->top; frame; frame = frame->caller) {
            const Class *owner = frame->method->owner;
            if (!(frame->method->flags & METHOD_NATIVE) && !frame_kinds(vm, frame))
                oop_maps_fail(vm);
            if (owner->loader->group.owner)
                owner->loader->running = class_mirror(owner);
        }
    }
}

static void after_collection(Vm *vm) {
    for (Loader *loader = vm->state->boot_loader; loader; loader = loader->next)
        loader->running = 0;
    if (vm->heap->pending)
        thread_wake_all(vm, WAIT_REFERENCES);
}

void vm_collect(Vm *vm, CollectionRequest why) {
    before_collection(vm);
    heap_collect(vm->heap, &vm->heap_client, why);
    after_collection(vm);
}

void vm_collect_for_retry(Vm *vm) {
    VmState *vm_state = vm->state;
    vm->thread->top->flags |= FRAME_RETRY;
    vm->thread->unregistered = 0;
    if (!vm_state->failed_size) {
        vm_state->next_attempt = -1;
        vm_collect(vm, COLLECT_STRESS);
        return;
    }
    int attempt = vm_state->attempt > 0 ? vm_state->attempt : 0;
    before_collection(vm);
    bool collected = heap_collect_for(vm->heap, &vm->heap_client, vm_state->failed_size, attempt);
    after_collection(vm);
    if (!collected)
        throw_out_of_memory(vm, OUT_OF_HEAP);
    vm_state->next_attempt = attempt + 1;
}
