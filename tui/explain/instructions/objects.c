/* Fields, arrays, allocation and tests of type. */
#include <string.h>

#include "explain/gc.h"
#include "explain/instructions/step.h"

/* Aliases are looked for in so many frames, from the top. */
#define FRAMES_SEARCHED 4

/* ---- Reading and writing ---- */

/* A write through one variable is seen through every other that holds the object. */
static const char *sharing_remark(const ExplainedStep *step, const ValueSnapshot *object) {
    const char *names[2];
    int count = 0;
    const Frame *frame = step->past ? step->frame : NULL;
    for (int searched = 0; frame && searched < FRAMES_SEARCHED; searched++) {
        FrameView view = inspect_frame(step->vm, frame);
        for (uint32_t slot = 0; view.is_user && slot < view.local_count && count < 2; slot++) {
            Value value = inspect_local_value(step->vm, frame, slot);
            if (value.kind != KIND_REFERENCE || !step_is_object(step, object, value.slot.ref))
                continue;
            const char *name = inspect_variable(view.method, slot, view.pc).name;
            if (name && !g_str_equal(name, "this"))
                names[count++] =
                    searched == 0 ? name : text_format(_("%s in %s"), name, inspect_method(view.method).name);
        }
        frame = count == 1 ? view.caller : NULL;
    }
    return count == 2 ? text_format(_("%s and %s both see it: they are one object."), names[0], names[1]) : NULL;
}

/* `value` is unset if it is not known yet. */
static const char *explain_read(const ExplainedStep *step, const char *location, ValueSnapshot value) {
    if (value.value.kind == KIND_UNSET || (!step->past && value.type_name && value.object_id == NO_OBJECT_ID))
        return text_format(_("will push %s."), location);
    return FORMAT_IN_TENSE(step, _("pushed %s, the value of %s."), _("will push %s, the value of %s."),
                           snapshot_format(value), location);
}

static const char *explain_write(const ExplainedStep *step, const char *location, ValueSnapshot value,
                                 const ValueSnapshot *object) {
    ValueSnapshot stored = step_narrow_operand(step, value);
    const char *remark = stored.value.slot.i != value.value.slot.i
                             ? text_format(_("Only the low bits of %s fit."), snapshot_format(value))
                             : sharing_remark(step, object);
    return join_sentences(
        FORMAT_IN_TENSE(step, _("set %s to %s."), _("will set %s to %s."), location, snapshot_format(stored)), remark);
}

/* #2.legs would name the subclass's field where that hides this one. */
static const char *instance_field_text(const ExplainedStep *step, const ValueSnapshot *object, const Field *field) {
    const char *name = step_constant(step).name;
    if (object->object_id == NO_OBJECT_ID)
        return text_format(_("the field %s"), name);
    const char *shown = field && step_class_of(step, object) ? describe_field(step->vm, object->type, field) : name;
    return g_str_equal(shown, name) ? text_format("#%u.%s", object->object_id, name)
                                    : text_format(_("%s of #%u"), shown, object->object_id);
}

const char *explain_field(const ExplainedStep *step) {
    ConstantView constant = step_constant(step);
    const Field *field = step->effect.field;
    char type = *constant.descriptor;
    bool is_static = step->at.op <= OP_putstatic, writes = step->at.op == OP_putstatic || step->at.op == OP_putfield;
    uint32_t value_slot_count = !writes ? 0 : (uint32_t)descriptor_slots(type);
    ValueSnapshot object = is_static ? (ValueSnapshot){0} : step_operand(step, value_slot_count + 1);
    const char *location = is_static ? step_constant_text(step) : instance_field_text(step, &object, field);
    const char *remark = is_static ? step_class_remark(step) : NULL;
    if (writes)
        return join_sentences(explain_write(step, location, step_operand(step, value_slot_count), &object), remark);
    if (step->past)
        return explain_read(step, location, snapshot_format_as(step_result(step), type));
    /* The statics of a class that is being initialised are shown in advance only in its own code. */
    const Class *holder = field && is_static ? inspect_field(field).owner : step->owner;
    bool is_shown = holder == step->owner || inspect_class(step->vm, holder).stage == CLASS_INITIALIZED;
    ValueSnapshot value = is_shown ? value_snapshot_create(step->vm, step->effect.value) : (ValueSnapshot){0};
    return join_sentences(explain_read(step, location, value), remark);
}

const char *explain_element(const ExplainedStep *step) {
    ValueSnapshot array = step_get_popped(step, 0);
    int32_t index = step_get_popped(step, 1).value.slot.i;
    const char *location = array.object_id == NO_OBJECT_ID
                               ? text_format(_("element %d of the %s"), index, array.type_name)
                               : text_format("#%u[%d]", array.object_id, index);
    if (step->at.op >= OP_iastore)
        return explain_write(step, location, step_get_popped(step, 2), &array);
    return explain_read(step, location,
                        step->past ? snapshot_format_as(step_result(step), step->effect.value.type)
                                   : value_snapshot_create(step->vm, step->effect.value));
}

