/* The stack, as a Throwable records it.
 *
 * A backtrace is an Object[]. Its first element is an int[]: whether the top frame was hidden, and then for each frame
 * the index of its method in its class, and its PC. The rest are the mirrors of those classes. A program can get at
 * all this, so it holds no address, and is checked when it is read. */
#include "runtime/exceptions.h"
#include "runtime/objects.h"

#define PC_BITS 16

static const Frame *skip_named(const Frame *frame, const char *name, const Class *type) {
    while (frame && strcmp(frame->method->name, name) == 0 && class_extends(type, frame->method->owner))
        frame = frame->caller;
    return frame;
}

/* The frame in which the throwable arose. */
static const Frame *origin(const Vm *vm, Ref throwable) {
    const Class *type = object_class(vm, throwable);
    const Frame *frame = skip_named(skip_named(vm->thread->top, "fillInStackTrace", type), "<init>", type);
    while (frame && (frame->method->flags & METHOD_VM_PROCEDURE))
        frame = frame->caller;
    return frame;
}

static const Frame *visible(const Frame *frame) {
    while (frame && (frame->method->flags & METHOD_HIDDEN))
        frame = frame->caller;
    return frame;
}

Ref backtrace_new(Vm *vm, int32_t frames) {
    Ref entries = array_new_of(vm, class_primitive(vm, 'I'), 1 + frames);
    Ref backtrace = array_new_of(vm, vm->state->object_class, 1 + frames);
    array_set(vm, backtrace, 0, entries);
    return backtrace;
}

void backtrace_record(Vm *vm, Ref throwable, Ref backtrace) {
    uint32_t *entries = array_data(vm, array_get(vm, backtrace, 0));
    Ref *mirrors = array_data(vm, backtrace);
    int32_t capacity = array_length(vm, backtrace) - 1, count = 0;
    const Frame *top = origin(vm, throwable);
    entries[0] = top != visible(top);
    for (const Frame *frame = visible(top); frame && count < capacity; frame = visible(frame->caller)) {
        const Class *owner = frame->method->owner;
        entries[++count] = (uint32_t)(frame->method - owner->methods) << PC_BITS | frame->pc;
        access_store_reference(vm->heap, &mirrors[count], class_mirror(owner));
    }
    well_known_put(vm, throwable, WK_Throwable_backtrace, slot_ref(backtrace));
    well_known_put(vm, throwable, WK_Throwable_depth, slot_int(count));
}

void backtrace_fill(Vm *vm, Ref throwable) {
    int32_t count = 0, max_depth = vm->options->max_trace_depth ? (int32_t)vm->options->max_trace_depth : INT32_MAX;
    for (const Frame *frame = visible(origin(vm, throwable)); frame && count < max_depth;
         frame = visible(frame->caller))
        count++;
    backtrace_record(vm, throwable, backtrace_new(vm, count));
}

static uint32_t entry_at(Vm *vm, Ref backtrace, int32_t index) {
    Ref entries = array_get(vm, require_instance(vm, backtrace, well_known_class(vm, WK_Object_array)), 0);
    require_index(vm, require_instance(vm, entries, well_known_class(vm, WK_int_array)), index);
    return ((const uint32_t *)array_data(vm, entries))[index];
}

TraceElement backtrace_element(Vm *vm, Ref backtrace, int32_t index) {
    uint32_t entry = entry_at(vm, backtrace, 1 + index);
    const Class *owner = require_class(vm, array_get(vm, backtrace, 1 + index));
    if (entry >> PC_BITS >= owner->method_count || (owner->stage < CLASS_LINKED && !owner->is_trusted))
        throw_new(vm, "java/lang/InternalError", "this backtrace was not made by the VM");
    return (TraceElement){&owner->methods[entry >> PC_BITS], (uint16_t)entry};
}

bool backtrace_top_is_hidden(Vm *vm, Ref backtrace) {
    return entry_at(vm, backtrace, 0) != 0;
}
