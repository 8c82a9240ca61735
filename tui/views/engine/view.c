/* View 7: hot methods, and their stack code beside their register code. */
#include "base/translate.h"
#include "debugger/arguments.h"
#include "debugger/command.h"
#include "debugger/session.h"
#include "debugger/window/window.h"
#include "views/engine/engine.h"
#include "views/frames/frames.h"

#define WIDE_COLUMNS 130

Rect engine_take_escapes(const Scene *scene, Rect *area, int most_rows) {
    int allocations = MAX(engine_count_allocations(frames_get_location(scene).method), 1);
    return take_bottom(area, scene->view_state->shows_escapes ? MIN(allocations, most_rows) : 0);
}

static void arrange(const Scene *scene, Layout *layout, Rect area) {
    /* The upper panels keep their size while a narration takes rows from the lower ones. */
    int rows = MAX(display_area().height - 8, area.height - 2), upper = MAX(rows / 4, 2);
    if (area.width >= WIDE_COLUMNS && rows >= 28) {
        Rect memory = take_right(&area, area.width / 4);
        layout_add_panel(layout, &stack_panel, take_top(&memory, rows / 2));
        layout_add_panel(layout, &heap_panel, memory);
        upper = rows / 3;
    }
    Rect escapes = engine_take_escapes(scene, &area, upper);
    Rect left = take_left(&area, (area.width - 3) / 2);
    layout_add_panel(layout, &source_panel, take_top(&left, upper));
    layout_add_panel(layout, &bytecode_panel, left);
    layout_add_panel(layout, &cache_panel, take_top(&area, upper));
    layout_add_panel(layout, &registers_panel, area);
    layout_add_panel(layout, &escapes_panel, escapes);
}

const View engine_view = {
    .name = "engine",
    .title = N_("Engine"),
    .key = "7",
    .arrange = arrange,
    .hints = N_("`→` step  `←` back  `h` next hot method  `e` escapes  `?` help  `z` zoom"),
    .min_columns = 60,
};

/* A key that seems to do nothing says why. */
static bool run_escapes(Session *session, const char *arguments) {
    if (!argument_parse_switch(&session->notice, arguments, &session->view_state.shows_escapes))
        return false;
    Layout layout = window_get_layout(session);
    Placement found;
    if (*arguments || layout_find(layout, escapes_panel.name, &found))
        return true;
    if (!session->view_state.shows_escapes)
        notice_add(&session->notice, "%s", _("Escapes are no longer shown."));
    else if (!layout_find(layout, bytecode_panel.name, &found))
        notice_add(&session->notice, "%s", _("Escapes are now shown in views 1, 3 and 7."));
    else if (engine_count_allocations(frames_get_location(&session->scene).method) == 0)
        notice_add(&session->notice, "%s", _("This method makes no object."));
    return true;
}

static const Command commands[] = {
    {"escapes", "[on|off]", "e", N_("show whether the object of each `new` escapes"), .run = run_escapes},
    {"until compile", NULL, "h", N_("run until a method of the program becomes hot"), .view = "engine"},
};

COMMAND_GROUP(engine, N_("Execution engine"), commands);
