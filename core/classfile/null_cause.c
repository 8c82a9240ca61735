/* The states here have origins instead of types: for each slot of the stack, 1 + the PC of the instruction that pushed
 * it, or 0 if paths disagree. A variable is 1 once it has been stored to, and so no longer holds its argument. */
#include "classfile/null_cause.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "classfile/analysis.h"
#include "classfile/descriptor.h"

/* How many steps of a.b.c are described. */
#define MAX_CAUSE_DEPTH 5

/* HotSpot takes the variables from here on to have been stored to. */
#define TRACKED_LOCALS 64

/* ---- Where each operand comes from ---- */

/* The slots that an instruction's `?` stands for, among what it pops or pushes. */
static int variable_slots(const ClassFile *file, const Instruction *instruction, bool pushed) {
    if (instruction->op == OP_multianewarray)
        return instruction->immediate;
    if (instruction->general == OP_ldc)
        return instruction->op == OP_ldc2_w ? 2 : 1;
    const char *descriptor = constant_member(file, instruction->index).descriptor;
    if (!bytecode_is_invoke(instruction))
        return descriptor_slots(*descriptor);
    return pushed ? descriptor_slots(*descriptor_result(descriptor)) : descriptor_argument_slots(descriptor);
}

static int count_slots(const ClassFile *file, const Instruction *instruction, bool pushed) {
    const OpcodeInfo *info = opcode_info(instruction->op);
    int slots = 0;
    for (const char *letter = pushed ? info->pushes : info->pops; *letter; letter++)
        slots += *letter == '?' ? variable_slots(file, instruction, pushed) : descriptor_slots(*letter);
    return slots;
}

static void track_instruction(Analysis *analysis) {
    const Instruction *instruction = &analysis->instruction;
    State *state = &analysis->state;
    if (instruction->op == OP_checkcast)
        return;
    if (bytecode_is_store(instruction))
        state_set_local(analysis, state, instruction->local, 1);
    uint32_t popped[MAX_ARGUMENT_SLOTS + 1];
    for (int i = count_slots(analysis->file, instruction, false); i-- > 0;)
        popped[i] = state_pop_slot(analysis, state);
    bool moves = instruction->op >= OP_pop && instruction->op <= OP_swap;
    for (int i = 0, count = count_slots(analysis->file, instruction, true); i < count; i++)
        state_push_slot(analysis, state,
                        moves ? popped[opcode_info(instruction->op)->pushes[i] - 'a'] : instruction->pc + 1);
}

static uint32_t merge_origins(Analysis *analysis, uint32_t old, uint32_t other, bool on_stack, const void *argument) {
    (void)analysis, (void)argument;
    return !on_stack ? old | other : old == other ? old : 0;
}

/* Returns whether this is the first path to `pc`. As in HotSpot, what is merged here stays so for the next edge. */
static bool arrive(Analysis *analysis, uint32_t pc) {
    Point *point = analysis_point(analysis, 0, pc);
    bool is_first = !point->reached;
    if (!is_first && point->state.depth == analysis->state.depth)
        state_combine(analysis, &analysis->state, &point->state, merge_origins, NULL);
    *point = (Point){.state = analysis->state, .reached = true};
    return is_first;
}

/* HotSpot stops as soon as a pass gets to the instruction, so a later store in a loop goes unseen. */
static void track_origins(Analysis *analysis, uint32_t goal) {
    const MethodInfo *method = analysis->method;
    const Instruction *instruction = &analysis->instruction;
    analysis_start(analysis);
    analysis->state = (State){0};
    arrive(analysis, 0);
    for (uint16_t i = 0; i < method->handler_count; i++) {
        analysis->state = (State){.stack = list_add(analysis, 0, 0), .depth = 1};
        arrive(analysis, method->handlers[i].handler_pc);
    }
    for (bool progress = true; progress;) {
        progress = false;
        analysis_charge(analysis, method->code_length);
        for (uint32_t pc = 0; pc < method->code_length; pc += instruction->length) {
            analysis->instruction = bytecode_decode(method->code, pc);
            const Point *point = analysis_find_point(analysis, 0, pc);
            if (!point)
                continue;
            if (pc == goal)
                return;
            analysis->state = point->state;
            track_instruction(analysis);
            if (bytecode_falls_through(instruction))
                progress |= arrive(analysis, pc + instruction->length);
            for (uint32_t i = 0; i < bytecode_target_count(instruction); i++)
                progress |= arrive(analysis, bytecode_target(instruction, i));
        }
    }
}

