/* The Register code panel: what the compiled tier makes of the method whose bytecode stands beside it. */
#include <stdlib.h>

#include "base/translate.h"
#include "views/engine/engine.h"
#include "views/frames/frames.h"

static void title(const Scene *scene, Line *line) {
    const Method *method = frames_get_location(scene).method;
    line_add(line, STYLE_TITLE, _("Register code"));
    if (method)
        line_format(line, STYLE_QUIET, " · %s", inspect_method(method).name);
}

static const char *why_none(const Vm *vm, const Method *method) {
    EngineView engine = inspect_engine(vm);
    MethodView view = inspect_method(method);
    if (view.is_native || view.code.size == 0)
        return _("There is no bytecode to translate.");
    if (!engine.has_compiled_tier)
        return _("With -Xint nothing is translated.");
    if (view.is_compiled)
        return _("This method is hot, but beyond the translator: it is interpreted.");
    return text_format(_("None yet: this method is interpreted. After %s more calls or turns of a loop it will be hot, "
                         "and be translated."),
                       text_number(engine.threshold - view.invocations - view.backedges));
}

/* The bytecode at the PC has its effect in the first instruction that comes from it or from a later one. */
static size_t row_for(const RegisterCode *code, uint32_t pc) {
    size_t row = 0;
    while (row + 1 < code->count && code->ops[row].last_pc < pc)
        row++;
    return row;
}

static void add_op(Line *row, const RegisterCode *code, size_t index, bool is_here, int width) {
    const RegisterOp *op = &code->ops[index];
    line_add(row, STYLE_PLAIN, is_here ? "▸" : " ");
    line_format(row, STYLE_QUIET, "%*zu ", code->count > 100 ? 4 : 2, index);
    line_format(row, STYLE_PLAIN, "%-8s ", op->name);
    line_add(row, STYLE_PLAIN, op->operands);
    const char *origin =
        op->inlined ? text_format("%s()", inspect_method(op->inlined).name) : text_format("PC %u", op->pc);
    line_add_remark(row, STYLE_QUIET, origin, width);
    if (is_here) {
        line_pad(row, width);
        line_restyle(row, 1, STYLE_CURRENT);
    }
}

static void fill(const Scene *scene, RowBuffer *buffer) {
    CodeLocation location = frames_get_location(scene);
    if (!location.method)
        return;
    RegisterCode *code =
        inspect_method(location.method).is_compiled ? inspect_register_code(scene->run->vm, location.method) : NULL;
    if (!code) {
        row_buffer_add_text(buffer, STYLE_QUIET, why_none(scene->run->vm, location.method));
        return;
    }
    size_t here = row_for(code, location.pc);
    for (size_t i = 0; i < code->count; i++) {
        Line *row = row_buffer_add_row(buffer);
        row_buffer_add_region(buffer, (Target){TARGET_INSTRUCTION, .variant = (uint32_t)i, .method = location.method,
                                               .index = code->ops[i].pc});
        if (i == here)
            row_buffer_set_anchor(buffer);
        if (row)
            add_op(row, code, i, location.is_running && i == here, buffer->width);
    }
    free(code);
}

const Panel registers_panel = {
    .name = "registers",
    .title = title,
    .fill = fill,
    .help =
        N_("A hot method, translated. An instruction names its operands, so the loads and stores of the stack code "
           "are gone. v1 is variable 1, s0 the lowest cell of the operand stack, t20 a slot of a method that has been "
           "inlined, and →3 a row. `unknown` stands for code that has not run yet. This is register code for another "
           "interpreter, where HotSpot makes machine code (this simulator's simplification). A long run uses it, and "
           "also inlines the virtual calls that it has seen go to one method. Any stop, and each step, falls back to "
           "the bytecodes and their exact frames, as HotSpot does when it deoptimises."),
};
