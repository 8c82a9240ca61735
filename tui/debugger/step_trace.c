#include "debugger/step_trace.h"

#include <string.h>

#include "debugger/code.h"
#include "debugger/describe.h"
#include "debugger/value_format.h"
#include "jvmscope/inspect_gc.h"
#include "jvmscope/vm.h"

#define STRING_KEPT 120

ValueSnapshot value_snapshot_create(const Vm *vm, Value value) {
    ValueSnapshot snapshot = {.value = value, .object_id = NO_OBJECT_ID};
    if (value.kind != KIND_REFERENCE || !value.slot.ref)
        return snapshot;
    ObjectView object = inspect_object(vm, value.slot.ref);
    snapshot.object_id = object.object_id;
    snapshot.type = object.type;
    snapshot.type_name = describe_class(object.type);
    snapshot.length = object.length;
    snapshot.space = object.space;
    /* A String has no text until its constructor has run. */
    if (inspect_is_string(vm, object.ref) && inspect_named_field(vm, object.ref, "value").slot.ref)
        snapshot.text = describe_string(vm, object.ref, STRING_KEPT);
    snapshot.symbol = format_symbolic_value(vm, object.ref);
    return snapshot;
}

static void *own(StepTrace *step_trace, void *block) {
    g_ptr_array_add(step_trace->blocks, block);
    return block;
}

static ValueSnapshot save_value(StepTrace *step_trace, const Vm *vm, Value value) {
    size_t mark = text_mark();
    ValueSnapshot snapshot = value_snapshot_create(vm, value);
    if (snapshot.type_name) {
        snapshot.type_name = own(step_trace, g_strdup(snapshot.type_name));
        snapshot.text = own(step_trace, g_strdup(snapshot.text));
        snapshot.symbol = own(step_trace, g_strdup(snapshot.symbol));
    }
    text_release(mark);
    return snapshot;
}

static ValueSnapshot hold_object(StepTrace *step_trace, const Vm *vm, Ref object) {
    return save_value(step_trace, vm, inspect_value(vm, 'L', (Slot){.ref = object}));
}

static void copy_frame(StepTrace *step_trace, const Vm *vm, FrameCopy *copy) {
    copy->view = inspect_frame(vm, copy->frame);
    copy->effect = inspect_get_next_effect(vm, copy->thread);
    copy->has_instruction = copy->effect.has_instruction;
    if (!copy->has_instruction)
        return;
    copy->caller = code_visible_caller(vm, copy->frame);
    copy->instruction = copy->effect.instruction;
    copy->locals = own(step_trace, g_new(ValueSnapshot, copy->view.local_count));
    copy->operands = own(step_trace, g_new(ValueSnapshot, copy->view.operand_count));
    for (uint32_t slot = 0; slot < copy->view.local_count; slot++)
        copy->locals[slot] = save_value(step_trace, vm, inspect_local(vm, copy->frame, slot).value);
    for (uint32_t slot = 0; slot < copy->view.operand_count; slot++)
        copy->operands[slot] = save_value(step_trace, vm, inspect_operand(vm, copy->frame, slot));
}

void step_trace_begin(StepTrace *step_trace, const Vm *vm) {
    g_ptr_array_set_size(step_trace->blocks, 0);
    g_array_set_size(step_trace->storage, 0);
    *step_trace = (StepTrace){.position_index = vm_position_index(vm),
                              .step_observer = step_trace->step_observer,
                              .storage = step_trace->storage,
                              .blocks = step_trace->blocks};
    step_trace->allocated = inspect_generations(vm).allocated;
    step_trace->direct_used = inspect_direct_memory(vm).used;
    FrameCopy *before = &step_trace->before;
    before->thread = inspect_current_thread(vm);
    before->frame = before->thread ? inspect_thread(vm, before->thread).top : NULL;
    if (before->frame)
        copy_frame(step_trace, vm, before);
}

static void copy_write(StepTrace *step_trace, const Vm *vm, EventRecord *copy) {
    const Event *event = &copy->event;
    copy->object = hold_object(step_trace, vm, event->write.object);
    copy->is_static = event->write.field && inspect_field(event->write.field).is_static;
    if (event->write.count > 1)
        return;
    char type = (char)(event->write.field ? inspect_field(event->write.field).descriptor[0]
                                          : inspect_object(vm, event->write.object).element_type);
    copy->old_value = save_value(step_trace, vm, inspect_value(vm, type, event->write.old_value));
    copy->value = save_value(step_trace, vm, inspect_value(vm, type, event->write.value));
}

static void copy_result(StepTrace *step_trace, const Vm *vm, EventRecord *copy) {
    char result = inspect_method(copy->event.code.method).result;
    if (result != 'V')
        copy->value = save_value(step_trace, vm, inspect_value(vm, result, copy->event.code.result));
}

