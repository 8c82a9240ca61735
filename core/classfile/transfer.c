/* What each instruction asks of the types before it, and makes of them (JVMS 4.10.1.9). Most of it is in the opcode
 * table. The static constraints on operands (JVMS 4.9.1) are taken to hold. */
#include "classfile/analysis.h"

#include <stdio.h>
#include <string.h>

#include "classfile/descriptor.h"

#define BAD_OPERAND "Bad type on operand stack"

static void push(Analysis *analysis, Type type) {
    state_push(analysis, &analysis->state, type);
}

static Type pop_slot(Analysis *analysis) {
    return state_pop_slot(analysis, &analysis->state);
}

static const char *bad_operand(const Analysis *analysis, Type expected, Type found, const char *misuse) {
    static const char *const expecting[] = {
        [TYPE_INT] = "Expecting to find integer on stack",
        [TYPE_FLOAT] = "Expecting to find float on stack",
        [TYPE_LONG] = "Expecting to find long on stack",
        [TYPE_DOUBLE] = "Expecting to find double on stack",
    };
    if (!type_is_reference(expected))
        misuse = expecting[expected];
    else if (!type_is_initialized(found))
        misuse = "Expecting to find object/array on stack";
    return wording(analysis, BAD_OPERAND, misuse);
}

Type transfer_pop(Analysis *analysis, Type type, const char *misuse) {
    Type found = pop_slot(analysis);
    if (found == TYPE_HALF || type_is_wide(type))
        found = pop_slot(analysis);
    if (found != type)
        type_require(analysis, found, type, bad_operand(analysis, type, found, misuse));
    return found;
}

/* It may be uninitialised. */
Type transfer_pop_reference(Analysis *analysis) {
    Type found = pop_slot(analysis);
    if (!type_is_reference(found))
        type_mismatch(analysis, found, "reference type", bad_operand(analysis, TYPE_NULL, found, NULL));
    return found;
}

static Type pop_named(Analysis *analysis, const char *name, const char *misuse) {
    return transfer_pop(analysis, type_named(analysis, name), misuse);
}

/* For a letter of the opcode table. */
static Type pop_letter(Analysis *analysis, const char *letter) {
    return *letter == 'A' ? transfer_pop_reference(analysis)
                          : transfer_pop(analysis, type_of_descriptor(analysis, letter), NULL);
}

static void apply_table(Analysis *analysis, const OpcodeInfo *info) {
    for (size_t i = strlen(info->pops); i-- > 0;)
        pop_letter(analysis, info->pops + i);
    if (*info->pushes)
        push(analysis, *info->pushes == 'A' ? TYPE_NULL : type_of_descriptor(analysis, info->pushes));
}

/* Type checking lets an uninitialised object be compared or locked, and inference does not. */
static void pop_identities(Analysis *analysis, const OpcodeInfo *info) {
    for (const char *letter = info->pops; *letter; letter++) {
        if (analysis_is_inferring(analysis))
            pop_named(analysis, OBJECT_NAME, NULL);
        else
            transfer_pop_reference(analysis);
    }
}

/* pop, dup, swap and their like may not part the two slots of a long or double. */
static void shuffle(Analysis *analysis, const OpcodeInfo *info) {
    Type slots[4] = {0};
    for (size_t i = strlen(info->pops); i-- > 0;) {
        slots[i] = pop_slot(analysis);
        bool starts_group = i == 0 || info->pops[i] == info->pushes[0];
        if ((slots[i] == TYPE_HALF && starts_group) || (slots[i] == TYPE_TOP && analysis->verifier))
            type_mismatch(analysis, slots[i], "category1 type",
                          wording(analysis, BAD_OPERAND, "Attempt to split long or double on the stack"));
    }
    for (const char *letter = info->pushes; *letter; letter++)
        state_push_slot(analysis, &analysis->state, slots[*letter - 'a']);
}

