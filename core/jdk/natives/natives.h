/* The natives of the class library: a file and a table for each area. A table ends with a row that has no name. */
#pragma once

#include "runtime/exceptions.h"
#include "runtime/native.h"
#include "runtime/objects.h"

#define NATIVES(area) extern const Native natives_##area[];
#define INTRINSICS(area) NATIVES(area)
#include "jdk/natives/tables.def"
#undef NATIVES
#undef INTRINSICS

/* The result of Runtime.availableProcessors, on any machine. */
#define VM_PROCESSORS 2

/* For JdkNatives. A row is bound only if the release declares its method, so the releases share these tables. */
extern const Native *const native_tables[], *const intrinsic_tables[];

/* For a native whose right answer in this VM is always to do nothing and return 0, false or null; or true. */
Slot native_nothing(Vm *vm, Slot *args);
Slot native_true(Vm *vm, Slot *args);
