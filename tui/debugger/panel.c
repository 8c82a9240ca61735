#include "debugger/panel.h"

#include "debugger/scene.h"

void layout_add_panel(Layout *layout, const Panel *panel, Rect rect) {
    if (rect.width >= 3 && rect.height >= 3 && layout->count < LAYOUT_MAX_PANELS)
        layout->items[layout->count++] = (Placement){panel, rect};
}

bool layout_find(Layout layout, const char *name, Placement *found) {
    for (int i = 0; i < layout.count; i++) {
        if (g_str_equal(layout.items[i].panel->name, name)) {
            *found = layout.items[i];
            return true;
        }
    }
    return false;
}

static bool has_keyboard(const ViewState *view_state, const Panel *panel) {
    return panel == (view_state->overlay ? view_state->overlay : view_state->focus);
}

RowBuffer panel_measure(const Scene *scene, Placement placement) {
    const ViewState *view_state = scene->view_state;
    RowBuffer buffer = {.width = placement.rect.width - 2, .height = placement.rect.height - 2, .keep_last = -1};
    placement.panel->fill(scene, &buffer);
    int cursor_index =
        has_keyboard(view_state, placement.panel) ? row_buffer_find(&buffer, view_state->selection.target) : -1;
    row_buffer_scroll(&buffer, view_state_get_scroll(view_state, placement.panel).top, cursor_index);
    return buffer;
}

/* Marks the cursor, and the aliases of the selected object. */
static void mark_regions(const Scene *scene, const Panel *panel, RowBuffer *buffer) {
    const Selection *selection = &scene->view_state->selection;
    for (int i = 0; i < buffer->region_count; i++) {
        const SelectableRegion *region = &buffer->regions[i];
        if (row_buffer_row_on_screen(buffer, region->row) < 0)
            continue;
        if (has_keyboard(scene->view_state, panel) && target_equals(region->target, selection->target))
            row_buffer_mark_region(buffer, region, STYLE_SELECTED);
        else if (selection->object && target_referent(scene->run->vm, region->target) == selection->object)
            row_buffer_mark_region(buffer, region, STYLE_HIGHLIGHTED);
    }
}

static void draw_title(const Scene *scene, Placement placement) {
    bool focused = has_keyboard(scene->view_state, placement.panel);
    Line title = line_of(STYLE_FOCUS, focused && !scene->view_state->overlay ? "▸" : " ");
    placement.panel->title(scene, &title);
    if (focused)
        line_restyle(&title, 0, STYLE_FOCUS);
    line_cut(&title, placement.rect.width - 2);
    if (title.width < placement.rect.width - 2)
        line_add(&title, STYLE_PLAIN, " ");
    display_line(placement.rect.x + 1, placement.rect.y, title.width, &title);
}

void panel_draw(const Scene *scene, Placement placement) {
    RowBuffer buffer = panel_measure(scene, placement);
    draw_title(scene, placement);
    buffer.count = 0;
    buffer.visible = text_alloc((size_t)buffer.height * sizeof(Line));
    placement.panel->fill(scene, &buffer);
    mark_regions(scene, placement.panel, &buffer);
    row_buffer_draw(&buffer, placement.rect, view_state_get_scroll(scene->view_state, placement.panel).left);
}
