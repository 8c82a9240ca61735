#include "base/line.h"

#include <errno.h>
#include <float.h>
#include <glib.h>
#include <locale.h>
#include <string.h>
#include <wchar.h>

#include "jvmscope/inspect.h"

#define ELLIPSIS "…"
#define TAB_WIDTH 4
#define SURROGATES_SIZE 6

void line_use_utf8(void) {
    setlocale(LC_CTYPE, "C.UTF-8");
}

static void push(Line *line, Glyph glyph) {
    if (line->count >= line->capacity)
        line->glyphs = text_grow(line->glyphs, line->count, &line->capacity, sizeof glyph);
    line->glyphs[line->count++] = glyph;
    line->width += glyph.width;
}

static void push_ascii(Line *line, Style style, const char *text) {
    for (; *text; text++)
        push(line, (Glyph){(uint8_t)*text, style, 1});
}

static void push_character(Line *line, Style style, gunichar code) {
    if (code >= ' ' && code < 0x7f) {
        push(line, (Glyph){code, style, 1});
    } else if (code == '\t') {
        do
            push_ascii(line, style, " ");
        while (line->width % TAB_WIDTH);
    } else if (code == '\n' || code == '\r') {
        push_ascii(line, style, code == '\n' ? "\\n" : "\\r");
    } else if (g_unichar_isprint(code) && wcwidth((wchar_t)code) >= 0) {
        push(line, (Glyph){code, style, (uint8_t)wcwidth((wchar_t)code)});
    } else {
        push_ascii(line, style, text_format(code > 0xffff ? "\\u{%x}" : "\\u%04x", code));
    }
}

static const char *concealed;

void line_conceal_directory(const char *directory) {
    concealed = directory;
}

/* The length of the concealed directory's path, if it stands whole at `text`; or 0. */
static size_t concealed_at(const char *start, const char *text, const char *end) {
    size_t size = concealed && *text == '/' ? strlen(concealed) : 0;
    size -= size > 0 && concealed[size - 1] == '/';
    bool is_there = size > 0 && size <= (size_t)(end - text) && memcmp(text, concealed, size) == 0;
    return is_there && (text == start || !g_ascii_isalnum(text[-1])) &&
                   (text + size == end || !g_ascii_isalnum(text[size]))
               ? size
               : 0;
}

static Redactions active_redactions;

void line_set_redactions(Redactions redactions) {
    active_redactions = redactions;
}

/* Adds the replacement of a value that starts at `text`, and returns the length of the match, or 0. A value that has
 * been truncated with an ellipsis matches too. */
static size_t apply_redaction(Line *line, Style style, const char *start, const char *text, const char *end) {
    static constexpr size_t MIN_TRUNCATED_LENGTH = 4;
    bool is_inside_word = text > start && g_ascii_isalnum(text[-1]) && g_ascii_isalnum(*text);
    for (int i = 0; i < active_redactions.count; i++) {
        Redaction *redaction = &active_redactions.items[i];
        size_t length = 0;
        while (text + length < end && redaction->value[length] && text[length] == redaction->value[length])
            length++;
        const char *rest = text + length;
        bool is_distinctive = length >= REDACTION_DISTINCTIVE_LENGTH;
        if (is_inside_word && !is_distinctive)
            continue;
        bool is_whole = !redaction->value[length] && (is_distinctive || rest == end || !g_ascii_isalnum(*rest));
        bool is_truncated = length >= MIN_TRUNCATED_LENGTH && (size_t)(end - rest) >= strlen(ELLIPSIS) &&
                            memcmp(rest, ELLIPSIS, strlen(ELLIPSIS)) == 0;
        if (is_whole || is_truncated) {
            push_ascii(line, style, redaction->replacement);
            redaction->is_applied = true;
            return length;
        }
    }
    return 0;
}

/* The character that a pair of surrogates stands for in a class file's modified UTF-8 (JVMS 4.4.7); or 0. */
static gunichar surrogates_at(const char *text, const char *end) {
    if (end - text < SURROGATES_SIZE)
        return 0;
    const char *pair = text_format("%.*s", SURROGATES_SIZE, text);
    char decoded[3 * SURROGATES_SIZE + 1];
    inspect_plain_text(pair, decoded, sizeof decoded);
    /* The decoder does not validate its input, so the result must encode to the same bytes. */
    gunichar code = g_utf8_get_char(decoded);
    return code > UINT16_MAX && g_str_equal(text_as_in_class_file(decoded), pair) ? code : 0;
}

