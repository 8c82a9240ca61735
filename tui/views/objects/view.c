/* The Objects view, its main panel and its commands. */
#include <string.h>

#include "base/translate.h"
#include "debugger/arguments.h"
#include "debugger/command.h"
#include "debugger/session.h"
#include "debugger/source.h"
#include "debugger/window/follow.h"
#include "debugger/window/window.h"
#include "views/frames/frames.h"
#include "views/objects/diagram.h"

/* ---- The panel ---- */

static const Panel objects_panel;

/* The cursor goes through one box after another. What a heading covers has no width, and neither has a variable that is
 * scrolled out of sight, but the cursor can still reach them. */
static void add_regions(RowBuffer *buffer, const Box *box) {
    if (box->object.ref)
        row_buffer_add_region_in_row(buffer, (Target){TARGET_OBJECT, .object = box->object.ref}, box->y, box->x + 1,
                                     box->is_visible ? box->title.width : 0);
    for (const Item *item = box->items; item < box->items + box->item_count; item++) {
        if (item->target.kind != TARGET_NONE)
            row_buffer_add_region_in_row(buffer, item->target, item_row(box, item), box->x + 1 + item->x,
                                         item->is_visible ? item->width : 0);
    }
}

/* `diagram` must have its scene and its width. */
static void build_diagram(Diagram *diagram) {
    diagram->vm = diagram->scene->run->vm;
    diagram->usual_rows = MAX(display_area().height - (display_area().height < 36 ? 12 : 16), 6);
    Box variables = diagram_list_variables(diagram);
    diagram_gather(diagram, &variables);
    diagram_arrange(diagram);
}

static void fill_objects(const Scene *scene, RowBuffer *buffer) {
    Diagram diagram = {.scene = scene, .width = buffer->width, .rows = buffer->height};
    build_diagram(&diagram);
    int scroll_top = view_state_get_scroll(scene->view_state, &objects_panel).top;
    diagram_clip(&diagram, buffer->visible ? buffer->top : diagram_choose_top(&diagram, scroll_top), scroll_top);

    Line *rows = buffer->visible ? diagram_draw(&diagram) : NULL;
    for (int y = 0; y < MAX(diagram.height, diagram.rows); y++) {
        Line *row = row_buffer_add_row(buffer);
        if (row && rows)
            line_append(row, &rows[y - diagram.top]);
        if (y == diagram.top)
            row_buffer_set_anchor(buffer);
    }
    row_buffer_keep_together(buffer, diagram.top, diagram.top + diagram.rows - 1);
    if (buffer->visible)
        return;
    add_regions(buffer, &diagram.variables);
    for (int i = 0; i < diagram.box_count; i++)
        add_regions(buffer, diagram.order[i]);
}

static void objects_title(const Scene *scene, Line *title) {
    line_add(title, STYLE_TITLE, _("Variables and objects"));
    if (scene->view_state->shows_addresses)
        line_format(title, STYLE_QUIET, " · %s", _("addresses"));
    if (scene->view_state->shows_real_fields)
        line_format(title, STYLE_QUIET, " · %s", _("real fields"));
}

/* From an element of a collection to its box. */
static bool follow_element(Session *session, Target target) {
    return target.kind == TARGET_OBJECT && target.variant != 0 &&
           follow_to_target(session, (Target){TARGET_OBJECT, .object = target.object});
}

static const Panel objects_panel = {
    "objects",
    objects_title,
    fill_objects,
    follow_element,
    N_("Variables are on the left, with the newest frame on top, and objects are boxes. A wire leads from a reference "
       "to "
       "its object. Wires that join are aliases, and wires that cross at ╫ are not connected. ○ is a reference with no "
       "wire: its label names the object, or a String or boxed value is written in its place. A dashed box is garbage "
       "that has yet to be collected."),
};

/* ---- The view ---- */

constexpr int MIN_DIAGRAM_ROWS = 4;
constexpr int OPERAND_ROWS = 2;     /* are kept free, so that the panels do not change size with every push and pop */
constexpr int MIN_STACKED_ROWS = 8; /* for two lower panels, one above the other */
constexpr int SIDE_BY_SIDE_COLUMNS = 140;

/* The rows that the diagram needs in `area`. */
static int measure_diagram(const Scene *scene, Rect area) {
    size_t mark = text_mark();
    Diagram diagram = {.scene = scene, .width = MAX(area.width - 2, 1)};
    build_diagram(&diagram);
    int variable_rows = OPERAND_ROWS;
    for (int i = 0; i < diagram.variables.item_count; i++)
        variable_rows += diagram.variables.items[i].target.kind != TARGET_OPERAND;
    text_release(mark);
    return MAX(MAX(diagram.preferred_height, variable_rows), MIN_DIAGRAM_ROWS);
}

static int count_source_lines(const Scene *scene) {
    const Class *type = scene_get_method(scene) ? inspect_method(scene_get_method(scene)).owner : nullptr;
    const Source *source = type ? source_of(scene->run, type) : nullptr;
    return source ? source->count : INT16_MAX;
}

static bool has_output(const Scene *scene) {
    return inspect_console(scene->run->vm).text.size > 0;
}

