/* Why an instruction throws the run-time exception that the core predicts for it. */
#include <string.h>

#include "explain/instructions/step.h"

const char *step_get_exception_name(const ExplainedStep *step) {
    const char *name = inspect_get_exception_name(step->effect.exception);
    return name ? strrchr(name, '/') + 1 : nullptr;
}

static const char *explain_null_pointer(const ExplainedStep *step) {
    switch (step->at.op) {
    case OP_getfield ... OP_putfield: return text_format(_("null has no field %s"), step_constant(step).name);
    case OP_invokevirtual ... OP_invokeinterface:
        return text_format(_("%s is called on null"), step_constant(step).name);
    case OP_athrow: return _("null cannot be thrown");
    case OP_monitorenter ... OP_monitorexit: return _("null has no monitor");
    default: return _("the array is null");
    }
}

static const char *explain_array_store(const ExplainedStep *step) {
    ValueSnapshot array = step_get_popped(step, 0);
    if (!step_class_of(step, &array))
        return nullptr;
    return text_format(_("this array holds only %s, not %s"),
                       describe_class(inspect_class(step->vm, array.type).component),
                       step_get_popped(step, 2).type_name);
}

static const char *explain_class_cast(const ExplainedStep *step) {
    ValueSnapshot object = step_operand(step, 1);
    if (!step_class_of(step, &object))
        return nullptr;
    if (g_str_equal(describe_binary_class(object.type), describe_binary_class(step->effect.named_class)))
        return text_format(_("these two classes named %s have different loaders"), object.type_name);
    return text_format(_("%s is not a kind of %s"), object.type_name, describe_class(step->effect.named_class));
}

/* The first and the last reason are those of structured locking (JVMS 2.11.10). */
static const char *explain_illegal_monitor_state(const ExplainedStep *step) {
    if (step->at.op != OP_monitorexit)
        return _("this method has not unlocked all that it locked");
    const char *object = snapshot_format(step_operand(step, 1));
    if (step->effect.monitor_entry_count == 0)
        return text_format(_("this thread has not locked %s"), object);
    return text_format(_("no monitorenter of this method has locked %s"), object);
}

const char *explain_exception_reason(const ExplainedStep *step) {
    switch (step->effect.exception) {
    case THROWS_NOTHING: break;
    case THROWS_NULL_POINTER: return explain_null_pointer(step);
    case THROWS_ARITHMETIC:
        return text_format(_("%s cannot be divided by 0"), snapshot_format(step_get_popped(step, 0)));
    case THROWS_INDEX_OUT_OF_BOUNDS:
        return text_format(_("index %d, but length %d"), step_get_popped(step, 1).value.slot.i,
                           step_get_popped(step, 0).length);
    case THROWS_ARRAY_STORE: return explain_array_store(step);
    case THROWS_NEGATIVE_ARRAY_SIZE: return text_format(_("no array has length %d"), step->effect.value.slot.i);
    case THROWS_CLASS_CAST: return explain_class_cast(step);
    case THROWS_ILLEGAL_MONITOR_STATE: return explain_illegal_monitor_state(step);
    }
    return nullptr;
}
