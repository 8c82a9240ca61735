/* A data-flow analysis tracks the objects of one allocation site through the slots of its method, and into the methods
 * that they are passed to, until it reaches a fixed point. The abstract value of a slot tells whether it may hold a
 * tracked object, and the exact class of any new object in it, which devirtualises the calls on that object. */
#include "compiler/escape_analysis.h"

#include <stdlib.h>

#include "classfile/bytecode.h"
#include "classfile/descriptor.h"
#include "classfile/typeflow.h"
#include "runtime/oop_maps.h"
#include "runtime/stack_allocation.h"

#define MAX_CALL_DEPTH 8
#define MAX_WORK 50000
#define MAX_STATE_SLOTS (1 << 20)
#define MAX_CLASSES 127

typedef struct AbstractValue {
    bool is_tracked : 1;
    uint8_t exact_class : 7; /* an index into SiteAnalysis.classes, or 0 */
} AbstractValue;

typedef struct SiteAnalysis {
    Vm *vm;
    uint32_t site;
    const Class *allocated_class; /* null for an array */
    const Class *classes[MAX_CLASSES + 1];
    uint32_t class_count, work;
    EscapeView result;
} SiteAnalysis;

/* One method, with one set of arguments. */
typedef struct MethodAnalysis {
    SiteAnalysis *site_analysis;
    const Method *method;
    TypeFlow *flow;
    int depth;
    size_t width;          /* variables, and then the operand stack */
    AbstractValue *states; /* before each instruction */
    enum __attribute__((packed)) { UNREACHED, PENDING, DONE } * marks;
    AbstractValue *slots, *top; /* after the current instruction */
    Instruction instruction;
    bool returns_tracked;
} MethodAnalysis;

static bool analyze_method(MethodAnalysis *analysis, const AbstractValue *arguments);

/* Returns false, which ends the analysis. Each caller then replaces the PC by that of its call. */
static bool record_escape(MethodAnalysis *analysis, EscapeReason reason) {
    analysis->site_analysis->result =
        (EscapeView){reason, analysis->instruction.pc, analysis->depth > 0 ? analysis->method : nullptr, false};
    return false;
}

static const Class *find_linked_class(const Class *from, uint16_t index) {
    const Class *type = from->pool_states[index] == ENTRY_RESOLVED
                            ? from->pool[index].type
                            : loader_find(from->loader, constant_name(from->file, index));
    return type && type->stage >= CLASS_LINKED ? type : nullptr;
}

static uint8_t get_class_index(SiteAnalysis *site_analysis, const Class *type) {
    for (uint32_t i = 1; i <= site_analysis->class_count; i++) {
        if (site_analysis->classes[i] == type)
            return (uint8_t)i;
    }
    if (!type || site_analysis->class_count == MAX_CLASSES)
        return 0;
    site_analysis->classes[++site_analysis->class_count] = type;
    return (uint8_t)site_analysis->class_count;
}

static void merge_into(MethodAnalysis *analysis, uint32_t pc, const AbstractValue *slots, size_t count) {
    AbstractValue *state = &analysis->states[pc * analysis->width];
    bool is_first = analysis->marks[pc] == UNREACHED;
    for (size_t i = 0; i < count; i++) {
        AbstractValue merged = {state[i].is_tracked || slots[i].is_tracked,
                                is_first || state[i].exact_class == slots[i].exact_class ? slots[i].exact_class : 0};
        if (merged.is_tracked != state[i].is_tracked || merged.exact_class != state[i].exact_class)
            analysis->marks[pc] = PENDING;
        state[i] = merged;
    }
    if (is_first)
        analysis->marks[pc] = PENDING;
}

static void pop_and_push(MethodAnalysis *analysis, int popped, int pushed) {
    analysis->top -= popped;
    for (; pushed > 0; pushed--)
        *analysis->top++ = (AbstractValue){0};
}

static bool is_any_tracked(const AbstractValue *slots, int count) {
    while (count > 0 && !slots[count - 1].is_tracked)
        count--;
    return count > 0;
}

/* ---- Calls ---- */

