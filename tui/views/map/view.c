/* View 6: the whole JVM in one diagram. */
#include "base/translate.h"
#include "debugger/command.h"
#include "debugger/describe.h"
#include "debugger/registry.h"
#include "debugger/session.h"
#include "debugger/source.h"
#include "debugger/window/follow.h"
#include "views/frames/frames.h"
#include "views/map/map.h"

#define LEAST_ROWS 12
#define WIDE_COLUMNS 130

static const struct {
    const char *title;
    Style style;
    const char *view; /* that Enter opens */
    const char *about;
} parts[PART_COUNT] = {
    {N_("Class loaders"), STYLE_METASPACE, "classes",
     N_("Classes are loaded, linked and initialised when they are first needed (specification, JVMS 5). A loader asks "
        "its parent first; the three built-in ones are the JDK's choice.")},
    {N_("Method area"), STYLE_METASPACE, "classes",
     N_("Each class's bytecode and run-time constant pool, for all threads (specification, JVMS 2.5.4). Metaspace, and "
        "PermGen before JDK 8, are HotSpot's ways of keeping it. The figure is an estimate of HotSpot's.")},
    {N_("Heap"), STYLE_EDEN, "gc",
     N_("All objects and arrays, for all threads (specification, JVMS 2.5.3). The generations are HotSpot's choice, as "
        "is keeping static fields here, in the Class objects, since JDK 7.")},
    {N_("JVM stack"), STYLE_STACK, "frames",
     N_("A frame for each call that is under way, with its local variables and operand stack. Each thread has its own "
        "(specification, JVMS 2.5.2). -Xss is HotSpot's limit on it.")},
    {N_("PC register"), STYLE_STACK, "threads",
     N_("The position of a thread's bytecode in its method, not a line number. It is undefined in a native method "
        "(specification, JVMS 2.5.1).")},
    {N_("Native stack"), STYLE_NATIVE, "threads",
     N_("The frames of native methods (specification, JVMS 2.5.6). HotSpot has no second stack for them: they lie "
        "between the Java frames, as the Threads view shows.")},
    {N_("Execution engine"), STYLE_TITLE, "engine",
     N_("The specification leaves it open. HotSpot interprets, compiles hot methods into the code cache, which is not "
        "part of the method area, and collects garbage. This simulator compiles to register code, not machine code.")},
    {N_("Native interface"), STYLE_NATIVE, "threads",
     N_("Native methods are bound to C functions in libraries (specification, JVMS 5.6), which reach objects through "
        "JNI. The JDK's own natives are built into this simulator.")},
    {N_("Direct memory"), STYLE_NATIVE, "gc",
     N_("The bytes of direct buffers. It is not one of the specification's areas, and is neither heap nor Metaspace. "
        "HotSpot limits it with -XX:MaxDirectMemorySize.")},
};

/* ---- Where the boxes are ---- */

typedef struct Plan {
    Rect boxes[PART_COUNT];
    int label_row; /* or -1 */
    int height;
} Plan;

static Plan make_plan(int width, int height) {
    Plan plan = {.height = MAX(height, LEAST_ROWS)};
    int has_object_id = plan.height > LEAST_ROWS, top = 3 + has_object_id;
    int engine = CLAMP(plan.height - top - 6, 3, 5), areas = plan.height - top - engine, bottom = top + areas;
    int shared = width * 54 / 100, method_area = shared * 46 / 100, own = width - shared - 1, stack = own * 49 / 100;
    int right = shared + 1 + stack, jni = width * 27 / 100, direct = width * 26 / 100;
    plan.label_row = has_object_id ? 3 : -1;
    plan.boxes[PART_LOADERS] = (Rect){0, 0, width, 3};
    plan.boxes[PART_METHOD_AREA] = (Rect){0, top, method_area, areas};
    plan.boxes[PART_HEAP] = (Rect){method_area, top, shared - method_area, areas};
    plan.boxes[PART_STACK] = (Rect){shared + 1, top, stack, areas};
    plan.boxes[PART_PC] = (Rect){right, top, width - right, 3};
    plan.boxes[PART_NATIVE_STACK] = (Rect){right, top + 3, width - right, areas - 3};
    plan.boxes[PART_DIRECT] = (Rect){0, bottom, direct, engine};
    plan.boxes[PART_ENGINE] = (Rect){direct + 1, bottom, width - direct - jni - 3, engine};
    plan.boxes[PART_NATIVE_INTERFACE] = (Rect){width - jni, bottom, jni, engine};
    return plan;
}

