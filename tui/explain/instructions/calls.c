/* The five invoke instructions: which method, why that one, and what came of it. */
#include <string.h>

#include "explain/instructions/step.h"

#define ARGUMENTS_SHOWN 4
#define OUTPUT_SHOWN 200

uint32_t call_argument_slot_count(const ExplainedStep *step) {
    return (uint32_t)descriptor_argument_slots(step_constant(step).descriptor);
}

static const char *arguments_text(const ExplainedStep *step) {
    const char *text = "";
    int count = 0;
    uint32_t depth = call_argument_slot_count(step);
    for (const char *type = step_constant(step).descriptor + 1; *type != ')'; type = descriptor_next(type)) {
        if (count == ARGUMENTS_SHOWN)
            return text_format("%s, …", text);
        ValueSnapshot argument = snapshot_format_as(step_operand(step, depth), *type);
        depth -= (uint32_t)descriptor_slots(*type);
        const char *shown = *type == 'Z' ? (argument.value.slot.i ? "true" : "false") : snapshot_format(argument);
        text = text_format("%s%s%s", text, count++ ? ", " : "", shown);
    }
    return text;
}

static ValueSnapshot get_receiver(const ExplainedStep *step) {
    bool has_receiver = step->at.op != OP_invokestatic && step->at.op != OP_invokedynamic;
    return has_receiver ? step_operand(step, call_argument_slot_count(step) + 1)
                        : (ValueSnapshot){.object_id = NO_OBJECT_ID};
}

/* The classes behind lambdas have names that mean nothing to a reader. */
static bool is_hidden(const ExplainedStep *step, const Method *method) {
    return inspect_class(step->vm, inspect_method(method).owner).is_hidden;
}

const char *call_target_text(const ExplainedStep *step) {
    const Method *target = step->effect.selected_method;
    return target && !is_hidden(step, target) ? describe_method(target) : step_constant_text(step);
}

/* "Math.max(1, 2)", "Dog.speak() on #2" */
static const char *call_text(const ExplainedStep *step) {
    const char *call = text_format("%s(%s)", call_target_text(step), arguments_text(step));
    ValueSnapshot receiver = get_receiver(step);
    return receiver.object_id == NO_OBJECT_ID ? call : text_format(_("%s on #%u"), call, receiver.object_id);
}

/* Why this method runs, where that is not simply the one that the instruction names. */
static const char *explain_selection(const ExplainedStep *step) {
    const Method *target = step->effect.selected_method;
    if (!target || is_hidden(step, target) || step->at.op == OP_invokestatic || *inspect_method(target).name == '<')
        return NULL;
    MethodView chosen = inspect_method(target);
    if (step->at.op == OP_invokespecial)
        return chosen.access & ACC_PRIVATE ? NULL : _("The object's own class has no say in such a call.");
    const Method *linked = step->effect.resolved_method;
    ValueSnapshot receiver = get_receiver(step);
    if (!chosen.is_user)
        return NULL;
    if (chosen.owner != receiver.type && !(chosen.access & ACC_PRIVATE))
        return text_format(_("Its class, %s, inherits that method."), receiver.type_name);
    if (linked == target)
        return NULL;
    return text_format(inspect_method(linked).access & ACC_ABSTRACT ? _("Its class, %s, implements %s.")
                                                                    : _("Its class, %s, overrides %s."),
                       receiver.type_name, describe_method(linked));
}

/* ---- invokedynamic ---- */

static ConstantView get_bootstrap_method(const ExplainedStep *step) {
    return inspect_constant(step->vm, step->owner, inspect_bootstrap_method(step->owner, step->at.index));
}

static const char *explain_lambda(const ExplainedStep *step) {
    const char *interface = describe_type(descriptor_result(step_constant(step).descriptor));
    const char *body =
        describe_constant(step->vm, step->owner, inspect_bootstrap_argument(step->owner, step->at.index, 1));
    const char *sentence = step->past ? text_format(_("pushed %s, the %s that runs %s."),
                                                    snapshot_format(step_result(step)), interface, body)
                                      : text_format(_("will push the %s that runs %s."), interface, body);
    return join_sentences(
        sentence, call_argument_slot_count(step) ? text_format(_("It captures %s."), arguments_text(step)) : NULL);
}

