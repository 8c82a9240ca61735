/* The run loop: it schedules the threads, gives each tick to one of the two tiers, and handles an aborted tick. */
#include "classfile/typeflow.h"
#include "compiler/compiler.h"
#include "host/fault.h"
#include "interpreter/interpreter.h"
#include "runtime/exceptions.h"
#include "runtime/frame.h"
#include "runtime/no_abort_scope.h"
#include "runtime/objects.h"
#include "runtime/roots.h"
#include "runtime/vm_procedure.h"

static bool is_first_attempt(const Frame *frame) {
    return !(frame->method->flags & METHOD_NATIVE) && !(frame->flags & (FRAME_RETRY | FRAME_ENTERING));
}

bool vm_at_step(const Vm *vm) {
    const Frame *frame = vm->thread->top;
    return vm->state->phase != PHASE_EXITED && frame && frame_is_user(frame) && is_first_attempt(frame);
}

/* The JDK keeps the objects that have a finalizer in a list of its own. Adding one can throw, so it waits for an
 * instruction from which type flow leads to the handlers. */
static void register_finalizer(Vm *vm) {
    const Frame *top = vm->thread->top;
    if (!(top->method->flags & METHOD_NATIVE) && top->method->info->handler_count &&
        !typeflow_can_throw(top->method->code[top->pc]))
        return;
    Method *method = well_known_method(vm, WK_Finalizer_register);
    Slot object = slot_ref(vm->thread->unregistered);
    vm->thread->unregistered = 0;
    frame_call(vm, method, &object, FRAME_INTERPOSED);
}

/* Compiled code calls such a native with no frame, so it could not recover from an abort. */
static Slot call_pure_native(Vm *vm, NativeFunction *function, Slot *args) {
    NO_ABORT_SCOPE(vm->host);
    return function(vm, args);
}

static void call_native(Vm *vm, Frame *frame) {
    NativeFunction *function = native_function(vm, frame->method);
    compiler_create_native_wrapper(vm, frame->method);
    uint16_t index = frame->method->native;
    bool is_checked = DEBUG_CHECKS && index && (vm->natives[index - 1]->flags & NATIVE_PURE);
    Slot *args = frame_locals(frame);
    frame_return(vm, is_checked ? call_pure_native(vm, function, args) : function(vm, args));
}

static void run_tick(Vm *vm, Frame *frame) {
    VmState *vm_state = vm->state;
    vm_state->progress.clock++;
    vm_state->attempt = vm_state->next_attempt;
    vm_state->next_attempt = 0;
    frame->flags &= (uint16_t)~FRAME_RETRY;
    if (frame->flags & FRAME_ENTERING)
        frame_finish_entering(vm);
    else if (frame->method->flags & METHOD_NATIVE)
        call_native(vm, frame);
    else
        interpreter_execute_instruction(vm, frame);
    vm_state->attempt = 0;
}

/* Whether an observer asks to stop before this instruction. */
static bool report_instruction(Vm *vm, const Frame *frame) {
    Host *host = vm->host;
    host_report_trace_event(host,
                            &(Event){.kind = EVENT_INSTRUCTION, .code = {frame, frame->method, frame->pc, SLOT_VOID}});
    host->stop_requested &= host_position_index(host) != host->first_position_index;
    return host->stop_requested;
}

static void begin_program(Vm *vm) {
    vm->state->phase = PHASE_RUNNING;
    vm_collect(vm, COLLECT_STARTUP);
}

static bool is_at_limit(const Vm *vm, bool at_step) {
    const Host *host = vm->host;
    return host->stop_requested || host_position_index(host) >= host->limit.position_index ||
           host->progress->clock >= host->limit.clock || (at_step && host->progress->steps >= host->limit.step);
}

static VmStop run_ticks(Vm *vm) {
    VmState *vm_state = vm->state;
    Host *host = vm->host;
    for (bool may_run_compiled = true;;) {
        if (host->scratch)
            host_free_scratch(host);
        if (vm->thread->unregistered)
            register_finalizer(vm);
        if (vm_state->phase == PHASE_EXITED)
            return VM_EXITED;
        /* The space that a collection has freed is for the thread that requested the collection. */
        if (vm_state->progress.clock >= vm_state->scheduler.slice_end && !vm_state->next_attempt) {
            VmStop stop = thread_schedule(vm);
            if (stop != VM_PAUSED)
                return stop;
        }

        Frame *frame = vm->thread->top;
        bool is_first = is_first_attempt(frame), at_step = is_first && frame_is_user(frame);
        if (at_step && vm_state->phase == PHASE_LAUNCHING)
            begin_program(vm);
        if (is_at_limit(vm, at_step))
            return VM_PAUSED;
        /* Compiled code stops before a bytecode that it cannot execute, so the interpreter has the next tick. */
        if (is_first && frame->method->is_compiled && may_run_compiled && !vm->thread->unregistered &&
            compiler_run_top_frame(vm)) {
            may_run_compiled = false;
            continue;
        }
        may_run_compiled = true;
        if (is_first && host_is_event_enabled(host, EVENT_INSTRUCTION) && report_instruction(vm, frame))
            return VM_PAUSED;
        vm_state->progress.steps += at_step;
        run_tick(vm, frame);
    }
}

static VmStop run_until(Vm *vm, VmLimit limit) {
    Host *host = vm->host;
    host->limit = limit;
    host->first_position_index = host_position_index(host);
    host->stop_requested = false;
    switch ((AbortReason)_setjmp(host->abort_target)) {
    case ABORT_COLLECT: vm_collect_for_retry(vm); break;
    case ABORT_THROW: exception_unwind(vm); break;
    case ABORT_STOP_EVENT: return VM_AT_STOP_EVENT;
    case ABORT_FAIL: return VM_FAILED;
    default: break;
    }
    vm->state->attempt = 0;
    return run_ticks(vm);
}

VmStop vm_run(Vm *vm, VmLimit limit) {
    fault_watch(vm->host);
    VmStop stop = run_until(vm, limit);
    fault_watch(NULL);
    return stop;
}
