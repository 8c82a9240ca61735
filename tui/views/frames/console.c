/* The Console panel: what the program has written and read. */
#include <string.h>

#include "base/translate.h"
#include "debugger/session.h"
#include "views/frames/frames.h"

/* Bytes that are laid out at every step; all that the VM has kept are once the panel has the focus. */
#define USUAL_TAIL 4096

static void title(const Scene *scene, Line *line) {
    line_add(line, STYLE_TITLE, _("Console"));
    if (scene->run->step_trace.counts[EVENT_OUTPUT] > 0)
        line_add(line, STYLE_CHANGED, " *");
}

static Line console_line(ConsoleView console, size_t start, size_t end) {
    static const Style styles[] = {STYLE_KEY, STYLE_PLAIN, STYLE_ERROR};
    if (end > start && console.text.data[end - 1] == '\r')
        end--;
    Line line = {0};
    for (size_t at = start; at < end; start = at) {
        while (at < end && console.streams[at] == console.streams[start])
            at++;
        line_add_bytes(&line, styles[console.streams[start]], (const char *)console.text.data + start, at - start);
    }
    return line;
}

/* As a terminal does: at the edge, not between words. */
static void add_wrapped(RowBuffer *buffer, const Line *line) {
    int first = 0;
    do {
        Line part = {.glyphs = line->glyphs + first};
        for (; first < line->count && (part.count == 0 || part.width + line->glyphs[first].width <= buffer->width);
             part.count++)
            part.width += line->glyphs[first++].width;
        row_buffer_add_lines(buffer, &(Lines){&part, 1, 1});
    } while (first < line->count);
}

/* Plain text that is out of sight, as most is, is only counted. */
static bool skip_plain(RowBuffer *buffer, const uint8_t *text, size_t size) {
    for (size_t i = 0; i < size; i++)
        if (text[i] < ' ' || text[i] > '~')
            return false;
    return row_buffer_skip(buffer, MAX(((int)size + buffer->width - 1) / buffer->width, 1));
}

static void fill(const Scene *scene, RowBuffer *buffer) {
    ConsoleView console = inspect_console(scene->run->vm);
    size_t size = console.text.size;
    size_t start = scene->view_state->focus != &console_panel && size > USUAL_TAIL ? size - USUAL_TAIL : 0;
    while (start + console.dropped > 0 && start < size && (console.text.data[start] & 0xc0) == 0x80)
        start++;
    if (start + console.dropped > 0)
        row_buffer_add_text(buffer, STYLE_QUIET,
                            text_format(_("… after %s bytes"), text_number(start + console.dropped)));
    while (start < size) {
        const uint8_t *newline = memchr(console.text.data + start, '\n', size - start);
        size_t end = newline ? (size_t)(newline - console.text.data) : size;
        if (!skip_plain(buffer, console.text.data + start, end - start)) {
            Line line = console_line(console, start, end);
            add_wrapped(buffer, &line);
        }
        row_buffer_add_region(buffer, (Target){TARGET_ITEM, .index = (int64_t)(start + console.dropped)});
        start = end + 1;
    }
    row_buffer_set_anchor(buffer);
}

static int64_t bytes_written(const Vm *vm) {
    ConsoleView console = inspect_console(vm);
    return (int64_t)(console.dropped + console.text.size);
}

/* The console only grows, so the step that began a line is found by halving. */
static bool follow(Session *session, Target target) {
    int64_t before = 0, after = session->run.position.name.step + 1, start_time = g_get_monotonic_time();
    while (after - before > 1) {
        int64_t middle = before + (after - before) / 2;
        if (session_goto(session, (PositionName){middle, 0}) != MOVE_ARRIVED || session_poll(session, start_time))
            return true;
        *(bytes_written(session->run.vm) > target.index ? &after : &before) = middle;
    }
    session_goto(session, (PositionName){after, 0});
    return true;
}

const Panel console_panel = {
    .name = "console",
    .title = title,
    .fill = fill,
    .follow = follow,
    .help = N_("What the program has written and read up to this step. Going back takes output away. Going forward "
               "again neither asks for the same input nor writes a file twice. Escape sequences are shown, not obeyed. "
               "Enter on a line goes to the step that wrote it."),
};
