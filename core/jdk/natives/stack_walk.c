/* StackWalker. The frame of callStackWalk stays on the stack for the whole walk, and records the position that it has
 * reached. The library names that frame by an anchor, which is its offset in the arena. */
#include "jdk/natives/reflection.h"
#include "runtime/resolve.h"

#define WALKER "java/lang/StackStreamFactory$AbstractStackWalker"
#define FRAME_INFO "java/lang/StackFrameInfo"

/* The bits of a walk's mode. */
enum { CLASSES_ONLY = 0x2, GET_CALLER_CLASS = 0x4, SHOW_HIDDEN_FRAMES = 0x20 };

typedef struct Batch {
    int32_t mode;
    int32_t start, capacity; /* where in the buffer */
    Ref buffer;
} Batch;

typedef struct WalkContinuation {
    int64_t next_frame_offset; /* in the arena, of the first frame of the next batch; 0 at the end */
} WalkContinuation;

static bool has_class_frames(const Vm *vm) {
    return vm->profile->natives.has_class_frame_info;
}

static void fill_frame(Vm *vm, const Batch *batch, int32_t index, const Frame *frame) {
    Method *method = frame->method;
    Ref info = array_get(vm, batch->buffer, index);
    if (has_class_frames(vm)) {
        Slot target = slot_class(method->owner);
        if (!(batch->mode & CLASSES_ONLY)) {
            Ref resolved = reflect_instance(vm, WK_ResolvedMethodName);
            well_known_put(vm, resolved, WK_ResolvedMethodName_vmholder, target);
            well_known_put(vm, resolved, WK_ResolvedMethodName_vm_holder, target);
            well_known_put(vm, resolved, WK_ResolvedMethodName_vm_method,
                           slot_int((int32_t)arena_offset(vm->arena, method)));
            target = slot_ref(resolved);
        }
        well_known_put(vm, info, WK_ClassFrameInfo_classOrMemberName, target);
        well_known_put(vm, info, WK_ClassFrameInfo_flags,
                       slot_int(well_known_get(vm, info, WK_ClassFrameInfo_flags).i | member_flags(vm, method)));
    } else if (batch->mode & CLASSES_ONLY) {
        array_set(vm, batch->buffer, index, class_mirror(method->owner));
    } else {
        member_name_set_method(vm, well_known_get(vm, info, WK_StackFrameInfo_memberName).ref, method);
    }
    if (!(batch->mode & CLASSES_ONLY))
        well_known_put(vm, info, WK_StackFrameInfo_bci, slot_int(frame->pc));
}

/* Fills in frames from `*next` on, and moves it past them. Returns how many. */
static int32_t fill_batch(Vm *vm, const Batch *batch, const Frame **next) {
    bool shows_hidden = (batch->mode & (SHOW_HIDDEN_FRAMES | GET_CALLER_CLASS)) == SHOW_HIDDEN_FRAMES;
    int32_t count = 0;
    for (; *next && count < batch->capacity; *next = (*next)->caller) {
        if (!((*next)->method->flags & (shows_hidden ? METHOD_VM_PROCEDURE : METHOD_HIDDEN)))
            fill_frame(vm, batch, batch->start + count++, *next);
    }
    return count;
}

/* `args` are the last three of either native: a size, an index to start at, and the buffer. */
static Batch batch_of(const Vm *vm, Slot mode, const Slot *args) {
    return (Batch){mode.i, args[1].i, has_class_frames(vm) ? args[0].i - args[1].i : args[0].i, args[2].ref};
}

static const Slot *last_three(const Vm *vm, const Slot *args) {
    return args + vm->thread->top->method->argument_slots - 3;
}

static int64_t offset_of(const Vm *vm, const Frame *frame) {
    return frame ? (int64_t)arena_offset(vm->arena, frame) : 0;
}

