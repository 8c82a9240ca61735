#include "export/still.h"

#include "base/translate.h"
#include "debugger/describe.h"
#include "debugger/dialog.h"
#include "debugger/session.h"
#include "debugger/window/window.h"
#include "export/destination.h"
#include "export/export_file.h"
#include "export/redaction.h"

const char *still_plain_text(const char *text) {
    g_auto(GStrv) paragraphs = g_strsplit(text, "\n", -1);
    const char *plain = "";
    line_conceal_directory(g_get_home_dir());
    for (char **paragraph = paragraphs; *paragraph; paragraph++) {
        Line line = {0};
        line_add_marked(&line, STYLE_PLAIN, STYLE_PLAIN, *paragraph);
        plain = text_format("%s%s%s", plain, paragraph > paragraphs ? "\n" : "", line_text(&line));
    }
    line_conceal_directory(NULL);
    return plain;
}

const char *still_title(const Vm *vm) {
    const Class *main_class = vm ? inspect_main_class(vm) : NULL;
    const char *name = main_class ? inspect_class(vm, main_class).name : "jvmscope";
    return still_plain_text(g_strdelimit(text_format("%s", name), "/", '.'));
}

static bool find_in(Layout layout, const char *name, Placement *found, GString *others) {
    for (int i = 0; i < layout.count; i++) {
        *found = layout.items[i];
        if (g_str_equal(found->panel->name, name))
            return true;
        g_string_append_printf(others, "%s%s", others->len ? ", " : "", found->panel->name);
    }
    return false;
}

/* By itself, so that its border has corners where it would have met its neighbours. */
static bool draw_panel(Session *session, const char *name, Rect *area) {
    g_autoptr(GString) others = g_string_new(NULL);
    Placement placement;
    if (!find_in(window_get_layout(session), name, &placement, others))
        return notice_fail(&session->notice, _("\"%s\" is not one of: %s."), name, others->str);
    display_clear();
    layout_draw_borders(&placement.rect, 1, -1);
    panel_draw(&session->scene, placement);
    *area = placement.rect;
    return true;
}

bool still_take(Session *session, const char *panel, ScreenSnapshot *snapshot) {
    Rect area = display_area();
    line_conceal_directory(g_get_home_dir());
    bool is_drawn = !panel || draw_panel(session, panel, &area);
    if (!panel)
        window_draw(session);
    line_conceal_directory(NULL);
    if (is_drawn)
        screen_snapshot_take(snapshot, area);
    return is_drawn;
}

/* A script names its files in advance, so only a user at a terminal is asked. */
static bool confirm_overwrite(Session *session, const char *path) {
    if (!display_is_terminal() || !g_file_test(path, G_FILE_TEST_IS_REGULAR))
        return true;
    Dialog dialog = {_("Overwrite the file?"), text_format(_("%s already exists."), path),
                     .hints = _("`y` overwrite  `n` `Esc` cancel"), .keys = "y n"};
    return key_is(dialog_show(session, &dialog), "y") ||
           notice_fail(&session->notice, _("%s was not overwritten."), path);
}

static bool save(Session *session, const char *path, const char *panel, Redactions redactions) {
    const char *failure = destination_check(path, session, &session->run.options);
    if (failure)
        return notice_fail(&session->notice, "%s", failure);
    ScreenSnapshot snapshot = {0};
    line_set_redactions(redactions);
    bool done = still_take(session, panel, &snapshot);
    line_set_redactions((Redactions){});
    done = done && confirm_overwrite(session, path);
    if (done) {
        ExportFile *export_file = export_file_start(path, still_title(session->run.vm));
        export_file_add(export_file, &snapshot);
        failure = export_file_finish(export_file);
    }
    screen_snapshot_free(&snapshot);
    return done && (!failure || notice_fail(&session->notice, "%s", failure));
}

const char *still_unused_name(const char *stem, const char *extension) {
    const char *path = text_format("%s%s", stem, extension);
    for (int i = 2; g_file_test(path, G_FILE_TEST_EXISTS); i++)
        path = text_format("%s-%d%s", stem, i, extension);
    return path;
}

const char *still_expand_home(const char *path) {
    return g_str_has_prefix(path, "~/") ? text_format("%s%s", g_get_home_dir(), path + 1) : path;
}

bool still_command(Session *session, const char *arguments) {
    const char *step = describe_position(session->run.position.name);
    const char *stem = text_format("%s-%s", still_title(session->run.vm), step);
    char *path = text_format("%s", *arguments ? arguments : still_unused_name(stem, ".png"));
    char *space = format_of(path) ? NULL : strrchr(path, ' ');
    if (space)
        *space = '\0';
    if (!format_of(g_strchomp(path)) || !format_of(path)->is_still)
        return notice_fail(&session->notice, _("The file's name must end in one of: %s."), format_list(true));
    Redactions redactions = redaction_collect(&session->run);
    if (!save(session, still_expand_home(path), space ? space + 1 : NULL, redactions))
        return false;
    if (display_is_terminal())
        notice_add(&session->notice, _("Saved: %s"), path);
    const char *replacements = redaction_format_applied(redactions);
    if (display_is_terminal() && *replacements)
        notice_add(&session->notice, _("Personal values were replaced by:%s"), replacements);
    return true;
}
