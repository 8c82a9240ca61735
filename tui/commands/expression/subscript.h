/* The operator [] on arrays, lists and maps. */
#pragma once

#include "commands/expression/expression.h"

/* Replaces `value` by its element or mapped value at `subscript`. On failure it puts the reason in the notice. */
bool subscript_apply(const Vm *vm, Notice *notice, ExpressionValue *value, ExpressionValue subscript);
