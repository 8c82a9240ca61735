/* Built-in functions about threads, native code and the Map. */
#include "commands/expression/builtins/builtin.h"
#include "debugger/arguments.h"
#include "debugger/command.h"
#include "jvmscope/inspect_native.h"
#include "views/map/map.h"
#include "views/threads/threads.h"

const Thread *builtin_find_thread(const Vm *vm, const char *name) {
    const Thread *thread = inspect_next_thread(vm, NULL);
    while (thread && !g_str_equal(describe_thread(vm, thread), name))
        thread = inspect_next_thread(vm, thread);
    return thread;
}

/* In the order of WaitKind. */
static ExpressionValue read_state(BuiltinCall *call) {
    static const char states[] = "runnable|blocked|waiting|sleeping|parked|class|input|references|threads|ended|file";
    return builtin_get_choice(states, (int)inspect_thread(call->vm, call->thread).waiting);
}

static ExpressionValue read_awaits(BuiltinCall *call) {
    ThreadView view = inspect_thread(call->vm, call->thread);
    if (view.waiting == WAIT_CLASS)
        return expression_value_from_class(call->vm, view.awaited_class);
    return expression_value_from_object(
        call->vm, view.waiting == WAIT_MONITOR || view.waiting == WAIT_NOTIFY ? view.waiting_on : 0);
}

static ExpressionValue read_java_state(BuiltinCall *call) {
    ExpressionValue expression_value = expression_value_from_text(inspect_thread_state(call->thread));
    expression_value.vocabulary = "RUNNABLE|BLOCKED|WAITING|TIMED_WAITING|TERMINATED";
    return expression_value;
}

/* The native method that is nearest the top. */
static ExpressionValue read_native(BuiltinCall *call) {
    for (const Frame *frame = threads_top_frame(call->vm, call->thread); frame;) {
        FrameView view = inspect_frame(call->vm, frame);
        if (view.is_native && !view.is_hidden) {
            ExpressionValue expression_value = expression_value_from_text(describe_method(view.method));
            expression_value.target = (Target){TARGET_FRAME, .frame = frame};
            return expression_value;
        }
        frame = view.caller;
    }
    return expression_value_from_object(call->vm, 0);
}

static ExpressionValue read_has_pc(BuiltinCall *call) {
    const Frame *top = threads_top_frame(call->vm, call->thread);
    return expression_value_from_boolean(top && !inspect_frame(call->vm, top).is_native);
}

static ExpressionValue read_c_function(BuiltinCall *call) {
    const Frame *frame = read_native(call).target.frame;
    const char *symbol = frame ? inspect_native_call(call->vm, frame).symbol : NULL;
    return symbol ? expression_value_from_text(symbol) : expression_value_from_object(call->vm, 0);
}

static ExpressionValue read_jni_function(BuiltinCall *call) {
    const Frame *frame = read_native(call).target.frame;
    const char *name = frame ? inspect_native_call(call->vm, frame).function : NULL;
    return name ? expression_value_from_text(name) : expression_value_from_object(call->vm, 0);
}

static ExpressionValue read_map_part(BuiltinCall *call) {
    int part = argument_parse_choice(call->notice, call->texts[0], PART_NAMES);
    call->failed = part < 0;
    ExpressionValue expression_value = expression_value_from_text(call->texts[0]);
    expression_value.target = map_target((Part)MAX(part, 0));
    return expression_value;
}

BUILTIN(touched, expression_value_from_boolean(map_touch(call->run, (Part)read_map_part(call).target.index)))
BUILTIN(stuck, expression_value_from_boolean(inspect_is_deadlocked(call->vm, call->thread)))
BUILTIN(initializer, expression_value_from_thread(call->vm, inspect_initializer(call->type)))
NUMBER_BUILTIN(stacks, inspect_scheduler(call->vm).alive)
NUMBER_BUILTIN(stack_budget, inspect_scheduler(call->vm).stack_budget)
BUILTIN(thread, expression_value_from_thread(call->vm, call->thread))
BUILTIN(alive, expression_value_from_boolean(builtin_find_thread(call->vm, call->texts[0])))
BUILTIN(exception, expression_value_from_object(call->vm, inspect_thread(call->vm, call->thread).exception))
NUMBER_BUILTIN(locks, inspect_thread(call->vm, call->thread).lock_count)
NUMBER_BUILTIN(stack_used, inspect_thread(call->vm, call->thread).stack_used)
NUMBER_BUILTIN(stack_size, inspect_thread(call->vm, call->thread).stack_size)

static const BuiltinFunction builtins[] = {
    BUILTIN_ROW(thread, "t"),      BUILTIN_ROW(alive, "s"),        BUILTIN_ROW(state, "t"),
    BUILTIN_ROW(awaits, "t"),      BUILTIN_ROW(locks, "t"),        BUILTIN_ROW(exception, "t"),
    BUILTIN_ROW(stack_used, "t"),  BUILTIN_ROW(stack_size, "t"),   BUILTIN_ROW(java_state, "t"),
    BUILTIN_ROW(stuck, "t"),       BUILTIN_ROW(initializer, "c"),  BUILTIN_ROW(stacks, ""),
    BUILTIN_ROW(stack_budget, ""), BUILTIN_ROW(native, "t"),       BUILTIN_ROW(has_pc, "t"),
    BUILTIN_ROW(c_function, "t"),  BUILTIN_ROW(jni_function, "t"), BUILTIN_ROW(map_part, "s"),
    BUILTIN_ROW(touched, "s"),
};
BUILTIN_GROUP(thread, builtins);
