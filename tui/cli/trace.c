/* `jvmscope trace`: a JSON line for each step and event.
 *
 * Steps come by the million, so all of a step's line that depends only on the instruction is formatted once and cached.
 */
#include "cli/trace.h"

#include <errno.h>
#include <stdio.h>
#include <unistd.h>

#include "base/charset.h"
#include "base/report.h"
#include "cli/subcommands.h"
#include "jvmscope/opcodes.h"
#include "jvmscope/signals.h"
#include "jvmscope/timeline.h"

#define FLUSH_SIZE (64 << 10)
#define MAX_FRAGMENTS (1 << 20)

typedef struct FormattedInstruction {
    GString *head;    /* from "class" to "depth": */
    GString *slots[]; /* for each variable, its entry up to the type; then NULL */
} FormattedInstruction;

typedef struct Trace {
    GString *text; /* lines that are yet to be written */
    size_t flush_size;
    int error; /* of writing */
    uint64_t steps, limit;
    bool library;
    uint64_t step_position_index; /* of the user's latest step */
    GHashTable *format_cache;     /* by method id and PC */
    size_t fragment_count;        /* in them: beyond MAX_FRAGMENTS the cache is cleared */
    Ref thread_name;              /* the String that thread_json encodes; a collection forgets it */
    GString *thread_json;
    PendingOutput pending;
} Trace;

static void flush(Trace *trace) {
    FILE *out = charset_get_raw_stdout();
    if (!trace->error && (fwrite(trace->text->str, 1, trace->text->len, out) < trace->text->len || fflush(out)))
        trace->error = errno;
    g_string_truncate(trace->text, 0);
}

static void free_formatted(void *data) {
    FormattedInstruction *formatted = data;
    g_string_free(formatted->head, TRUE);
    for (GString **slot = formatted->slots; *slot; slot++)
        g_string_free(*slot, TRUE);
    g_free(formatted);
}

static FormattedInstruction *format_instruction(const Method *method, uint32_t pc) {
    MethodView view = inspect_method(method);
    FormattedInstruction *formatted = g_malloc0(sizeof *formatted + (view.max_locals + 1U) * sizeof(GString *));
    GString *head = formatted->head = g_string_new(",\"class\":");
    trace_append_json(head, trace_class(view.owner));
    g_string_append(head, ",\"method\":");
    trace_append_json(head, trace_name(view.name));
    Instruction instruction = bytecode_decode(view.code.data, pc);
    g_string_append_printf(head, ",\"pc\":%u,\"op\":\"%s%s\"", pc, instruction.wide ? "wide " : "",
                           opcode_info(instruction.op)->name);
    int line = inspect_line(method, pc);
    if (line >= 0)
        g_string_append_printf(head, ",\"line\":%d", line);
    g_string_append(head, view.is_hidden ? ",\"hidden\":true,\"depth\":" : ",\"depth\":");

    for (uint32_t slot = 0; slot < view.max_locals; slot++) {
        GString *entry = formatted->slots[slot] = g_string_new(NULL);
        g_string_printf(entry, "%s{\"slot\":%u,", slot > 0 ? "," : "", slot);
        const char *name = inspect_variable(method, slot, pc).name;
        if (name) {
            g_string_append(entry, "\"name\":");
            trace_append_json(entry, trace_name(name));
            g_string_append_c(entry, ',');
        }
    }
    return formatted;
}

static const FormattedInstruction *get_formatted(Trace *trace, const Method *method, uint32_t pc) {
    gint64 key = (gint64)inspect_method(method).id << 16 | pc;
    FormattedInstruction *formatted = g_hash_table_lookup(trace->format_cache, &key);
    if (!formatted) {
        if (trace->fragment_count > MAX_FRAGMENTS) {
            g_hash_table_remove_all(trace->format_cache);
            trace->fragment_count = 0;
        }
        trace->fragment_count += 1U + inspect_method(method).max_locals;
        formatted = format_instruction(method, pc);
        g_hash_table_insert(trace->format_cache, g_memdup2(&key, sizeof key), formatted);
    }
    return formatted;
}

static void append(GString *line, const GString *fragment) {
    g_string_append_len(line, fragment->str, (gssize)fragment->len);
}

static void append_thread(Trace *trace, const Vm *vm, const Thread *thread) {
    Ref name = inspect_thread(vm, thread).name;
    if (!name || name != trace->thread_name) {
        trace->thread_name = name;
        g_string_assign(trace->thread_json, ",\"thread\":");
        trace_append_json(trace->thread_json, trace_thread(vm, thread));
    }
    append(trace->text, trace->thread_json);
}

