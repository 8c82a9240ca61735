/* View 4: loaders, classes and the method area, on five pages. */
#include "views/classes/classes.h"

#include "base/translate.h"
#include "debugger/arguments.h"
#include "debugger/command.h"
#include "debugger/describe.h"
#include "debugger/session.h"
#include "debugger/stepping.h"
#include "views/frames/frames.h"

#define WIDE_COLUMNS 130

enum { PAGE_LOADING, PAGE_CALLS, PAGE_FILE, PAGE_POOLS, PAGE_MEMORY, PAGE_COUNT };

/* ---- Pages ---- */

/* The names of the pages, with the open one marked: the title of the panel at the top. */
static void classes_page_tabs(const Scene *scene, Line *title) {
    const char *const names[PAGE_COUNT] = {C_("page", "Loading"), C_("page", "Calls"), C_("page", "Class file"),
                                           C_("page", "Pools"), describe_method_area(scene->run->vm)};
    line_add(title, STYLE_KEY, "p");
    for (int page = 0; page < PAGE_COUNT; page++) {
        bool is_open = page == scene->view_state->class_page;
        line_add(title, STYLE_BORDER, page > 0 ? " ·" : "");
        line_format(title, is_open ? STYLE_FOCUS : STYLE_QUIET, is_open ? " [%s]" : " %s", names[page]);
    }
}

static void fill_source(const Scene *scene, RowBuffer *buffer) {
    source_panel.fill(scene, buffer);
}

static const Panel tabbed_source_panel = {
    .name = "source",
    .title = classes_page_tabs,
    .fill = fill_source,
    .help = N_("The source line that is running. This view has five pages, and p turns them: class loading, calls and "
               "method tables, the class file, the three pools, and Metaspace or PermGen."),
};

static void arrange_page(const ViewState *view_state, Layout *layout, Rect area, int rows) {
    bool is_wide = display_area().width >= WIDE_COLUMNS;
    Rect left;
    switch (view_state->class_page) {
    case PAGE_LOADING:
        left = take_left(&area, area.width * 9 / 20);
        layout_add_panel(layout, &loaders_panel, is_wide ? take_top(&left, rows * 2 / 3) : left);
        layout_add_panel(layout, &class_panel, is_wide ? take_top(&area, rows * 2 / 3) : area);
        layout_add_panel(layout, &metaspace_panel, is_wide ? left : (Rect){0});
        layout_add_panel(layout, &table_panel, is_wide ? area : (Rect){0});
        break;
    case PAGE_CALLS:
        left = take_left(&area, area.width * 11 / 20);
        layout_add_panel(layout, &call_panel, take_top(&left, 5));
        layout_add_panel(layout, &links_panel, left);
        layout_add_panel(layout, &table_panel, area);
        break;
    case PAGE_FILE: layout_add_panel(layout, &file_panel, area); break;
    case PAGE_POOLS:
        layout_add_panel(layout, &file_pool_panel, take_left(&area, area.width * 2 / 5));
        left = take_bottom(&area, area.height < 9 ? 0 : area.height * 2 / 5 - 1);
        layout_add_panel(layout, &runtime_pool_panel, area);
        layout_add_panel(layout, &strings_panel, left);
        break;
    default:
        layout_add_panel(layout, &metaspace_panel, take_left(&area, area.width * 11 / 20));
        layout_add_panel(layout, &homes_panel, is_wide ? area : take_top(&area, 5));
        layout_add_panel(layout, &console_panel, is_wide ? (Rect){0} : area);
    }
}

static void arrange(const Scene *scene, Layout *layout, Rect area) {
    int rows = MAX(display_area().height - 8, area.height - 2);
    bool is_wide = area.width >= WIDE_COLUMNS;
    Rect code =
        is_wide ? take_left(&area, area.width * 7 / 20) : take_top(&area, area.height < 16 ? 1 : MAX(rows / 5, 3));
    arrange_page(scene->view_state, layout, area, rows);
    layout_add_panel(layout, &tabbed_source_panel, is_wide ? take_top(&code, rows / 2) : code);
    if (is_wide) {
        Rect console = take_bottom(&code, rows / 6);
        layout_add_panel(layout, &bytecode_panel, code);
        layout_add_panel(layout, &console_panel, console);
    }
}

