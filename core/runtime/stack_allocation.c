#include "runtime/stack_allocation.h"

#include "runtime/objects.h"

#define MAX_BLOCK_COUNT (STACK_OBJECT_SPACE_SIZE / sizeof(StackObjectBlock))

void stack_allocation_mark_site(Method *method, uint32_t pc) {
    if (!method->stack_allocation_sites)
        method->stack_allocation_sites =
            metaspace_arena_allocate(&method->owner->loader->metaspace, method->info->code_length / 8 + 1);
    method->stack_allocation_sites[pc / 8] |= (uint8_t)(1 << pc % 8);
}

/* No other thread can have seen the object, but bytecode that javac did not write can leave its monitor entered. */
static void remove_lock_entries(Vm *vm, const StackObjectBlock *block) {
    Thread *thread = vm->thread;
    uint32_t count = 0;
    if (!(block->object.mark & MARK_LOCKED))
        return;
    for (uint32_t i = 0; i < thread->lock_count; i++) {
        if (thread->locks[i].object != object_ref(vm->arena, &block->object))
            thread->locks[count++] = thread->locks[i];
    }
    thread->lock_count = count;
}

static StackObjectBlock *allocate_block(Vm *vm) {
    Space *space = &vm->heap->stack_objects;
    StackObjectBlock *block = vm->state->stack_allocation.free;
    if (block) {
        vm->state->stack_allocation.free = block->next;
    } else if ((size_t)(space->end - space->top) >= sizeof *block) {
        block = (StackObjectBlock *)space->top;
        space->top += sizeof *block;
    }
    return block;
}

Ref stack_allocation_allocate(Vm *vm, const Frame *frame, uint32_t pc, const Class *type, int32_t length) {
    uint64_t size = type->component ? array_size(&type->layout, length) : type->layout.size;
    if (length < 0 || size > MAX_STACK_OBJECT_SIZE)
        return 0;
    StackObjectBlock *block = vm->thread->stack_objects;
    while (block && block->frame == frame && block->pc != pc)
        block = block->next;
    if (block && block->frame == frame) {
        /* The thread's lock entries for the previous object must last, or the frame's monitor_count would be wrong. */
        if (block->object.mark & MARK_LOCKED)
            return 0;
    } else if ((block = allocate_block(vm))) {
        block->next = vm->thread->stack_objects;
        block->frame = frame;
        block->pc = pc;
        vm->thread->stack_objects = block;
    } else {
        return 0;
    }
    vm->state->stack_allocation.user_objects += (frame->method->flags & METHOD_USER) != 0;
    memset(&block->object, 0, size);
    block->object.layout = (uint32_t)arena_offset(vm->arena, type);
    block->object.length = length;
    return object_ref(vm->arena, &block->object);
}

void stack_allocation_release(Vm *vm, const Frame *frame) {
    for (StackObjectBlock *block; (block = vm->thread->stack_objects) && block->frame == frame;) {
        remove_lock_entries(vm, block);
        vm->thread->stack_objects = block->next;
        block->next = vm->state->stack_allocation.free;
        vm->state->stack_allocation.free = block;
    }
}

typedef struct RootFilter {
    Vm *vm;
    RootVisitor *visit;
    void *context;
    uint8_t visited[MAX_BLOCK_COUNT / 8 + 1]; /* the collector must be given each slot only once */
} RootFilter;

static void visit_field(RootFilter *filter, Ref *slot, const Root *root) {
    if (*slot)
        filter->visit(filter->context, slot, &(Root){ROOT_STACK_OBJECT, 0, root->thread, root->frame});
}

static void filter_root(void *context, Ref *slot, const Root *root) {
    RootFilter *filter = context;
    Vm *vm = filter->vm;
    if (!stack_allocation_contains(vm, *slot)) {
        filter->visit(filter->context, slot, root);
        return;
    }
    size_t block =
        (size_t)((char *)object_at(vm->arena, *slot) - vm->heap->stack_objects.bottom) / sizeof(StackObjectBlock);
    if (filter->visited[block / 8] >> block % 8 & 1)
        return;
    filter->visited[block / 8] |= (uint8_t)(1 << block % 8);
    const ObjectLayout *layout = &object_class(vm, *slot)->layout;
    for (int32_t i = 0; layout->kind == LAYOUT_REFERENCE_ARRAY && i < array_length(vm, *slot); i++)
        visit_field(filter, (Ref *)array_data(vm, *slot) + i, root);
    for (uint32_t i = 0; layout->kind == LAYOUT_INSTANCE && i < layout->reference_count; i++)
        visit_field(filter, object_address(vm, *slot, layout->references[i]), root);
}

void stack_allocation_visit_heap_roots(Vm *vm, RootVisitor *visit, void *context) {
    vm_visit_roots(vm, filter_root, &(RootFilter){.vm = vm, .visit = visit, .context = context});
}
