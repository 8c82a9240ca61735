/* View 1: the PC, every frame, the generations and the constant pool on one screen. */
#include "views/frames/frames.h"

#include "base/translate.h"
#include "debugger/describe.h"

CodeLocation frames_get_location(const Scene *scene) {
    CodeLocation location = {.method = scene_get_method(scene)};
    const Frame *frame = scene_get_frame(scene);
    if (frame && inspect_frame(scene->run->vm, frame).method == location.method) {
        location.is_running = true;
        location.is_top = frame == inspect_thread(scene->run->vm, scene_get_thread(scene)).top;
        location.pc = inspect_frame(scene->run->vm, frame).pc;
    } else if (!frame && location.method == scene->run->step_trace.before.view.method) {
        location.pc = scene->run->step_trace.before.view.pc;
    }
    return location;
}

void frames_add_gutter(Line *row, CodeLocation location, bool has_breakpoint, bool here) {
    line_add(row, STYLE_ERROR, has_breakpoint ? "●" : " ");
    line_add(row, STYLE_PLAIN, !here ? " " : location.is_top ? "▶" : "▸");
}

void frames_add_sign(Line *row, bool changed) {
    line_add(row, STYLE_CHANGED, changed ? "*" : " ");
}

void frames_add_value(Line *row, const Vm *vm, Value value, bool changed) {
    int first = row->count;
    describe_value(row, vm, value);
    if (changed)
        line_restyle(row, first, value.kind == KIND_REFERENCE && value.slot.ref ? STYLE_BOLD : STYLE_CHANGED);
}

static int console_rows(const Vm *vm, int preferred_rows) {
    return inspect_console(vm).text.size > 0 ? preferred_rows : 1;
}

/* On a low screen the stack needs the rows more, until the program waits for an answer or has no frames left. */
static int wide_console_rows(const Run *run, int rows) {
    if (run->position.stop == VM_EXITED)
        return console_rows(run->vm, rows / 2);
    return rows >= 24 || run->position.stop == VM_NEEDS_INPUT ? console_rows(run->vm, MAX(rows / 6, 3)) : 0;
}

static int statics_rows(const Scene *scene, int rows) {
    return MIN(statics_row_count(scene), MAX(rows / 6, 2));
}

/* The heap above what the method area holds. */
static void arrange_memory(const Scene *scene, Layout *layout, Rect column, int rows) {
    int statics = statics_rows(scene, rows);
    layout_add_panel(layout, &heap_panel, take_top(&column, statics ? rows * 15 / 32 : rows * 9 / 16));
    layout_add_panel(layout, &statics_panel, take_top(&column, statics));
    layout_add_panel(layout, &pool_panel, column);
}

/* The frames stand beside the objects that they refer to, and above the pool that they are linked to. */
static void arrange_wide(const Scene *scene, Layout *layout, Rect area, int rows) {
    int columns = area.width;
    Rect code = take_left(&area, columns * 2 / 5);
    layout_add_panel(layout, &source_panel, take_top(&code, rows * 2 / 5));
    Rect console = take_bottom(&code, MAX(rows / 6, 2));
    layout_add_panel(layout, &bytecode_panel, code);
    Rect frames = take_left(&area, columns * 3 / 10);
    layout_add_panel(layout, &stack_panel, take_top(&frames, rows * 2 / 3));
    Rect statics = take_bottom(&area, statics_rows(scene, rows));
    layout_add_panel(layout, &heap_panel, area);
    layout_add_panel(layout, &statics_panel, statics);
    layout_add_panel(layout, &pool_panel, frames);
    layout_add_panel(layout, &console_panel, console);
}

/* Java's lines are long, so the source lies across both the bytecode and the stack. */
static void arrange(const Scene *scene, Layout *layout, Rect area) {
    /* The upper panels keep their size while a narration takes rows from the lower ones. */
    int rows = MAX(display_area().height - 8, area.height - 2);
    if (area.width >= 130 && rows >= 28) {
        arrange_wide(scene, layout, area, rows);
        return;
    }
    Rect memory = take_right(&area, area.width >= 80 ? area.width * 5 / 16 : 0);
    layout_add_panel(layout, &source_panel, take_top(&area, rows >= 16 ? 3 + (rows - 16) * 3 / 5 : rows >= 12 ? 3 : 1));
    int wide = MIN(wide_console_rows(scene->run, rows), area.height - 6);
    Rect console = take_bottom(&area, wide);
    Rect code = take_left(&area, (area.width - 3) * 23 / 51);
    if (wide <= 0)
        console = take_bottom(&code, code.height >= 9 ? console_rows(scene->run->vm, 3) : 0);
    layout_add_panel(layout, &bytecode_panel, code);
    layout_add_panel(layout, &stack_panel, area);
    arrange_memory(scene, layout, memory, rows);
    layout_add_panel(layout, &console_panel, console);
}

const View frames_view = {.name = "frames",
                          .title = N_("Frames"),
                          .key = "1",
                          .arrange = arrange,
                          .min_columns = 50,
                          .default_focus = &stack_panel};