/* ---- Drawing ---- */

/* A border with a word in it: at the left of the top one, and at the right of the bottom one. */
static Line border(const char *const glyphs[3], Style style, Line word, int width, bool at_right) {
    line_cut(&word, width - 2);
    int rest = width - 2 - word.width;
    Line line = line_of(style, glyphs[0]);
    line_repeat(&line, style, glyphs[1], at_right ? rest : 0);
    line_append(&line, &word);
    line_repeat(&line, style, glyphs[1], at_right ? 0 : rest);
    line_add(&line, style, glyphs[2]);
    return line;
}

/* A box that the step touched has a heavy border, a star, and a word for what happened. */
static Lines draw_box(const Scene *scene, Part part, Rect rect) {
    static const char *const borders[2][7] = {{"┌", "─", "┐", "└", "─", "┘", "│"}, {"┏", "━", "┓", "┗", "━", "┛", "┃"}};
    const char *touch = map_touch(scene->run, part);
    const char *const *glyphs = borders[touch != NULL];
    Style style = touch ? STYLE_CHANGED : STYLE_BORDER;
    Lines contents = {0}, lines = {0};
    map_contents(scene, part, &contents, rect.width - 4, rect.height - 2);
    Line title = line_of(STYLE_CHANGED, touch ? "*" : " ");
    line_format(&title, parts[part].style | STYLE_BOLD, "%s ", _(parts[part].title));
    *lines_add(&lines) = border(glyphs, style, title, rect.width, false);
    for (int y = 0; y < rect.height - 2; y++) {
        Line *line = lines_add(&lines);
        line_format(line, style, "%s ", glyphs[6]);
        if (y < contents.count) {
            line_cut(&contents.items[y], rect.width - 3);
            line_append(line, &contents.items[y]);
        }
        line_pad(line, rect.width - 1);
        line_add(line, style, glyphs[6]);
    }
    Line word = line_of(STYLE_CHANGED, touch ? text_format(" %s ", touch) : "");
    *lines_add(&lines) = border(glyphs + 3, style, word, rect.width, true);
    return lines;
}

static void add_bracket(Line *row, const char *text, int end) {
    Line label = line_of(STYLE_QUIET, text);
    line_cut(&label, end - row->width - 4);
    int rest = end - row->width - label.width - 2;
    line_repeat(row, STYLE_BORDER, "┄", rest / 2);
    line_add(row, STYLE_PLAIN, " ");
    line_append(row, &label);
    line_add(row, STYLE_PLAIN, " ");
    line_repeat(row, STYLE_BORDER, "┄", rest - rest / 2);
}

static void add_labels(const Scene *scene, Line *row, const Plan *plan, int width) {
    const Thread *thread = scene_get_thread(scene);
    line_add(row, map_touch(scene->run, PART_LOADERS) ? STYLE_CHANGED : STYLE_BORDER, " ▼ ");
    add_bracket(row, _("run-time areas that all share"), plan->boxes[PART_STACK].x - 1);
    line_add(row, STYLE_PLAIN, " ");
    add_bracket(row, text_format(_("and each thread's own: %s"), thread ? describe_thread(scene->run->vm, thread) : ""),
                width);
}

static void add_row(const Run *run, Line *row, const Plan *plan, const Lines *boxes, int y) {
    static const Part left_to_right[] = {PART_LOADERS, PART_METHOD_AREA, PART_HEAP,
                                         PART_STACK,   PART_PC,          PART_NATIVE_STACK,
                                         PART_DIRECT,  PART_ENGINE,      PART_NATIVE_INTERFACE};
    for (size_t i = 0; i < G_N_ELEMENTS(left_to_right); i++) {
        Part part = left_to_right[i];
        Rect rect = plan->boxes[part];
        if (y < rect.y || y >= rect.y + rect.height)
            continue;
        if (part == PART_NATIVE_INTERFACE && y == rect.y + rect.height / 2)
            line_add(row, map_touch(run, part) ? STYLE_CHANGED : STYLE_BORDER, "◀▶");
        line_pad(row, rect.x);
        line_append(row, &boxes[part].items[y - rect.y]);
    }
}

