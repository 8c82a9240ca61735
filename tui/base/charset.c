#include "base/charset.h"

#include <glib.h>
#include <langinfo.h>
#include <locale.h>

#include "base/line.h"

typedef struct ConvertingStream {
    FILE *target;
    GString *pending; /* the leading bytes of a character whose other bytes are yet to be written */
} ConvertingStream;

static char charset[64]; /* empty if there is no conversion */
static ConvertingStream streams[2];

static ssize_t write_converted(void *cookie, const char *data, size_t size) {
    ConvertingStream *stream = cookie;
    GString *text = g_string_append_len(stream->pending, data, (gssize)size);
    const char *end = text->str + text->len, *last = g_utf8_find_prev_char(text->str, end);
    bool is_cut = last && g_utf8_get_char_validated(last, end - last) == (gunichar)-2;
    gssize length = (is_cut ? last : end) - text->str;
    g_autofree char *valid = g_utf8_make_valid(text->str, length);
    g_string_erase(text, 0, length);
    /* Transliteration would turn a typeset quote into one that ends a quotation in `lesson --java`. */
    size_t converted_size = 0;
    g_autofree char *converted =
        g_convert_with_fallback(valid, -1, charset, "UTF-8", "?", nullptr, &converted_size, nullptr);
    bool is_written = converted && fwrite(converted, 1, converted_size, stream->target) == converted_size;
    return is_written && fflush(stream->target) == 0 ? (ssize_t)size : 0;
}

static FILE *open_converting_stream(ConvertingStream *stream, FILE *target) {
    *stream = (ConvertingStream){target, g_string_new("")};
    FILE *file = fopencookie(stream, "w", (cookie_io_functions_t){.write = write_converted});
    setlinebuf(file);
    return file;
}

void charset_convert_standard_streams(void) {
    locale_t locale = newlocale(LC_CTYPE_MASK, "", nullptr);
    if (!locale)
        return;
    const char *name = nl_langinfo_l(CODESET, locale);
    if (!g_str_equal(name, "UTF-8") && !g_str_equal(name, "ANSI_X3.4-1968")) {
        g_strlcpy(charset, name, sizeof charset);
        stdout = open_converting_stream(&streams[0], stdout);
        stderr = open_converting_stream(&streams[1], stderr);
    }
    freelocale(locale);
}

bool charset_is_locale_utf8(void) {
    locale_t locale = newlocale(LC_ALL_MASK, "", nullptr);
    if (!locale)
        return false;
    bool is_utf8 = g_str_equal(nl_langinfo_l(CODESET, locale), "UTF-8");
    freelocale(locale);
    return is_utf8;
}

char *charset_convert_from_locale(const char *text) {
    char *converted = *charset ? g_convert(text, -1, "UTF-8", charset, nullptr, nullptr, nullptr) : nullptr;
    return converted ? converted : g_strdup(text);
}

char *charset_convert_path(const char *path) {
    return g_utf8_validate(path, -1, nullptr) ? g_strdup(path) : charset_convert_from_locale(path);
}

FILE *charset_get_raw_stdout(void) {
    return *charset ? streams[0].target : stdout;
}

void charset_select_terminal_locale(void) {
    if (*charset)
        setlocale(LC_CTYPE, "");
    else
        line_use_utf8();
}
