#include "screen/line_editor.h"

#include <string.h>

#include "screen/display.h"
#include "screen/status_line.h"

void line_editor_replace(LineEditor *editor, size_t from, size_t to, const char *text) {
    if (editor->text->len + strlen(text) > LINE_EDITOR_MAX_BYTES + (to - from))
        return;
    g_string_erase(editor->text, (gssize)from, (gssize)(to - from));
    g_string_insert(editor->text, (gssize)from, text);
    editor->cursor = from + strlen(text);
}

size_t line_editor_find_word_start(const LineEditor *editor, size_t at) {
    while (at > 0 && editor->text->str[at - 1] != ' ')
        at--;
    return at;
}

void line_editor_handle_key(LineEditor *editor, Key key) {
    const char *text = editor->text->str;
    size_t at = editor->cursor;
    size_t before = at > 0 ? (size_t)(g_utf8_prev_char(text + at) - text) : 0;
    size_t after = text[at] ? (size_t)(g_utf8_next_char(text + at) - text) : at;
    if (key_text(&key))
        line_editor_replace(editor, at, at, key_text(&key));
    else if (key_is(key, "Backspace"))
        line_editor_replace(editor, before, at, "");
    else if (key_is(key, "Delete"))
        line_editor_replace(editor, at, after, "");
    else if (key_is(key, "C-u") || key_is(key, "C-w"))
        line_editor_replace(editor, key_is(key, "C-u") ? 0 : line_editor_find_word_start(editor, before), at, "");
    else if (key_is(key, "C-k"))
        line_editor_replace(editor, at, editor->text->len, "");
    else if (key_is(key, "Left") || key_is(key, "Right"))
        editor->cursor = key_is(key, "Left") ? before : after;
    else if (key_is(key, "Home") || key_is(key, "C-a"))
        editor->cursor = 0;
    else if (key_is(key, "End") || key_is(key, "C-e"))
        editor->cursor = editor->text->len;
}

static void add_text(Line *line, const LineEditor *editor, size_t start, size_t end) {
    const char *text = editor->text->str + start;
    if (!editor->is_masked) {
        line_add_bytes(line, STYLE_PLAIN, text, end - start);
        return;
    }
    for (long count = g_utf8_strlen(text, (gssize)(end - start)); count > 0; count--)
        line_add(line, STYLE_PLAIN, "*");
}

void line_editor_draw(const LineEditor *editor, int y, int width) {
    Line line = line_of(STYLE_KEY, editor->label);
    add_text(&line, editor, 0, editor->cursor);
    int cursor = line.width;
    add_text(&line, editor, editor->cursor, editor->text->len);
    Line hints = status_line_format_hints(editor->hints, width);
    if (line.width + hints.width + 2 < width)
        line_add_right(&line, &hints, width);
    int hidden = MAX(cursor - (width - 2), 0);
    line = line_from(&line, hidden);
    display_line(1, y, width, &line);
    display_cursor(1 + cursor - hidden, y);
}