/* The instruction that pushed the operand `below` slots under the top, before `pc`. False if there is no single one. */
static bool find_origin(const Analysis *analysis, uint32_t pc, int below, Instruction *origin) {
    const Point *point = analysis_find_point(analysis, 0, pc);
    Node rest = point ? point->state.stack : 0;
    while (below-- > 0)
        rest = list_rest(analysis, rest);
    if (list_first(analysis, rest) == 0)
        return false;
    *origin = bytecode_decode(analysis->method->code, list_first(analysis, rest) - 1);
    return true;
}

/* ---- Wording ---- */

typedef struct Message {
    Analysis analysis;
    char *text;
    size_t length, size;
} Message;

static void advance(Message *message, size_t length) {
    message->length = message->length + length < message->size ? message->length + length : message->size - 1;
}

__attribute__((format(printf, 2, 3))) static void append(Message *message, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    advance(message,
            (size_t)vsnprintf(message->text + message->length, message->size - message->length, format, arguments));
    va_end(arguments);
}

static void append_owner(Message *message, uint16_t member) {
    const ClassFile *file = message->analysis.file;
    const char *name = constant_name(file, file->constants[member].first);
    if (strcmp(name, OBJECT_NAME) == 0 || strcmp(name, "java/lang/String") == 0)
        name = strrchr(name, '/') + 1;
    for (; *name; name++)
        append(message, "%c", *name == '/' ? '.' : *name);
    append(message, ".%s", constant_member(file, member).name);
}

/* Among parameters, HotSpot shortens any name that starts like these two, such as StringBuilder. */
static void append_method(Message *message, uint16_t member) {
    const char *descriptor = constant_member(message->analysis.file, member).descriptor;
    append_owner(message, member);
    append(message, "(");
    for (const char *p = descriptor + 1; *p != ')'; p = descriptor_next(p)) {
        append(message, "%s", p == descriptor + 1 ? "" : ", ");
        char type[256];
        descriptor_format(type, sizeof type, p);
        bool is_common = !strncmp(type, "java.lang.Object", 16) || !strncmp(type, "java.lang.String", 16);
        append(message, "%s", is_common ? type + strlen("java.lang.") : type);
    }
    append(message, ")");
}

static void append_local(Message *message, const Instruction *load, uint32_t user_pc) {
    const Analysis *analysis = &message->analysis;
    const MethodInfo *method = analysis->method;
    const char *name = classfile_local_at(analysis->file, method, load->local, load->pc).name;
    bool holds_argument = load->local < TRACKED_LOCALS &&
                          !state_local(analysis, &analysis_find_point(analysis, 0, user_pc)->state, load->local);
    int slot = !(method->access & ACC_STATIC);
    if (name || (holds_argument && load->local < slot)) {
        append(message, "%s", name ? name : "this");
        return;
    }
    int number = 1;
    for (const char *p = method->descriptor + 1; holds_argument && *p != ')'; p = descriptor_next(p), number++) {
        slot += descriptor_slots(*p);
        if (load->local < slot) {
            append(message, "<parameter%d>", number);
            return;
        }
    }
    append(message, "<local%u>", load->local);
}

