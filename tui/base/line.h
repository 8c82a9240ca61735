/* Styled text that knows its width. All text reaches the screen through here.
 *
 * A line holds only characters that can be shown. Control characters, escape sequences, marks that reorder text and
 * bytes that are not UTF-8 become visible escapes as they are added, so a program's text stays text. Names may come
 * straight from a class file, in its modified UTF-8. Widths are in
 * terminal columns. Lines lie in scratch memory (text.h); `Line line = {0}` is an empty one. */
#pragma once

#include <stdbool.h>

#include "base/style.h"
#include "base/text.h"

typedef struct Glyph {
    uint32_t code;
    Style style;
    uint8_t width; /* 0 for a combining mark */
} Glyph;

typedef struct Line {
    Glyph *glyphs;
    int count, capacity, width;
} Line;

typedef struct Lines {
    Line *items;
    int count, capacity;
} Lines;

/* Makes the C library, and so ncurses, read and measure text as UTF-8 whatever the user's locale is. */
void line_use_utf8(void);

/* From now on a path in this directory is added with ~ in the directory's place. NULL ends that. */
void line_conceal_directory(const char *directory);

/* A value this long is not on a screen by coincidence, so it is replaced even inside a word. */
constexpr size_t REDACTION_DISTINCTIVE_LENGTH = 8;

typedef struct Redaction {
    const char *value, *replacement;
    bool is_applied; /* set when `value` is first replaced */
} Redaction;

typedef struct Redactions {
    Redaction *items;
    int count, capacity;
} Redactions;

/* Until the next call, each value that is added to a line as a whole word is replaced. The first match wins. */
void line_set_redactions(Redactions redactions);

void line_add(Line *line, Style style, const char *text);
void line_add_bytes(Line *line, Style style, const char *text, size_t size);
PRINTF_LIKE(3) void line_format(Line *line, Style style, const char *format, ...);
/* For our own messages, in which what stands `between backquotes` gets the style `marked`. */
void line_add_marked(Line *line, Style style, Style marked, const char *text);
void line_repeat(Line *line, Style style, const char *text, int times);
void line_append(Line *line, const Line *more);
Line line_of(Style style, const char *text);

/* A gauge `width` wide, in which even the least amount can be seen. */
void line_add_bar(Line *line, Style style, uint64_t used, uint64_t capacity, int width);

/* Adds spaces until the line is `width` wide. */
void line_pad(Line *line, int width);

/* If it is wider than `width`, cuts it there and ends it with an ellipsis. A number in STYLE_FIGURE would then
 * read as a smaller one, so it is rounded instead, as ≈2.43E18, or left out. */
void line_cut(Line *line, int width);

/* Makes it exactly `width` wide. */
void line_fit(Line *line, int width);

/* Adds `right` so that it ends at column `width`. The line is cut, if need be, to leave a space between them. */
void line_add_right(Line *line, const Line *right, int width);

/* The same for text that is left out rather than have the line cut. */
void line_add_remark(Line *line, Style style, const char *text, int width);

/* The columns from `first` on. */
Line line_from(const Line *line, int first);

/* Gives the glyphs from number `first` on another meaning, or adds flags such as STYLE_HIGHLIGHTED to them. */
void line_restyle(Line *line, int first, Style style);

/* As UTF-8, with no styles. */
const char *line_text(const Line *line);

int text_width(const char *text);

/* Adds an empty line. The pointer is good until the next one is added. */
Line *lines_add(Lines *lines);

/* Adds the line, broken between words, or between Chinese characters, into lines no wider than `width`. All but the
 * first are indented by `indent`. */
void lines_wrap(Lines *lines, const Line *line, int width, int indent);

/* The same for text, in which each newline starts a paragraph. */
void lines_wrap_text(Lines *lines, Style style, const char *text, int width);
