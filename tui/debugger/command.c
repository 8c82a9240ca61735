#include "debugger/command.h"

#include <string.h>

#include "base/translate.h"
#include "base/util.h"
#include "debugger/arguments.h"
#include "debugger/registry.h"
#include "debugger/session.h"
#include "debugger/window/navigation.h"

typedef struct CommandIterator {
    const CommandGroup *const *group;
    size_t index; /* of the next row in that group */
} CommandIterator;

static CommandIterator iterate_commands(void) {
    return (CommandIterator){.group = registry_get()->command_groups};
}

/* The next row of all the groups together, or NULL after the last. */
static const Command *get_next_row(CommandIterator *rows) {
    while (*rows->group && rows->index == (*rows->group)->count)
        *rows = (CommandIterator){.group = rows->group + 1};
    return *rows->group ? &(*rows->group)->commands[rows->index++] : nullptr;
}

const Command *command_find(const char *name) {
    CommandIterator rows = iterate_commands();
    for (const Command *row; (row = get_next_row(&rows));)
        if (row->run && strcmp(row->name, name) == 0)
            return row;
    return NULL;
}

static bool has_key(const Command *command, Key key) {
    for (const char *keys = command->keys; keys && *keys;)
        if (key_is(key, argument_take(&keys)))
            return true;
    return false;
}

const Command *command_find_by_key(const View *view, Key key) {
    const Command *general = NULL;
    CommandIterator rows = iterate_commands();
    for (const Command *row; (row = get_next_row(&rows));) {
        if (!has_key(row, key))
            continue;
        if (!row->view)
            general = row;
        else if (strcmp(row->view, view->name) == 0)
            return row;
    }
    return general;
}

const char *command_format_unknown(const char *name) {
    const Command *nearest = registry_get()->command_groups[0]->commands;
    CommandIterator rows = iterate_commands();
    for (const Command *row; (row = get_next_row(&rows));)
        if (row->run && edit_distance(name, row->name) < edit_distance(name, nearest->name))
            nearest = row;
    if (edit_distance(name, nearest->name) <= 2)
        return text_format(_("There is no command \"%s\". Did you mean %s?"), name, nearest->name);
    return text_format(_("There is no command \"%s\". help lists them all."), name);
}

/* A Chinese input method types ： for : and so on. */
static char *to_half_width(const char *text) {
    char *plain = text_alloc(strlen(text));
    bool quoted = false;
    for (char *out = plain; *text;) {
        gunichar code = g_utf8_get_char_validated(text, -1);
        bool is_wide = !quoted && (code == U'　' || (code >= U'！' && code <= U'～'));
        quoted ^= *text == '"';
        *out++ = (char)(!is_wide ? *text : code == U'　' ? ' ' : (int)(code - U'！' + '!'));
        text = is_wide ? g_utf8_next_char(text) : text + 1;
    }
    return plain;
}

bool command_run(Session *session, const char *line) {
    const char *rest = line + strspn(line, " \t");
    const Command *as_typed = command_find(argument_take(&rest));
    const char *arguments =
        g_strstrip(as_typed && as_typed->takes_text ? text_format("%s", line) : to_half_width(line));
    if (!*arguments || *arguments == '#')
        return true;
    const char *name = argument_take(&arguments);
    const Command *command = command_find(name);
    if (!command)
        return notice_fail(&session->notice, "%s", command_format_unknown(name));
    if (!command->takes_text)
        arguments = argument_strip_comment(arguments);
    if (*arguments && !command->arguments)
        return notice_fail(&session->notice, _("%s takes no arguments."), name);
    /* `screen` shows what the command before it left. */
    if (strcmp(name, "screen") != 0)
        notice_clear(&session->notice);
    session->move.in_brief_command = command->is_brief;
    bool done = command->run(session, arguments);
    session->move.in_brief_command = false;
    session_notify_recorder(session, done ? command : NULL, arguments);
    return done;
}

static const char *line_for_key(const ViewState *view_state, Key key) {
    for (const View *const *view = registry_get()->views; *view; view++)
        if (key_is(key, (*view)->key))
            return text_format("view %s", (*view)->name);
    const Command *command = command_find_by_key(view_state->view, key);
    return command ? command->name : "";
}

static void handle_key(Session *session, Key key) {
    const Narrator *narrator = session->view_state.narrator;
    notice_clear(&session->notice);
    if (key_text(&key))
        g_strlcpy(key.name, to_half_width(key.name), sizeof key.name);
    if (session->view_state.overlay) {
        if (!navigation_handle_page_key(session, key))
            view_state_show_overlay(&session->view_state, NULL);
        return;
    }
    if (narrator && narrator->handle_key && narrator->handle_key(narrator->context, session, key))
        return;
    if (navigation_handle_mouse(session, key))
        return;
    const char *line = line_for_key(&session->view_state, key);
    if (g_str_has_suffix(line, " "))
        prompt_for_command(session, line);
    else
        command_run(session, line);
}

void command_press(Session *session, Key key) {
    handle_key(session, key);
    session_notify_recorder(session, NULL, NULL);
}

/* The words in lower case of a usage such as "[until gc|load]". */
static void add_choices(StringList *candidates, const char *usage) {
    g_auto(GStrv) tokens = g_strsplit_set(usage, " []|", -1);
    for (char **word = tokens; *word; word++)
        if (g_ascii_islower(**word))
            string_list_add(candidates, text_format("%s", *word));
}

StringList command_complete(const Session *session, const char *line) {
    line += strspn(line, " ");
    const char *last = strrchr(line, ' ');
    const char *word = last ? last + 1 : line;
    const Command *command = last ? command_find(argument_take(&line)) : NULL;
    StringList candidates = {0};
    CommandIterator rows = iterate_commands();
    for (const Command *row; !last && (row = get_next_row(&rows));)
        if (row->run)
            string_list_add(&candidates, row->name);
    if (command && command->arguments)
        add_choices(&candidates, command->arguments);
    if (command && command->complete)
        command->complete(session, word, &candidates);
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    StringList matches = {0};
    for (int i = 0; i < candidates.count; i++)
        if (g_str_has_prefix(candidates.items[i], word) && g_hash_table_add(seen, (char *)candidates.items[i]))
            string_list_add(&matches, candidates.items[i]);
    return matches;
}
