/* Built-in functions about the run as a whole. */
#include <string.h>

#include "commands/expression/builtins/builtin.h"

static ExpressionValue read_printed(BuiltinCall *call) {
    const char *text = run_get_console_text(call->run);
    return expression_value_from_text(strrchr(text, '\n') ? strrchr(text, '\n') + 1 : text);
}

/* In the order of EventKind. */
static ExpressionValue read_event(BuiltinCall *call) {
    static const char kinds[] = "none|request|load|verify|link|init|initialized|unload|resolve|throw|unwind|catch|"
                                "switch|gc|output";
    const EventRecord *stop_event = run_get_stop_event(call->run);
    return builtin_get_choice(kinds, stop_event ? 1 + (int)stop_event->event.kind - EVENT_LOAD_REQUEST : 0);
}

BUILTIN(console, expression_value_from_text(run_get_console_text(call->run)))
BUILTIN(ended, expression_value_from_boolean(call->run->position.stop == VM_EXITED))
BUILTIN(deadlocked, expression_value_from_boolean(call->run->position.stop == VM_DEADLOCKED))
BUILTIN(contains, expression_value_from_boolean(strstr(call->texts[0], call->texts[1])))
BUILTIN(grouped, expression_value_from_text(text_number((uint64_t)call->number)))
BUILTIN(bytes, expression_value_from_text(text_size((uint64_t)call->number)))
NUMBER_BUILTIN(step, call->run->position.name.step)
NUMBER_BUILTIN(exit_status, vm_exit_status(call->vm))
NUMBER_BUILTIN(jdk, inspect_jdk_version(call->vm))

static const BuiltinFunction builtins[] = {
    BUILTIN_ROW(console, ""),    BUILTIN_ROW(printed, ""),    BUILTIN_ROW(event, ""),       BUILTIN_ROW(step, ""),
    BUILTIN_ROW(ended, ""),      BUILTIN_ROW(deadlocked, ""), BUILTIN_ROW(exit_status, ""), BUILTIN_ROW(jdk, ""),
    BUILTIN_ROW(contains, "ss"), BUILTIN_ROW(grouped, "n"),   BUILTIN_ROW(bytes, "n"),
};
BUILTIN_GROUP(run, builtins);
