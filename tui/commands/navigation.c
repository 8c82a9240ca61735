/* The commands that change the view, the focus, the cursor and the zoom. */
#include "debugger/window/navigation.h"
#include "base/translate.h"
#include "debugger/arguments.h"
#include "debugger/registry.h"
#include "debugger/session.h"
#include "debugger/window/follow.h"
#include "debugger/window/window.h"

#define SIDEWAYS_COLUMNS 8

static bool run_cursor(Session *session, const char *arguments, int sign) {
    uint64_t count = 1;
    if (!argument_parse_number(&session->notice, arguments, &count))
        return false;
    navigation_move_cursor(session, sign * (int)MIN(count, INT32_MAX / 4));
    return true;
}

static bool run_up(Session *session, const char *arguments) {
    return run_cursor(session, arguments, -1);
}

static bool run_down(Session *session, const char *arguments) {
    return run_cursor(session, arguments, 1);
}

static bool run_scroll(Session *session, const char *arguments) {
    int direction = argument_parse_choice(&session->notice, arguments, "up|down|left|right");
    Placement placement;
    if (direction >= 0 && navigation_find_focus(session, &placement)) {
        int sign = direction % 2 ? 1 : -1;
        int page = MAX(placement.rect.height - 3, 1);
        navigation_scroll(session, placement, direction < 2 ? sign * page : 0,
                          direction < 2 ? 0 : sign * SIDEWAYS_COLUMNS);
    }
    return direction >= 0;
}

/* ---- Views and panels ---- */

static const char *view_names(void) {
    const char *names = registry_get_default_view()->name;
    for (const View *const *view = registry_get()->views + 1; *view; view++)
        names = text_format("%s|%s", names, (*view)->name);
    return names;
}

static bool run_view(Session *session, const char *arguments) {
    int index = argument_parse_choice(&session->notice, arguments, view_names());
    if (index >= 0)
        view_state_show_view(&session->view_state, registry_get()->views[index]);
    return index >= 0;
}

static void complete_view(const Session *session, const char *word, StringList *candidates) {
    (void)session, (void)word;
    for (const View *const *view = registry_get()->views; *view; view++)
        string_list_add(candidates, (*view)->name);
}

static void complete_panel(const Session *session, const char *word, StringList *candidates) {
    (void)word;
    Layout layout = window_get_panels(session);
    for (int i = 0; i < layout.count; i++)
        string_list_add(candidates, layout.items[i].panel->name);
}

static bool run_focus(Session *session, const char *arguments) {
    ViewState *view_state = &session->view_state;
    view_state->overlay = NULL;
    Layout layout = window_get_panels(session);
    const char *names = "next|previous|none";
    int current = -1;
    for (int i = 0; i < layout.count; i++) {
        names = text_format("%s|%s", names, layout.items[i].panel->name);
        current = layout.items[i].panel == view_state->focus ? i : current;
    }
    int choice = argument_parse_choice(&session->notice, arguments, names);
    if (choice < 0)
        return false;
    if (choice == 2 || layout.count == 0) {
        view_state_set_focus(view_state, NULL);
        view_state->selection = (Selection){0};
        view_state->scroll_count = view_state->back_stack_depth = 0;
        return true;
    }
    int index = choice > 2 ? choice - 3 : choice == 0 ? current + 1 : MAX(current, 0) + layout.count - 1;
    view_state_set_focus(view_state, layout.items[index % layout.count].panel);
    if (choice < 2)
        navigation_move_cursor(session, 0);
    return true;
}

static bool run_zoom(Session *session, const char *arguments) {
    bool is_zoomed = *arguments ? !g_str_equal(arguments, "off") : !session->view_state.zoomed;
    session->view_state.scroll_count = 0;
    if (is_zoomed && *arguments && !run_focus(session, arguments))
        return false;
    navigation_set_zoom(session, is_zoomed);
    return true;
}

static bool run_escape(Session *session, const char *arguments) {
    session->playback.is_playing = false;
    return session->view_state.zoomed ? run_zoom(session, arguments) : run_focus(session, "none");
}

static const Command commands[] = {
    {"view", "NAME", NULL, N_("show a view; keys 1 to 7 do the same"), run_view, .complete = complete_view},
    {"focus", "PANEL|next|previous|none", NULL, N_("give a panel the keys"), run_focus, .complete = complete_panel},
    {"focus next", .keys = "Tab", .help = N_("the next panel")},
    {"focus previous", .keys = "BackTab", .help = N_("the panel before")},
    {"up", "[N]", "Up k", N_("select the row above"), .run = run_up},
    {"down", "[N]", "Down j", N_("select the row below"), .run = run_down},
    {"follow", NULL, "Enter", N_("follow the selection: slot, object, class, pool entry"), .run = follow_selection},
    {"return", NULL, "Backspace", N_("return to where you followed from"), .run = follow_back},
    {"zoom", "[PANEL|off]", "z", N_("show one panel alone, or all again"), run_zoom, .complete = complete_panel},
    {"scroll", "up|down|left|right", NULL, N_("scroll the panel"), .run = run_scroll},
    {"scroll up", .keys = "[ S-Up", .help = N_("a page up")},
    {"scroll down", .keys = "] S-Down", .help = N_("a page down")},
    {"scroll left", .keys = "<", .help = N_("towards the start of long rows")},
    {"scroll right", .keys = ">", .help = N_("towards their end")},
    {"escape", NULL, "Escape", N_("leave the zoom, or drop the selection"), .run = run_escape},
};

COMMAND_GROUP(navigation, N_("Looking around"), commands);