void line_add_bytes(Line *line, Style style, const char *text, size_t size) {
    for (const char *start = text, *end = text + size; text < end;) {
        size_t hidden = concealed_at(start, text, end);
        if (hidden > 0) {
            push_ascii(line, style, "~");
            text += hidden;
            continue;
        }
        size_t redacted_length = active_redactions.count > 0 ? apply_redaction(line, style, start, text, end) : 0;
        if (redacted_length > 0) {
            text += redacted_length;
            continue;
        }
        gunichar code = (uint8_t)*text < 0x80 ? (gunichar)*text : g_utf8_get_char_validated(text, end - text);
        if (code < 0x80 || g_unichar_validate(code)) {
            push_character(line, style, code);
            text = g_utf8_next_char(text);
        } else if (surrogates_at(text, end)) {
            push_character(line, style, surrogates_at(text, end));
            text += SURROGATES_SIZE;
        } else {
            push_ascii(line, style, text_format("\\x%02x", (uint8_t)*text++));
        }
    }
}

void line_add(Line *line, Style style, const char *text) {
    line_add_bytes(line, style, text, strlen(text));
}

void line_format(Line *line, Style style, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    line_add(line, style, text_vformat(format, arguments));
    va_end(arguments);
}

void line_add_marked(Line *line, Style style, Style marked, const char *text) {
    for (bool inside = false; *text; inside = !inside) {
        size_t size = strcspn(text, "`");
        line_add_bytes(line, inside ? marked : style, text, size);
        text += size + (text[size] == '`');
    }
}

void line_repeat(Line *line, Style style, const char *text, int times) {
    for (int i = 0; i < times; i++)
        line_add(line, style, text);
}

static void append_range(Line *line, const Line *from, int first, int end) {
    for (int i = first; i < end; i++)
        push(line, from->glyphs[i]);
}

void line_add_bar(Line *line, Style style, uint64_t used, uint64_t capacity, int width) {
    /* They stop short of the top of the cell, so that gauges in neighbouring rows do not run together. */
    static const char *const fifths[] = {"", "▂", "▃", "▄", "▅"};
    int filled = capacity && width > 0 ? (int)(MIN(used, capacity) * 5 * (uint64_t)width / capacity) : 0;
    filled = used > 0 && width > 0 ? MAX(filled, 1) : 0;
    line_repeat(line, style, "▆", filled / 5);
    line_add(line, style, fifths[filled % 5]);
    line_repeat(line, STYLE_BORDER, "▁", width - (filled + 4) / 5);
}

void line_append(Line *line, const Line *more) {
    append_range(line, more, 0, more->count);
}

Line line_of(Style style, const char *text) {
    Line line = {0};
    line_add(&line, style, text);
    return line;
}

void line_pad(Line *line, int width) {
    line_repeat(line, STYLE_PLAIN, " ", width - line->width);
}

static void drop_from(Line *line, int first) {
    while (line->count > first)
        line->width -= line->glyphs[--line->count].width;
}

static bool is_in_number(const Line *line, int index) {
    return index >= 0 && index < line->count && line->glyphs[index].style & STYLE_FIGURE &&
           line->glyphs[index].code != ' ';
}

/* The number to as many digits as there is space for, in Java's notation; or NULL. */
static const char *rounded(const char *number, int available_width) {
    errno = 0;
    long double value = strtold(number, NULL);
    for (int digits = errno == ERANGE ? 0 : DBL_DIG; digits > 0; digits--) {
        const char *text = text_format("%#.*LG", digits, value), *exponent = strchr(text, 'E');
        int length = (int)strcspn(text, "E");
        length -= text[length - 1] == '.';
        text =
            text_format("≈%.*s%s", length, text, exponent ? text_format("E%ld", strtol(exponent + 1, NULL, 10)) : "");
        if (text_width(text) <= available_width)
            return text;
    }
    return NULL;
}

/* Ends the line at the number that glyph `cut` is part of. False if it is not part of one. */
static bool cut_at_number(Line *line, int cut, int width) {
    int first = cut, end = cut;
    while (is_in_number(line, first - 1))
        first--;
    while (is_in_number(line, end))
        end++;
    const char *number = line_text(&(Line){.glyphs = line->glyphs + first, .count = end - first});
    number += g_str_has_prefix(number, "≈") ? strlen("≈") : 0;
    bool has_more = end < line->count;
    if (end == cut || !g_ascii_isdigit(number[*number == '-']) || number[strspn(number, "0123456789.E+-")])
        return false;
    Style style = line->glyphs[first].style & ~STYLE_FIGURE;
    drop_from(line, first);
    const char *text = rounded(number, width - line->width - has_more);
    line_format(line, style, "%s%s", text ? text : "", has_more || !text ? ELLIPSIS : "");
    return true;
}