static const char *explain_call_site(const ExplainedStep *step) {
    const char *factory = get_bootstrap_method(step).class_name, *arguments = arguments_text(step);
    if (g_str_equal(factory, "java/lang/invoke/LambdaMetafactory"))
        return explain_lambda(step);
    if (g_str_equal(factory, "java/lang/invoke/StringConcatFactory"))
        return step->past ? text_format(_("joined the parts into the String %s."), snapshot_format(step_result(step)))
                          : text_format(_("will build a String from fixed text, if any, and %s."), arguments);
    const char *call = text_format("%s(%s)", step_constant(step).name, arguments);
    char result = *descriptor_result(step_constant(step).descriptor);
    if (step->past && result != 'V')
        return text_format(_("ran the call site %s, which returned %s."), call,
                           snapshot_format(snapshot_format_as(step_result(step), result)));
    return FORMAT_IN_TENSE(step, _("ran the call site %s."), _("will run the call site %s."), call);
}

static const char *explain_dynamic(const ExplainedStep *step) {
    const char *factory = describe_type(text_format("L%s;", get_bootstrap_method(step).class_name));
    return join_sentences(explain_call_site(step),
                          step_resolved(step) ? text_format(_("First, %s linked this call site."), factory) : NULL);
}

/* ---- The other four ---- */

static const char *output_text(const ExplainedStep *step) {
    const char *text = "";
    for (size_t i = 0; i < step->past->event_count && strlen(text) < OUTPUT_SHOWN; i++) {
        const Event *event = &step->past->events[i].event;
        if (event->kind == EVENT_OUTPUT && event->thread == step->thread)
            text = text_format("%s%.*s", text, (int)event->output.text.size, (const char *)event->output.text.data);
    }
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    return *text ? snapshot_format((ValueSnapshot){.object_id = NO_OBJECT_ID, .text = valid}) : NULL;
}

/* A test framework is not the user's code either, but the application class loader defines it. */
static bool is_jdk_method(const Vm *vm, const Method *method) {
    return !inspect_method(method).is_user &&
           inspect_loader(vm, inspect_class(vm, inspect_method(method).owner).loader).is_library;
}

/* The whole call was part of the step, so none of the user's bytecode ran in it. */
static const char *explain_completed_call(const ExplainedStep *step) {
    const Method *target = step->effect.selected_method;
    char result = *descriptor_result(step_constant(step).descriptor);
    const char *output = output_text(step);
    if (target && g_str_equal(describe_method(target), "Object.<init>"))
        return text_format(_("ran Object.<init> on %s, where every chain of constructors ends."),
                           snapshot_format(get_receiver(step)));
    if (output && result == 'V')
        return text_format(_("ran %s, which wrote %s."), call_target_text(step), output);
    if (result != 'V')
        return text_format(_("ran %s, which returned %s."), call_text(step),
                           snapshot_format(snapshot_format_as(step_result(step), result)));
    bool is_library = target && is_jdk_method(step->vm, target) && !is_hidden(step, target);
    return text_format(is_library ? _("ran %s in the JDK, as one step.") : _("ran %s, as one step."), call_text(step));
}

const char *explain_call(const ExplainedStep *step) {
    if (step->at.op == OP_invokedynamic)
        return explain_dynamic(step);
    if (step->past)
        return explain_completed_call(step);
    const char *remark = step->at.op == OP_invokestatic ? step_class_remark(step) : NULL;
    return join_sentences(text_format(_("will call %s."), call_text(step)), remark);
}

const char *explain_call_in_progress(const ExplainedStep *step, const Frame *callee) {
    const Frame *top = inspect_thread(step->vm, step->thread).top;
    FrameView running = inspect_frame(step->vm, top);
    const char *waiting = explain_waiting(step);
    const char *call = step->at.op == OP_invokedynamic
                           ? text_format("%s(%s)", step_constant(step).name, arguments_text(step))
                           : call_text(step);
    if (top != callee && running.is_user && !running.is_native) {
        FrameView called = inspect_frame(step->vm, callee);
        const char *format = !called.is_hidden && is_jdk_method(step->vm, called.method)
                                 ? _("called %s, and the JDK called back %s.")
                                 : _("called %s, which led to %s.");
        return join_sentences(text_format(format, call, describe_method(running.method)), waiting);
    }
    if (top != callee || waiting || running.is_hidden)
        return join_sentences(text_format(_("called %s, which has not returned yet."), call), waiting);
    const char *remark = inspect_method(running.method).access & ACC_BRIDGE
                             ? _("That is a bridge method, which javac made to pass the call on.")
                             : explain_selection(step);
    if (!remark && running.lock && inspect_monitor_owner(step->vm, running.lock) == step->thread)
        remark = _("It is synchronized, so it has entered a monitor.");
    if (!remark && step_resolved(step))
        remark = text_format(_("Pool entry cp%u is now resolved."), step->at.index);
    return join_sentences(text_format(_("pushed a frame for %s."), call), remark);
}
