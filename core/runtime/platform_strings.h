/* Strings in the charset of file names, arguments and system properties: sun.jnu.encoding. */
#pragma once

#include "runtime/vm_state.h"

/* Bytes that are invalid in the charset become U+FFFD. */
Ref string_from_platform(Vm *vm, const char *text);

/* In scratch memory. A character that the charset lacks becomes '?'. Throws unless `string` is a String. */
const char *string_to_platform(Vm *vm, Ref string);

/* The same conversions for UTF-8 text. */
const char *text_to_platform(Vm *vm, const char *text);
const char *text_from_platform(Vm *vm, const char *text);
