/* View 3: the spaces, the roots, and the collector at work. */
#include "views/gc/gc.h"

#include "base/translate.h"
#include "debugger/gc_trace.h"
#include "views/engine/engine.h"
#include "views/frames/frames.h"

#define SPACES_MIN_ROWS 10
#define WIDE_COLUMNS 130

static void arrange_wide(Layout *layout, Rect area, int rows) {
    Rect code = take_left(&area, area.width * 3 / 10), side = take_right(&area, area.width / 4);
    int upper = MAX(rows / 2, SPACES_MIN_ROWS);
    layout_add_panel(layout, &spaces_panel, take_top(&area, upper));
    layout_add_panel(layout, &roots_panel, take_top(&side, upper));
    layout_add_panel(layout, &ages_panel, take_top(&side, MAX(rows / 4, 3)));
    layout_add_panel(layout, &usage_panel, side);
    layout_add_panel(layout, &gc_log_panel, area);
    layout_add_panel(layout, &source_panel, take_top(&code, rows * 2 / 3));
    layout_add_panel(layout, &console_panel, code);
}

static void arrange_narrow(const Run *run, Layout *layout, Rect area, int rows) {
    int spare = MAX(rows - 16, 0);
    Rect side = take_right(&area, area.width >= 76 ? area.width * 3 / 10 : 0);
    layout_add_panel(layout, &spaces_panel, take_top(&area, SPACES_MIN_ROWS + spare / 2));
    layout_add_panel(layout, &roots_panel, take_top(&side, 6 + spare / 2));
    layout_add_panel(layout, &ages_panel, take_top(&side, 3 + spare / 4));
    layout_add_panel(layout, &usage_panel, side);
    /* Where there is room for only one of them, the source is shown only while the program runs. */
    bool has_both = area.height - 2 >= 4,
         is_running = !gc_trace_get_latest_event(run->vm) && run->position.stop != VM_EXITED;
    if (has_both || is_running)
        layout_add_panel(layout, &source_panel, take_top(&area, has_both ? (area.height - 3) / 2 : area.height));
    layout_add_panel(layout, &gc_log_panel, area);
}

static void arrange(const Scene *scene, Layout *layout, Rect area) {
    /* The upper panels keep their size while a narration takes rows from the lower ones. */
    int rows = MAX(display_area().height - 8, area.height - 2);
    Rect escapes = engine_take_escapes(scene, &area, MAX(rows / 6, 2));
    if (area.width >= WIDE_COLUMNS)
        arrange_wide(layout, area, rows);
    else
        arrange_narrow(scene->run, layout, area, rows);
    layout_add_panel(layout, &escapes_panel, escapes);
}

const View gc_view = {
    .name = "gc",
    .title = N_("GC"),
    .key = "3",
    .arrange = arrange,
    .hints = N_("`→` step  `←` back  `g` next GC  `.` phase  `n` skip  `a` allocation  `?` help  `G` last GC  `f` "
                "follow an object  `z` zoom"),
    .min_columns = 50,
};
