/* Determines the outcome of an instruction, and selects the sentence for it. */
#include "explain/explain.h"
#include "explain/instructions/step.h"

static const char *explain_throw(const ExplainedStep *step) {
    ValueSnapshot thrown = step_operand(step, 1);
    return text_format(_("will throw %s (%s), and the JVM will search for a handler."), describe_snapshot(&thrown),
                       thrown.type_name);
}

static const char *explain_by_family(const ExplainedStep *step) {
    switch (step->at.general) {
    case OP_aconst_null ... OP_ldc: return explain_constant(step);
    case OP_iload ... OP_aload: return explain_load(step);
    case OP_istore ... OP_astore: return explain_store(step);
    case OP_iaload ... OP_saload:
    case OP_iastore ... OP_sastore: return explain_element(step);
    case OP_pop ... OP_swap: return explain_shuffle(step);
    case OP_iadd ... OP_drem: return explain_arithmetic(step);
    case OP_ineg ... OP_dneg: return explain_negation(step);
    case OP_ishl ... OP_lushr: return explain_shift(step);
    case OP_iand ... OP_lxor: return explain_bitwise(step);
    case OP_iinc: return explain_increment(step);
    case OP_i2l ... OP_i2s: return explain_conversion(step);
    case OP_lcmp ... OP_dcmpg: return explain_comparison(step);
    case OP_ifeq ... OP_if_acmpne:
    case OP_ifnull ... OP_ifnonnull: return explain_branch(step);
    case OP_goto ... OP_ret: return explain_jump(step);
    case OP_tableswitch ... OP_lookupswitch: return explain_switch(step);
    case OP_ireturn ... OP_return: return explain_return(step);
    case OP_getstatic ... OP_putfield: return explain_field(step);
    case OP_invokevirtual ... OP_invokedynamic: return explain_call(step);
    case OP_new: return explain_new(step);
    case OP_newarray ... OP_anewarray:
    case OP_multianewarray: return explain_new_array(step);
    case OP_arraylength: return explain_length(step);
    case OP_athrow: return explain_throw(step);
    case OP_checkcast ... OP_instanceof: return explain_type_test(step);
    case OP_monitorenter ... OP_monitorexit: return explain_monitor(step);
    default: return step_tense(step, _("did nothing but move the PC on."), _("will do nothing but move the PC on."));
    }
}

static void add_sentence(Line *line, const ExplainedStep *step, Style style, const char *sentence) {
    line_format(line, STYLE_TITLE, "%s%s ", step->at.wide ? "wide " : "", opcode_info(step->at.op)->name);
    /* A full-width bracket brings its own space. */
    g_autoptr(GString) text = g_string_new(sentence);
    g_string_replace(text, "） ", "）", 0);
    line_add(line, style, text->str);
}

void explain_instruction_next(const Vm *vm, const Frame *frame, Line *line) {
    ExplainedStep step = {.vm = vm, .thread = inspect_current_thread(vm), .frame = frame};
    step.view = inspect_frame(step.vm, frame);
    step.caller = code_visible_caller(step.vm, frame);
    step.owner = inspect_method(step.view.method).owner;
    step.effect = inspect_get_next_effect(step.vm, step.thread);
    step.at = step.effect.instruction;
    if (step.effect.exception)
        add_sentence(
            line, &step, STYLE_WARNING,
            text_format(_("will throw %s: %s."), step_get_exception_name(&step), explain_exception_reason(&step)));
    else
        add_sentence(line, &step, STYLE_PLAIN, explain_by_family(&step));
}

/* ---- An instruction that threw ---- */

static bool reaches_step(const ExplainedStep *step, const EventRecord *event_record) {
    const Event *event = &event_record->event;
    return (event->kind == EVENT_UNWIND || event->kind == EVENT_CATCH) && event->thread == step->thread &&
           event->exception.method == step->view.method && event->exception.pc == step->at.pc;
}

/* The library's own exceptions are not among the events, but one tick of its code ends with the latest stop event. */
static const EventRecord *find_exception(const ExplainedStep *step) {
    for (size_t i = 0; i < step->past->event_count; i++)
        if (reaches_step(step, &step->past->events[i]))
            return &step->past->events[i];
    return reaches_step(step, &step->past->latest) ? &step->past->latest : NULL;
}

static const char *explain_handler(const ExplainedStep *step, const EventRecord *thrown) {
    const EventRecord *caught = thrown->event.kind == EVENT_CATCH ? thrown : step_trace_last(step->past, EVENT_CATCH);
    if (!caught || caught->event.thread != step->thread || caught->event.exception.row < 0)
        return text_format(_("%s has no handler for it."), describe_method(step->view.method));
    const Method *method = caught->event.exception.method;
    uint32_t pc = inspect_handler(method, (uint32_t)caught->event.exception.row).handler_pc;
    if (caught == thrown)
        return text_format(_("The handler at PC %u has it."), pc);
    if (!g_str_equal(caught->object.type_name, thrown->object.type_name))
        return text_format(_("It reached the handler at PC %u of %s as %s."), pc, describe_method(method),
                           caught->object.type_name);
    return text_format(_("The stack unwound to the handler at PC %u of %s."), pc, describe_method(method));
}

