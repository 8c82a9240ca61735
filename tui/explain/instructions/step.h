/* One instruction, as the subject of a sentence: about to run, or just run.
 *
 * Operands and variables are those from before it ran, in either tense. Nothing is evaluated here: the core predicts
 * `effect`, and a result is read from the frame afterwards. A sentence is given without its subject, which is the
 * instruction's name. */
#pragma once

#include "base/translate.h"
#include "debugger/code.h"
#include "debugger/describe.h"
#include "jvmscope/descriptor.h"
#include "jvmscope/inspect_effect.h"
#include "jvmscope/inspect_link.h"

typedef struct ExplainedStep {
    const Vm *vm;
    const StepTrace *past; /* NULL if it has yet to run */
    const Thread *thread;
    const Frame *frame; /* NULL if it has been popped */
    FrameView view, caller;
    const Class *owner;
    Instruction at;
    InstructionEffect effect;
} ExplainedStep;

__attribute__((format_arg(2), format_arg(3))) const char *step_tense(const ExplainedStep *step, const char *done,
                                                                     const char *next);
#define FORMAT_IN_TENSE(step, done, next, ...) text_format(step_tense(step, done, next), __VA_ARGS__)

/* The value that starts `depth` slots below the top of the operand stack: 1 for an int on top, 2 for a long. */
ValueSnapshot step_operand(const ExplainedStep *step, uint32_t depth);

/* The operand with this `index` among those that opcodes.def lists for the instruction, the deepest first. */
ValueSnapshot step_get_popped(const ExplainedStep *step, int index);

/* An operand that the instruction stores or returns, narrowed as `effect.value` is. */
ValueSnapshot step_narrow_operand(const ExplainedStep *step, ValueSnapshot operand);

ValueSnapshot step_local(const ExplainedStep *step, uint32_t slot);

/* What it has left on top of the operand stack. */
ValueSnapshot step_result(const ExplainedStep *step);

ConstantView step_constant(const ExplainedStep *step);
const char *step_constant_text(const ExplainedStep *step);

/* The instruction that stands before it in the code; a nop if it is the first. */
Instruction step_previous(const ExplainedStep *step);

/* The class of an object, or NULL if that may have been unloaded. */
const Class *step_class_of(const ExplainedStep *step, const ValueSnapshot *object);

/* Whether an object of the present position is that one. */
bool step_is_object(const ExplainedStep *step, const ValueSnapshot *snapshot, Ref object);

/* Whether its pool entry was resolved in this step. */
bool step_resolved(const ExplainedStep *step);

/* For an instruction yet to run: that its class must first be loaded or initialised, or NULL. */
const char *step_class_remark(const ExplainedStep *step);

/* An int as a variable whose descriptor starts with `type` holds it. */
ValueSnapshot snapshot_format_as(ValueSnapshot snapshot, char type);

/* 3, 97 'a', 1 (true), null, #2, #3 "text". */
const char *snapshot_format(ValueSnapshot snapshot);

/* "1", "1 and 2", "1, 2 and 3". */
const char *list_text(const char *const *items, int count);

/* ---- The sentences, by family. In the past tense the instruction has completed. ---- */

const char *explain_constant(const ExplainedStep *step);
const char *explain_load(const ExplainedStep *step);
const char *explain_store(const ExplainedStep *step);
const char *explain_increment(const ExplainedStep *step);
const char *explain_shuffle(const ExplainedStep *step);

const char *explain_arithmetic(const ExplainedStep *step);
const char *explain_negation(const ExplainedStep *step);
const char *explain_shift(const ExplainedStep *step);
const char *explain_bitwise(const ExplainedStep *step);
const char *explain_conversion(const ExplainedStep *step);
const char *explain_comparison(const ExplainedStep *step);

const char *explain_branch(const ExplainedStep *step);
const char *explain_jump(const ExplainedStep *step);
const char *explain_switch(const ExplainedStep *step);
const char *explain_return(const ExplainedStep *step);
const char *explain_monitor(const ExplainedStep *step);

const char *explain_field(const ExplainedStep *step);
const char *explain_element(const ExplainedStep *step);
const char *explain_length(const ExplainedStep *step);
const char *explain_new(const ExplainedStep *step);
const char *explain_new_array(const ExplainedStep *step);
const char *explain_type_test(const ExplainedStep *step);

const char *explain_call(const ExplainedStep *step);

/* A call that has not returned: `callee` is the frame above the step's. */
const char *explain_call_in_progress(const ExplainedStep *step, const Frame *callee);

/* The method that a call runs or, failing that, the one that it names. */
const char *call_target_text(const ExplainedStep *step);

/* How many slots a call takes for its arguments, without the receiver. */
uint32_t call_argument_slot_count(const ExplainedStep *step);

/* Why the step's thread cannot run, or NULL if it can. */
const char *explain_waiting(const ExplainedStep *step);

/* The simple name of `effect.exception`, or NULL if there is none. */
const char *step_get_exception_name(const ExplainedStep *step);

/* Why the instruction throws `effect.exception`. NULL if the reason names a class that may have been unloaded. */
const char *explain_exception_reason(const ExplainedStep *step);
