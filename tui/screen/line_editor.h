/* The widget in which a line of text is typed, on the bottom line of the display. */
#pragma once

#include <glib.h>

#include "screen/keyboard.h"

constexpr size_t LINE_EDITOR_MAX_BYTES = 4096;

typedef struct LineEditor {
    const char *label;
    const char *hints; /* see status_line_format_hints */
    GString *text;
    size_t cursor;  /* in bytes */
    bool is_masked; /* each character is drawn as an asterisk */
} LineEditor;

/* Replaces the bytes from `from` up to `to`, unless the line would exceed LINE_EDITOR_MAX_BYTES. */
void line_editor_replace(LineEditor *editor, size_t from, size_t to, const char *text);

/* The offset at which the word that ends at offset `at` starts. */
size_t line_editor_find_word_start(const LineEditor *editor, size_t at);

/* Inserts, deletes or moves the cursor. Other keys are ignored. */
void line_editor_handle_key(LineEditor *editor, Key key);

void line_editor_draw(const LineEditor *editor, int y, int width);