static EventRecord copy_event(StepTrace *step_trace, const Vm *vm, const Event *event) {
    EventRecord copy = {.event = *event, .position_index = vm_position_index(vm)};
    switch (event->kind) {
    case EVENT_FRAME_POP: copy_result(step_trace, vm, &copy); break;
    case EVENT_ALLOCATE: copy.object = hold_object(step_trace, vm, event->allocate.object); break;
    case EVENT_FIELD_WRITE:
    case EVENT_ARRAY_WRITE: copy_write(step_trace, vm, &copy); break;
    case EVENT_FIELD_READ: copy.is_static = inspect_field(event->read.field).is_static; break;
    case EVENT_MONITOR: copy.object = hold_object(step_trace, vm, event->monitor.object); break;
    case EVENT_LOAD_REQUEST ... EVENT_UNLOAD:
        copy.event.load.name = own(step_trace, g_strdup(event->load.name));
        copy.is_users_class = event->load.type ? inspect_class(vm, event->load.type).is_user
                                               : !inspect_loader(vm, event->load.loader).is_library;
        break;
    case EVENT_THROW ... EVENT_CATCH:
        copy.object = hold_object(step_trace, vm, event->exception.object);
        copy.message =
            save_value(step_trace, vm, inspect_named_field(vm, event->exception.object, "detailMessage")).text;
        break;
    case EVENT_GC: copy.event.gc = own(step_trace, g_memdup2(event->gc, sizeof *event->gc)); break;
    case EVENT_OUTPUT:
        copy.event.output.text.size = MIN(event->output.text.size, STRING_KEPT);
        copy.event.output.text.data = own(step_trace, g_memdup2(event->output.text.data, copy.event.output.text.size));
        break;
    default: break;
    }
    return copy;
}

static void drop_last(StepTrace *step_trace, EventKind kind) {
    const EventRecord *last = step_trace_last(step_trace, kind);
    if (last)
        g_array_remove_index(step_trace->storage, (guint)(last - step_trace->events));
}

static bool is_of_class(const Method *method, const Class *type) {
    return method && inspect_method(method).owner == type;
}

static bool leads_into(const Event *event, const Class *type) {
    switch (event->kind) {
    case EVENT_FRAME_PUSH:
    case EVENT_FRAME_POP:
    case EVENT_COMPILE: return is_of_class(event->code.method, type);
    case EVENT_THROW ... EVENT_CATCH: return is_of_class(event->exception.method, type);
    case EVENT_POOL_READ:
    case EVENT_RESOLVE: return event->resolve.type == type;
    default: return false;
    }
}

/* Another class may come to lie in its memory before the position is reached. */
static void forget_class(StepTrace *step_trace, const Class *type) {
    if (is_of_class(step_trace->before.view.method, type) || is_of_class(step_trace->before.caller.method, type)) {
        step_trace->before = (FrameCopy){0};
        step_trace->is_before_unloaded = true;
    }
    if (is_of_class(step_trace->before.effect.selected_method, type))
        step_trace->before.effect.selected_method = nullptr;
    for (guint i = step_trace->storage->len; i-- > 0;) {
        if (leads_into(&step_trace->events[i].event, type))
            g_array_remove_index(step_trace->storage, i);
    }
    step_trace->event_count = step_trace->storage->len;
}

/* Resolution may have loaded a class without which the effect was not known. */
static void update_effect(StepTrace *step_trace, const Vm *vm, const Thread *thread) {
    FrameCopy *before = &step_trace->before;
    if (!step_trace->frame_ended && inspect_thread(vm, thread).top == before->frame &&
        inspect_frame(vm, before->frame).pc == before->view.pc)
        before->effect = inspect_get_next_effect(vm, thread);
}

static bool step_observer(void *context, Vm *vm, const Event *event) {
    StepTrace *step_trace = context;
    const FrameCopy *before = &step_trace->before;
    if ((event->kind == EVENT_FRAME_POP || event->kind == EVENT_UNWIND) && event->thread == before->thread)
        step_trace->frame_ended |= inspect_thread(vm, event->thread).top == before->frame;
    if (event->kind == EVENT_RESOLVE && event->thread == before->thread)
        update_effect(step_trace, vm, event->thread);
    if (event->kind == EVENT_UNLOAD)
        forget_class(step_trace, event->load.type);
    step_trace->classes_loaded += event->kind == EVENT_LOAD;
    if (event->kind == EVENT_THROW && event->exception.uncaught && !step_trace->uncaught_position_index)
        step_trace->uncaught_position_index = vm_position_index(vm);
    EventRecord copy = copy_event(step_trace, vm, event);
    if (EVENT_BIT(event->kind) & STOP_EVENTS)
        step_trace->latest = copy;
    if (event->by_user) {
        if (step_trace->counts[event->kind]++ > STEP_TRACE_MAX_EVENTS)
            drop_last(step_trace, event->kind);
        g_array_append_val(step_trace->storage, copy);
        step_trace->events = (EventRecord *)step_trace->storage->data;
        step_trace->event_count = step_trace->storage->len;
    }
    return false;
}

void step_trace_init(StepTrace *step_trace) {
    *step_trace = (StepTrace){
        .step_observer = {.user_events = (TRACE_EVENTS | STOP_EVENTS) & ~EVENT_BIT(EVENT_INSTRUCTION),
                          .library_events = STOP_EVENTS,
                          .notify = step_observer,
                          .context = step_trace},
        .storage = g_array_new(false, false, sizeof(EventRecord)),
        .blocks = g_ptr_array_new_with_free_func(g_free),
    };
}

void step_trace_free(StepTrace *step_trace) {
    g_array_unref(step_trace->storage);
    g_ptr_array_unref(step_trace->blocks);
}

const EventRecord *step_trace_first(const StepTrace *step_trace, EventKind kind) {
    for (size_t i = 0; i < step_trace->event_count; i++)
        if (step_trace->events[i].event.kind == kind)
            return &step_trace->events[i];
    return NULL;
}

const EventRecord *step_trace_last(const StepTrace *step_trace, EventKind kind) {
    for (size_t i = step_trace->event_count; i-- > 0;)
        if (step_trace->events[i].event.kind == kind)
            return &step_trace->events[i];
    return NULL;
}
