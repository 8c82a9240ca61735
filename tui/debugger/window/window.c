#include "debugger/window/window.h"

#include <string.h>

#include "base/translate.h"
#include "debugger/registry.h"
#include "debugger/session.h"
#include "debugger/window/hints.h"
#include "debugger/window/timeline_bar.h"
#include "debugger/window/top_line.h"
#include "screen/status_line.h"

#define USUAL_COLUMNS 80
#define USUAL_PANEL_ROWS 18
#define MIN_PANEL_ROWS 8

/* How the rows are shared out. Whatever does not fit has a row of -1, or no height. */
typedef struct Plan {
    Rect panels;
    Lines text; /* under them */
    int timeline_row;
} Plan;

static void add_explanation(Lines *lines, const char *label, Style style, const Line *sentence, int width) {
    Line line = line_of(style, label);
    int indent = MAX(text_width(_("Done")), text_width(_("Next"))) + 2;
    line_pad(&line, indent);
    line_append(&line, sentence);
    if (sentence->count > 0)
        lines_wrap(lines, &line, width, width > 2 * indent ? indent : 0);
}

void window_add_explanation(const Scene *scene, bool with_next, Lines *lines, int width) {
    Line done = {0};
    Line next = {0};
    registry_get()->explain_done(scene, &done);
    if (with_next)
        registry_get()->explain_next(scene, &next);
    add_explanation(lines, _("Done"), STYLE_CHANGED, &done, width);
    add_explanation(lines, _("Next"), STYLE_KEY, &next, width);
}

static bool notice_is_short(const Session *session) {
    const char *notice = session->notice.text->str;
    return !session->prompt.editor && !strchr(notice, '\n') && text_width(notice) <= display_area().width - 2;
}

static Lines get_text_under_panels(const Session *session, int width) {
    const Narrator *narrator = session->view_state.narrator;
    Lines lines = {0};
    if (session->notice.text->len > 0 && !notice_is_short(session))
        lines_wrap_text(&lines, session->notice.style, session->notice.text->str, width);
    if (lines.count > 0 || session->view_state.overlay)
        return lines;
    if (narrator && narrator->add_lines)
        narrator->add_lines(narrator->context, session, &lines, width);
    if (lines.count == 0)
        window_add_explanation(&session->scene, true, &lines, width);
    return lines;
}

static Plan make_plan(const Session *session) {
    Rect area = display_area();
    bool is_page = session->view_state.overlay != NULL;
    Plan plan = {.text = get_text_under_panels(session, MAX(area.width - 2, 2)), .timeline_row = -1};
    int rows = area.height - 2;
    if (!is_page && area.height >= 16)
        plan.timeline_row = rows--;
    int usual = is_page ? 0 : area.height >= 30 && area.width < 140 ? 4 : area.height >= 20 ? 3 : 2;
    int max_rows = MAX(rows - (area.height >= 16 ? 5 : 3), 0);
    if (plan.text.count > max_rows) {
        plan.text.count = max_rows;
        if (max_rows > 0)
            line_add(&plan.text.items[max_rows - 1], STYLE_QUIET, "…");
    }
    plan.panels = (Rect){0, 1, area.width, rows - MIN(MAX(usual, plan.text.count), max_rows)};
    return plan;
}

static void covered_title(const Scene *, Line *title) {
    line_add(title, STYLE_TITLE, "?");
}

static void covered_fill(const Scene *, RowBuffer *buffer) {
    row_buffer_add_text(buffer, STYLE_QUIET, _("Covered until you answer."));
}

static const Panel *as_shown(const ViewState *view_state, const Panel *panel) {
    static const Panel covered = {.name = "covered", .title = covered_title, .fill = covered_fill};
    const Narrator *narrator = view_state->narrator;
    return narrator && narrator->covers && narrator->covers(narrator->context, panel) ? &covered : panel;
}