/* The method that a virtual call goes to, or null if it is not known. */
static const Method *devirtualize(const Class *receiver, Method *resolved) {
    if (resolved->vtable_index == NO_VTABLE_INDEX || ((resolved->access | resolved->owner->access) & ACC_FINAL))
        return resolved;
    if (!receiver || !class_is_assignable(receiver, resolved->owner))
        return nullptr;
    if (!class_is_interface(resolved->owner))
        return method_selected(receiver, resolved);
    const Method *found = class_find_method(receiver, resolved->name, resolved->descriptor);
    return found && (found->access & (ACC_PUBLIC | ACC_STATIC)) == ACC_PUBLIC ? found : nullptr;
}

static const Method *find_callee(const MethodAnalysis *analysis, const Class *named, const AbstractValue *arguments,
                                 int count) {
    const Class *from = analysis->method->owner;
    NameAndType member = constant_member(from->file, analysis->instruction.index);
    Method *resolved = class_find_method(named, member.name, member.descriptor);
    if (!resolved || resolved->argument_slots != count)
        return nullptr;
    if (analysis->instruction.op == OP_invokestatic)
        return resolved;
    if (analysis->instruction.op == OP_invokespecial)
        return member.name[0] == '<' || named == from || named == from->super ? resolved : nullptr;
    /* If only the receiver may be the object, the calls on other receivers do not matter. */
    const SiteAnalysis *site_analysis = analysis->site_analysis;
    return devirtualize(is_any_tracked(arguments + 1, count - 1) ? site_analysis->classes[arguments->exact_class]
                                                                 : site_analysis->allocated_class,
                        resolved);
}

static bool analyze_callee(MethodAnalysis *analysis, const AbstractValue *arguments, int count, bool *returns_tracked) {
    const Class *from = analysis->method->owner;
    if (analysis->instruction.op == OP_invokedynamic)
        return record_escape(analysis, ESCAPES_TO_UNKNOWN);
    const Class *named = find_linked_class(from, from->file->constants[analysis->instruction.index].first);
    if (!named)
        return record_escape(analysis, ESCAPE_NOT_LOADED);
    const Method *callee = find_callee(analysis, named, arguments, count);
    if (callee && (callee->flags & METHOD_NATIVE))
        return record_escape(analysis, ESCAPES_TO_NATIVE);
    if (!callee || !callee->code || callee->owner->stage < CLASS_LINKED)
        return record_escape(analysis, ESCAPES_TO_UNKNOWN);
    MethodAnalysis inner = {.site_analysis = analysis->site_analysis, .method = callee, .depth = analysis->depth + 1};
    bool does_not_escape = analyze_method(&inner, arguments);
    if (!does_not_escape)
        analysis->site_analysis->result.pc = analysis->instruction.pc;
    *returns_tracked = inner.returns_tracked;
    return does_not_escape;
}

static bool transfer_invoke(MethodAnalysis *analysis) {
    const char *descriptor = constant_member(analysis->method->owner->file, analysis->instruction.index).descriptor;
    int count = descriptor_argument_slots(descriptor) +
                (analysis->instruction.op != OP_invokestatic && analysis->instruction.op != OP_invokedynamic);
    bool returns_tracked = false;
    if (is_any_tracked(analysis->top - count, count) &&
        !analyze_callee(analysis, analysis->top - count, count, &returns_tracked))
        return false;
    pop_and_push(analysis, count, descriptor_slots(*descriptor_result(descriptor)));
    if (returns_tracked)
        analysis->top[-1].is_tracked = true;
    return true;
}

/* ---- One instruction ---- */

static bool transfer_allocation(MethodAnalysis *analysis) {
    const Instruction *instruction = &analysis->instruction;
    bool is_site = analysis->depth == 0 && instruction->pc == analysis->site_analysis->site;
    const uint8_t *kinds =
        is_site ? method_kinds(analysis->site_analysis->vm, analysis->method, 0, instruction->pc) : nullptr;
    for (const AbstractValue *slot = analysis->slots; is_site && slot < analysis->top; slot++) {
        if (!kinds || (slot->is_tracked && kinds[slot - analysis->slots] == KIND_REFERENCE))
            return record_escape(analysis, ESCAPES_LOOP_ITERATION);
    }
    pop_and_push(analysis, instruction->op != OP_new, 1);
    const Class *type =
        instruction->op == OP_new ? find_linked_class(analysis->method->owner, instruction->index) : nullptr;
    analysis->top[-1] = (AbstractValue){is_site, get_class_index(analysis->site_analysis, type)};
    return true;
}

