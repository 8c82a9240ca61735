#include "debugger/dialog.h"

#include "debugger/arguments.h"
#include "debugger/command.h"
#include "debugger/prompt.h"
#include "debugger/session.h"
#include "debugger/window/navigation.h"

static void dialog_title(const Scene *scene, Line *line) {
    line_add(line, STYLE_TITLE, ((const Dialog *)scene->view_state->overlay_data)->title);
}

static void dialog_fill(const Scene *scene, RowBuffer *buffer) {
    const Dialog *dialog = scene->view_state->overlay_data;
    if (dialog->text) {
        row_buffer_add_text(buffer, STYLE_PLAIN, dialog->text);
        row_buffer_add_row(buffer);
    }
    for (int i = 0; i < dialog->choices.count; i++) {
        const Line *choice = &dialog->choices.items[i];
        row_buffer_add_lines(buffer, &(Lines){(Line *)choice, 1, 1});
        if (choice->count > 0 && choice->glyphs[0].code == ' ')
            row_buffer_add_region(buffer, (Target){TARGET_ITEM, .index = i});
    }
}

static const Panel dialog_panel = {.name = "dialog", .title = dialog_title, .fill = dialog_fill};

static bool ends_dialog(const Dialog *dialog, Key key) {
    for (const char *keys = text_format("Enter Escape %s", dialog->keys ? dialog->keys : ""); *keys;)
        if (key_is(key, argument_take(&keys)))
            return true;
    return false;
}

Key dialog_show(Session *session, Dialog *dialog) {
    ViewState *view_state = &session->view_state;
    Selection selection = view_state->selection;
    view_state_show_overlay(&session->view_state, &dialog_panel);
    view_state->overlay_data = dialog;
    view_state->overlay_hints = dialog->hints;
    view_state->selection = (Selection){.target = {TARGET_ITEM, .index = dialog->chosen}};
    Key key;
    for (bool done = false; !done;) {
        size_t mark = text_mark();
        if (!prompt_read_key(session, &key, WAIT_FOREVER) || key_is(key, "C-c"))
            key = (Key){.name = "Escape"};
        notice_clear(&session->notice);
        if (key_is(key, "DoubleClick") && dialog->choices.count > 0)
            key = (Key){.name = "Enter"};
        done = ends_dialog(dialog, key);
        if (!done)
            navigation_handle_page_key(session, key);
        text_release(mark);
    }
    dialog->chosen = (int)view_state->selection.target.index;
    view_state->selection = selection;
    view_state_show_overlay(&session->view_state, NULL);
    return key;
}
