/* Instructions that only move values: constants, local variables, and the top of the operand stack. */
#include <string.h>

#include "explain/instructions/step.h"

/* ---- Constants ---- */

static const char *explain_number(const ExplainedStep *step, char type, const char *number) {
    if (type == 'J' || type == 'D')
        return FORMAT_IN_TENSE(step, _("pushed the %s constant %s, which takes two cells."),
                               _("will push the %s constant %s, which takes two cells."),
                               type == 'J' ? "long" : "double", number);
    return FORMAT_IN_TENSE(step, _("pushed the constant %s."), _("will push the constant %s."), number);
}

static const char *explain_literal(const ExplainedStep *step, ConstantView constant) {
    if (!step->past) {
        const char *text = describe_plainly(constant.text);
        return text_format(_("will push the String %s, from pool entry cp%u."),
                           snapshot_format((ValueSnapshot){.object_id = NO_OBJECT_ID, .text = text}), step->at.index);
    }
    const char *string = snapshot_format(step_result(step));
    if (step_resolved(step))
        return text_format(_("resolved pool entry cp%u to the interned %s, and pushed it."), step->at.index, string);
    return text_format(_("pushed %s: a literal is the same object every time."), string);
}

static const char *explain_pool_constant(const ExplainedStep *step) {
    ConstantView constant = step_constant(step);
    const char *text = step_constant_text(step);
    switch (constant.tag) {
    case CONSTANT_STRING: return explain_literal(step, constant);
    case CONSTANT_INTEGER:
    case CONSTANT_FLOAT:
        return FORMAT_IN_TENSE(step, _("pushed %s, the constant in pool entry cp%u."),
                               _("will push %s, the constant in pool entry cp%u."), text, step->at.index);
    case CONSTANT_LONG:
    case CONSTANT_DOUBLE:
        return FORMAT_IN_TENSE(step, _("pushed %s from pool entry cp%u. It takes two cells."),
                               _("will push %s from pool entry cp%u. It takes two cells."), text, step->at.index);
    case CONSTANT_CLASS:
        return step->past
                   ? text_format(_("pushed %s, the one Class object of %s."), snapshot_format(step_result(step)), text)
                   : text_format(_("will push the Class object of %s."), text);
    default:
        return step->past ? text_format(_("pushed %s, which the %s in pool entry cp%u stands for."),
                                        snapshot_format(step_result(step)), constant.tag_name, step->at.index)
                          : text_format(_("will push what the %s in pool entry cp%u stands for."), constant.tag_name,
                                        step->at.index);
    }
}

const char *explain_constant(const ExplainedStep *step) {
    if (step->at.general == OP_ldc)
        return explain_pool_constant(step);
    if (step->at.op == OP_aconst_null)
        return step_tense(step, _("pushed null, the reference to no object."),
                          _("will push null, the reference to no object."));
    char type = *opcode_info(step->at.op)->pushes;
    return explain_number(step, type, text_format("%d%s", step->at.immediate, strchr("FD", type) ? ".0" : ""));
}

/* ---- Local variables ---- */

static const char *variable_text(const ExplainedStep *step, const char *name, Value value) {
    uint32_t slot = step->at.local;
    const char *location =
        value_width(value) == 2 ? text_format(_("slots %u and %u"), slot, slot + 1) : text_format(_("slot %u"), slot);
    return name ? text_format(_("%s (%s)"), name, location) : location;
}

const char *explain_load(const ExplainedStep *step) {
    ValueSnapshot value = step_local(step, step->at.local);
    const char *name = inspect_variable(step->view.method, step->at.local, step->at.pc).name;
    const char *variable = variable_text(step, name, value.value);
    if (value.type_name)
        return FORMAT_IN_TENSE(step, _("pushed the reference in %s, which points to %s."),
                               _("will push the reference in %s, which points to %s."), variable,
                               snapshot_format(value));
    return FORMAT_IN_TENSE(step, _("pushed %s, the value of %s."), _("will push %s, the value of %s."),
                           snapshot_format(value), variable);
}

static const char *alias_remark(const ExplainedStep *step, const char *name, const ValueSnapshot *object) {
    for (uint32_t slot = 0; step->past && name && object->type_name && slot < step->view.local_count; slot++) {
        ValueSnapshot other = step_local(step, slot);
        if (slot == step->at.local || !other.type_name || other.value.slot.ref != object->value.slot.ref)
            continue;
        const char *other_name = inspect_variable(step->view.method, slot, step->at.pc + step->at.length).name;
        if (other_name)
            return text_format(_("%s and %s are now two names for one object."), other_name, name);
    }
    return NULL;
}

