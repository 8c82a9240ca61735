/* View 5: a column for each thread, above what they all share. */
#include "base/translate.h"
#include "debugger/registry.h"
#include "debugger/session.h"
#include "debugger/window/follow.h"
#include "jvmscope/inspect_native.h"
#include "views/frames/frames.h"
#include "views/threads/threads.h"

#define NARROWEST_COLUMN 18
#define USUAL_COLUMN 25
#define WIDEST_COLUMN 44
#define WIDE_COLUMNS 130

/* Threads that do not fit side by side go into further bands below. */
typedef struct Grid {
    int columns, width, height;
} Grid;

static Grid grid_for(int threads, const RowBuffer *buffer) {
    int limit = MAX((buffer->width + 1) / (NARROWEST_COLUMN + 1), 1),
        usual = MAX((buffer->width + 1) / (USUAL_COLUMN + 1), 1);
    int columns = threads <= limit ? MAX(threads, 1) : threads <= 2 * usual || buffer->width > 100 ? usual : limit;
    int bands = MAX((threads + columns - 1) / columns, 1);
    int shown = CLAMP((buffer->height + 1) / (COLUMN_MIN_ROWS + 1), 1, bands);
    return (Grid){columns, MIN((buffer->width + 1) / columns - 1, WIDEST_COLUMN),
                  MAX((buffer->height + 1) / shown - 1, COLUMN_MIN_ROWS)};
}

static void add_band(const Scene *scene, RowBuffer *buffer, Grid grid, const Thread **threads, int count,
                     bool is_open) {
    int first = buffer->count;
    ColumnRow **columns = text_alloc((size_t)count * sizeof(ColumnRow *));
    for (int y = 0; y < grid.height; y++) {
        Line *row = row_buffer_add_row(buffer);
        for (int i = 0; i < count && (row || is_open); i++) {
            columns[i] = columns[i] ? columns[i] : threads_column(scene, threads[i], grid.width, grid.height);
            if (!row)
                continue;
            line_fit(&columns[i][y].line, grid.width);
            line_append(row, &columns[i][y].line);
            if (row->width < buffer->width - grid.columns || i + 1 < count)
                line_add(row, STYLE_BORDER, "│");
        }
    }
    /* Up and Down go through one column after another, so selectable regions are added once the band is complete. */
    for (int i = 0; i < count; i++) {
        row_buffer_add_region_in_row(buffer, (Target){TARGET_THREAD, .thread = threads[i]}, first, i * (grid.width + 1),
                                     grid.width);
        for (int y = 1; is_open && y < grid.height; y++)
            if (columns[i][y].target.kind != TARGET_NONE)
                row_buffer_add_region_in_row(buffer, columns[i][y].target, first + y, i * (grid.width + 1), grid.width);
    }
}

static void add_rule(RowBuffer *buffer, Grid grid) {
    Line *row = row_buffer_add_row(buffer);
    for (int x = 0; row && x < buffer->width; x++)
        line_add(row, STYLE_BORDER, x % (grid.width + 1) == grid.width && x < buffer->width - grid.columns ? "┼" : "─");
}

static void fill(const Scene *scene, RowBuffer *buffer) {
    ThreadList all = threads_listed(scene), list = threads_nearby(all);
    Grid grid = grid_for(list.count, buffer);
    for (int first = 0; first < list.count; first += grid.columns) {
        if (first > 0)
            add_rule(buffer, grid);
        int top = buffer->count;
        add_band(scene, buffer, grid, list.items + first, MIN(grid.columns, list.count - first),
                 list.count <= grid.columns);
        if (list.subject >= first && list.subject < first + grid.columns) {
            row_buffer_set_anchor(buffer);
            row_buffer_keep_together(buffer, top, buffer->count - 1);
        }
    }
    if (all.count > list.count)
        row_buffer_add_text(buffer, STYLE_WARNING,
                            text_format(_(" ⋮ %s more threads"), text_number((uint64_t)(all.count - list.count))));
}

static void title(const Scene *scene, Line *line) {
    SchedulerView scheduler = inspect_scheduler(scene->run->vm);
    ThreadList list = threads_listed(scene);
    line_add(line, STYLE_STACK | STYLE_BOLD, _("Threads"));
    line_format(line, STYLE_QUIET, _(" · %s + %d of the JDK's · stacks %s/%s"), text_number((uint64_t)list.count),
                list.left_out, text_size(scheduler.stack_bytes), text_size(scheduler.stack_budget));
}

/* The Frames view has the whole of the selected thread's stack. */
static bool follow(Session *session, Target target) {
    if (target.kind == TARGET_THREAD || target.kind == TARGET_FRAME)
        follow_to_view(&session->view_state, registry_get_default_view());
    return target.kind == TARGET_THREAD || target.kind == TARGET_FRAME;
}

