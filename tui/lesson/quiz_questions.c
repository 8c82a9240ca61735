/* Makes a question of the next instruction. Each wrong choice is what one common mistake would lead to. */
#include <string.h>

#include "commands/expression/expression.h"
#include "debugger/code.h"
#include "debugger/command.h"
#include "debugger/describe.h"
#include "debugger/session.h"
#include "explain/gc.h"
#include "lesson/quiz.h"

#define MOST_CHOICES 4

/* The step has been taken, so the VM shows its outcome and the step trace what came before. */
typedef struct Trial {
    const Vm *vm;
    const FrameCopy *before;
    const Instruction *instruction;
    const char *name; /* of the instruction, with its operands */
    const Frame *frame;
    FrameView after;
    Question *question;
} Trial;

/* The first that is added is the right one. */
static void add_choice(Trial *trial, const char *label, const char *why) {
    Question *question = trial->question;
    for (int i = 0; i < question->count; i++)
        if (g_str_equal(question->choices[i].label, label))
            return;
    if (question->count < MOST_CHOICES)
        question->choices[question->count++] = (Choice){g_strdup(label), g_strdup(why)};
}

/* ---- The operand stack ---- */

static const char *join(const char *lower, const char *upper) {
    return *lower && *upper ? text_format("%s, %s", lower, upper) : *lower ? lower : upper;
}

static const char *format_operands_before(const Trial *trial, uint32_t first, uint32_t end) {
    const char *text = "";
    for (uint32_t i = first; i < end; i += value_width(trial->before->operands[i].value))
        text = join(text, describe_snapshot(&trial->before->operands[i]));
    return text;
}

static const char *format_operands_after(const Trial *trial, uint32_t first) {
    const char *text = "";
    while (first < trial->after.operand_count) {
        ValueSnapshot snapshot = value_snapshot_create(trial->vm, inspect_operand(trial->vm, trial->frame, first));
        text = join(text, describe_snapshot(&snapshot));
        first += value_width(snapshot.value);
    }
    return text;
}

static void add_stack(Trial *trial, const char *operands_text, const char *why) {
    add_choice(trial, *operands_text ? operands_text : _("nothing"), why);
}

static void add_swapped(Trial *trial, const char *unchanged, uint32_t base) {
    Opcode op = trial->instruction->op;
    if (op != OP_isub && op != OP_idiv && op != OP_irem)
        return;
    const ValueSnapshot *operands = trial->before->operands + base;
    Value result = inspect_evaluate_operation(op, operands[1].value, operands[0].value);
    if (result.kind == KIND_UNSET)
        return;
    add_stack(trial, join(unchanged, text_format("%d", result.slot.i)),
              _("That has the operands the wrong way round. The one that was pushed first is on the left."));
}

static void ask_about_stack(Trial *trial) {
    const Instruction *instruction = trial->instruction;
    uint32_t height = trial->before->view.operand_count;
    uint32_t base = trial->after.operand_count - code_pushed_slots(trial->vm, trial->after.method, instruction);
    const char *unchanged = format_operands_before(trial, 0, base);
    const char *popped = format_operands_before(trial, base, height);
    const char *pushed = format_operands_after(trial, base);
    trial->question = question_create(
        text_format(_("After `%s`, what will the operand stack hold, from bottom to top?"), trial->name));
    add_stack(trial, join(unchanged, pushed), NULL);
    if (*popped) {
        add_stack(trial, join(join(unchanged, popped), pushed),
                  _("An instruction pops the operands that it uses. They do not stay on the stack."));
        add_swapped(trial, unchanged, base);
        if (*pushed)
            add_stack(trial, unchanged, _("The result is pushed. Only a store would move it into a variable."));
        else
            add_stack(trial, "", _("It pops only what it needs. What lies below stays."));
        return;
    }
    if (code_uses_local(instruction))
        add_stack(trial, join(unchanged, text_format("%u", instruction->local)),
                  _("That is the number of the slot. What is pushed is the value in it."));
    add_stack(trial, join(pushed, unchanged), _("A new value goes on top of those that are there."));
    add_stack(trial, pushed, _("A push overwrites nothing. What was on the stack stays, below the new value."));
}

/* ---- Jumps, iinc, calls and new objects ---- */

static void add_pc(Trial *trial, uint32_t pc, const char *why) {
    add_choice(trial, text_format("PC %u", pc), why);
}

static void ask_about_jump(Trial *trial) {
    const Instruction *instruction = trial->instruction;
    trial->question = question_create(text_format(_("After `%s`, where will the PC be?"), trial->name));
    add_pc(trial, trial->after.pc, NULL);
    if (opcode_info(instruction->op)->flow == FLOW_SWITCH) {
        add_pc(trial, instruction->target, _("That is the default, which is taken only when no case has the key."));
        for (uint32_t i = 0; i < instruction->case_count; i++)
            add_pc(trial, bytecode_case_target(instruction, i),
                   text_format(_("That is where the key %d leads."), bytecode_case_key(instruction, i)));
        return;
    }
    add_pc(trial, instruction->target, _("It jumps there only if its condition is true, and this time it is false."));
    add_pc(trial, instruction->pc + instruction->length,
           _("It goes on to the next instruction only if its condition is false, and this time it is true."));
    add_pc(trial, instruction->pc + 1, _("The PC counts bytes, and that byte is part of this very instruction."));
}

