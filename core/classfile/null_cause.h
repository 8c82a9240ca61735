/* The helpful message of a NullPointerException (JEP 358), worded as HotSpot words it: what the instruction could not
 * do, and the expression that was null, which is rebuilt from the instructions that pushed it. */
#pragma once

#include "classfile/classfile.h"

/* Writes the message, cut to `size`. False if the instruction follows no reference, as in `new NullPointerException()`.
 * The code must be trusted or verified. */
bool null_cause_describe(const ClassFile *file, const MethodInfo *method, uint32_t pc, char *out, size_t size);
