/* The Source panel. */
#include "debugger/source.h"

#include <limits.h>

#include "base/translate.h"
#include "debugger/breakpoints.h"
#include "debugger/code.h"
#include "debugger/describe.h"
#include "views/frames/frames.h"

#define NARROW 70

static const Class *shown_class(const Scene *scene) {
    const Method *method = scene_get_method(scene);
    return method ? inspect_method(method).owner : inspect_main_class(scene->run->vm);
}

static void title(const Scene *scene, Line *line) {
    line_add(line, STYLE_TITLE, _("Source"));
    const Class *type = shown_class(scene);
    const char *file = type ? inspect_class(scene->run->vm, type).source_file : NULL;
    if (file)
        line_format(line, STYLE_QUIET, " · %s", file);
    CodeLocation location = frames_get_location(scene);
    /* kotlinc has no -g, and gives no lines to the methods that it generates. */
    bool is_kotlin = file && g_str_has_suffix(file, ".kt");
    if (location.is_running && !is_kotlin && !inspect_method(location.method).is_native &&
        inspect_line(location.method, location.pc) < 0)
        line_format(line, STYLE_WARNING, " · %s", _("no line numbers: compile with -g"));
}

static Line source_row(const Scene *scene, const Source *source, int number, bool here, int width) {
    Line text = {0};
    source_add_line(&text, source, number);
    int indent = 0;
    while (indent < text.count && text.glyphs[indent].code == ' ')
        indent++;
    if (width < NARROW)
        text = line_from(&text, indent / 2);
    Line row = {0};
    frames_add_gutter(&row, frames_get_location(scene), breakpoint_is_on_line(scene, shown_class(scene), number), here);
    line_format(&row, STYLE_QUIET, "%*d ", text_width(text_format("%d", source->count)), number);
    line_append(&row, &text);
    return row;
}

/* The line that runs is the one that is wrapped rather than cut. */
static void add_current(RowBuffer *buffer, const Line *row, Target target) {
    Lines parts = {0};
    lines_wrap(&parts, row, buffer->width, MIN(10, buffer->width / 2));
    for (int i = 0; i < parts.count; i++) {
        line_pad(&parts.items[i], buffer->width);
        line_restyle(&parts.items[i], i == 0, STYLE_CURRENT);
        row_buffer_add_lines(buffer, &(Lines){&parts.items[i], 1, 1});
        if (i == 0) {
            row_buffer_add_region(buffer, target);
            row_buffer_set_anchor(buffer);
        }
    }
    if (parts.count >= buffer->height)
        row_buffer_keep_together(buffer, buffer->anchor, buffer->anchor + buffer->height - 1);
}

static void keep_method(RowBuffer *buffer, const Method *method) {
    int first = INT_MAX;
    int last = 0;
    Bytes code = inspect_method(method).code;
    /* A longer method would not fit, and finding each instruction's line takes time. */
    for (Instruction at = {0}; code.size < 2000 && code_next(code, &at);) {
        first = MIN(first, inspect_line(method, at.pc));
        last = MAX(last, inspect_line(method, at.pc));
    }
    if (last > 0 && first > 0)
        row_buffer_keep_together(buffer, MAX(first - 2, 0), last);
}

/* A native method has no table of lines, so its declaration is looked for in the text. 0 if it is not found. */
static int declaration_line(const Source *source, const Method *method) {
    const char *call = text_format(" %s(", inspect_method(method).name);
    for (int i = 0; i < source->count; i++)
        if (strstr(source->lines[i], "native ") && strstr(source->lines[i], call))
            return i + 1;
    return 0;
}

static void fill(const Scene *scene, RowBuffer *buffer) {
    const Class *type = shown_class(scene);
    const Source *source = type ? source_of(scene->run, type) : NULL;
    if (!source) {
        if (type)
            row_buffer_add_text(
                buffer, STYLE_QUIET,
                inspect_class(scene->run->vm, type).is_user ||
                        !inspect_loader(scene->run->vm, inspect_class(scene->run->vm, type).loader).is_library
                    ? text_format(_("The source of %s was not found."), describe_class(type))
                    : _("This JDK has no src.zip. On Debian it is in the package openjdk-17-source."));
        return;
    }
    CodeLocation location = frames_get_location(scene);
    int current = location.method ? inspect_line(location.method, location.pc) : 0;
    if (location.method && inspect_method(location.method).is_native)
        current = declaration_line(source, location.method);
    else if (location.method)
        keep_method(buffer, location.method);
    for (int number = 1; number <= source->count; number++) {
        Target target = {TARGET_LINE, .type = type, .index = number};
        if (number == current && location.is_running) {
            Line row = source_row(scene, source, number, true, buffer->width);
            add_current(buffer, &row, target);
            continue;
        }
        Line *row = row_buffer_add_row(buffer);
        if (row)
            *row = source_row(scene, source, number, false, buffer->width);
        row_buffer_add_region(buffer, target);
        if (number == current)
            row_buffer_set_anchor(buffer);
    }
}

const Panel source_panel = {
    .name = "source",
    .title = title,
    .fill = fill,
    .help = N_("The source of the selected frame's class. The JVM never sees it: the class file has only a table that "
               "says which line each instruction came from. ▶ is the line that runs, and ● a breakpoint."),
};