/* With the library's bytecodes among them, lines are no longer numbered as `goto` numbers steps. */
static void append_position(Trace *trace, const Vm *vm, bool is_user) {
    if (is_user)
        trace->step_position_index = vm_position_index(vm);
    char name[POSITION_NAME_SIZE];
    position_name_format(
        (PositionName){(int64_t)vm_progress(vm).steps - !is_user, vm_position_index(vm) - trace->step_position_index},
        name);
    g_string_append(g_string_append(g_string_append(trace->text, ",\"position\":\""), name), "\"");
}

static void append_step(Trace *trace, const Vm *vm, const Event *event) {
    GString *line = trace->text;
    const Frame *frame = event->code.frame;
    FrameView view = inspect_frame(vm, frame);
    const FormattedInstruction *formatted = get_formatted(trace, view.method, view.pc);
    trace_append_number(g_string_append(line, "{\"step\":"), (int64_t)trace->steps++);
    if (trace->library)
        append_position(trace, vm, view.is_user);
    append_thread(trace, vm, event->thread);
    append(line, formatted->head);
    trace_append_number(line, view.depth);

    Value value;
    g_string_append(line, ",\"locals\":[");
    for (uint32_t slot = 0; slot < view.local_count; slot += value_width(value)) {
        value = inspect_local_value(vm, frame, slot);
        append(line, formatted->slots[slot]);
        trace_append_value(line, vm, value);
        g_string_append_c(line, '}');
    }
    g_string_append(line, "],\"stack\":[");
    for (uint32_t operand_index = 0; operand_index < view.operand_count; operand_index += value_width(value)) {
        value = inspect_operand(vm, frame, operand_index);
        trace_append_value(g_string_append(line, operand_index > 0 ? ",{" : "{"), vm, value);
        g_string_append_c(line, '}');
    }
    g_string_append(line, "]}\n");
}

/* The trace format has no record for a read. */
constexpr EventMask WRITTEN_EVENTS = (TRACE_EVENTS & ~READ_EVENTS) | STOP_EVENTS;

static bool notify(void *context, Vm *vm, const Event *event) {
    Trace *trace = context;
    if (event->kind == EVENT_INSTRUCTION && trace->steps == trace->limit)
        return true;
    if (event->kind == EVENT_INSTRUCTION)
        append_step(trace, vm, event);
    else
        trace_append_event(trace->text, vm, event, &trace->pending);
    if (event->kind == EVENT_GC)
        trace->thread_name = 0;

    /* Whoever feeds the program its input may be waiting to see its prompt. */
    if (trace->text->len >= trace->flush_size || event->kind == EVENT_OUTPUT)
        flush(trace);
    return trace->error != 0;
}

static VmStop run_observed(Trace *trace, Vm *vm, EventMask library_events, VmLimit limit) {
    Observer observer = {WRITTEN_EVENTS, library_events, NULL, notify, trace};
    vm_attach(vm, &observer);
    VmStop stop = cli_run_program(vm, limit);
    vm_detach(vm, &observer);
    return stop;
}

/* Returns the exit status. */
static int write_trace(Trace *trace, Vm *vm) {
    VmStop stop = run_observed(trace, vm, 0, (VmLimit){VM_NEVER, VM_NEVER, 0});
    if (stop == VM_PAUSED && trace->limit > 0 && !trace->error)
        stop = run_observed(trace, vm, trace->library ? WRITTEN_EVENTS : 0, VM_NO_LIMIT);
    trace_append_pending(trace->text, &trace->pending);
    if (stop == VM_EXITED)
        g_string_append_printf(trace->text, "{\"event\":\"exit\",\"status\":%d}\n", vm_exit_status(vm));
    flush(trace);
    if (trace->error)
        return trace->error == EPIPE ? 0 : report_message(1, "cannot write the trace: %s", g_strerror(trace->error));
    return stop == VM_PAUSED ? 0 : cli_exit_status(vm, stop);
}

int trace_main(Options *options) {
    Program *program = cli_prepare(options);
    if (!program)
        return EXIT_CANNOT_START;
    VmOptions *settings = program_vm_options(program);
    settings->input = INPUT_STREAM;
    settings->write_output = false;
    settings->history = false;
    settings->object_ids = true;

    VmError error;
    Vm *vm = vm_create(settings, &error);
    if (!vm) {
        program_free(program);
        return report_message(EXIT_CANNOT_START, "%s", error.message);
    }
    Trace trace = {
        .text = g_string_sized_new(2 * FLUSH_SIZE),
        .flush_size = isatty(STDOUT_FILENO) ? 1 : FLUSH_SIZE,
        .limit = options->limit,
        .library = options->library,
        .format_cache = g_hash_table_new_full(g_int64_hash, g_int64_equal, g_free, free_formatted),
        .thread_json = g_string_new(NULL),
    };
    vm_forward_signals(vm);
    int status = write_trace(&trace, vm);
    g_string_free(trace.text, TRUE);
    g_string_free(trace.thread_json, TRUE);
    g_hash_table_destroy(trace.format_cache);
    vm_destroy(vm);
    program_free(program);
    return status;
}
