/* The sentences for deadlocks, and for calls through JNI. Strings lie in scratch memory (text.h). */
#pragma once

#include "debugger/run.h"

/* #3 Account, Counter.class */
const char *threads_object_name(const Vm *vm, Ref object);

/* What `thread` waits for, as a clause that names both threads. NULL unless it depends on another. */
const char *threads_dependence_text(const Vm *vm, const Thread *thread);

/* A thread that is in a deadlock, or NULL. */
const Thread *threads_deadlocked(const Vm *vm);

/* How many threads are in that deadlock. */
int threads_get_cycle_length(const Vm *vm, const Thread *thread);

/* The sentence that describes the deadlock in which this thread is. */
const char *threads_deadlock_text(const Vm *vm, const Thread *thread);

/* The Done and Next sentences inside a call through JNI; else NULL. */
const char *threads_native_done(const Run *run);
const char *threads_native_next(const Vm *vm, const Frame *top);