static const char *explain_exception(const ExplainedStep *step, const EventRecord *thrown) {
    const char *name = thrown->object.type_name;
    const char *reason = explain_exception_reason(step);
    if (reason && g_str_equal(step_get_exception_name(step), name))
        return text_format(_("threw %s: %s."), name, reason);
    if (step->at.op == OP_athrow)
        return text_format(_("threw %s (%s)."), describe_snapshot(&thrown->object), name);
    if (code_is_call(&step->at) && g_str_equal(name, "StackOverflowError"))
        return text_format(_("threw StackOverflowError: at depth %s, the stack has no room for %s."),
                           text_number(step->view.depth), call_target_text(step));
    if (thrown->message)
        name = text_format(_("%s (%s)"), name, thrown->message);
    if (code_is_call(&step->at))
        return text_format(_("got no result from %s, but %s."), call_target_text(step), name);
    return text_format(_("threw %s."), name);
}

/* ---- An instruction that has begun, and will be attempted again ---- */

static const char *explain_delay(const ExplainedStep *step) {
    const char *waiting = explain_waiting(step);
    if (waiting)
        return join_sentences(_("cannot go on yet."), waiting);
    const Frame *top = inspect_thread(step->vm, step->thread).top;
    MethodView running = inspect_method(inspect_frame(step->vm, top).method);
    if (top == step->frame || running.is_vm_procedure)
        return _("has begun, but the JVM has work of its own to do first.");
    if (g_str_equal(running.name, "<clinit>"))
        return text_format(_("must wait: it needs %s initialised, so <clinit> runs first."),
                           describe_class(running.owner));
    return text_format(_("must wait while the JVM runs %s for it."),
                       describe_method(inspect_frame(step->vm, top).method));
}

/* Sets `frame` if that is still on its thread's stack, and returns the one above it. */
static const Frame *find_frame(ExplainedStep *step) {
    const Thread *thread = inspect_next_thread(step->vm, NULL);
    while (thread && thread != step->thread)
        thread = inspect_next_thread(step->vm, thread);
    if (!thread || step->past->frame_ended)
        return NULL;
    const Frame *above = NULL;
    for (const Frame *frame = inspect_thread(step->vm, thread).top; frame;) {
        FrameView view = inspect_frame(step->vm, frame);
        if (frame == step->past->before.frame && view.method == step->view.method)
            step->frame = frame;
        if (step->frame || view.depth < step->view.depth)
            break;
        above = frame;
        frame = view.caller;
    }
    return above;
}

static const char *explain_outcome(const ExplainedStep *step, const Frame *above) {
    Flow flow = opcode_info(step->at.op)->flow;
    if (flow == FLOW_RETURN && !step->effect.exception)
        return explain_return(step);
    FrameView now = step->frame ? inspect_frame(step->vm, step->frame) : (FrameView){0};
    bool has_stayed = step->frame && now.pc == step->at.pc;
    if (has_stayed && (now.is_retrying || (above && inspect_frame(step->vm, above).is_vm_procedure)))
        return explain_delay(step);
    if (has_stayed && above && code_is_call(&step->at))
        return explain_call_in_progress(step, above);
    /* In a long call, the exception can come after the end of the step trace. */
    if (!step->frame || flow == FLOW_THROW || flow == FLOW_RETURN ||
        (flow == FLOW_NEXT && now.pc != step->at.pc + step->at.length))
        return _("ended with an exception.");
    const char *sentence = explain_by_family(step);
    if (step_resolved(step) && step->at.general != OP_ldc && step->at.op != OP_invokedynamic)
        return join_sentences(sentence, text_format(_("Pool entry cp%u is now resolved."), step->at.index));
    return sentence;
}

void explain_instruction_done(const Run *run, Line *line) {
    const StepTrace *past = &run->step_trace;
    ExplainedStep step = {.vm = run->vm,
                          .past = past,
                          .thread = past->before.thread,
                          .view = past->before.view,
                          .caller = past->before.caller,
                          .owner = inspect_method(past->before.view.method).owner,
                          .at = past->before.instruction,
                          .effect = past->before.effect};
    const Frame *above = find_frame(&step);
    const EventRecord *thrown = find_exception(&step);
    const char *sentence = thrown ? join_sentences(explain_exception(&step, thrown), explain_handler(&step, thrown))
                                  : explain_outcome(&step, above);
    if (past->counts[EVENT_GC])
        sentence = join_sentences(sentence, _("The collector ran during this step."));
    const Thread *current = inspect_current_thread(step.vm);
    if (current != step.thread)
        sentence =
            join_sentences(sentence, text_format(_("Now it is the turn of %s."), describe_thread(step.vm, current)));
    add_sentence(line, &step, thrown ? STYLE_WARNING : STYLE_PLAIN, sentence);
}