const char *explain_length(const ExplainedStep *step) {
    ValueSnapshot array = step_operand(step, 1);
    return FORMAT_IN_TENSE(step, _("pushed %d, the length in the header of %s."),
                           _("will push %d, the length in the header of %s."), step->effect.value.slot.i,
                           snapshot_format(array));
}

/* ---- Allocation ---- */

/* "#2, a new Math (16B in Eden)" */
static const char *new_object_text(const ExplainedStep *step) {
    ValueSnapshot allocated = step_result(step);
    ObjectView object = inspect_object(step->vm, allocated.value.slot.ref);
    const char *what = object.is_array ? describe_object(step->vm, object.ref) : allocated.type_name;
    what = text_format(_("a new %s (%s in %s)"), what, text_size(object.size), describe_space(step->vm, object.space));
    return allocated.object_id == NO_OBJECT_ID ? what : text_format(_("#%u, %s"), allocated.object_id, what);
}

static const char *placement_remark(const ExplainedStep *step) {
    ObjectView object = inspect_object(step->vm, step_result(step).value.slot.ref);
    return explain_gc_placement(step->vm, object.space, object.size);
}

const char *explain_new(const ExplainedStep *step) {
    if (step->past)
        return text_format(_("made %s. No constructor has run yet."), new_object_text(step));
    return join_sentences(text_format(_("will allocate a blank %s."), step_constant_text(step)),
                          step_class_remark(step));
}

/* int[2][3][], as the source has it. */
static const char *format_array_dimensions(const ExplainedStep *step) {
    int dimensions = step->at.op == OP_multianewarray ? step->at.immediate : 1;
    const char *type = step->at.op == OP_newarray    ? describe_type(opcode_array_type(step->at.immediate))
                       : step->at.op == OP_anewarray ? text_format("%s[]", step_constant_text(step))
                                                     : step_constant_text(step);
    size_t element = strcspn(type, "[");
    const char *dimensions_text = text_format("%.*s", (int)element, type), *rest = type + element;
    for (int depth = dimensions; depth > 0 && *rest; depth--, rest += strlen("[]"))
        dimensions_text = text_format("%s[%d]", dimensions_text, step_operand(step, (uint32_t)depth).value.slot.i);
    return text_format("%s%s", dimensions_text, rest);
}

const char *explain_new_array(const ExplainedStep *step) {
    bool is_nested = step->at.op == OP_multianewarray && step->at.immediate > 1;
    if (!step->past)
        return text_format(is_nested ? _("will allocate a new %s, as an array of arrays.")
                                     : _("will allocate a new %s in the heap."),
                           format_array_dimensions(step));
    ValueSnapshot array = step_result(step);
    if (array.length == 0)
        return text_format(_("made %s, with no elements."), new_object_text(step));
    if (is_nested)
        return text_format(_("made %s, a new %s. Each row is an array of its own."), snapshot_format(array),
                           format_array_dimensions(step));
    ValueSnapshot first = value_snapshot_create(step->vm, inspect_element(step->vm, array.value.slot.ref, 0));
    return join_sentences(text_format(_("made %s, filled with %s."), new_object_text(step), snapshot_format(first)),
                          placement_remark(step));
}

/* ---- checkcast and instanceof ---- */

const char *explain_type_test(const ExplainedStep *step) {
    ValueSnapshot object = step_operand(step, 1);
    const char *tested_class_name = step_constant_text(step), *name = describe_snapshot(&object);
    bool is_cast = step->at.op == OP_checkcast;
    if (!object.type_name && is_cast)
        return FORMAT_IN_TENSE(step, _("let null pass as %s: null fits every reference type."),
                               _("will let null pass as %s: null fits every reference type."), tested_class_name);
    if (!object.type_name)
        return FORMAT_IN_TENSE(step, _("pushed 0 (false): null is no instance, not even of %s."),
                               _("will push 0 (false): null is no instance, not even of %s."), tested_class_name);
    if (!step->past)
        return text_format(_("will test whether %s, of class %s, is an instance of %s."), name, object.type_name,
                           tested_class_name);
    bool is_exact = object.type == step->effect.named_class;
    const char *reason = is_exact ? text_format(_("its class is %s"), tested_class_name)
                                  : text_format(_("%s is a kind of %s"), object.type_name, tested_class_name);
    if (is_cast)
        return text_format(_("let %s pass unchanged: %s."), name, reason);
    ValueSnapshot result = snapshot_format_as(step_result(step), 'Z');
    if (!result.value.slot.i)
        reason = g_str_equal(object.type_name, tested_class_name)
                     ? text_format(_("its class is another one that is also named %s"), tested_class_name)
                     : text_format(_("%s is not a kind of %s"), object.type_name, tested_class_name);
    return text_format(_("pushed %s for %s: %s."), snapshot_format(result), name, reason);
}