static Type read_local(Analysis *analysis, const char *letter) {
    uint16_t index = analysis->instruction.local;
    Type found = state_local(analysis, &analysis->state, index);
    if (*letter == 'A' ? type_is_reference(found) : found == type_of_descriptor(analysis, letter))
        return found;
    bool is_pair = descriptor_slots(*letter) == 2;
    char which[32];
    char complaint[80];
    snprintf(which, sizeof which, is_pair ? "pair %u/%u" : "%u", index, index + 1);
    snprintf(complaint, sizeof complaint,
             found == TYPE_TOP ? "Accessing value from uninitialized register %s" : "Register %s contains wrong type",
             which);
    const char *expected = *letter == 'A' ? "reference type" : descriptor_primitive_name(*letter);
    type_mismatch(analysis, found, *letter == 'I' ? "integer" : expected,
                  wording(analysis, "Bad local variable type", complaint));
}

static void store_local(Analysis *analysis, const char *letter) {
    State *state = &analysis->state;
    uint32_t index = analysis->instruction.local;
    bool is_address = *letter == 'A' && type_tag(list_first(analysis, state->stack)) == TYPE_RETURN_ADDRESS;
    Type type = is_address ? pop_slot(analysis) : pop_letter(analysis, letter);
    if (index > 0 && type_is_wide(state_local(analysis, state, index - 1)))
        state_set_local(analysis, state, index - 1, TYPE_TOP);
    state_set_local(analysis, state, index, type);
    if (type_is_wide(type))
        state_set_local(analysis, state, index + 1, TYPE_HALF);
}

/* Pops an array whose component's descriptor starts with one of `components`, and returns the component's type. */
static Type pop_array(Analysis *analysis, const char *components) {
    Type array = transfer_pop_reference(analysis);
    Type component = TYPE_NULL;
    bool fits = type_is_initialized(array);
    for (Node rest = type_members(analysis, array); rest && fits; rest = list_rest(analysis, rest)) {
        const char *name = type_name(analysis, list_first(analysis, rest));
        /* Where an array of primitives has met any other array, all that they have in common is Object. */
        fits = name[0] == '[' && strchr(components, name[1]) &&
               (type_tag(array) != TYPE_UNION || descriptor_is_reference(name[1]));
        if (fits)
            component = type_merge(analysis, component, type_of_descriptor(analysis, name + 1));
    }
    if (!fits) {
        char complaint[64];
        snprintf(complaint, sizeof complaint, BAD_OPERAND " in %s", opcode_info(analysis->instruction.op)->name);
        type_mismatch(analysis, array, "this kind of array",
                      wording(analysis, complaint, "Expecting to find array on stack"));
    }
    return component;
}

/* In the order of iaload to saload, and of iastore to sastore. */
static const char *const array_components[] = {"I", "J", "F", "D", "L[", "BZ", "C", "S"};

static void load_element(Analysis *analysis, const char *components) {
    transfer_pop(analysis, TYPE_INT, NULL);
    Type component = pop_array(analysis, components);
    push(analysis, *components == 'L' ? component : type_of_descriptor(analysis, components));
}

/* aastore checks the class of the value when it runs. */
static void store_element(Analysis *analysis, const char *components) {
    if (*components == 'L')
        pop_named(analysis, OBJECT_NAME, NULL);
    else
        pop_letter(analysis, components);
    transfer_pop(analysis, TYPE_INT, NULL);
    pop_array(analysis, components);
}

static void return_from_method(Analysis *analysis, const OpcodeInfo *info) {
    const char *result = descriptor_result(analysis->method->descriptor);
    const char *wrong = "Wrong return type in function";
    if (!*info->pops) {
        if (*result != 'V')
            analysis_fail(analysis, "%s", wording(analysis, "Method expects a return value", wrong));
        if (analysis->state.this_uninitialized)
            analysis_fail(analysis, "Constructor must call super() or this()%s",
                          wording(analysis, " before return", ""));
        return;
    }
    Type value = pop_letter(analysis, info->pops);
    if (*result == 'V')
        analysis_fail(analysis, "%s", wording(analysis, "Method does not expect a return value", wrong));
    type_require(analysis, value, type_of_descriptor(analysis, result), wording(analysis, "Bad return type", wrong));
}

