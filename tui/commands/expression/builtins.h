/* The functions that an expression can call, such as space(a). One with no arguments is also written $name. */
#pragma once

#include "commands/expression/expression.h"

#define BUILTIN_MAX_ARGUMENTS 3

bool builtin_call(const Run *run, Notice *notice, const char *name, const ExpressionValue *arguments, int count,
                  ExpressionValue *result);

/* The user's frame that is nearest the top of the running thread's stack, or NULL. */
const Frame *builtin_top_frame(const Vm *vm);
