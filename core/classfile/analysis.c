/* An analysis's start, its memory and its failures. */
#include "classfile/analysis.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "classfile/descriptor.h"

/* Past this many bytes and steps together, code is refused. */
#define MAX_COST ((uint64_t)400 << 20)

void analysis_describe(const Analysis *analysis, ClassError *error, const char *complaint, const char *reason) {
    const MethodInfo *method = analysis->method;
    const Instruction *instruction = &analysis->instruction;
    error->type = "java/lang/VerifyError";
    if (analysis_is_inferring(analysis))
        snprintf(error->message, sizeof error->message, "(class: %s, method: %s signature: %s) %s",
                 analysis->file->name, method->name, method->descriptor, complaint);
    else
        snprintf(error->message, sizeof error->message,
                 "%s\nException Details:\n  Location:\n    %s.%s%s @%u: %s\n  Reason:\n    %s\n", complaint,
                 analysis->file->name, method->name, method->descriptor, instruction->pc,
                 instruction->length ? opcode_info(instruction->op)->name : "<illegal>",
                 reason ? reason : "Error exists in the bytecode");
}

void analysis_fail_because(Analysis *analysis, const char *complaint, const char *reason) {
    analysis_describe(analysis, analysis->error, complaint, reason);
    longjmp(*analysis->error_target, 1);
}

void analysis_fail(Analysis *analysis, const char *format, ...) {
    char complaint[512];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(complaint, sizeof complaint, format, arguments);
    va_end(arguments);
    analysis_fail_because(analysis, complaint, NULL);
}

void analysis_fail_format(Analysis *analysis, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    analysis->error->type = "java/lang/ClassFormatError";
    vsnprintf(analysis->error->message, sizeof analysis->error->message, format, arguments);
    va_end(arguments);
    longjmp(*analysis->error_target, 1);
}

void analysis_charge(Analysis *analysis, uint64_t cost) {
    analysis->cost += cost;
    if (analysis->cost > MAX_COST)
        analysis_fail(analysis, TOO_COMPLEX);
}

uint32_t analysis_grow(Analysis *analysis, Vector *vector, size_t item_size, uint32_t count) {
    if (vector->count + count > vector->capacity) {
        uint32_t capacity = 2 * (vector->count + count);
        analysis_charge(analysis, (capacity - vector->capacity) * item_size);
        void *items = realloc(vector->items, capacity * item_size);
        if (!items)
            analysis_fail(analysis, TOO_COMPLEX);
        vector->items = items;
        vector->capacity = capacity;
    }
    vector->count += count;
    return vector->count - count;
}

void *analysis_allocate(Analysis *analysis, size_t size) {
    analysis_charge(analysis, size);
    uint32_t number = analysis_grow(analysis, &analysis->blocks, sizeof(void *), 1);
    void *block = ((void **)analysis->blocks.items)[number] = calloc(1, size);
    if (!block)
        analysis_fail(analysis, TOO_COMPLEX);
    return block;
}

void analysis_free(Analysis *analysis) {
    for (uint32_t i = 0; i < analysis->blocks.count; i++)
        free(((void **)analysis->blocks.items)[i]);
    free(analysis->blocks.items);
    free(analysis->contexts.items);
    free(analysis->words.items);
    free(analysis->postponed.items);
}

uint16_t analysis_add_context(Analysis *analysis) {
    if (analysis->contexts.count > UINT16_MAX)
        analysis_fail(analysis, TOO_COMPLEX);
    Point **pages =
        analysis_allocate(analysis, (analysis->method->code_length / POINTS_PER_PAGE + 1) * sizeof(Point *));
    uint32_t number = analysis_grow(analysis, &analysis->contexts, sizeof(Context), 1);
    *analysis_context(analysis, number) = (Context){.pages = pages};
    return (uint16_t)number;
}

Point *analysis_point(Analysis *analysis, uint16_t context, uint32_t pc) {
    Point **page = &analysis_context(analysis, context)->pages[pc / POINTS_PER_PAGE];
    if (!*page)
        *page = analysis_allocate(analysis, POINTS_PER_PAGE * sizeof(Point));
    return *page + pc % POINTS_PER_PAGE;
}

Point *analysis_find_point(const Analysis *analysis, uint16_t context, uint32_t pc) {
    if (pc > analysis->method->code_length)
        return NULL;
    Point *page = analysis_context(analysis, context)->pages[pc / POINTS_PER_PAGE];
    return page && page[pc % POINTS_PER_PAGE].reached ? page + pc % POINTS_PER_PAGE : NULL;
}

static void mark_instructions(Analysis *analysis) {
    const MethodInfo *method = analysis->method;
    Instruction *instruction = &analysis->instruction;
    for (uint32_t pc = 0; pc < method->code_length; pc += instruction->length) {
        if (!bytecode_is_decodable(method->code, method->code_length, pc)) {
            *instruction = (Instruction){.pc = pc};
            if (analysis_is_inferring(analysis))
                analysis_fail(analysis, "Illegal instruction found at offset %u", pc);
            analysis_fail(analysis, "Bad instruction");
        }
        *instruction = bytecode_decode(method->code, pc);
        analysis->marks[pc] |= PC_STARTS_INSTRUCTION;
        for (uint32_t i = bytecode_target_count(instruction); i-- > 0;)
            if (bytecode_target(instruction, i) < method->code_length)
                analysis->marks[bytecode_target(instruction, i)] |= PC_IS_TARGET;
    }
    for (uint16_t i = 0; i < method->handler_count; i++) {
        const Handler *handler = &method->handlers[i];
        analysis->marks[handler->handler_pc] |= PC_IS_TARGET | (handler->catch_type ? PC_STARTS_CATCH : 0);
    }
    *instruction = bytecode_decode(method->code, 0);
}

static void receive_arguments(Analysis *analysis) {
    const MethodInfo *method = analysis->method;
    State *state = &analysis->state;
    uint32_t slot = 0;
    if (!(method->access & ACC_STATIC)) {
        state->this_uninitialized =
            analysis->verifier && analysis->file->super_class && !strcmp(method->name, "<init>");
        state_set_local(analysis, state, slot++,
                        state->this_uninitialized ? TYPE_UNINITIALIZED_THIS
                                                  : type_named(analysis, analysis->file->name));
    }
    for (const char *p = method->descriptor + 1; *p != ')'; p = descriptor_next(p)) {
        Type type = type_of_descriptor(analysis, p);
        state_set_local(analysis, state, slot++, type);
        if (type_is_wide(type))
            state_set_local(analysis, state, slot++, TYPE_HALF);
    }
}

void analysis_start(Analysis *analysis) {
    const MethodInfo *method = analysis->method;
    analysis->marks = analysis_allocate(analysis, method->code_length + 1U);
    analysis->buffer = analysis_allocate(analysis, (method->max_stack + 1U) * sizeof(Type));
    while (method->max_locals > TREE_WIDTH << analysis->tree_shift)
        analysis->tree_shift += TREE_BITS;
    analysis_grow(analysis, &analysis->words, sizeof(uint32_t), TREE_WIDTH);
    memset(analysis->words.items, 0, TREE_WIDTH * sizeof(uint32_t));
    analysis_add_context(analysis);
    mark_instructions(analysis);
    receive_arguments(analysis);
}