static void fill(const Scene *scene, RowBuffer *buffer) {
    Plan plan = make_plan(MAX(buffer->width, 60), buffer->height);
    Lines boxes[PART_COUNT] = {{0}};
    for (int y = 0; y < plan.height; y++) {
        Line *row = row_buffer_add_row(buffer);
        for (Part part = 0; part < PART_COUNT; part++) {
            Rect rect = plan.boxes[part];
            if (row && !boxes[part].count)
                boxes[part] = draw_box(scene, part, rect);
            if (rect.y == y)
                row_buffer_add_region_at(buffer, map_target(part), rect.x + 1, rect.width - 2);
        }
        if (row && y == plan.label_row)
            add_labels(scene, row, &plan, plan.boxes[PART_LOADERS].width);
        else if (row)
            add_row(scene->run, row, &plan, boxes, y);
    }
}

/* A narrow screen does not show the source, so its current line is here. */
static void title(const Scene *scene, Line *line) {
    line_add(line, STYLE_TITLE, _("The JVM"));
    CodeLocation location = frames_get_location(scene);
    if (!location.is_running)
        return;
    const Source *source = source_of(scene->run, inspect_method(location.method).owner);
    int number = inspect_line(location.method, location.pc);
    line_format(line, STYLE_QUIET, " · %s", describe_method(location.method));
    if (source && number > 0 && number <= source->count)
        line_format(line, STYLE_PLAIN, " ▶%d %s", number, g_strstrip(text_format("%s", source->lines[number - 1])));
}

static bool follow(Session *session, Target target) {
    if (target.kind != TARGET_ITEM || (uint64_t)target.index >= G_N_ELEMENTS(parts))
        return false;
    for (const View *const *view = registry_get()->views; *view; view++) {
        if (g_str_equal((*view)->name, parts[target.index].view)) {
            follow_to_view(&session->view_state, *view);
            if (target.index == PART_LOADERS || target.index == PART_METHOD_AREA)
                command_run(session, target.index == PART_LOADERS ? "page loading" : "page memory");
            return true;
        }
    }
    return false;
}

static const Panel map_panel = {
    .name = "map",
    .title = title,
    .fill = fill,
    .follow = follow,
    .help = N_("The middle row is the five run-time data areas of the specification (JVMS 2.5): two that all threads "
               "share, and three of which each thread has its own. A part that the last step touched has a heavy "
               "border and a *. Every step also fetches its bytecode from the method area, and of the work inside the "
               "JDK only loading, allocation and output are shown (this simulator's simplification). ↑ and ↓ select a "
               "part and tell what it is, and Enter opens its view."),
};

/* ---- About the selected part ---- */

static bool has_selection(const ViewState *view_state) {
    Target target = view_state->selection.target;
    return target.kind == TARGET_ITEM && view_state->focus == &map_panel && target.index < PART_COUNT;
}

static void about_title(const Scene *scene, Line *line) {
    Part part = (Part)scene->view_state->selection.target.index;
    if (has_selection(scene->view_state))
        line_add(line, parts[part].style | STYLE_BOLD, _(parts[part].title));
    else
        line_add(line, STYLE_TITLE, _("About"));
}

static void about_fill(const Scene *scene, RowBuffer *buffer) {
    if (has_selection(scene->view_state))
        row_buffer_add_text(buffer, STYLE_PLAIN, _(parts[scene->view_state->selection.target.index].about));
    else
        row_buffer_add_text(buffer, STYLE_QUIET, _("↑ and ↓ select a part of the map."));
}

static const Panel about_panel = {.name = "about", .title = about_title, .fill = about_fill};

static void arrange(const Scene *scene, Layout *layout, Rect area) {
    int rows = area.height - 2;
    Rect code = take_left(&area, area.width >= WIDE_COLUMNS ? area.width * 3 / 10 : 0);
    bool is_tall = rows >= 26, tells = !scene_is_in_lesson(scene) &&
                                       (is_tall || (has_selection(scene->view_state) && rows >= LEAST_ROWS + 4));
    Rect about = take_bottom(&area, tells ? 3 : 0);
    Rect source = take_top(&area, code.width || rows < 20 + 4 * tells ? 0 : MAX(rows - 24, 3));
    layout_add_panel(layout, &map_panel, area);
    layout_add_panel(layout, &about_panel, about);
    layout_add_panel(layout, &source_panel, code.width ? take_top(&code, rows * 2 / 5) : source);
    Rect console = take_bottom(&code, rows / 6);
    layout_add_panel(layout, &bytecode_panel, code);
    layout_add_panel(layout, &console_panel, console);
}

const View map_view = {
    .name = "map",
    .title = N_("Map"),
    .key = "6",
    .arrange = arrange,
    .hints = N_("`→` step  `←` back  `↑↓` select a part  `Enter` open it  `Space` play  `?` help  `l` line"),
    .min_columns = 62,
};
