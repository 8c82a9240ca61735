/* The Constant pool panel: the run-time pool of the selected frame's class. */
#include "base/translate.h"
#include "debugger/code.h"
#include "debugger/describe.h"
#include "views/frames/frames.h"

#define WIDE 40
#define WIDEST 70
#define NEARBY 500U /* bytes of code */

static void title(const Scene *scene, Line *line) {
    line_add(line, STYLE_METASPACE | STYLE_BOLD, _("Constant pool"));
    if (scene_get_class(scene))
        line_format(line, STYLE_QUIET, " · %s", describe_class(scene_get_class(scene)));
}

static const char *short_tag(const ConstantView *constant) {
    switch (constant->tag) {
    case CONSTANT_FIELDREF: return "Field";
    case CONSTANT_METHODREF:
    case CONSTANT_INTERFACE_METHODREF: return "Method";
    case CONSTANT_INVOKE_DYNAMIC: return "Indy";
    case CONSTANT_METHOD_HANDLE: return "Handle";
    case CONSTANT_METHOD_TYPE: return "Type";
    default: return constant->tag_name;
    }
}

uint32_t pool_entry_in_use(const Scene *scene, const Class *type, bool *is_next) {
    CodeLocation location = frames_get_location(scene);
    *is_next = false;
    if (!location.is_running || inspect_method(location.method).owner != type)
        return 0;
    uint32_t index = 0;
    Bytes code = inspect_method(location.method).code;
    Instruction at = {.pc = code_instruction_at(location.method, location.pc - MIN(location.pc, NEARBY)).pc};
    while (code_next(code, &at) && at.pc <= location.pc + (index == 0 ? NEARBY : 0)) {
        index = at.index ? at.index : index;
        *is_next = at.index && at.pc == location.pc;
    }
    return index;
}

/* Of a member, the name says more than the class, and the class more than the tag. */
static const char *fit_member(const char *text, const char **tag, int available_width) {
    const char *dot = strrchr(text, '.');
    if (!dot || text_width(*tag) + text_width(text) <= available_width)
        return text;
    const char *inner = g_strrstr_len(text, dot - text, "$");
    const char *shorter = inner ? text_format("…%s", inner + 1) : text;
    if (text_width(shorter) > available_width)
        shorter = text_format("…%s", dot + 1);
    if (text_width(*tag) + text_width(shorter) > available_width)
        *tag = "";
    return shorter;
}

static void add_entry(const Run *run, Line *row, const Class *type, uint32_t index, bool is_next, int width) {
    ConstantView constant = inspect_constant(run->vm, type, index);
    bool changed = changed_constant(&run->step_trace, type, index);
    bool symbolic = constant.state == CONSTANT_IS_SYMBOLIC;
    bool resolved = constant.state == CONSTANT_IS_RESOLVED;
    bool failed = constant.state == CONSTANT_IS_FAILED;
    line_add(row, changed ? STYLE_CHANGED : STYLE_KEY, changed ? "*" : is_next ? "▶" : " ");
    line_add(row,
             resolved ? STYLE_GOOD
             : failed ? STYLE_ERROR
                      : STYLE_QUIET,
             resolved   ? "✓"
             : failed   ? "✗"
             : symbolic ? "·"
                        : " ");
    line_format(row, STYLE_METASPACE, "%*u ",
                width >= WIDE || inspect_class(run->vm, type).constant_count > 100 ? 3 : 2, index);
    const char *tag = width >= WIDEST ? text_format("%-18s ", constant.tag_name)
                                      : text_format("%-*s ", width >= WIDE ? 7 : 0, short_tag(&constant));
    const char *text = describe_constant_as(run->vm, type, index, width >= WIDEST ? NAME_BINARY : NAME_SIMPLE);
    if (constant.name && constant.class_name && width < WIDEST)
        text = fit_member(text, &tag, width - row->width);
    line_add(row, STYLE_QUIET, tag);
    Style style = changed ? STYLE_CHANGED : is_next ? STYLE_TITLE : symbolic ? STYLE_QUIET : STYLE_PLAIN;
    line_add(row, style | style_of_constant(run->vm, type, index), text);
    if (resolved && constant.object) {
        line_add(row, STYLE_PLAIN, " ");
        describe_value(row, run->vm, inspect_value(run->vm, 'L', (Slot){.ref = constant.object}));
    }
}

static void fill(const Scene *scene, RowBuffer *buffer) {
    const Class *type = scene_get_class(scene);
    if (!type)
        return;
    bool is_next;
    uint32_t in_use = pool_entry_in_use(scene, type, &is_next);
    const EventRecord *resolved = step_trace_last(&scene->run->step_trace, EVENT_RESOLVE);
    uint32_t anchor = resolved && resolved->event.resolve.type == type ? resolved->event.resolve.index : in_use;
    uint32_t count = inspect_class(scene->run->vm, type).constant_count;
    uint64_t left_out = 0;
    for (uint32_t index = 1; index < count; index++) {
        ConstantTag tag = inspect_constant(scene->run->vm, type, index).tag;
        bool is_part = tag == CONSTANT_UTF8 || tag == CONSTANT_NAME_AND_TYPE;
        if (tag == CONSTANT_NONE || (is_part && scene->view_state->zoomed != &pool_panel)) {
            left_out += is_part;
            continue;
        }
        Line *row = row_buffer_add_row(buffer);
        if (row)
            add_entry(scene->run, row, type, index, is_next && index == in_use, buffer->width);
        row_buffer_add_region(buffer, (Target){TARGET_CONSTANT, .type = type, .index = index});
        if (index == anchor)
            row_buffer_set_anchor(buffer);
    }
    if (left_out > 0)
        row_buffer_add_text(buffer, STYLE_QUIET, text_format(_(" +%s more when zoomed"), text_number(left_out)));
}

const Panel pool_panel = {
    .name = "pool",
    .title = title,
    .fill = fill,
    .help = N_("The run-time constant pool of the frame's class, to which its dynamic link points. An entry starts as "
               "a symbolic reference, a mere name (·), and is resolved to a direct one (✓) when an instruction first "
               "needs it. Resolving is the specification (JVMS 5.4.3); doing it so late is HotSpot's choice. Zooming "
               "shows the Utf8 and NameAndType entries of which the others are made."),
};
