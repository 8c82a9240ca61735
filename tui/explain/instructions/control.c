/* Branches, returns and monitors. */
#include "explain/instructions/step.h"

static const char *target_text(const ExplainedStep *step, uint32_t pc) {
    int line = inspect_line(step->view.method, pc);
    bool is_elsewhere = line > 0 && line != inspect_line(step->view.method, step->at.pc);
    return is_elsewhere ? text_format(_("PC %u (line %d)"), pc, line) : text_format("PC %u", pc);
}

/* ---- Branches ---- */

/* The operand stack does not tell a boolean from an int, but the instruction that pushed it may. */
static bool follows_boolean(const ExplainedStep *step) {
    Instruction previous = step_previous(step);
    const char *descriptor = NULL;
    if (previous.general == OP_iload)
        descriptor = inspect_variable(step->view.method, previous.local, previous.pc).descriptor;
    else if (previous.op == OP_getfield || previous.op == OP_getstatic || code_is_call(&previous))
        descriptor = inspect_constant(step->vm, step->owner, previous.index).descriptor;
    return previous.op == OP_instanceof || (descriptor && (*descriptor == 'Z' || g_str_has_suffix(descriptor, ")Z")));
}

static const char *explain_int_condition(const ExplainedStep *step) {
    static const char *const operators[] = {"==", "!=", "<", ">=", ">", "<="};
    bool with_zero = step->at.op <= OP_ifle;
    int condition = (int)step->at.op - (with_zero ? OP_ifeq : OP_if_icmpeq);
    int32_t a = step_get_popped(step, 0).value.slot.i, b = with_zero ? 0 : step_get_popped(step, 1).value.slot.i;
    if (step->at.op <= OP_ifne && (a == 0 || a == 1) && follows_boolean(step))
        return text_format(_("the condition is %s"), snapshot_format(snapshot_format_as(step_operand(step, 1), 'Z')));
    return text_format(step->effect.is_branch_taken ? _("%d %s %d is true") : _("%d %s %d is false"), a,
                       operators[condition], b);
}

static const char *explain_reference_condition(const ExplainedStep *step) {
    ValueSnapshot a = step_operand(step, 2), b = step_operand(step, 1);
    if (step->effect.is_branch_taken == (step->at.op == OP_if_acmpeq))
        return text_format(_("both references are %s"), snapshot_format(a));
    if (!a.type_name || !b.type_name)
        return text_format(_("%s is not null"), snapshot_format(a.type_name ? a : b));
    return text_format(_("%s and %s are two objects"), snapshot_format(a), snapshot_format(b));
}

static const char *explain_null_condition(const ExplainedStep *step) {
    ValueSnapshot value = step_operand(step, 1);
    return value.type_name ? text_format(_("%s is not null"), snapshot_format(value)) : _("the reference is null");
}

const char *explain_branch(const ExplainedStep *step) {
    const char *reason = step->at.op <= OP_if_icmple   ? explain_int_condition(step)
                         : step->at.op <= OP_if_acmpne ? explain_reference_condition(step)
                                                       : explain_null_condition(step);
    if (step->effect.is_branch_taken)
        return FORMAT_IN_TENSE(step, _("jumped to %s, because %s."), _("will jump to %s, because %s."),
                               target_text(step, step->effect.next_pc), reason);
    return FORMAT_IN_TENSE(step, _("did not jump, because %s."), _("will not jump, because %s."), reason);
}

const char *explain_jump(const ExplainedStep *step) {
    if (step->at.op == OP_ret)
        return FORMAT_IN_TENSE(step, _("left the subroutine for %s, the address in slot %u."),
                               _("will leave the subroutine for %s, the address in slot %u."),
                               snapshot_format(step_local(step, step->at.local)), step->at.local);
    const char *target = target_text(step, step->at.target);
    if (step->at.general == OP_jsr)
        return FORMAT_IN_TENSE(step, _("pushed the return address %u, and entered the subroutine at %s."),
                               _("will push the return address %u, and enter the subroutine at %s."),
                               (uint32_t)step->effect.value.slot.i, target);
    if (step->at.target <= step->at.pc)
        return FORMAT_IN_TENSE(step, _("jumped back to %s: this is how a loop repeats."),
                               _("will jump back to %s: this is how a loop repeats."), target);
    return FORMAT_IN_TENSE(step, _("jumped ahead to %s, skipping the code between."),
                           _("will jump ahead to %s, skipping the code between."), target);
}

const char *explain_switch(const ExplainedStep *step) {
    int32_t key = step_operand(step, 1).value.slot.i;
    const char *target = target_text(step, step->effect.next_pc);
    /* A tableswitch fills the gaps between its cases with the default's target. */
    if (step->effect.next_pc != step->at.target)
        return FORMAT_IN_TENSE(step, _("found case %d, and jumped to %s."), _("will find case %d, and jump to %s."),
                               key, target);
    return FORMAT_IN_TENSE(step, _("had no other target for %d, and took the default, %s."),
                           _("has no other target for %d, and will take the default, %s."), key, target);
}

