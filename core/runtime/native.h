/* Natives: methods that are written in C.
 *
 * A native has a frame, whose variables are its arguments. It runs as one tick, under the rules in vm_state.h: if it
 * aborts, it is run again from its first line. It never runs Java itself. It asks for a call, which aborts the tick,
 * and is run again in the phase that it named, with the result. */
#pragma once

#include "runtime/vm_state.h"

/* `args` starts with the receiver, if there is one. A long or double takes two slots. A result narrower than an int is
 * returned as an int. */
typedef Slot NativeFunction(Vm *vm, Slot *args);

enum {
    /* It never aborts, raises no stop event, and looks at no frame or clock: the compiled tier calls it with no frame.
     */
    NATIVE_PURE = 1,
};

typedef struct Native {
    const char *name; /* java/lang/Object.hashCode:()I */
    NativeFunction *function;
    int flags;
} Native;

/* 0 when a native starts. */
static inline int native_phase(const Vm *vm) {
    return vm->thread->top->phase;
}

/* From here on, an attempt starts in this phase. */
static inline void native_enter_phase(Vm *vm, int phase) {
    vm->thread->top->phase = phase;
}

/* NATIVE_ROOTS references, null at first, that last from one attempt to the next. So do the arguments. */
static inline Ref *native_roots(const Vm *vm) {
    return vm->thread->top->roots;
}

/* The continuation state of the running native: see FRAME_CONTINUATION. */
#define NATIVE_CONTINUATION(vm, Type) FRAME_CONTINUATION((vm)->thread->top, Type)

/* Calls exactly this method, after initialising its class if it is static, and goes on in `phase` when it returns.
 * What it throws passes through the native. */
_Noreturn void native_call(Vm *vm, int phase, Method *method, const Slot *args);

/* The same, but the native goes on in `phase` also when the call throws. */
_Noreturn void native_call_catching(Vm *vm, int phase, Method *method, const Slot *args);

/* From here on, whatever is thrown on the native's behalf brings it back, with native_caught set. */
static inline void native_catch(Vm *vm) {
    vm->thread->top->flags |= FRAME_CATCHES;
}

/* What the last call returned. */
static inline Slot native_result(const Vm *vm) {
    return vm->thread->top->result;
}

/* What the last native_call_catching threw, or null. */
static inline Ref native_caught(const Vm *vm) {
    return vm->thread->top->caught;
}
