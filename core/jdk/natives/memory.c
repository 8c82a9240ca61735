/* java.lang.ref, and what java.lang.Runtime says of the heap. */
#include "host/io.h"
#include "jdk/natives/natives.h"

static Ref *referent_of(const Vm *vm, Ref reference) {
    return object_address(vm, reference, vm->heap->references.referent);
}

static Slot refers_to(Vm *vm, Slot *args) {
    return slot_int(access_load_reference(referent_of(vm, args[0].ref)) == args[1].ref);
}

static Slot clear(Vm *vm, Slot *args) {
    well_known_put(vm, args[0].ref, WK_Reference_referent, slot_ref(0));
    return SLOT_VOID;
}

static Slot take_pending_list(Vm *vm, Slot *args) {
    Ref pending = vm->heap->pending;
    vm->heap->pending = 0;
    return slot_ref(pending);
}

static Slot has_pending_list(Vm *vm, Slot *args) {
    return slot_int(vm->heap->pending != 0);
}

static Slot wait_for_pending_list(Vm *vm, Slot *args) {
    if (!vm->heap->pending)
        thread_block(vm, WAIT_REFERENCES, IO_NO_DEADLINE);
    return SLOT_VOID;
}

static Slot collect(Vm *vm, Slot *args) {
    vm_collect(vm, COLLECT_EXPLICIT);
    return SLOT_VOID;
}

static Slot free_memory(Vm *vm, Slot *args) {
    return slot_long((int64_t)(heap_total_memory(vm->heap) - heap_used_memory(vm->heap)));
}

static Slot total_memory(Vm *vm, Slot *args) {
    return slot_long((int64_t)heap_total_memory(vm->heap));
}

static Slot max_memory(Vm *vm, Slot *args) {
    return slot_long((int64_t)heap_max_memory(vm->heap));
}

const Native natives_memory[] = {
    {"java/lang/ref/Reference.refersTo0:(Ljava/lang/Object;)Z", refers_to, NATIVE_PURE},
    {"java/lang/ref/Reference.clear0:()V", clear, 0},
    {"java/lang/ref/Reference.getAndClearReferencePendingList:()Ljava/lang/ref/Reference;", take_pending_list, 0},
    {"java/lang/ref/Reference.hasReferencePendingList:()Z", has_pending_list, 0},
    {"java/lang/ref/Reference.waitForReferencePendingList:()V", wait_for_pending_list, 0},
    {"java/lang/ref/PhantomReference.refersTo0:(Ljava/lang/Object;)Z", refers_to, NATIVE_PURE},
    {"java/lang/ref/PhantomReference.clear0:()V", clear, 0},
    {"java/lang/ref/Finalizer.isFinalizationEnabled:()Z", native_true, 0},
    {"java/lang/ref/Finalizer.reportComplete:(Ljava/lang/Object;)V", native_nothing, 0},
    {"java/lang/Runtime.gc:()V", collect, 0},
    {"java/lang/Runtime.freeMemory:()J", free_memory, 0},
    {"java/lang/Runtime.totalMemory:()J", total_memory, 0},
    {"java/lang/Runtime.maxMemory:()J", max_memory, 0},
    {0},
};