static void ask_about_increment(Trial *trial) {
    uint16_t slot = trial->instruction->local;
    ValueSnapshot now = value_snapshot_create(trial->vm, inspect_local(trial->vm, trial->frame, slot).value);
    trial->question = question_create(text_format(_("After `%s`, what will slot %u hold?"), trial->name, slot));
    add_choice(trial, describe_snapshot(&now), NULL);
    add_choice(trial, describe_snapshot(&trial->before->locals[slot]),
               _("iinc changes the slot at once, with no help from the operand stack."));
    add_choice(trial, text_format("%d", trial->instruction->immediate),
               _("That constant is added to what the slot holds. It does not replace it."));
}

static void ask_about_call(Trial *trial) {
    const InstructionEffect *effect = &trial->before->effect;
    if (trial->after.method != effect->selected_method)
        return;
    trial->question = question_create(text_format(_("Which method will `%s` run?"), trial->name));
    add_choice(trial, describe_method(trial->after.method), NULL);
    add_choice(
        trial, describe_method(effect->resolved_method),
        _("That is only the method that the instruction names. The class of the object decides which one runs."));
}

static void ask_about_space(Trial *trial) {
    const Vm *vm = trial->vm;
    ObjectView allocated =
        inspect_object(vm, inspect_operand(vm, trial->frame, trial->after.operand_count - 1).slot.ref);
    trial->question = question_create(text_format(_("Where will `%s` put the new object?"), trial->name));
    add_choice(trial, describe_space(vm, allocated.space), NULL);
    add_choice(trial, _("in the frame"), _("A frame holds only a reference. The object itself is on the heap."));
    if (inspect_space(vm, allocated.space).kind == SPACE_KIND_EDEN)
        add_choice(trial, describe_space_of_kind(vm, SPACE_KIND_OLD),
                   _("An object starts in Old only if it is very large, or if no room can be made in Eden."));
    else
        add_choice(trial, describe_space_of_kind(vm, SPACE_KIND_EDEN),
                   explain_gc_placement(vm, allocated.space, allocated.size));
}

/* ---- Choosing ---- */

typedef void Asker(Trial *trial);

static Asker *select_asker(const Vm *vm, const InstructionEffect *effect) {
    if (effect->exception)
        return NULL;
    Opcode op = effect->instruction.general;
    Flow flow = opcode_info(op)->flow;
    if (flow == FLOW_BRANCH || flow == FLOW_SWITCH)
        return ask_about_jump;
    if (op == OP_iinc)
        return ask_about_increment;
    if (op == OP_new || op == OP_newarray || op == OP_anewarray)
        return ask_about_space;
    /* A call into the library is not tried out: it may take long, or ask for input. */
    if (op == OP_invokevirtual || op == OP_invokeinterface)
        return effect->named_class && inspect_class(vm, effect->named_class).is_user ? ask_about_call : NULL;
    bool is_shuffle = op >= OP_dup && op <= OP_swap;
    bool is_plain = (op >= OP_iload && op <= OP_dcmpg && op != OP_aload) || op == OP_getfield || op == OP_putfield ||
                    op == OP_arraylength || op == OP_instanceof;
    return is_plain && !is_shuffle ? ask_about_stack : NULL;
}

static Question *try_step(Session *session, Asker *ask, const char *name) {
    const StepTrace *step_trace = &session->run.step_trace;
    const Thread *thread = inspect_current_thread(session->run.vm);
    if (session_goto(session, (PositionName){session->run.position.name.step + 1, 0}) != MOVE_ARRIVED ||
        session->run.position.stop != VM_PAUSED || inspect_current_thread(session->run.vm) != thread ||
        step_trace->counts[EVENT_THROW] > 0)
        return NULL;
    Trial trial = {session->run.vm, &step_trace->before, &step_trace->before.instruction, name,
                   .frame = inspect_thread(session->run.vm, thread).top};
    trial.after = inspect_frame(session->run.vm, trial.frame);
    if ((ask == ask_about_call ? trial.after.caller : trial.frame) == step_trace->before.frame)
        ask(&trial);
    return trial.question;
}

Question *quiz_question(Session *session) {
    if (session->run.position.stop != VM_PAUSED || !vm_at_step(session->run.vm))
        return NULL;
    FrameView top =
        inspect_frame(session->run.vm, inspect_thread(session->run.vm, inspect_current_thread(session->run.vm)).top);
    InstructionEffect effect = inspect_get_next_effect(session->run.vm, inspect_current_thread(session->run.vm));
    Instruction instruction = effect.instruction;
    Asker *ask = select_asker(session->run.vm, &effect);
    if (!ask)
        return NULL;
    Line name = line_of(STYLE_PLAIN, opcode_info(instruction.op)->name);
    if (opcode_info(instruction.op)->operands != OPERANDS_NONE)
        describe_operands(&name, session->run.vm, top.method, &instruction);
    Position position = session->run.position;
    Question *question = try_step(session, ask, line_text(&name));
    session_goto_position_index(session, position.position_index);
    if (question && question->count < 2)
        g_clear_pointer(&question, question_destroy);
    if (question) {
        /* The same position always gets the same order, and neighbours get unrelated ones. */
        g_autoptr(GRand) random = g_rand_new_with_seed((guint32)position.name.step);
        question->right = g_rand_int_range(random, 0, question->count);
        Choice right = question->choices[0];
        question->choices[0] = question->choices[question->right];
        question->choices[question->right] = right;
    }
    return question;
}