static Layout arrange(const Scene *scene, Rect area) {
    Layout layout = {0};
    scene->view_state->view->arrange(scene, &layout, area);
    for (int i = 0; i < layout.count; i++)
        layout.items[i].panel = as_shown(scene->view_state, layout.items[i].panel);
    return layout;
}

static bool is_cramped(const View *view, Rect area) {
    return area.width < (view->min_columns ? view->min_columns : USUAL_COLUMNS) || area.height < MIN_PANEL_ROWS;
}

static Layout panels_in(const Scene *scene, Rect area) {
    if (is_cramped(scene->view_state->view, area))
        area = (Rect){0, 1, USUAL_COLUMNS, USUAL_PANEL_ROWS};
    return arrange(scene, area);
}

Layout window_get_panels(const Session *session) {
    return session->view_state.overlay ? window_get_layout(session)
                                       : panels_in(&session->scene, make_plan(session).panels);
}

static Layout layout_in(const Scene *scene, Rect area) {
    const ViewState *view_state = scene->view_state;
    const Panel *alone = view_state->overlay ? view_state->overlay : view_state->zoomed;
    if (!alone && !is_cramped(view_state->view, area))
        return arrange(scene, area);
    if (!alone)
        alone = view_state->focus ? view_state->focus : panels_in(scene, area).items[0].panel;
    Layout layout = {0};
    layout_add_panel(&layout, as_shown(scene->view_state, alone), area);
    return layout;
}

Layout window_get_layout(const Session *session) {
    return layout_in(&session->scene, make_plan(session).panels);
}

int window_get_timeline_row(const Session *session) {
    return make_plan(session).timeline_row;
}

static bool shows_target(const Scene *scene, Placement placement, Target target) {
    RowBuffer buffer = panel_measure(scene, placement);
    return row_buffer_find(&buffer, target) >= 0;
}

bool window_reveal(Session *session, Target target) {
    ViewState *view_state = &session->view_state;
    view_state_select(&session->view_state, &session->run, target);
    Layout layout = window_get_panels(session);
    const Panel *found = NULL;
    for (int i = 0; i < layout.count; i++)
        if ((!found || layout.items[i].panel == view_state->focus) &&
            shows_target(&session->scene, layout.items[i], target))
            found = layout.items[i].panel;
    if (!found)
        return false;
    view_state_set_focus(view_state, found);
    view_state->scroll_count = 0;
    return true;
}

/* ---- Drawing ---- */

static void draw_bottom_line(const Session *session) {
    Rect area = display_area();
    if (session->prompt.editor) {
        line_editor_draw(session->prompt.editor, area.height - 1, area.width - 2);
        return;
    }
    Line line = session->notice.text->len > 0 && notice_is_short(session)
                    ? line_of(session->notice.style, session->notice.text->str)
                    : status_line_format_hints(hints_get_current(session), area.width - 2);
    display_line(1, area.height - 1, area.width - 2, &line);
}

static void draw_borders(const Layout *layout, const Panel *focus) {
    Rect rects[LAYOUT_MAX_PANELS];
    int focused_index = -1;
    for (int i = 0; i < layout->count; i++) {
        rects[i] = layout->items[i].rect;
        focused_index = layout->items[i].panel == focus ? i : focused_index;
    }
    layout_draw_borders(rects, layout->count, focused_index);
}

void window_draw(const Session *session) {
    size_t mark = text_mark();
    display_clear();
    Plan plan = make_plan(session);
    Layout layout = layout_in(&session->scene, plan.panels);
    draw_borders(&layout, session->view_state.overlay ? NULL : session->view_state.focus);
    for (int i = 0; i < layout.count; i++)
        panel_draw(&session->scene, layout.items[i]);
    for (int i = 0; i < plan.text.count; i++)
        display_line(1, plan.panels.y + plan.panels.height + i, plan.panels.width - 1, &plan.text.items[i]);
    if (plan.timeline_row >= 0)
        timeline_bar_draw(session, plan.timeline_row);
    top_line_draw(session);
    draw_bottom_line(session);
    text_release(mark);
}