const char *explain_store(const ExplainedStep *step) {
    const Method *method = step->view.method;
    VariableView before = inspect_variable(method, step->at.local, step->at.pc);
    VariableView after = inspect_variable(method, step->at.local, step->at.pc + step->at.length);
    VariableView variable = after.name ? after : before;
    ValueSnapshot value = step_get_popped(step, 0);
    if (variable.descriptor && snapshot_format_as(value, *variable.descriptor).value.slot.i == value.value.slot.i)
        value = snapshot_format_as(value, *variable.descriptor);
    const char *location = variable_text(step, variable.name, value.value),
               *alias = alias_remark(step, variable.name, &value);
    ValueSnapshot old = step_local(step, step->at.local);
    if (!alias && before.name && before.name == variable.name && old.value.kind == value.value.kind &&
        !g_str_equal(snapshot_format(old), snapshot_format(value)))
        return FORMAT_IN_TENSE(step, _("popped %s into %s, in place of %s."), _("will pop %s into %s, in place of %s."),
                               snapshot_format(value), location, snapshot_format(old));
    return join_sentences(
        FORMAT_IN_TENSE(step, _("popped %s into %s."), _("will pop %s into %s."), snapshot_format(value), location),
        alias);
}

const char *explain_increment(const ExplainedStep *step) {
    Value old = step_local(step, step->at.local).value;
    const char *name = inspect_variable(step->view.method, step->at.local, step->at.pc).name;
    const char *variable = variable_text(step, name, old);
    if (!step->past)
        return text_format(_("will add %d to %s, without using the operand stack."), step->at.immediate, variable);
    int32_t now = inspect_local_value(step->vm, step->frame, step->at.local).slot.i;
    bool wrapped = (int64_t)old.slot.i + step->at.immediate != now;
    return join_sentences(text_format(_("changed %s from %d to %d, right in its slot."), variable, old.slot.i, now),
                          wrapped ? _("It overflowed, and wrapped around.") : NULL);
}

/* ---- pop, dup and swap ---- */

/* The values in the operand slots from `deepest` to `highest` below the top. */
static const char *format_operands(const ExplainedStep *step, uint32_t deepest, uint32_t highest) {
    const char *values[2];
    int count = 0;
    for (uint32_t depth = deepest; depth >= highest; depth--) {
        ValueSnapshot value = step_operand(step, depth);
        if (value.value.kind != KIND_UNSET)
            values[count++] = snapshot_format(value);
    }
    return list_text(values, count);
}

const char *explain_shuffle(const ExplainedStep *step) {
    const OpcodeInfo *info = opcode_info(step->at.op);
    uint32_t popped = (uint32_t)strlen(info->pops), pushed = (uint32_t)strlen(info->pushes);
    Instruction previous = step_previous(step);
    if (step->at.op == OP_swap)
        return FORMAT_IN_TENSE(step, _("exchanged %s and %s on top of the stack."),
                               _("will exchange %s and %s on top of the stack."), format_operands(step, 2, 2),
                               format_operands(step, 1, 1));
    if (pushed == 0)
        return FORMAT_IN_TENSE(step, _("discarded %s from the stack, unused."),
                               _("will discard %s from the stack, unused."), format_operands(step, popped, 1));
    uint32_t copied = pushed - popped;
    const char *copy = format_operands(step, copied, 1);
    if (popped > copied)
        return FORMAT_IN_TENSE(step, _("copied %s, and put the copy under %s for later."),
                               _("will copy %s, and put the copy under %s for later."), copy,
                               format_operands(step, popped, copied + 1));
    if (step->at.op == OP_dup && previous.op == OP_new)
        return FORMAT_IN_TENSE(step, _("copied the reference to %s, as the constructor will use one up."),
                               _("will copy the reference to %s, as the constructor will use one up."), copy);
    if (step->at.op == OP_dup && step_operand(step, 1).type_name)
        return FORMAT_IN_TENSE(step, _("copied the reference to %s, not the object, to use it twice."),
                               _("will copy the reference to %s, not the object, to use it twice."), copy);
    return FORMAT_IN_TENSE(step, _("copied %s on top of the stack, for a second use."),
                           _("will copy %s on top of the stack, for a second use."), copy);
}