void line_cut(Line *line, int width) {
    if (line->width <= width || line->count == 0)
        return;
    int cut = line->count;
    for (int remaining_width = line->width; cut > 0 && remaining_width >= width;)
        remaining_width -= line->glyphs[--cut].width;
    if (width > 0 && cut_at_number(line, cut, width))
        return;
    drop_from(line, cut);
    if (width > 0)
        line_add(line, line->glyphs[cut].style, ELLIPSIS);
}

void line_fit(Line *line, int width) {
    line_cut(line, width);
    line_pad(line, width);
}

void line_add_right(Line *line, const Line *right, int width) {
    line_cut(line, width - right->width - 1);
    line_pad(line, width - right->width);
    line_append(line, right);
}

void line_add_remark(Line *line, Style style, const char *text, int width) {
    Line remark = line_of(style, text);
    if (line->width + remark.width < width)
        line_add_right(line, &remark, width);
}

Line line_from(const Line *line, int first) {
    int index = 0;
    int column = 0;
    while (index < line->count && (column < first || line->glyphs[index].width == 0))
        column += line->glyphs[index++].width;
    Line rest = {0};
    line_pad(&rest, column - first);
    append_range(&rest, line, index, line->count);
    return rest;
}

void line_restyle(Line *line, int first, Style style) {
    for (int i = first; i < line->count; i++) {
        Style old = line->glyphs[i].style;
        line->glyphs[i].style = (style & STYLE_MEANING ? old & ~STYLE_MEANING : old) | style;
    }
}

const char *line_text(const Line *line) {
    char *text = text_alloc(4 * (size_t)line->count);
    char *out = text;
    for (int i = 0; i < line->count; i++)
        out += g_unichar_to_utf8(line->glyphs[i].code, out);
    return text;
}

int text_width(const char *text) {
    /* Fast path: printable ASCII is added unchanged, unless it has a path to conceal or a value to redact. */
    int length = 0;
    while (g_ascii_isprint(text[length]) && text[length] != '/')
        length++;
    return !text[length] && active_redactions.count == 0 ? length : line_of(STYLE_PLAIN, text).width;
}

Line *lines_add(Lines *lines) {
    lines->items = text_grow(lines->items, lines->count, &lines->capacity, sizeof(Line));
    lines->items[lines->count] = (Line){0};
    return &lines->items[lines->count++];
}

/* Chinese breaks anywhere, except before closing punctuation and after opening punctuation. */
static bool can_break(Glyph before, Glyph after) {
    if (before.code == ' ' || after.code == ' ')
        return before.code != ' ';
    if (after.width == 0 || wcschr(L"，。、；：！？）》」』”’…,.;:!?)", (wchar_t)after.code) ||
        wcschr(L"（《「『“‘(", (wchar_t)before.code))
        return false;
    return before.width == 2 || after.width == 2;
}

/* Where the line that starts at glyph `first` ends. */
static int find_break(const Line *line, int first, int available_width) {
    int best = 0;
    for (int i = first; i < line->count; i++) {
        if (i > first && can_break(line->glyphs[i - 1], line->glyphs[i]))
            best = i;
        available_width -= line->glyphs[i].width;
        if (available_width < 0)
            return best ? best : MAX(i, first + 1);
    }
    return line->count;
}

void lines_wrap(Lines *lines, const Line *line, int width, int indent) {
    int first = 0;
    do {
        Line *part = lines_add(lines);
        line_pad(part, first ? indent : 0);
        int end = find_break(line, first, width - part->width);
        append_range(part, line, first, end);
        for (first = end; first < line->count && line->glyphs[first].code == ' ';)
            first++;
    } while (first < line->count);
}

void lines_wrap_text(Lines *lines, Style style, const char *text, int width) {
    do {
        size_t size = strcspn(text, "\n");
        Line paragraph = {0};
        line_add_bytes(&paragraph, style, text, size);
        lines_wrap(lines, &paragraph, width, 0);
        text += size + (text[size] == '\n');
    } while (*text);
}
