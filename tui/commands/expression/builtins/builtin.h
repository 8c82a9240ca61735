/* For the files that define built-in functions. Each contributes a BuiltinGroup, and names it in builtins.def. */
#pragma once

#include "base/translate.h"
#include "commands/expression/builtins.h"
#include "debugger/describe.h"

/* The arguments of one call, each converted to what its built-in function takes. */
typedef struct BuiltinCall {
    const Run *run;
    Notice *notice;
    const Vm *vm;
    ExpressionValue any;
    int64_t number;
    const char *texts[BUILTIN_MAX_ARGUMENTS];
    ObjectView object;
    const Class *type;
    const Thread *thread;
    const Frame *frame;
    FrameView view; /* of that frame */
    bool failed;
} BuiltinCall;

typedef struct BuiltinFunction {
    const char *name;
    /* A letter for each: any, number, string, object, class, entry of a pool, thread, frame. A thread or a frame that
     * is left out is the one that runs. */
    const char *parameters;
    ExpressionValue (*read)(BuiltinCall *call);
} BuiltinFunction;

typedef struct BuiltinGroup {
    const BuiltinFunction *builtins;
    size_t count;
} BuiltinGroup;

/* BUILTIN_GROUP(x, rows) defines `x_builtins`. The row of a built-in function called x names the function read_x. */
#define BUILTIN_GROUP(name, rows) const BuiltinGroup name##_builtins = {rows, G_N_ELEMENTS(rows)}
#define BUILTIN_ROW(name, parameters) {#name, parameters, read_##name}

/* Most built-in functions are one expression. */
#define BUILTIN(name, value)                                                                                           \
    static ExpressionValue read_##name(BuiltinCall *call) {                                                            \
        return value;                                                                                                  \
    }
#define NUMBER_BUILTIN(name, value) BUILTIN(name, expression_value_from_number((int64_t)(value)))

/* Fails the call with this message. */
PRINTF_LIKE(2) ExpressionValue builtin_fail(BuiltinCall *call, const char *format, ...);

/* One of the words a|b|c. To compare it with any other is an error, so a misspelt claim cannot hold by accident. */
ExpressionValue builtin_get_choice(const char *vocabulary, int index);

/* NULL if no thread of that name is alive. */
const Thread *builtin_find_thread(const Vm *vm, const char *name);
