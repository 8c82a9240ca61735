/* The Bytecode panel: a method's instructions with the PC, and its exception table. */
#include <string.h>

#include "base/translate.h"
#include "debugger/breakpoints.h"
#include "debugger/describe.h"
#include "views/engine/engine.h"
#include "views/frames/frames.h"

#define WIDE 44

static int pc_columns(const Method *method) {
    return MAX(text_width(text_format("%zu", inspect_method(method).code.size - 1)), 2);
}

static void title(const Scene *scene, Line *line) {
    CodeLocation location = frames_get_location(scene);
    line_add(line, STYLE_TITLE, _("Bytecode"));
    if (location.is_running && !inspect_method(location.method).is_native)
        line_format(line, STYLE_TITLE, " · %s %u",
                    pc_columns(location.method) <= 2 || display_area().width >= 100 ? C_("in full", "PC") : "PC",
                    location.pc);
    else if (location.method)
        line_format(line, STYLE_QUIET, " · %s", describe_method(location.method));
}

/* Removes the "cp" from the pool index at the end of `row`, so that all its digits fit. */
static void remove_index_prefix(Line *row) {
    int start = row->count;
    while (start > 0 && row->glyphs[start - 1].code != ' ')
        start--;
    if (start + 2 >= row->count || row->glyphs[start].code != 'c' || row->glyphs[start + 1].code != 'p')
        return;
    row->count -= 2;
    row->width -= 2;
    memmove(&row->glyphs[start], &row->glyphs[start + 2], (size_t)(row->count - start) * sizeof(Glyph));
}

static void add_instruction(const Scene *scene, Line *row, CodeLocation location, const Instruction *at, int width) {
    bool here = location.is_running && at->pc == location.pc;
    int line = inspect_line(location.method, at->pc);
    bool same_line = location.is_running && line > 0 && line == inspect_line(location.method, location.pc);
    frames_add_gutter(row, location, breakpoint_is_at(scene, location.method, at->pc), here);
    line_format(row, same_line ? STYLE_KEY : STYLE_QUIET, "%*u ", pc_columns(location.method), at->pc);
    line_format(row, STYLE_PLAIN, "%s%s", at->wide ? "wide " : "", opcode_info(at->op)->name);
    if (width >= WIDE)
        line_pad(row, 19);
    describe_operands(row, scene->run->vm, location.method, at);
    /* The quiet name after an operand is a courtesy, and a stump of it is no help. */
    int name = row->count;
    while (name > 0 && row->glyphs[name - 1].style == STYLE_QUIET)
        name--;
    if (row->width > width && name + 6 > width)
        *row = (Line){row->glyphs, name, row->capacity, name};
    if (row->width > width && at->index)
        remove_index_prefix(row);
    Line note = line_of(STYLE_QUIET, text_format(_("line %d"), line));
    if (width >= WIDE && inspect_starts_line(location.method, at->pc) && row->width + note.width + 2 <= width)
        line_add_right(row, &note, width - 1);
    if (here) {
        line_pad(row, width);
        line_restyle(row, 1, STYLE_CURRENT);
    }
}

static void add_cases(RowBuffer *buffer, const Method *method, const Instruction *at) {
    for (uint32_t i = 0; i <= at->case_count; i++) {
        Line *row = row_buffer_add_row(buffer);
        bool is_default = i == at->case_count;
        if (row) {
            line_pad(row, pc_columns(method) + 3);
            line_format(row, STYLE_PLAIN, "%8s", is_default ? "default" : text_format("%d", bytecode_case_key(at, i)));
            line_format(row, STYLE_QUIET, " → %u", is_default ? at->target : bytecode_case_target(at, i));
        }
        row_buffer_add_region(buffer,
                              (Target){TARGET_INSTRUCTION, .variant = i + 1, .method = method, .index = at->pc});
    }
}

static void add_handlers(const Run *run, RowBuffer *buffer, const Method *method) {
    const EventRecord *caught = step_trace_last(&run->step_trace, EVENT_CATCH);
    uint32_t count = inspect_method(method).handler_count;
    if (count > 0)
        row_buffer_add_text(buffer, STYLE_QUIET, text_format(" %s", _("Exception table")));
    for (uint32_t i = 0; i < count; i++) {
        HandlerView handler = inspect_handler(method, i);
        bool matched = caught && caught->event.exception.method == method && caught->event.exception.row == (int32_t)i;
        Line *row = row_buffer_add_row(buffer);
        if (row) {
            frames_add_sign(row, matched);
            line_format(row, matched ? STYLE_CHANGED : STYLE_PLAIN, "[%u,%u)→%u %s", handler.start_pc, handler.end_pc,
                        handler.handler_pc, describe_catch_type(handler.catch_type));
        }
        row_buffer_add_region(buffer, (Target){TARGET_INSTRUCTION, .variant = UINT32_MAX - i, .method = method,
                                               .index = handler.handler_pc});
        const EventRecord *stop_event = run_get_stop_event(run);
        if (matched && stop_event && stop_event->event.kind == EVENT_CATCH)
            row_buffer_set_anchor(buffer);
    }
}

static void fill(const Scene *scene, RowBuffer *buffer) {
    CodeLocation location = frames_get_location(scene);
    if (!location.method)
        return;
    MethodView method = inspect_method(location.method);
    if (method.is_native || method.code.size == 0) {
        row_buffer_add_text(buffer, STYLE_QUIET,
                            method.is_native ? _("A native method has no bytecode, and its PC is undefined.")
                            : method.access & ACC_ABSTRACT
                                ? _("An abstract method has no bytecode.")
                                : _("This is no valid bytecode: the class fails verification."));
        return;
    }
    int *rows = text_alloc(method.code.size * sizeof *rows);
    for (uint32_t pc = 0; pc < method.code.size; pc += bytecode_length(method.code.data, pc)) {
        rows[pc] = buffer->count;
        Line *row = row_buffer_add_row(buffer);
        row_buffer_add_region(buffer, (Target){TARGET_INSTRUCTION, .method = location.method, .index = pc});
        if (pc == location.pc)
            row_buffer_set_anchor(buffer);
        Flow flow = opcode_info(method.code.data[pc])->flow;
        bool is_needed = row || flow == FLOW_BRANCH || flow == FLOW_JUMP || flow == FLOW_SWITCH;
        Instruction at = is_needed ? bytecode_decode(method.code.data, pc) : (Instruction){0};
        if (row)
            add_instruction(scene, row, location, &at, buffer->width);
        engine_add_escape_row(scene, buffer, location.method, pc);
        bool loops = (flow == FLOW_BRANCH || flow == FLOW_JUMP) && at.target <= location.pc && location.pc <= at.pc;
        if (loops && buffer->count - rows[at.target] <= buffer->height)
            row_buffer_keep_together(buffer, rows[at.target], rows[at.pc]);
        if (flow == FLOW_SWITCH)
            add_cases(buffer, location.method, &at);
    }
    add_handlers(scene->run, buffer, location.method);
}

const Panel bytecode_panel = {
    .name = "bytecode",
    .title = title,
    .fill = fill,
    .help = N_("The selected frame's instructions, each after its offset in bytes. The PC (program counter) holds the "
               "offset of the one marked ▶, which runs next; each thread has its own (specification, JVMS 2.5.1). cp7 "
               "is entry 7 of the constant pool, which javap writes as #7. A row [2,8)→11 of the exception table sends "
               "what is thrown from "
               "offset 2 up to, but not at, 8 to the handler at 11."),
};