const View classes_view = {
    .name = "classes",
    .title = N_("Classes"),
    .key = "4",
    .arrange = arrange,
    .hints = N_("`→` step  `←` back  `p` next page  `↑↓` select  `n` skip a load  `z` zoom  `?` help"),
    .min_columns = 64,
};

/* ---- Commands ---- */

static bool run_page(Session *session, const char *arguments) {
    ViewState *view_state = &session->view_state;
    int page = *arguments ? argument_parse_choice(&session->notice, arguments, PAGE_NAMES "|previous")
                          : (view_state->class_page + 1) % PAGE_COUNT;
    if (page < 0)
        return false;
    view_state->class_page = page < PAGE_COUNT ? page : (view_state->class_page + PAGE_COUNT - 1) % PAGE_COUNT;
    view_state_show_view(&session->view_state, &classes_view);
    return true;
}

static bool run_class(Session *session, const char *arguments) {
    ViewState *view_state = &session->view_state;
    if (strlen(arguments) >= sizeof view_state->named_class)
        return notice_fail(&session->notice, "%s", _("That name is too long."));
    g_strlcpy(view_state->named_class, arguments, sizeof view_state->named_class);
    view_state->selection.type = NULL;
    view_state_show_view(&session->view_state, &classes_view);
    return true;
}

static void complete_class(const Session *session, const char *word, StringList *candidates) {
    (void)word;
    const Class *classes[500];
    size_t count = inspect_user_classes(session->run.vm, classes, G_N_ELEMENTS(classes));
    for (size_t i = 0; i < MIN(count, G_N_ELEMENTS(classes)); i++)
        string_list_add(candidates, describe_binary_class(classes[i]));
}

/* A class of the user's was searched for, refused, or brought on by a stage. */
static bool is_notable(const EventRecord *event_record) {
    const Event *event = &event_record->event;
    if (event->kind == EVENT_UNWIND || event->kind == EVENT_CATCH)
        return g_str_equal(event_record->object.type_name, "SecurityException");
    if (event->kind == EVENT_LOAD_REQUEST)
        return event->load.phase != LOAD_NEEDED && event->load.phase != LOAD_CHECK && event_record->is_users_class;
    return event->kind > EVENT_LOAD_REQUEST && event->kind <= EVENT_UNLOAD && event_record->is_users_class;
}

/* A step in which that happened is taken only as far as its beginning. */
static bool run_unfold(Session *session, const char *arguments) {
    (void)arguments;
    uint64_t from = session->run.position.position_index, first = 0;
    step_by_position(session, FORWARDS);
    const StepTrace *step_trace = &session->run.step_trace;
    for (size_t i = 0; i < step_trace->event_count; i++) {
        const EventRecord *each = &step_trace->events[i];
        if (each->position_index <= from || each->position_index >= session->run.position.position_index)
            continue;
        if (!first && each->event.kind == EVENT_LOAD_REQUEST)
            first = each->position_index;
        if (is_notable(each)) {
            session_goto_position_index(session,
                                        first && each->event.kind <= EVENT_LOAD ? first : each->position_index);
            break;
        }
    }
    return true;
}

static const Command commands[] = {
    {"page", "[" PAGE_NAMES "|previous]", "p", N_("turn to a page of the Classes view"), run_page, .view = "classes"},
    {"class", "[NAME]", NULL, N_("keep the Classes view on this class; with no name, follow the run again"), run_class,
     .complete = complete_class},
    {"unfold", NULL, "Right s PageDown", N_("step, but into the loading of your classes rather than over it"),
     run_unfold, .view = "classes"},
};

COMMAND_GROUP(classes, N_("Classes"), commands);
