#include "jdk/natives/natives.h"

Slot native_nothing(Vm *vm, Slot *args) {
    return SLOT_VOID;
}

Slot native_true(Vm *vm, Slot *args) {
    return slot_int(1);
}

const Native *const native_tables[] = {
#define NATIVES(area) natives_##area,
#define INTRINSICS(area)
#include "jdk/natives/tables.def"
#undef NATIVES
#undef INTRINSICS
    NULL,
};

const Native *const intrinsic_tables[] = {
#define NATIVES(area)
#define INTRINSICS(area) natives_##area,
#include "jdk/natives/tables.def"
    NULL,
};