static bool transfer_field_access(MethodAnalysis *analysis) {
    Opcode op = analysis->instruction.op;
    int slots =
        descriptor_slots(*constant_member(analysis->method->owner->file, analysis->instruction.index).descriptor);
    bool writes = op == OP_putstatic || op == OP_putfield, has_object = op >= OP_getfield;
    if (writes && analysis->top[-1].is_tracked)
        return record_escape(analysis, has_object ? ESCAPES_TO_FIELD : ESCAPES_TO_STATIC);
    pop_and_push(analysis, has_object + (writes ? slots : 0), writes ? 0 : slots);
    return true;
}

static int count_slots(const char *letters) {
    int count = 0;
    for (; *letters; letters++)
        count += descriptor_slots(*letters);
    return count;
}

static void transfer_stack_instruction(MethodAnalysis *analysis, const OpcodeInfo *info) {
    AbstractValue popped[4];
    analysis->top -= strlen(info->pops);
    memcpy(popped, analysis->top, strlen(info->pops));
    for (const char *letter = info->pushes; *letter; letter++)
        *analysis->top++ = popped[*letter - 'a'];
}

static bool transfer_instruction(MethodAnalysis *analysis) {
    const Instruction *instruction = &analysis->instruction;
    const OpcodeInfo *info = opcode_info(instruction->op);
    bool is_on_top = analysis->top > analysis->slots + analysis->method->max_locals && analysis->top[-1].is_tracked;
    switch (instruction->general) {
    case OP_aload: *analysis->top++ = analysis->slots[instruction->local]; return true;
    case OP_astore: analysis->slots[instruction->local] = *--analysis->top; return true;
    case OP_pop ... OP_swap: transfer_stack_instruction(analysis, info); return true;
    case OP_checkcast: return true;
    case OP_ldc:
        pop_and_push(analysis, 0, descriptor_slots(constant_type(analysis->method->owner->file, instruction->index)));
        return true;
    case OP_multianewarray: pop_and_push(analysis, instruction->immediate, 1); return true;
    case OP_new ... OP_anewarray: return transfer_allocation(analysis);
    case OP_getstatic ... OP_putfield: return transfer_field_access(analysis);
    case OP_invokevirtual ... OP_invokedynamic: return transfer_invoke(analysis);
    case OP_athrow: return !is_on_top || record_escape(analysis, ESCAPES_THROWN);
    case OP_areturn:
        analysis->returns_tracked |= is_on_top;
        return !is_on_top || analysis->depth > 0 || record_escape(analysis, ESCAPES_RETURNED);
    default:
        pop_and_push(analysis, count_slots(info->pops), count_slots(info->pushes));
        return instruction->op != OP_aastore || !is_on_top || record_escape(analysis, ESCAPES_TO_ARRAY);
    }
}

static void merge_into_handlers(MethodAnalysis *analysis) {
    const MethodInfo *info = analysis->method->info;
    AbstractValue bottom = analysis->slots[info->max_locals];
    analysis->slots[info->max_locals] = (AbstractValue){0};
    for (const Handler *row = info->handlers; row < info->handlers + info->handler_count; row++) {
        /* A handler after a catch-all may be dead code, which type flow has not analysed. */
        if (handler_covers(row, analysis->instruction.pc) && typeflow_depth(analysis->flow, 0, row->handler_pc) >= 0)
            merge_into(analysis, row->handler_pc, analysis->slots, info->max_locals + 1U);
    }
    analysis->slots[info->max_locals] = bottom;
}