/* Writes the expression for an operand of the instruction at `pc`. False, with nothing written, if there is none. */
static bool append_operand(Message *message, uint32_t pc, int below, int depth) {
    Instruction origin;
    if (depth == 0 || message->length + 1 == message->size || !find_origin(&message->analysis, pc, below, &origin))
        return false;
    switch (origin.general) {
    case OP_iload:
    case OP_aload: append_local(message, &origin, pc); break;
    case OP_aconst_null: append(message, "null"); break;
    case OP_iconst_m1 ... OP_iconst_5:
    case OP_bipush: append(message, "%d", origin.immediate); break;
    case OP_sipush: append(message, "%u", (uint16_t)origin.immediate); break;
    case OP_iaload:
    case OP_aaload:
        append(message, "%s[", append_operand(message, origin.pc, 1, depth - 1) ? "" : "<array>");
        append(message, "%s]", append_operand(message, origin.pc, 0, depth) ? "" : "...");
        break;
    case OP_getstatic: append_owner(message, origin.index); break;
    case OP_getfield:
        append(message, "%s%s", append_operand(message, origin.pc, 0, depth - 1) ? "." : "",
               constant_member(message->analysis.file, origin.index).name);
        break;
    case OP_invokevirtual ... OP_invokeinterface: append_method(message, origin.index); break;
    default: return false;
    }
    return true;
}

static bool append_action(Message *message, const Instruction *instruction) {
    static const char *const arrays[] = {"int", "long", "float", "double", "object", "byte/boolean", "char", "short"};
    const ClassFile *file = message->analysis.file;
    Opcode op = instruction->op;
    switch (op) {
    case OP_iaload ... OP_saload: append(message, "Cannot load from %s array", arrays[op - OP_iaload]); break;
    case OP_iastore ... OP_sastore: append(message, "Cannot store to %s array", arrays[op - OP_iastore]); break;
    case OP_arraylength: append(message, "Cannot read the array length"); break;
    case OP_athrow: append(message, "Cannot throw exception"); break;
    case OP_monitorenter: append(message, "Cannot enter synchronized block"); break;
    case OP_monitorexit: append(message, "Cannot exit synchronized block"); break;
    case OP_getfield:
    case OP_putfield:
        append(message, "Cannot %s field \"%s\"", op == OP_getfield ? "read" : "assign",
               constant_member(file, instruction->index).name);
        break;
    case OP_invokevirtual:
    case OP_invokespecial:
    case OP_invokeinterface:
        if (*constant_member(file, instruction->index).name == '<')
            return false;
        append(message, "Cannot invoke \"");
        append_method(message, instruction->index);
        append(message, "\"");
        break;
    default: return false;
    }
    return true;
}

/* The reference that an instruction follows is the deepest of its operands. */
static void append_cause(Message *message, const Instruction *instruction) {
    Analysis *analysis = &message->analysis;
    if (setjmp(*analysis->error_target))
        return;
    track_origins(analysis, instruction->pc);
    int below = count_slots(analysis->file, instruction, false) - 1;
    Instruction origin;
    if (!find_origin(analysis, instruction->pc, below, &origin))
        return;
    size_t without = message->length;
    append(message, " because %s\"", bytecode_is_invoke(&origin) ? "the return value of " : "");
    if (append_operand(message, instruction->pc, below, MAX_CAUSE_DEPTH))
        append(message, "\" is null");
    else
        message->text[without] = '\0';
}

bool null_cause_describe(const ClassFile *file, const MethodInfo *method, uint32_t pc, char *out, size_t size) {
    jmp_buf error_target;
    ClassError ignored;
    Message message = {
        {.file = file, .method = method, .error = &ignored, .error_target = &error_target}, out, 0, size};
    Instruction instruction = bytecode_decode(method->code, 0);
    while (instruction.pc < pc && instruction.pc + instruction.length < method->code_length)
        instruction = bytecode_decode(method->code, instruction.pc + instruction.length);
    if (instruction.pc != pc || !append_action(&message, &instruction))
        return false;
    append_cause(&message, &instruction);
    analysis_free(&message.analysis);
    return true;
}