static const Panel threads_panel = {
    .name = "threads",
    .title = title,
    .fill = fill,
    .follow = follow,
    .help = N_("Each thread has a PC and a stack of its own, and the PC is undefined while it is in a native method "
               "(specification, JVMS 2.5.1, 2.5.2). Java and native frames lie on one stack, whose size is -Xss "
               "(HotSpot's choice). The state is Thread.getState's: RUNNABLE also covers waiting for input or for "
               "another thread to initialise a class. ▶ marks the one that runs: here only one does at a time, and "
               "each write is seen by all at once (this simulator's simplification; real threads run in parallel, and "
               "may see stale values). t chooses who runs next. The JDK's threads are shown only while they run."),
};

static bool has_output(const Vm *vm) {
    return inspect_console(vm).text.size > 0;
}

static bool has_native_code(const Vm *vm) {
    NativeInterfaceView view = inspect_native_interface(vm);
    return view.library_count > 0 || view.transition_count > 0;
}

static void arrange_wide(const Scene *scene, Layout *layout, Rect area, int rows) {
    const Thread *deadlocked = deadlock_shown(scene);
    Rect code = take_top(&area, rows / 4), shared = take_bottom(&area, rows / 5);
    Rect cycle_area = take_bottom(&area, deadlocked ? MIN(deadlock_rows(scene->run->vm, deadlocked), rows / 5) : 0);
    Rect native = take_right(&area, has_native_code(scene->run->vm) ? area.width * 3 / 10 : 0);
    layout_add_panel(layout, &threads_panel, area);
    layout_add_panel(layout, &native_interface_panel, native);
    layout_add_panel(layout, &deadlock_panel, cycle_area);
    layout_add_panel(layout, &shared_heap_panel, take_left(&shared, code.width * 2 / 5));
    layout_add_panel(layout, &shared_classes_panel, take_left(&shared, code.width * 3 / 10));
    layout_add_panel(layout, &budget_panel, shared);
    Rect console = take_right(&code, code.width / 4);
    layout_add_panel(layout, &source_panel, take_left(&code, code.width * 3 / 5));
    layout_add_panel(layout, &bytecode_panel, code);
    layout_add_panel(layout, &console_panel, console);
}

/* There is space for three panels. */
static void arrange_shared(const Scene *scene, Layout *layout, Rect row) {
    bool has_small_budget = budget_is_small(scene->run->vm);
    Rect console = take_right(&row, has_output(scene->run->vm) ? row.width / 4 : 0);
    Rect budget = take_right(&row, has_small_budget ? 30 : 0);
    int heap = statics_row_count(scene) > 0 || row.width < 52 ? row.width / 2 - 3 : row.width - 26;
    layout_add_panel(layout, &shared_heap_panel, take_left(&row, has_small_budget && console.width ? 0 : heap));
    layout_add_panel(layout, &shared_classes_panel, row);
    layout_add_panel(layout, &budget_panel, budget);
    layout_add_panel(layout, &console_panel, console);
}

/* As rows run short, the source gives way first, and the columns last. */
static void arrange(const Scene *scene, Layout *layout, Rect area) {
    int rows = area.height - 2;
    if (area.width >= WIDE_COLUMNS && rows >= 24) {
        arrange_wide(scene, layout, area, MAX(display_area().height - 8, rows));
        return;
    }
    const Thread *deadlocked = deadlock_shown(scene);
    bool is_crowded = threads_listed(scene).count > (area.width - 1) / (NARROWEST_COLUMN + 1);
    int below = deadlocked   ? MIN(deadlock_rows(scene->run->vm, deadlocked), rows - COLUMN_MIN_ROWS - 1)
                : rows >= 16 ? 3 + (rows - 16) / 4
                : rows >= 10 ? 2
                : rows >= 8  ? 1
                             : 0;
    int above = rows - below >= 13 && !is_crowded ? 3 + (rows - 16) / 4 : rows - below >= (is_crowded ? 12 : 9) ? 1 : 0;
    Rect source = take_top(&area, above), shared = take_bottom(&area, below);
    Rect native =
        take_right(&area, has_native_code(scene->run->vm) && threads_listed(scene).count <= 2 ? area.width * 2 / 5 : 0);
    layout_add_panel(layout, &threads_panel, area);
    layout_add_panel(layout, &native_interface_panel, native);
    if (deadlocked)
        layout_add_panel(layout, &deadlock_panel, shared);
    else
        arrange_shared(scene, layout, shared);
    layout_add_panel(layout, &source_panel, source);
}

const View threads_view = {
    .name = "threads",
    .title = N_("Threads"),
    .key = "5",
    .arrange = arrange,
    .hints = N_("`→` step  `←` back  `t` who runs next  `T` hand over  `l` line  `?` help  `c` continue  `↑↓` select  "
                "`z` zoom"),
    .min_columns = 50,
};
