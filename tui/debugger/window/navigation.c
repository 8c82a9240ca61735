#include "debugger/window/navigation.h"

#include "debugger/session.h"
#include "debugger/window/follow.h"
#include "debugger/window/timeline_bar.h"
#include "debugger/window/top_line.h"
#include "debugger/window/window.h"

constexpr int WHEEL_ROWS = 3;

bool navigation_find_focus(Session *session, Placement *placement) {
    ViewState *view_state = &session->view_state;
    Layout layout = window_get_panels(session);
    int chosen = 0;
    for (int i = 0; i < layout.count; i++)
        if (layout.items[i].panel == (view_state->focus ? view_state->focus : view_state->view->default_focus))
            chosen = i;
    if (layout.count > 0 && !view_state->overlay && !view_state->zoomed)
        view_state->focus = layout.items[chosen].panel;
    layout = window_get_layout(session);
    for (int i = 0; i < layout.count; i++) {
        *placement = layout.items[i];
        if (placement->panel == view_state->focus || layout.count == 1)
            return true;
    }
    return false;
}

void navigation_scroll(Session *session, Placement placement, int rows, int columns) {
    RowBuffer buffer = panel_measure(&session->scene, placement);
    Scroll scroll = view_state_get_scroll(&session->view_state, placement.panel);
    view_state_set_scroll(&session->view_state,
                          (Scroll){placement.panel, MAX(buffer.top + rows, 0), MAX(scroll.left + columns, 0)});
}

/* Selects a selectable region, and scrolls no more than it must. */
static void put_cursor(Session *session, Placement placement, const RowBuffer *before, Target target) {
    Scroll scroll = {placement.panel, before->top, view_state_get_scroll(&session->view_state, placement.panel).left};
    view_state_select(&session->view_state, &session->run, target);
    session->view_state.scroll_count = 0;
    view_state_set_scroll(&session->view_state, scroll);
    RowBuffer buffer = panel_measure(&session->scene, placement);
    int cursor = row_buffer_find(&buffer, target);
    if (cursor < 0)
        return;
    int row = buffer.regions[cursor].row;
    int available = buffer.height - buffer.pinned;
    int margin = available >= 3;
    scroll.top =
        cursor == 0 && row < buffer.height ? 0 : MAX(MIN(buffer.top, row - margin), row + margin - available + 1);
    scroll.top = MAX(scroll.top, 0);
    view_state_set_scroll(&session->view_state, scroll);
}

/* The selectable region at the anchor, or else the first that is in sight. */
static int first_region(const RowBuffer *buffer) {
    int from = row_buffer_row_on_screen(buffer, buffer->anchor) >= 0 ? buffer->anchor : buffer->top;
    int region = 0;
    while (region + 1 < buffer->region_count && buffer->regions[region].row < from)
        region++;
    return region;
}

void navigation_move_cursor(Session *session, int distance) {
    Placement placement;
    if (!navigation_find_focus(session, &placement))
        return;
    RowBuffer buffer = panel_measure(&session->scene, placement);
    if (buffer.region_count == 0) {
        navigation_scroll(session, placement, distance, 0);
        return;
    }
    int cursor = row_buffer_find(&buffer, session->view_state.selection.target);
    int next = cursor < 0 ? first_region(&buffer) : CLAMP(cursor + distance, 0, buffer.region_count - 1);
    if (next == cursor)
        navigation_scroll(session, placement, distance, 0);
    else
        put_cursor(session, placement, &buffer, buffer.regions[next].target);
}

void navigation_set_zoom(Session *session, bool is_zoomed) {
    ViewState *view_state = &session->view_state;
    view_state->overlay = nullptr;
    view_state->scroll_count = 0;
    Placement placement;
    if (!is_zoomed)
        view_state->zoomed = nullptr;
    else if (navigation_find_focus(session, &placement))
        view_state->zoomed = placement.panel;
}

/* ---- The mouse, and pages ---- */

static bool contains(Rect rect, Key key) {
    return key.x > rect.x && key.x < rect.x + rect.width - 1 && key.y >= rect.y && key.y < rect.y + rect.height - 1;
}

static void click_in(Session *session, Placement placement, Key key) {
    RowBuffer buffer = panel_measure(&session->scene, placement);
    int x = key.x - placement.rect.x - 1 + view_state_get_scroll(&session->view_state, placement.panel).left;
    int y = key.y - placement.rect.y - 1;
    bool twice = key_is(key, "DoubleClick");
    if (!session->view_state.overlay)
        view_state_set_focus(&session->view_state, placement.panel);
    if (y < 0 && twice && !session->view_state.overlay)
        navigation_set_zoom(session, !session->view_state.zoomed);
    for (int i = 0; i < buffer.region_count && y >= 0; i++) {
        SelectableRegion region = buffer.regions[i];
        if (row_buffer_row_on_screen(&buffer, region.row) != y || x < region.x || x >= region.x + region.width)
            continue;
        if (!twice) {
            view_state_select(&session->view_state, &session->run, region.target);
            view_state_set_scroll(&session->view_state,
                                  (Scroll){placement.panel, buffer.top, x - (key.x - placement.rect.x - 1)});
        } else if (!session->view_state.overlay) {
            follow_selection(session, "");
        }
        return;
    }
}

bool navigation_handle_mouse(Session *session, Key key) {
    int wheel = key_is(key, "WheelDown") - key_is(key, "WheelUp");
    if (!wheel && !key_is(key, "Click") && !key_is(key, "DoubleClick"))
        return false;
    if (!wheel && key.y == 0 && !session->view_state.overlay && top_line_tab_at(session, key.x)) {
        view_state_show_view(&session->view_state, top_line_tab_at(session, key.x));
    } else if (key.y == window_get_timeline_row(session)) {
        if (wheel)
            command_run(session, wheel > 0 ? "step" : "back");
        else
            timeline_bar_click(session, key.x);
    } else {
        Layout layout = window_get_layout(session);
        for (int i = 0; i < layout.count; i++) {
            if (contains(layout.items[i].rect, key) && wheel)
                navigation_scroll(session, layout.items[i], wheel * WHEEL_ROWS, 0);
            else if (contains(layout.items[i].rect, key))
                click_in(session, layout.items[i], key);
        }
    }
    return true;
}

bool navigation_handle_page_key(Session *session, Key key) {
    int page = MAX(display_area().height - 5, 1);
    const struct {
        const char *name;
        int rows;
    } moves[] = {{"Up", -1},      {"k", -1},          {"Down", 1},          {"j", 1},          {"PageUp", -page},
                 {"Space", page}, {"PageDown", page}, {"Home", -INT16_MAX}, {"End", INT16_MAX}};
    for (size_t i = 0; i < G_N_ELEMENTS(moves); i++) {
        if (key_is(key, moves[i].name)) {
            navigation_move_cursor(session, moves[i].rows);
            return true;
        }
    }
    return navigation_handle_mouse(session, key);
}