static Slot call_stack_walk(Vm *vm, Slot *args) {
    if (native_phase(vm) == 1)
        return native_result(vm);
    Method *walk = well_known_method(vm, WK_AbstractStackWalker_doStackWalk);
    const Class *api = well_known_class(vm, WK_StackWalker);
    const Frame *next = vm->thread->top;
    while (next && (next->method->owner == api || class_extends(next->method->owner, walk->owner)))
        next = next->caller;
    Batch batch = batch_of(vm, args[1], last_three(vm, args));
    int32_t count = fill_batch(vm, &batch, &next);
    NATIVE_CONTINUATION(vm, WalkContinuation)->next_frame_offset = offset_of(vm, next);
    native_call(vm, 1, walk,
                (Slot[]){args[0], slot_long(offset_of(vm, vm->thread->top)), SLOT_VOID, slot_int(0),
                         slot_int(has_class_frames(vm) ? count : batch.capacity), slot_int(batch.start),
                         slot_int(batch.start + count)});
}

static Slot fetch_stack_frames(Vm *vm, Slot *args) {
    int64_t anchor = args[has_class_frames(vm) ? 2 : 3].j;
    Frame *walk = vm->thread->top;
    while (walk && offset_of(vm, walk) != anchor)
        walk = walk->caller;
    if (!walk || !walk->method->native || vm->natives[walk->method->native - 1]->function != call_stack_walk)
        throw_new(vm, "java/lang/InternalError", "doStackWalk: corrupted buffers on stack");
    WalkContinuation *state = FRAME_CONTINUATION(walk, WalkContinuation);
    const Frame *next = state->next_frame_offset ? arena_at(vm->arena, state->next_frame_offset) : NULL;
    Batch batch = batch_of(vm, args[1], last_three(vm, args));
    int32_t count = fill_batch(vm, &batch, &next);
    state->next_frame_offset = offset_of(vm, next);
    return slot_int(has_class_frames(vm) ? count : batch.start + count);
}

static const Method *method_of(Vm *vm, Ref info) {
    if (!has_class_frames(vm))
        return member_name_method(vm, well_known_get(vm, info, WK_StackFrameInfo_memberName).ref);
    Ref resolved = well_known_get(vm, info, WK_ClassFrameInfo_classOrMemberName).ref;
    require_non_null(vm, well_known_get(vm, resolved, WK_ResolvedMethodName_vm_holder).ref);
    return arena_at(vm->arena, (uint32_t)well_known_get(vm, resolved, WK_ResolvedMethodName_vm_method).i);
}

static Slot describe_frame(Vm *vm, Slot *args) {
    stack_trace_describe(vm, args[0].ref, method_of(vm, args[1].ref),
                         well_known_get(vm, args[1].ref, WK_StackFrameInfo_bci).i);
    return SLOT_VOID;
}

static Slot expand_frame(Vm *vm, Slot *args) {
    const Method *method = method_of(vm, args[0].ref);
    well_known_put(vm, args[0].ref, WK_StackFrameInfo_name, slot_interned(vm, method->name));
    if (!well_known_get(vm, args[0].ref, WK_StackFrameInfo_type).ref)
        well_known_put(vm, args[0].ref, WK_StackFrameInfo_type, slot_interned(vm, method->descriptor));
    return SLOT_VOID;
}

#define CONTINUATION "Ljdk/internal/vm/ContinuationScope;Ljdk/internal/vm/Continuation;"

const Native natives_stack_walk[] = {
    {"java/lang/StackStreamFactory.checkStackWalkModes:()Z", native_true, 0},
    {WALKER ".callStackWalk:(JIII[Ljava/lang/Object;)Ljava/lang/Object;", call_stack_walk, 0},
    {WALKER ".callStackWalk:(JI" CONTINUATION "II[Ljava/lang/Object;)Ljava/lang/Object;", call_stack_walk, 0},
    {WALKER ".callStackWalk:(II" CONTINUATION "II[Ljava/lang/Object;)Ljava/lang/Object;", call_stack_walk, 0},
    {WALKER ".fetchStackFrames:(JJII[Ljava/lang/Object;)I", fetch_stack_frames, 0},
    {WALKER ".fetchStackFrames:(IJIII[Ljava/lang/Object;)I", fetch_stack_frames, 0},
    {FRAME_INFO ".expandStackFrameInfo:()V", expand_frame, 0},
    {"java/lang/StackTraceElement.initStackTraceElement:(Ljava/lang/StackTraceElement;L" FRAME_INFO ";)V",
     describe_frame, 0},
    {0},
};
