#include "debugger/window/top_line.h"

#include <string.h>

#include "base/translate.h"
#include "debugger/describe.h"
#include "debugger/registry.h"
#include "debugger/session.h"

#define NAME_COLUMNS 12    /* kept for the program's name once tabs lose their titles */
#define MIN_NAME_COLUMNS 5 /* with fewer, the name is omitted */
#define POSITION_COLUMNS 9 /* so that the tabs stay still while the number grows */

static Line position_text(const Session *session) {
    Line line = line_of(STYLE_ERROR, session->attachments.recorder.context ? "● " : "");
    line_add(&line, STYLE_GOOD, session->playback.is_playing ? "▶ " : "");
    line_format(&line, STYLE_TITLE, _("step %s"), describe_position(session->run.position.name));
    line_add(&line, STYLE_PLAIN, " ");
    return line;
}

static Line tab_text(const View *view, bool is_open, bool in_full) {
    Line line = {0};
    if (is_open) {
        line_format(&line, STYLE_FOCUS, "[%s %s]", view->key, _(view->title));
    } else {
        line_format(&line, STYLE_KEY, "%s", view->key);
        line_format(&line, STYLE_QUIET, "%s%s", in_full ? " " : "", in_full ? _(view->title) : "");
    }
    line_add(&line, STYLE_PLAIN, " ");
    return line;
}

/* Where there is too little space, the ending goes first. */
static Line program_name(const Run *run, int columns) {
    const Class *main_class = inspect_main_class(run->vm);
    const char *file = main_class ? inspect_class(run->vm, main_class).source_file : NULL;
    g_autofree char *given = g_path_get_basename(run->options.program ? run->options.program : "");
    Line line = {0};
    line_format(&line, STYLE_TITLE, " %s", file ? file : given);
    if (line.width > columns && file && g_str_has_suffix(file, ".java"))
        line = line_of(STYLE_TITLE, text_format(" %.*s", (int)(strlen(file) - strlen(".java")), file));
    line_cut(&line, columns);
    return line;
}

/* Of the tabs, so many are named in full. */
static int tabs_width(const ViewState *view_state, int named) {
    int width = 0;
    for (int i = 0; registry_get()->views[i]; i++)
        width += tab_text(registry_get()->views[i], registry_get()->views[i] == view_state->view, i < named).width;
    return width;
}

/* The position has priority, then the titles of the tabs, then the program's name. A tab is drawn whole or not at all.
 * Also finds the view whose tab is at column `x`. */
static Line top_line(const Session *session, int x, const View **found) {
    Line position = position_text(session);
    int available = display_area().width - MAX(position.width, POSITION_COLUMNS);
    int titled_count = 0;
    while (registry_get()->views[titled_count])
        titled_count++;
    int reserved = tabs_width(&session->view_state, titled_count) < available ? 1 : NAME_COLUMNS;
    while (titled_count > 0 && reserved + tabs_width(&session->view_state, titled_count) > available)
        titled_count--;
    int tabs_start = MIN(MAX(available - tabs_width(&session->view_state, titled_count), reserved), available);
    Line line = tabs_start > MIN_NAME_COLUMNS ? program_name(&session->run, tabs_start - 1) : (Line){};
    line_pad(&line, line.width > 0 ? MIN(line.width + 3, tabs_start) : tabs_start);
    for (const View *const *view = registry_get()->views; *view; view++) {
        Line tab = tab_text(*view, *view == session->view_state.view, view - registry_get()->views < titled_count);
        if (line.width + tab.width > available)
            break;
        if (x >= line.width && x < line.width + tab.width)
            *found = *view;
        line_append(&line, &tab);
    }
    line_pad(&line, display_area().width - position.width);
    line_append(&line, &position);
    return line;
}

const View *top_line_tab_at(const Session *session, int x) {
    const View *found = NULL;
    top_line(session, x, &found);
    return found;
}

void top_line_draw(const Session *session) {
    Line line = session->run.vm ? top_line(session, -1, NULL) : line_of(STYLE_TITLE, " jvmscope");
    display_line(0, 0, display_area().width, &line);
}