/* ---- Returns ---- */

/* An instruction that waited for <clinit> is attempted again within the step that ends it. */
static const char *resumption_remark(const ExplainedStep *step) {
    if (!step->past || !step->caller.is_retrying || step->caller.is_native ||
        inspect_current_thread(step->vm) != step->thread)
        return NULL;
    FrameView top = inspect_frame(step->vm, inspect_thread(step->vm, step->thread).top);
    Instruction waiting = code_instruction_at(step->caller.method, step->caller.pc);
    bool has_completed =
        top.method == step->caller.method && top.depth == step->caller.depth && top.pc == waiting.pc + waiting.length;
    bool has_called = waiting.op == OP_invokestatic && top.depth == step->caller.depth + 1 && !top.is_vm_procedure &&
                      *inspect_method(top.method).name != '<';
    return has_completed || has_called
               ? text_format(_("Then the %s that waited for it ran."), opcode_info(waiting.op)->name)
               : NULL;
}

const char *explain_return(const ExplainedStep *step) {
    MethodView method = inspect_method(step->view.method);
    if (g_str_equal(method.name, "<clinit>"))
        return join_sentences(FORMAT_IN_TENSE(step, _("ended <clinit>, so %s is initialised."),
                                              _("will end <clinit>, and with it the initialisation of %s."),
                                              describe_class(method.owner)),
                              resumption_remark(step));
    const char *caller =
        step->caller.method && !step->caller.is_retrying ? describe_method(step->caller.method) : _("the JVM");
    const char *name = *method.name == '<' ? describe_method(step->view.method) : method.name, *sentence;
    if (step->at.op == OP_return) {
        sentence = FORMAT_IN_TENSE(step, _("popped the frame of %s, and went back to %s."),
                                   _("will pop the frame of %s, and go back to %s."), name, caller);
    } else {
        ValueSnapshot result = step_narrow_operand(step, step_get_popped(step, 0));
        sentence =
            FORMAT_IN_TENSE(step, _("popped the frame of %s, and handed %s to %s."),
                            _("will pop the frame of %s, and hand %s to %s."), name, snapshot_format(result), caller);
    }
    return join_sentences(sentence, step->past && (method.access & ACC_SYNCHRONIZED)
                                        ? _("A synchronized method leaves its monitor as it returns.")
                                        : NULL);
}

/* ---- Monitors ---- */

const char *explain_monitor(const ExplainedStep *step) {
    ValueSnapshot object = step_operand(step, 1);
    const char *name = snapshot_format(object), *thread = describe_thread(step->vm, step->thread);
    bool enters = step->at.op == OP_monitorenter;
    uint32_t entries = step->effect.monitor_entry_count;
    if (!enters && entries == 0)
        return FORMAT_IN_TENSE(step, _("unlocked %s, so another thread may take it."),
                               _("will unlock %s, so another thread may take it."), name);
    if (!enters)
        return FORMAT_IN_TENSE(step, _("counted the lock of %s down to %u, so %s still holds it."),
                               _("will count the lock of %s down to %u, so %s will still hold it."), name, entries,
                               thread);
    if (entries > 1)
        return FORMAT_IN_TENSE(step, _("counted the lock of %s up to %u: %s held it already."),
                               _("will count the lock of %s up to %u: %s holds it already."), name, entries, thread);
    const Thread *owner = step->past ? NULL : step->effect.blocking_thread;
    if (owner)
        return text_format(_("will block, because %s holds the lock of %s."), describe_thread(step->vm, owner), name);
    return FORMAT_IN_TENSE(step, _("locked %s for %s, as no other thread held it."),
                           _("will lock %s for %s, as no other thread holds it."), name, thread);
}

const char *explain_waiting(const ExplainedStep *step) {
    ThreadView thread = inspect_thread(step->vm, step->thread);
    const char *name = describe_thread(step->vm, step->thread);
    const char *object = snapshot_format(
        value_snapshot_create(step->vm, inspect_value(step->vm, 'L', (Slot){.ref = thread.waiting_on})));
    const Thread *owner = thread.waiting == WAIT_MONITOR ? inspect_monitor_owner(step->vm, thread.waiting_on) : NULL;
    if (owner)
        return text_format(_("%s is blocked: %s holds the lock of %s."), name, describe_thread(step->vm, owner),
                           object);
    switch (thread.waiting) {
    case WAIT_NONE: return NULL;
    case WAIT_NOTIFY: return text_format(_("%s waits to be notified on %s."), name, object);
    case WAIT_SLEEP: return text_format(_("%s is asleep."), name);
    case WAIT_CLASS:
        return text_format(_("%s waits for another thread to initialise %s."), name,
                           describe_class(thread.awaited_class));
    default: return text_format(_("%s is waiting."), name);
    }
}
