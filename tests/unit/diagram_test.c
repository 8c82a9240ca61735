/* Properties of the Objects view, checked on the cells that it draws. */
#include <criterion/criterion.h>

#include "cli/wiring.h"
#include "debugger/window/window.h"
#include "support/desk.h"
#include "support/diagram_reader.h"

constexpr int HEAP_COUNT = 60;
constexpr int SCREENS_PER_HEAP = 6;
constexpr size_t MAX_ENTRIES = 16;

static void open_display(void) {
    wiring_install();
    cr_assert_null(display_open_headless(80, 24));
}

TestSuite(diagram, .init = open_display, .fini = display_close);

static Session *open_objects_view(const char *arguments) {
    Session *session = desk_open(arguments);
    desk_run(session, "view objects");
    return session;
}

/* ---- The picture equals the heap ---- */

/* What the field, the element or the entry called `name` of `object` refers to. */
static Ref read_member(const Vm *vm, Ref object, const char *name) {
    ObjectView view = inspect_object(vm, object);
    size_t index = strtoul(name + (*name == '['), nullptr, 10);
    if (view.is_array)
        return inspect_element(vm, object, (int32_t)index).slot.ref;
    ContentEntry entries[MAX_ENTRIES];
    if (inspect_contents(vm, object, entries, MAX_ENTRIES).count > index)
        return entries[index].value; /* The keys of RandomHeap's maps are their indexes. */
    for (uint32_t i = 0; i < inspect_class(vm, view.type).field_count; i++) {
        const Field *field = inspect_class_field(view.type, i);
        if (g_str_equal(inspect_field(field).name, name))
            return inspect_field_value(vm, object, field).slot.ref;
    }
    return 0;
}

static Ref read_variable(const Vm *vm, const Drawing *drawing, int y, const char *name) {
    for (int i = 0; i < drawing->buffer.region_count; i++) {
        SelectableRegion region = drawing->buffer.regions[i];
        if (region.x != 0 || region.width == 0 || row_buffer_row_on_screen(&drawing->buffer, region.row) != y)
            continue;
        const char *actual_name = target_get_variable_name(vm, region.target);
        cr_assert(!actual_name || g_str_equal(actual_name, name), "row %d is not %s:\n%s", y, actual_name,
                  drawing->text);
        return target_referent(vm, region.target);
    }
    return 0;
}

typedef struct Counts {
    int wires;
    int missing_wires; /* between two visible ends */
    int crossings, junctions, scrolled_screens;
} Counts;

static bool is_dot(gunichar symbol) {
    return symbol == U'●' || symbol == '@' || symbol == U'○' || symbol == 'o';
}

/* Compares the reference that has its dot at (x, y) with the heap. `holder` is null for a variable. */
static void check_reference(const Session *session, Drawing *drawing, const DrawnBox *holder, int x, int y,
                            Counts *counts) {
    const Vm *vm = session->run.vm;
    Rect rect = holder ? holder->rect : (Rect){-1, 0, drawing->dot_column + 2, 0};
    const char *row = g_strstrip((char *)drawing_get_text(drawing, rect.x + 1, rect.x + rect.width - 1, y));
    const char *name = text_format("%.*s", (int)strcspn(row, " *"), row);
    /* The children of a small tree node are dots on the row of its key, and have their labels in its footer. */
    bool is_bare = g_str_equal(name, "key");
    if (is_bare)
        name = x == rect.x ? "left" : "right";
    Ref expected = holder ? read_member(vm, object_list_find(session->run.objects, holder->object_id), name)
                          : read_variable(vm, drawing, y, name);
    cr_assert(expected, "(%d, %d) is a dot for null:\n%s", x, y, drawing->text);
    uint32_t object_id = inspect_object_id(vm, expected);
    bool is_wired = drawing_get_cell(drawing, x, y) == U'●' || drawing_get_cell(drawing, x, y) == '@';
    const char *label = text_format("#%u", object_id);
    if (is_wired)
        cr_assert_eq(drawing_trace_wire(drawing, x, y)->object_id, object_id,
                     "the wire from (%d, %d) must lead to %s:\n%s", x, y, label, drawing->text);
    if (!is_bare)
        cr_assert(g_str_has_suffix(row, label), "(%d, %d) must have the label %s:\n%s", x, y, label, drawing->text);
    else if (!is_wired && !holder->is_cut)
        cr_assert(strstr(drawing_get_text(drawing, rect.x, rect.x + rect.width, rect.y + rect.height - 1), label),
                  "(%d, %d) must have the label %s:\n%s", x, y, label, drawing->text);
    counts->wires += is_wired;
    counts->missing_wires += !is_wired && drawing_find_box(drawing, object_id);
}

/* A row that has a label must have a dot, on either side. */
static void check_row(const Session *session, Drawing *drawing, const DrawnBox *holder, int y, Counts *counts) {
    int left = holder ? holder->rect.x : -1, right = holder ? left + holder->rect.width - 1 : drawing->dot_column;
    bool has_left_dot = is_dot(drawing_get_cell(drawing, left, y));
    bool has_right_dot = is_dot(drawing_get_cell(drawing, right, y));
    cr_assert(has_left_dot || has_right_dot || !strchr(drawing_get_text(drawing, left, right, y), '#'),
              "(%d, %d) has no dot:\n%s", right, y, drawing->text);
    if (has_left_dot)
        check_reference(session, drawing, holder, left, y, counts);
    if (has_right_dot)
        check_reference(session, drawing, holder, right, y, counts);
}