static bool visit_instruction(MethodAnalysis *analysis, uint32_t pc) {
    analysis->marks[pc] = DONE;
    analysis->instruction = bytecode_decode(analysis->method->code, pc);
    analysis->site_analysis->work += 1 + analysis->method->info->handler_count + analysis->instruction.case_count;
    if (analysis->site_analysis->work > MAX_WORK)
        return record_escape(analysis, ESCAPE_TOO_COMPLEX);
    memcpy(analysis->slots, &analysis->states[pc * analysis->width], analysis->width);
    analysis->top = analysis->slots + analysis->method->max_locals + typeflow_depth(analysis->flow, 0, pc);
    if (typeflow_throws_at(analysis->flow, pc))
        merge_into_handlers(analysis);
    if (!transfer_instruction(analysis))
        return false;
    size_t count = (size_t)(analysis->top - analysis->slots);
    for (uint32_t i = 0; i < bytecode_target_count(&analysis->instruction); i++)
        merge_into(analysis, bytecode_target(&analysis->instruction, i), analysis->slots, count);
    if (bytecode_falls_through(&analysis->instruction))
        merge_into(analysis, pc + analysis->instruction.length, analysis->slots, count);
    return true;
}

static bool iterate_to_fixed_point(MethodAnalysis *analysis) {
    for (bool has_changed = true; has_changed;) {
        has_changed = false;
        for (uint32_t pc = 0; pc < analysis->method->info->code_length; pc++) {
            has_changed |= analysis->marks[pc] == PENDING;
            if (analysis->marks[pc] == PENDING && !visit_instruction(analysis, pc))
                return false;
        }
    }
    return true;
}

/* Returns false if the object escapes. */
static bool analyze_method(MethodAnalysis *analysis, const AbstractValue *arguments) {
    const Method *method = analysis->method;
    size_t length = method->info->code_length;
    analysis->width = (size_t)method->max_locals + method->max_stack + 1;
    analysis->flow = method_get_type_flow(analysis->site_analysis->vm, method);
    bool is_analyzable = analysis->flow && !typeflow_has_subroutines(analysis->flow) &&
                         analysis->depth <= MAX_CALL_DEPTH && length * analysis->width <= MAX_STATE_SLOTS;
    analysis->states = is_analyzable ? calloc(length + 1, analysis->width + 1) : nullptr;
    if (!analysis->states)
        return record_escape(analysis, ESCAPE_TOO_COMPLEX);
    analysis->slots = analysis->states + length * analysis->width;
    analysis->marks = (void *)(analysis->slots + analysis->width);
    merge_into(analysis, 0, arguments, arguments ? method->argument_slots : 0);
    bool does_not_escape = iterate_to_fixed_point(analysis);
    free(analysis->states);
    return does_not_escape;
}

EscapeView escape_analysis_analyze_site(Vm *vm, const Method *method, uint32_t pc) {
    SiteAnalysis site_analysis = {.vm = vm, .site = pc};
    if (method->owner->stage < CLASS_LINKED)
        return (EscapeView){.reason = ESCAPE_NOT_LOADED, .pc = pc};
    if (method->code[pc] == OP_new) {
        site_analysis.allocated_class = find_linked_class(method->owner, read_u2(method->code + pc + 1));
        if (!site_analysis.allocated_class || site_analysis.allocated_class->has_finalizer ||
            site_analysis.allocated_class->layout.kind != LAYOUT_INSTANCE)
            return (EscapeView){.reason = site_analysis.allocated_class ? ESCAPES_TO_COLLECTOR : ESCAPE_NOT_LOADED,
                                .pc = pc};
    }
    analyze_method(&(MethodAnalysis){.site_analysis = &site_analysis, .method = method}, nullptr);
    return site_analysis.result;
}

void escape_analysis_mark_sites(Vm *vm, Method *method) {
    for (uint32_t pc = 0; pc < method->info->code_length; pc += bytecode_length(method->code, pc)) {
        if (opcode_allocates_one_object(method->code[pc]) &&
            escape_analysis_analyze_site(vm, method, pc).reason == NO_ESCAPE)
            stack_allocation_mark_site(method, pc);
    }
}