/* The console is below the source if there are enough rows, and otherwise beside it. */
static void arrange_source_and_console(const Scene *scene, Layout *layout, Rect area) {
    int rows = area.height - 2;
    int console_rows = MAX(has_output(scene) ? rows / 4 : 1, rows - 1 - count_source_lines(scene));
    Rect console = rows >= MIN_STACKED_ROWS ? take_bottom(&area, console_rows)
                                            : take_right(&area, area.width / (has_output(scene) ? 4 : 7));
    layout_add_panel(layout, &source_panel, area);
    layout_add_panel(layout, &console_panel, console);
}

/* The diagram gets the rows that it needs, but leaves a minimum for the panels below it, which get the rest. */
static void arrange_stacked(const Scene *scene, Layout *layout, Rect area) {
    bool has_object = scene_get_object(scene->view_state) != 0;
    int min_rows = area.height < 14 ? 0 : has_object ? area.height / 3 - 1 : area.height / 6;
    int spare_rows = area.height - 3 - measure_diagram(scene, area);
    Rect below = take_bottom(&area, spare_rows >= 2 ? MAX(spare_rows, min_rows) : min_rows);
    layout_add_panel(layout, &objects_panel, area);
    if (has_object) {
        int rows = below.height - 2;
        layout_add_panel(layout, &object_panel,
                         take_top(&below, rows > MIN_STACKED_ROWS + 3 ? MAX(rows / 2, MIN_STACKED_ROWS) : rows));
    }
    if (below.height > 0)
        arrange_source_and_console(scene, layout, below);
}

static void arrange_side_by_side(const Scene *scene, Layout *layout, Rect area) {
    Rect code = take_left(&area, area.width * 9 / 25);
    Rect source = take_top(&code, MIN(count_source_lines(scene), code.height * 3 / 5));
    int min_rows = area.height < 14 ? 0 : area.height / 5;
    Rect below = take_bottom(&area, MAX(area.height - 3 - measure_diagram(scene, area), min_rows));
    layout_add_panel(layout, &objects_panel, area);
    if (scene_get_object(scene->view_state))
        layout_add_panel(layout, &object_panel, take_top(&below, MAX(below.height * 2 / 3, MIN_STACKED_ROWS)));
    layout_add_panel(layout, &console_panel, below);
    layout_add_panel(layout, &source_panel, source);
    layout_add_panel(layout, &stack_panel, code);
}

static void arrange(const Scene *scene, Layout *layout, Rect area) {
    (area.width < SIDE_BY_SIDE_COLUMNS ? arrange_stacked : arrange_side_by_side)(scene, layout, area);
}

const View objects_view = {
    "objects",
    N_("Objects"),
    "2",
    arrange,
    .hints = N_("`→` step  `←` back  `↑↓` select  `a` addresses  `f` real fields  `w` who keeps it  `?` help"),
};

/* ---- Commands ---- */

static bool run_addresses(Session *session, const char *arguments) {
    return argument_parse_switch(&session->notice, arguments, &session->view_state.shows_addresses);
}

static bool run_fields(Session *session, const char *arguments) {
    return argument_parse_switch(&session->notice, arguments, &session->view_state.shows_real_fields);
}

/* The object with the object ID that is given, or else the selected one. Null, having failed, if there is none. */
static Ref named_object(Session *session, const char *arguments) {
    uint64_t object_id = NO_OBJECT_ID;
    if (!argument_parse_number(&session->notice, arguments + (*arguments == '#'), &object_id))
        return 0;
    if (!*arguments && !session->view_state.selection.object)
        notice_fail(&session->notice, "%s", _("Select an object first, or give its number."));
    if (!*arguments)
        return session->view_state.selection.object;
    Ref object = object_id < NO_OBJECT_ID ? object_list_find(session->run.objects, (uint32_t)object_id) : 0;
    if (!object)
        notice_fail(&session->notice, _("There is no object %s in the heap now."), arguments);
    return object;
}

static bool run_object(Session *session, const char *arguments) {
    Ref object = named_object(session, arguments);
    if (!object)
        return false;
    view_state_show_view(&session->view_state, &objects_view);
    window_reveal(session, (Target){TARGET_OBJECT, .object = object});
    return true;
}

static bool run_keeper(Session *session, const char *arguments) {
    Ref object = named_object(session, arguments);
    if (object)
        notice_print(&session->notice, "%s", describe_retaining_path(&session->scene, object, SIZE_MAX));
    return object != 0;
}

static const Command commands[] = {
    {"object", "#N", NULL, N_("select an object, and show its bytes and its story"), run_object, .takes_text = true},
    {"keeper", "[#N]", "w", N_("who keeps the object alive: the shortest path from a root"), run_keeper,
     .view = "objects", .takes_text = true},
    {"addresses", "[on|off]", "a", N_("show references as addresses"), run_addresses, .view = "objects"},
    {"fields", "[on|off]", "f", N_("show the real fields of collections, and a box for each String"), run_fields,
     .view = "objects"},
};

COMMAND_GROUP(objects, N_("Objects"), commands);
