/* What the last step changed, worked out from its step trace. */
#include <string.h>

#include "debugger/code.h"
#include "debugger/step_trace.h"
#include "jvmscope/vm.h"

/* Whether the instruction with which the step trace began belongs to this frame. */
static bool began_in(const StepTrace *step_trace, const Frame *frame, FrameView view) {
    const FrameCopy *before = &step_trace->before;
    return before->has_instruction && !step_trace->frame_ended && before->frame == frame &&
           before->view.method == view.method;
}

/* Whether the frame is on top of the thread that took the step, and is not in the middle of an instruction. */
static bool has_moved_on(const StepTrace *step_trace, const Vm *vm, const Frame *frame, FrameView view) {
    if (vm_position_index(vm) == step_trace->position_index || view.is_retrying || view.is_native ||
        step_trace->latest.position_index == vm_position_index(vm))
        return false;
    for (const Thread *thread = inspect_next_thread(vm, NULL); thread; thread = inspect_next_thread(vm, thread))
        if (thread == step_trace->before.thread)
            return inspect_thread(vm, thread).top == frame;
    return false;
}

bool changed_local(const StepTrace *step_trace, const Vm *vm, const Frame *frame, uint32_t slot) {
    FrameView view = inspect_frame(vm, frame);
    if (!has_moved_on(step_trace, vm, frame, view))
        return false;
    if (!began_in(step_trace, frame, view))
        return view.pc == 0 && slot < inspect_method(view.method).argument_slots;
    return code_writes_local(&step_trace->before.instruction) && step_trace->before.instruction.local == slot;
}

uint32_t changed_operands(const StepTrace *step_trace, const Vm *vm, const Frame *frame) {
    FrameView view = inspect_frame(vm, frame);
    if (!has_moved_on(step_trace, vm, frame, view))
        return view.operand_count;
    const EventRecord *caught = step_trace_last(step_trace, EVENT_CATCH);
    if (caught && caught->event.exception.method == view.method && caught->event.exception.row >= 0 &&
        inspect_handler(view.method, (uint32_t)caught->event.exception.row).handler_pc == view.pc)
        return 0;
    if (!began_in(step_trace, frame, view) && view.pc == 0)
        return view.operand_count;
    /* A frame that is returned to has finished the instruction before its PC. */
    Instruction done = began_in(step_trace, frame, view) ? step_trace->before.instruction
                                                         : code_instruction_at(view.method, view.pc - 1);
    return view.operand_count - MIN(code_pushed_slots(vm, view.method, &done), view.operand_count);
}

static bool is_about(const EventRecord *event_record, const Vm *vm, Ref object, Ref then) {
    return event_record->object.object_id == NO_OBJECT_ID
               ? object == then
               : event_record->object.object_id == inspect_object_id(vm, object);
}

bool changed_field(const StepTrace *step_trace, const Vm *vm, Ref object, const Field *field) {
    for (size_t i = 0; i < step_trace->event_count; i++) {
        const EventRecord *each = &step_trace->events[i];
        if (each->event.kind == EVENT_FIELD_WRITE && each->event.write.field == field &&
            (inspect_field(field).is_static || is_about(each, vm, object, each->event.write.object)))
            return true;
    }
    return false;
}

bool changed_element(const StepTrace *step_trace, const Vm *vm, Ref array, int32_t index) {
    for (size_t i = 0; i < step_trace->event_count; i++) {
        const Event *event = &step_trace->events[i].event;
        if (event->kind == EVENT_ARRAY_WRITE && index >= event->write.index &&
            index - event->write.index < event->write.count &&
            is_about(&step_trace->events[i], vm, array, event->write.object))
            return true;
    }
    return false;
}

bool changed_by_allocation(const StepTrace *step_trace, const Vm *vm, Ref object) {
    for (size_t i = 0; i < step_trace->event_count; i++) {
        const EventRecord *each = &step_trace->events[i];
        if (each->event.kind == EVENT_ALLOCATE && is_about(each, vm, object, each->event.allocate.object))
            return true;
    }
    return false;
}

bool changed_constant(const StepTrace *step_trace, const Class *type, uint32_t index) {
    for (size_t i = 0; i < step_trace->event_count; i++) {
        const Event *event = &step_trace->events[i].event;
        if (event->kind == EVENT_RESOLVE && event->resolve.type == type && event->resolve.index == index)
            return true;
    }
    return false;
}