static void check_drawing(const Session *session, Counts *counts) {
    size_t mark = text_mark();
    Drawing drawing = drawing_read(session);
    cr_assert_neq(drawing_get_cell(&drawing, 0, 0), ' ', "the variables have no heading:\n%s", drawing.text);
    for (int y = 0; y < drawing.height; y++)
        check_row(session, &drawing, nullptr, y, counts);
    for (const DrawnBox *box = drawing.boxes; box < drawing.boxes + drawing.box_count; box++)
        for (int y = box->rect.y + 1; y < box->rect.y + box->rect.height - !box->is_cut; y++)
            check_row(session, &drawing, box, y, counts);
    drawing_assert_all_traced(&drawing);
    counts->crossings += strstr(drawing.text, "╫") != nullptr;
    counts->junctions += strstr(drawing.text, "┬") != nullptr;
    counts->scrolled_screens += drawing.buffer.top > 0;
    text_release(mark);
}

Test(diagram, wires_and_labels_equal_the_heap) {
    Session *session = open_objects_view("%s/tests/unit/programs/RandomHeap.java");
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    Counts counts = {};
    desk_run(session, "break RandomHeap.ready");
    for (int heap = 0; heap < HEAP_COUNT; heap++) {
        desk_run(session, "continue");
        for (int screen = 0; screen < SCREENS_PER_HEAP; screen++) {
            display_resize(screen < 2 ? 80 : g_rand_int_range(random, 80, 201),
                           screen < 2 ? 24 : g_rand_int_range(random, 24, 61));
            desk_run(session, "ascii %s", screen % 2 ? "on" : "off");
            Placement placement;
            cr_assert(layout_find(window_get_layout(session), "objects", &placement));
            int top = g_rand_boolean(random) ? -1 : g_rand_int_range(random, 0, 20);
            view_state_set_scroll(&session->view_state, (Scroll){placement.panel, top, 0});
            check_drawing(session, &counts);
        }
    }
    cr_log_info("%d wires drawn, %d missing", counts.wires, counts.missing_wires);
    cr_expect_gt(counts.wires, 3 * counts.missing_wires);
    cr_expect(counts.crossings > 0 && counts.junctions > 0 && counts.scrolled_screens > 0);
    session_destroy(session);
}

/* ---- From one step to the next ---- */

constexpr uint32_t MAX_OBJECT_ID = 64;

/* Steps through a method of Growing.java, in a window of this size. */
static void check_steps(const char *method, int columns, int rows) {
    display_resize(columns, rows);
    Session *session = open_objects_view(text_format("--entry %s %%s/tests/unit/programs/Growing.java", method));
    Rect positions[MAX_OBJECT_ID] = {};
    int comparison_count = 0;
    for (; session->run.position.stop != VM_EXITED; desk_run(session, "step")) {
        Drawing drawing = drawing_read(session);
        for (const DrawnBox *box = drawing.boxes; box < drawing.boxes + drawing.box_count; box++) {
            cr_assert_lt(box->object_id, MAX_OBJECT_ID);
            Ref object = object_list_find(session->run.objects, box->object_id);
            bool is_iterator =
                strstr(inspect_class(session->run.vm, inspect_object(session->run.vm, object).type).name, "$Itr");
            if (is_iterator || drawing_get_cell(&drawing, box->rect.x + box->rect.width - 1, box->rect.y) == U'⋮')
                continue;
            Rect actual = {box->rect.x, box->rect.y + drawing.buffer.top, 1, 1}, *expected = &positions[box->object_id];
            cr_assert(!expected->width || (actual.x == expected->x && actual.y == expected->y),
                      "#%u has moved from (%d, %d):\n%s", box->object_id, expected->x, expected->y, drawing.text);
            comparison_count += expected->width;
            *expected = actual;
        }
        const StepTrace *step_trace = &session->run.step_trace;
        const EventRecord *write = step_trace_last(step_trace, EVENT_FIELD_WRITE);
        write = write ? write : step_trace_last(step_trace, EVENT_ARRAY_WRITE);
        if (write && write->object.object_id != NO_OBJECT_ID)
            cr_assert(drawing_find_box(&drawing, write->object.object_id) && strchr(drawing.text, '*'),
                      "the write to #%u is not visible:\n%s", write->object.object_id, drawing.text);
    }
    cr_expect_gt(comparison_count, 50);
    session_destroy(session);
}

Test(diagram, boxes_do_not_move_and_writes_are_visible) {
    static const char *const methods[] = {"collections", "swap", "fields", "list"};
    for (size_t i = 0; i < G_N_ELEMENTS(methods); i++) {
        check_steps(methods[i], 80, 24);
        check_steps(methods[i], 160, 48);
    }
}

/* ---- The layout ---- */

Test(diagram, spare_rows_go_to_the_source_and_the_console) {
    Session *session = open_objects_view("--entry matrix %s/tests/screens/programs/Shapes.java");
    desk_run(session, "goto end");
    desk_run(session, "back");
    for (int columns = 80; columns <= 200; columns += 15) {
        for (int rows = 24; rows <= 60; rows += 3) {
            display_resize(columns, rows);
            Layout layout = window_get_layout(session);
            Placement objects, source, console;
            cr_assert(layout_find(layout, "objects", &objects) && layout_find(layout, "source", &source) &&
                          layout_find(layout, "console", &console),
                      "a panel is missing at %dx%d", columns, rows);
            cr_expect_leq(objects.rect.height - 2, 7, "at %dx%d", columns, rows);
            cr_expect_geq(source.rect.height - 2, rows / 4, "at %dx%d", columns, rows);
        }
    }
    session_destroy(session);
}
