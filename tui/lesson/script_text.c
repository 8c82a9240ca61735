#include "lesson/script_text.h"

#include <stdbool.h>
#include <string.h>

#include "base/text.h"

#define FIRST_WIDE_FORM 0xff01
#define LAST_WIDE_FORM 0xff5e

char *script_text_decode(const void *bytes, size_t size) {
    if (size >= 2 && (memcmp(bytes, "\xff\xfe", 2) == 0 || memcmp(bytes, "\xfe\xff", 2) == 0))
        return g_convert(bytes, (gssize)size, "UTF-8", "UTF-16", NULL, NULL, NULL);
    return size == 0 ? g_strdup("") : memchr(bytes, 0, size) ? NULL : g_strndup(bytes, size);
}

const char *script_text_skip_spaces(const char *text) {
    while (g_unichar_isspace(g_utf8_get_char(text)))
        text = g_utf8_next_char(text);
    return text;
}

char *script_text_trim(const char *text) {
    text = script_text_skip_spaces(text);
    const char *end = text + strlen(text);
    while (end > text && g_unichar_isspace(g_utf8_get_char(g_utf8_prev_char(end))))
        end = g_utf8_prev_char(end);
    return text_format("%.*s", (int)(end - text), text);
}

static gunichar narrow(gunichar c) {
    if (c >= FIRST_WIDE_FORM && c <= LAST_WIDE_FORM)
        return c - FIRST_WIDE_FORM + '!';
    return c == U'“' || c == U'”' ? '"' : c == U'‘' || c == U'’' ? '\'' : g_unichar_isspace(c) ? ' ' : c;
}

/* Copies code up to its end, or past `last`. Returns where it stopped. */
static const char *copy_code(GString *copy, const char *at, gunichar last) {
    gunichar opening = 0;
    for (bool escaped = false; *at; at = g_utf8_next_char(at)) {
        gunichar c = g_utf8_get_char(at);
        bool closes = opening && !escaped && (opening < 128 ? c == opening : narrow(c) == narrow(opening));
        g_string_append_unichar(copy, opening && !closes ? c : narrow(c));
        if (!opening && c == last)
            return g_utf8_next_char(at);
        escaped = opening && !escaped && c == '\\';
        opening = closes ? 0 : !opening && (narrow(c) == '"' || narrow(c) == '\'') ? c : opening;
    }
    return at;
}

char *script_text_normalize_code(const char *code) {
    g_autoptr(GString) copy = g_string_new(NULL);
    copy_code(copy, code, 0);
    return text_format("%s", copy->str);
}

char *script_text_normalize_prose(const char *prose) {
    g_autoptr(GString) copy = g_string_new(NULL);
    while (*prose) {
        char c = *prose++;
        g_string_append_c(copy, c);
        if (c == '{' && *prose == '{')
            g_string_append_c(copy, *prose++);
        else if (c == '{')
            prose = copy_code(copy, prose, '}');
    }
    return text_format("%s", copy->str);
}

static bool is_wide_punctuation(gunichar c) {
    return g_unichar_iswide(c) && g_unichar_ispunct(c);
}

/* Chinese has no spaces, so a line that is broken between two of its characters is joined with none. */
char *script_text_join(char *text, const char *more) {
    const char *last = g_utf8_find_prev_char(text, text + strlen(text));
    gunichar before = last ? g_utf8_get_char(last) : 0;
    gunichar after = g_utf8_get_char(more);
    bool tight = !last || (g_unichar_iswide(before) && g_unichar_iswide(after)) || is_wide_punctuation(before) ||
                 is_wide_punctuation(after);
    char *joined = g_strconcat(text, last && g_str_has_prefix(more, "- ") ? "\n" : tight ? "" : " ", more, NULL);
    g_free(text);
    return joined;
}
