#include "explain/instructions/step.h"

#define QUOTED_CHARACTERS 20

const char *step_tense(const ExplainedStep *step, const char *done, const char *next) {
    return step->past ? done : next;
}

ValueSnapshot step_operand(const ExplainedStep *step, uint32_t depth) {
    if (depth == 0 || depth > step->view.operand_count)
        return (ValueSnapshot){.object_id = NO_OBJECT_ID};
    uint32_t slot = step->view.operand_count - depth;
    return step->past ? step->past->before.operands[slot]
                      : value_snapshot_create(step->vm, inspect_operand(step->vm, step->frame, slot));
}

ValueSnapshot step_get_popped(const ExplainedStep *step, int index) {
    uint32_t depth = 0;
    for (const char *type = opcode_info(step->at.op)->pops + index; *type; type++)
        depth += (uint32_t)descriptor_slots(*type);
    return step_operand(step, depth);
}

ValueSnapshot step_narrow_operand(const ExplainedStep *step, ValueSnapshot operand) {
    if (step->effect.value.kind == KIND_INT)
        operand.value = step->effect.value;
    return operand;
}

ValueSnapshot step_local(const ExplainedStep *step, uint32_t slot) {
    return step->past ? step->past->before.locals[slot]
                      : value_snapshot_create(step->vm, inspect_local(step->vm, step->frame, slot).value);
}

ValueSnapshot step_result(const ExplainedStep *step) {
    uint32_t slot =
        inspect_frame(step->vm, step->frame).operand_count - code_pushed_slots(step->vm, step->view.method, &step->at);
    return value_snapshot_create(step->vm, inspect_operand(step->vm, step->frame, slot));
}

ConstantView step_constant(const ExplainedStep *step) {
    return inspect_constant(step->vm, step->owner, step->at.index);
}

const char *step_constant_text(const ExplainedStep *step) {
    return describe_constant(step->vm, step->owner, step->at.index);
}

Instruction step_previous(const ExplainedStep *step) {
    return step->at.pc ? code_instruction_at(step->view.method, step->at.pc - 1) : (Instruction){0};
}

const Class *step_class_of(const ExplainedStep *step, const ValueSnapshot *object) {
    return step->past && step->past->counts[EVENT_UNLOAD] ? NULL : object->type;
}

bool step_is_object(const ExplainedStep *step, const ValueSnapshot *snapshot, Ref object) {
    if (!object || !snapshot->type_name)
        return false;
    if (snapshot->object_id != NO_OBJECT_ID)
        return inspect_object_id(step->vm, object) == snapshot->object_id;
    return snapshot->value.slot.ref == object && !(step->past && step->past->counts[EVENT_GC]);
}

bool step_resolved(const ExplainedStep *step) {
    for (size_t i = 0; step->past && i < step->past->event_count; i++) {
        const Event *event = &step->past->events[i].event;
        if (event->kind == EVENT_RESOLVE && event->resolve.type == step->owner &&
            event->resolve.index == step->at.index)
            return true;
    }
    return false;
}

const char *step_class_remark(const ExplainedStep *step) {
    if (step->past)
        return NULL;
    if (step->effect.uninitialized_class)
        return text_format(_("%s must be initialised first."), describe_class(step->effect.uninitialized_class));
    const char *name = step_constant(step).class_name;
    if (step->effect.named_class || *name == '[' || inspect_find_class(step->vm, name))
        return NULL;
    return text_format(_("%s must be loaded first."), describe_type(text_format("L%s;", name)));
}

ValueSnapshot snapshot_format_as(ValueSnapshot snapshot, char type) {
    snapshot.value = inspect_narrow_value(snapshot.value, type);
    return snapshot;
}

const char *snapshot_format(ValueSnapshot snapshot) {
    if (snapshot.value.kind == KIND_INT && snapshot.value.type == 'Z')
        return text_format("%d (%s)", snapshot.value.slot.i, snapshot.value.slot.i ? "true" : "false");
    if (snapshot.text) {
        const char *text = snapshot.text;
        if (g_utf8_strlen(text, -1) > QUOTED_CHARACTERS)
            text = text_format("%.*s…", (int)(g_utf8_offset_to_pointer(text, QUOTED_CHARACTERS) - text), text);
        return snapshot.object_id == NO_OBJECT_ID ? describe_quoted(text)
                                                  : text_format("#%u %s", snapshot.object_id, describe_quoted(text));
    }
    if (snapshot.symbol)
        return snapshot.object_id == NO_OBJECT_ID ? snapshot.symbol
                                                  : text_format("#%u %s", snapshot.object_id, snapshot.symbol);
    if (snapshot.type_name && snapshot.object_id == NO_OBJECT_ID)
        return text_format(_("a library %s"), snapshot.type_name);
    return describe_snapshot(&snapshot);
}

const char *list_text(const char *const *items, int count) {
    const char *text = count ? items[0] : "";
    for (int i = 1; i < count; i++)
        text = text_format(i == count - 1 ? C_("list", "%s and %s") : C_("list", "%s, %s"), text, items[i]);
    return text;
}
