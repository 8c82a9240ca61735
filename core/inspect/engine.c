/* Hot methods, escape analysis and stack-allocated objects. */
#include "compiler/escape_analysis.h"
#include "inspect/slots.h"
#include "runtime/stack_allocation.h"

EngineView inspect_engine(const Vm *vm) {
    const VmOptions *options = vm->options;
    const VmState *vm_state = vm->state;
    return (EngineView){options->compile_threshold, !options->interpret_only, options->escape_analysis,
                        vm_state->hot_count, vm_state->stack_allocation.user_objects};
}

EscapeView inspect_escape(const Vm *vm, const Method *method, uint32_t pc) {
    EscapeView view = escape_analysis_analyze_site((Vm *)vm, method, pc);
    view.is_stack_allocated = stack_allocation_is_site(method, pc);
    return view;
}

static bool is_referred_to(const Vm *vm, const Frame *top, const Frame *owner, Ref object) {
    for (const Frame *frame = top; frame != owner->caller; frame = frame->caller) {
        FrameView view = inspect_frame(vm, frame);
        for (uint32_t i = 0; i < view.local_count + view.operand_count; i++) {
            Value value = i < view.local_count ? inspect_local_value(vm, frame, i)
                                               : inspect_operand(vm, frame, i - view.local_count);
            if (value.kind == KIND_REFERENCE && value.slot.ref == object)
                return true;
        }
    }
    return false;
}

Ref inspect_stack_object(const Vm *vm, const Frame *frame, uint32_t index) {
    for (const Thread *thread = vm->state->scheduler.threads; frame->method->stack_allocation_sites && thread;
         thread = thread->next) {
        for (const StackObjectBlock *block = thread->stack_objects; block; block = block->next) {
            Ref object = object_ref(vm->arena, &block->object);
            if (block->frame == frame && is_referred_to(vm, thread->top, frame, object) && index-- == 0)
                return object;
        }
    }
    return 0;
}
