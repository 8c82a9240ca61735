/* java.lang.NullPointerException: its message is worked out when it is asked for, from the top of its backtrace. */
#include "classfile/null_cause.h"
#include "jdk/natives/natives.h"

#define MAX_MESSAGE 4096

static Slot get_extended_message(Vm *vm, Slot *args) {
    Ref backtrace = well_known_get(vm, args[0].ref, WK_Throwable_backtrace).ref;
    int32_t depth = well_known_get(vm, args[0].ref, WK_Throwable_depth).i;
    if (!vm->options->explain_null || !backtrace || depth == 0 || backtrace_top_is_hidden(vm, backtrace))
        return slot_ref(0);
    TraceElement top = backtrace_element(vm, backtrace, 0);
    char message[MAX_MESSAGE];
    if ((top.method->flags & METHOD_NATIVE) || !top.method->code ||
        !null_cause_describe(top.method->owner->file, top.method->info, top.pc, message, sizeof message))
        return slot_ref(0);
    return slot_ref(string_new(vm, message));
}

const Native natives_null_message[] = {
    {"java/lang/NullPointerException.getExtendedNPEMessage:()Ljava/lang/String;", get_extended_message, 0},
    {0},
};
