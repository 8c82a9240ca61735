/* The Code cache panel: how warm each of the user's methods is, and what the hot ones take. */
#include <stdlib.h>

#include "base/translate.h"
#include "debugger/describe.h"
#include "views/engine/engine.h"
#include "views/frames/frames.h"

#define NUMBER_COLUMNS 6
#define STATE_COLUMNS 7

static void title(const Scene *scene, Line *line) {
    line_add(line, STYLE_TITLE, _("Code cache"));
    line_format(line, STYLE_QUIET, " · %s",
                text_format(_("hot at %s"), text_number(inspect_engine(scene->run->vm).threshold)));
}

static void add_right(Line *row, Style style, const char *text, int columns) {
    line_pad(row, row->width + columns - text_width(text));
    line_add(row, style, text);
}

static int name_columns(const RowBuffer *buffer) {
    return MAX(buffer->width - 2 * NUMBER_COLUMNS - STATE_COLUMNS - 1, 1);
}

static void add_heading(RowBuffer *buffer) {
    Line *row = row_buffer_add_row(buffer);
    row_buffer_pin(buffer);
    if (!row)
        return;
    line_pad(row, name_columns(buffer));
    add_right(row, STYLE_QUIET, _("calls"), NUMBER_COLUMNS);
    add_right(row, STYLE_QUIET, _("loops"), NUMBER_COLUMNS);
    add_right(row, STYLE_QUIET, _("code"), STATE_COLUMNS + 1);
}

static void add_method(const Scene *scene, Line *row, const Method *method, int columns) {
    MethodView view = inspect_method(method);
    const char *name = describe_method(method);
    line_add(row, STYLE_PLAIN, method == frames_get_location(scene).method ? "▶" : " ");
    line_add(row, view.is_compiled ? STYLE_WARNING : STYLE_PLAIN, text_width(name) < columns ? name : view.name);
    line_fit(row, columns);
    add_right(row, STYLE_PLAIN, text_number(view.invocations), NUMBER_COLUMNS);
    add_right(row, STYLE_PLAIN, text_number(view.backedges), NUMBER_COLUMNS);
    line_add(row, STYLE_PLAIN, " ");
    RegisterCode *code = view.is_compiled ? inspect_register_code(scene->run->vm, method) : NULL;
    if (code)
        add_right(row, STYLE_WARNING, text_size(code->bytes), STATE_COLUMNS);
    else
        line_add_bar(row, STYLE_WARNING, view.invocations + view.backedges, inspect_engine(scene->run->vm).threshold,
                     STATE_COLUMNS);
    free(code);
}

static void fill(const Scene *scene, RowBuffer *buffer) {
    const Vm *vm = scene->run->vm;
    EngineView engine = inspect_engine(vm);
    size_t count = inspect_user_classes(vm, NULL, 0);
    const Class **classes = text_alloc((count + 1) * sizeof(const Class *));
    inspect_user_classes(vm, classes, count);
    add_heading(buffer);
    uint32_t others = engine.hot_method_count;
    for (size_t i = 0; i < count; i++) {
        for (uint32_t k = 0; k < inspect_class(vm, classes[i]).method_count; k++) {
            const Method *method = inspect_class_method(classes[i], k);
            if (inspect_method(method).invocations == 0)
                continue;
            others -= inspect_method(method).is_compiled;
            Line *row = row_buffer_add_row(buffer);
            row_buffer_add_region(buffer, (Target){TARGET_METHOD, .method = method});
            if (method == frames_get_location(scene).method)
                row_buffer_set_anchor(buffer);
            if (row)
                add_method(scene, row, method, name_columns(buffer));
        }
    }
    Line *row = engine.has_compiled_tier ? row_buffer_add_row(buffer) : NULL;
    if (row)
        line_format(row, STYLE_QUIET, " %s",
                    text_format(program_runs_tests(scene->run->program) ? _("+ %s hot methods of the JDK and JUnit")
                                                                        : _("+ %s hot methods of the JDK"),
                                text_number(others)));
}

const Panel cache_panel = {
    .name = "cache",
    .title = title,
    .fill = fill,
    .help =
        N_("Each method counts its calls and the turns of its loops. When together they reach -XX:CompileThreshold it "
           "is hot: the counters stop, and it is translated into the code cache, which is no part of the heap or of "
           "the method area. The last column shows how near it is to that, or the size of its translation. The "
           "specification says nothing of this. HotSpot counts in the same way, with other thresholds and two "
           "compilers."),
};
