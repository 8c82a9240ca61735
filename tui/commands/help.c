#include "commands/help.h"

#include <string.h>

#include "base/translate.h"
#include "debugger/arguments.h"
#include "debugger/code.h"
#include "debugger/command.h"
#include "debugger/registry.h"
#include "debugger/session.h"
#include "explain/explain.h"
#include "views/frames/frames.h"

#define KEY_COLUMNS 13
#define USAGE_COLUMNS 19

static const char *key_label(const char *name) {
    static const char *const labels[][2] = {{"Right", "→"},
                                            {"Left", "←"},
                                            {"Up", "↑"},
                                            {"Down", "↓"},
                                            {"PageUp", "PgUp"},
                                            {"PageDown", "PgDn"},
                                            {"BackTab", "Shift-Tab"},
                                            {"S-Up", "Shift-↑"},
                                            {"S-Down", "Shift-↓"},
                                            {"Escape", "Esc"}};
    for (size_t i = 0; i < G_N_ELEMENTS(labels); i++)
        if (g_str_equal(name, labels[i][0]))
            return labels[i][1];
    return g_str_has_prefix(name, "C-") ? text_format("Ctrl-%c", g_ascii_toupper(name[2])) : name;
}

static const char *keys_text(const Command *command, const char *quote) {
    const char *text = "";
    for (const char *keys = command->keys; keys && *keys;)
        text = text_format("%s%s%s%s%s", text, *text ? " " : "", quote, key_label(argument_take(&keys)), quote);
    return text;
}

static const char *usage_text(const Command *command) {
    return g_strchomp(text_format("%s %s", command->name, command->arguments ? command->arguments : ""));
}

static const char *help_text(const Command *command) {
    return command->view ? text_format(_("%s (view %s)"), _(command->help), command->view) : _(command->help);
}

static void add_command(Lines *lines, const Command *command, int width) {
    int indent = width >= 60 ? KEY_COLUMNS + USAGE_COLUMNS + (width >= 120 ? 20 : 0) : 4;
    Line line = {0};
    line_format(&line, STYLE_KEY, " %s ", keys_text(command, ""));
    line_pad(&line, KEY_COLUMNS);
    line_format(&line, STYLE_TITLE, "%s ", usage_text(command));
    if (line.width > indent) {
        lines_wrap(lines, &line, width, KEY_COLUMNS);
        line = (Line){0};
    }
    line_pad(&line, indent);
    line_add(&line, STYLE_PLAIN, help_text(command));
    lines_wrap(lines, &line, width, indent);
}

static void add_heading(Lines *lines, const char *heading) {
    if (lines->count > 0)
        lines_add(lines);
    line_add(lines_add(lines), STYLE_WARNING | STYLE_BOLD, heading);
}

static Lines command_lines(int width) {
    Lines lines = {0};
    for (const CommandGroup *const *group = registry_get()->command_groups; *group; group++) {
        add_heading(&lines, _((*group)->title));
        for (size_t i = 0; i < (*group)->count; i++)
            add_command(&lines, &(*group)->commands[i], width);
    }
    add_heading(&lines, _("The mouse and the timeline"));
    lines_wrap_text(
        &lines, STYLE_PLAIN,
        _("A click selects, a double click follows or, on a title, zooms, and the wheel scrolls. A click on "
          "the timeline goes there: ▲ is a collection, ✗ an exception, ┆ a thread switch and ◆ a bookmark."),
        width);
    lines_wrap_text(&lines, STYLE_PLAIN,
                    _("After the timeline come the step at its right end, the JDK whose library runs, the collector, "
                      "and the --model of the method area if it is not that JDK's own."),
                    width);
    return lines;
}

static void title(const Scene *scene, Line *line) {
    (void)scene;
    line_add(line, STYLE_TITLE, _("Help"));
}

/* What has the focus is explained before the commands are listed. */
static void fill_help(const Scene *scene, RowBuffer *buffer) {
    const Panel *panel = scene->view_state->focus;
    Lines lines = {0};
    if (panel && panel->help) {
        panel->title(scene, lines_add(&lines));
        lines_wrap_text(&lines, STYLE_PLAIN, _(panel->help), buffer->width);
    } else {
        lines_wrap_text(
            &lines, STYLE_QUIET,
            _("Give a panel the focus with Tab, and ? explains it. On an instruction, ? gives its reference."),
            buffer->width);
    }
    lines_add(&lines);
    row_buffer_add_lines(buffer, &lines);
    lines = command_lines(buffer->width);
    row_buffer_add_lines(buffer, &lines);
}

static const Panel help_panel = {.name = "help", .title = title, .fill = fill_help};

static void fill_reference(const Scene *scene, RowBuffer *buffer) {
    Lines lines = {0};
    explain_reference((Opcode)((const OpcodeInfo *)scene->view_state->overlay_data - opcode_table), &lines,
                      buffer->width);
    lines_add(&lines);
    lines_wrap_text(&lines, STYLE_QUIET, _(bytecode_panel.help), buffer->width);
    row_buffer_add_lines(buffer, &lines);
}

static const Panel reference_panel = {.name = "reference", .title = title, .fill = fill_reference};

static bool print_lines(Notice *notice, Lines lines) {
    for (int i = 0; i < lines.count; i++)
        notice_print(notice, "%s", line_text(&lines.items[i]));
    return true;
}

static bool show_reference(ViewState *view_state, Opcode op) {
    view_state_show_overlay(view_state, &reference_panel);
    view_state->overlay_data = opcode_info(op);
    return true;
}

bool help_show(Session *session, const char *topic) {
    Target target = session->view_state.selection.target;
    Lines lines = {0};
    if (!*topic && target.kind == TARGET_INSTRUCTION)
        return show_reference(&session->view_state, code_instruction_at(target.method, (uint32_t)target.index).op);
    if (!*topic) {
        view_state_show_overlay(&session->view_state, &help_panel);
        return true;
    }
    /* goto and return are both: the command comes first, and `help op goto` is the instruction. */
    bool is_opcode_topic = g_str_has_prefix(topic, "op ");
    const Command *command = command_find(topic);
    if (command) {
        add_command(&lines, command, display_area().width - 2);
        return print_lines(&session->notice, lines);
    }
    Opcode op;
    if (code_opcode_named(topic + (is_opcode_topic ? strlen("op ") : 0), &op))
        return show_reference(&session->view_state, op);
    return notice_fail(&session->notice, _("\"%s\" is neither a command nor an instruction."), topic);
}

static const char *table_cell(const char *text) {
    g_autoptr(GString) cell = g_string_new(text);
    g_string_replace(cell, "|", "\\|", 0);
    return text_format("%s", cell->str);
}

bool help_write_manual(Session *session, const char *arguments) {
    (void)arguments;
    if (!session->notice.output)
        return help_show(session, "");
    for (const CommandGroup *const *group = registry_get()->command_groups; *group; group++) {
        fprintf(session->notice.output, "\n## %s\n\n| %s | %s | |\n|---|---|---|\n", _((*group)->title), _("Keys"),
                _("Command"));
        for (size_t i = 0; i < (*group)->count; i++) {
            const Command *command = &(*group)->commands[i];
            fprintf(session->notice.output, "| %s | `%s` | %s |\n", keys_text(command, "`"),
                    table_cell(usage_text(command)), table_cell(help_text(command)));
        }
    }
    return true;
}
