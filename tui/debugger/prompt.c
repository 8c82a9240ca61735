#include "debugger/prompt.h"

#include <string.h>

#include "base/translate.h"
#include "debugger/command.h"
#include "debugger/session.h"
#include "debugger/window/window.h"

#define CANDIDATES_SHOWN 40

void prompt_init(Prompt *prompt) {
    *prompt = (Prompt){.history = g_ptr_array_new_with_free_func(g_free)};
}

void prompt_free(Prompt *prompt) {
    prompt_clear_keys(prompt);
    g_ptr_array_unref(prompt->history);
}

void prompt_queue_key(Prompt *prompt, Key key) {
    g_queue_push_tail(&prompt->keys, g_memdup2(&key, sizeof key));
}

void prompt_clear_keys(Prompt *prompt) {
    g_queue_clear_full(&prompt->keys, g_free);
}

bool prompt_read_key(Session *session, Key *key, int milliseconds) {
    for (;;) {
        g_autofree Key *queued = g_queue_pop_head(&session->prompt.keys);
        if (queued && !key_is(*queued, "Screen")) {
            *key = *queued;
            return true;
        }
        if (!queued && !display_is_terminal())
            return false;
        window_draw(session);
        if (queued && session->notice.output)
            display_print(session->notice.output, display_area());
        if (queued)
            continue;
        display_flush(false);
        bool came = keyboard_read(key, milliseconds);
        if (came && key_is(*key, "C-l"))
            display_flush(true);
        /* Waiting for ever ends early only for a signal, as when the program is resumed. */
        else if (came ? !key_is(*key, "Resize") : milliseconds != WAIT_FOREVER)
            return came;
    }
}

/* ---- A line of text ---- */

/* Receives each key first, and returns true to end the line with it. */
typedef bool KeyHook(Session *session, LineEditor *editor, Key key, void *context);

/* Returns the text, or NULL if it was cancelled; and in `last` the key that ended it. */
static const char *read_line(Session *session, LineEditor editor, const char *start, KeyHook *hook, void *context,
                             Key *last) {
    g_autoptr(GString) text = editor.text = g_string_new(start);
    editor.cursor = text->len;
    session->prompt.editor = &editor;
    bool done = false;
    bool is_cancelled = false;
    while (!done && !is_cancelled) {
        size_t mark = text_mark();
        is_cancelled = !prompt_read_key(session, last, WAIT_FOREVER) || key_is(*last, "Escape") || key_is(*last, "C-c");
        notice_clear(&session->notice);
        done = !is_cancelled && (key_is(*last, "Enter") || (hook && hook(session, &editor, *last, context)));
        if (!done && !is_cancelled)
            line_editor_handle_key(&editor, *last);
        if (!done && text->len + sizeof(gunichar) > LINE_EDITOR_MAX_BYTES)
            notice_fail(&session->notice, _("A line can be %s bytes long."), text_number(LINE_EDITOR_MAX_BYTES));
        text_release(mark);
    }
    session->prompt.editor = NULL;
    return done ? text_format("%s", text->str) : NULL;
}

const char *prompt_read_text(Session *session, const char *label, const char *start) {
    Key last;
    return read_line(session, (LineEditor){label, .hints = _("`Esc` cancel")}, start, NULL, NULL, &last);
}

static void complete(Session *session, LineEditor *editor) {
    StringList candidates = command_complete(session, text_format("%.*s", (int)editor->cursor, editor->text->str));
    if (candidates.count == 0)
        return;
    char *common = text_format("%s", candidates.items[0]);
    const char *list = candidates.items[0];
    for (int i = 1; i < candidates.count; i++) {
        while (!g_str_has_prefix(candidates.items[i], common))
            *g_utf8_prev_char(common + strlen(common)) = '\0';
        if (i <= CANDIDATES_SHOWN)
            list = text_format("%s  %s", list, i < CANDIDATES_SHOWN ? candidates.items[i] : "…");
    }
    size_t start = line_editor_find_word_start(editor, editor->cursor);
    line_editor_replace(editor, start, editor->cursor,
                        candidates.count == 1 && start == 0 ? text_format("%s ", common) : common);
    if (candidates.count > 1)
        notice_add(&session->notice, "%s", list);
}

static bool command_key(Session *session, LineEditor *editor, Key key, void *context) {
    guint *entry = context;
    guint count = session->prompt.history->len;
    if (key_is(key, "Tab"))
        complete(session, editor);
    if ((key_is(key, "Up") && *entry > 0) || (key_is(key, "Down") && *entry < count)) {
        *entry = key_is(key, "Up") ? *entry - 1 : *entry + 1;
        line_editor_replace(editor, 0, editor->text->len, *entry < count ? session->prompt.history->pdata[*entry] : "");
    }
    return key_is(key, "Backspace") && editor->text->len == 0;
}

void prompt_for_command(Session *session, const char *start) {
    guint entry = session->prompt.history->len;
    LineEditor editor = {":", .hints = _("`Tab` complete  `↑` history  `Esc` cancel")};
    Key last;
    if (*start) {
        StringList candidates = command_complete(session, start);
        string_list_add(&candidates, NULL);
        g_autofree char *list = g_strjoinv("  ", (char **)candidates.items);
        notice_add(&session->notice, "%s", list);
    }
    const char *line = read_line(session, editor, start, command_key, &entry, &last);
    if (!line || !*line)
        return;
    guint count = session->prompt.history->len;
    if (count == 0 || !g_str_equal(session->prompt.history->pdata[count - 1], line))
        g_ptr_array_add(session->prompt.history, g_strdup(line));
    command_run(session, line);
}

static bool input_key(Session *, LineEditor *, Key key, void *) {
    return key_is(key, "C-d");
}

bool prompt_for_input(Session *session) {
    LineEditor editor = {_("Input: "), .hints = _("`Enter` send  `Ctrl-D` end of file  `Esc` later"),
                         .is_masked = inspect_console(session->run.vm).hides_input};
    Key last;
    const char *line = read_line(session, editor, "", input_key, NULL, &last);
    if (line && key_is(last, "Enter"))
        line = text_format("%s\n", line);
    if (line)
        program_input_add(&session->input, line);
    /* The further lines of a paste are not to interrupt the run that will ask for them. */
    while (keyboard_read(&last, 0))
        prompt_queue_key(&session->prompt, last);
    return line != NULL;
}
