/* The value of a BigInteger or a BigDecimal, read from its fields. */
#pragma once

#include "jvmscope/inspect.h"

/* As its toString would have it; or, of more than some 300 digits, rounded, as ≈4.02E2567. It lies in scratch memory.
 * NULL for any other object. */
const char *big_number_text(const Vm *vm, Ref object);