/* An object that this instruction made earlier could not be distinguished from the new one, so it becomes unusable. */
static void make_object(Analysis *analysis) {
    Type type = TYPE_NULL;
    if (analysis->verifier) {
        type = type_make(TYPE_UNINITIALIZED, analysis->instruction.pc);
        state_replace(analysis, &analysis->state, type, TYPE_TOP);
    }
    push(analysis, type);
}

static void make_array(Analysis *analysis, int32_t dimensions, Type type) {
    while (dimensions-- > 0)
        transfer_pop(analysis, TYPE_INT, NULL);
    push(analysis, type);
}

void transfer(Analysis *analysis) {
    const ClassFile *file = analysis->file;
    const Instruction *instruction = &analysis->instruction;
    const OpcodeInfo *info = opcode_info(instruction->op);
    uint16_t index = instruction->index;
    switch (instruction->general) {
    case OP_ldc: push(analysis, type_of_descriptor(analysis, constant_descriptor(file, index))); break;
    case OP_iload ... OP_aload: push(analysis, read_local(analysis, info->pushes)); break;
    case OP_istore ... OP_astore: store_local(analysis, info->pops); break;
    case OP_iinc: read_local(analysis, "I"); break;
    case OP_iaload ... OP_saload: load_element(analysis, array_components[instruction->op - OP_iaload]); break;
    case OP_iastore ... OP_sastore: store_element(analysis, array_components[instruction->op - OP_iastore]); break;
    case OP_pop ... OP_swap: shuffle(analysis, info); break;
    case OP_jsr:
    case OP_ret: break;
    case OP_ireturn ... OP_return: return_from_method(analysis, info); break;
    case OP_getstatic ... OP_putfield: transfer_field(analysis); break;
    case OP_invokevirtual ... OP_invokedynamic: transfer_invoke(analysis); break;
    case OP_new: make_object(analysis); break;
    case OP_newarray: make_array(analysis, 1, type_named(analysis, opcode_array_type(instruction->immediate))); break;
    case OP_anewarray: make_array(analysis, 1, type_array_of(analysis, constant_name(file, index))); break;
    case OP_multianewarray:
        make_array(analysis, instruction->immediate, type_named(analysis, constant_name(file, index)));
        break;
    case OP_arraylength:
        pop_array(analysis, "BCDFIJLSZ[");
        push(analysis, TYPE_INT);
        break;
    case OP_athrow: pop_named(analysis, THROWABLE_NAME, "Can only throw Throwable objects"); break;
    case OP_if_acmpeq:
    case OP_if_acmpne:
    case OP_monitorenter:
    case OP_monitorexit: pop_identities(analysis, info); break;
    case OP_checkcast:
    case OP_instanceof:
        pop_named(analysis, OBJECT_NAME, NULL);
        push(analysis, instruction->op == OP_instanceof ? TYPE_INT : type_named(analysis, constant_name(file, index)));
        break;
    default: apply_table(analysis, info);
    }
}

State transfer_to_handler(Analysis *analysis, const Handler *handler) {
    State state = {.locals = analysis->state.locals, .this_uninitialized = analysis->state.this_uninitialized};
    /* A constructor that throws may have done half its work, so nobody may use its object or try again (JVMS 4.9.2). */
    Type constructed = transfer_constructed(analysis);
    if (constructed != TYPE_TOP)
        state_replace(analysis, &state, constructed, TYPE_TOP);
    const char *name = handler->catch_type ? constant_name(analysis->file, handler->catch_type) : THROWABLE_NAME;
    state_push(analysis, &state, type_named(analysis, name));
    return state;
}
