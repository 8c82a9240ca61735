#include "program/java_source.h"

#include "base/charset.h"
#include "base/translate.h"
#include "program/java_tokens.h"

#define BOM "\xEF\xBB\xBF"

/* Cleaning the text. */

static int line_of(const char *text, const char *at) {
    int line = 1;
    for (; text < at; text++)
        line += *text == '\n';
    return line;
}

static char *decode(JavaSource *source, GBytes *bytes, const char *encoding) {
    size_t size = 0;
    const char *data = g_bytes_get_data(bytes, &size);
    if (size == 0)
        return g_strdup("");
    if (!encoding && (g_str_has_prefix(data, "\xFF\xFE") || g_str_has_prefix(data, "\xFE\xFF")))
        encoding = "UTF-16";
    size_t good = 0;
    size_t length = size;
    g_autofree char *converted =
        encoding ? g_convert(data, (gssize)size, "UTF-8", encoding, &good, &length, NULL) : NULL;
    const char *text = encoding ? converted : data;
    const char *bad = NULL;
    if (text && g_utf8_validate_len(text, length, &bad))
        return g_strndup(text, length);
    source->flaw_line = text ? line_of(text, bad) : line_of(data, data + good);
    if (encoding)
        source->flaw = g_strdup_printf(_("this line is not valid %s, the encoding that --encoding names"), encoding);
    else
        source->flaw = g_strdup(_("this line is not UTF-8. Name the file's encoding: --encoding GBK for one saved on a "
                                  "Chinese Windows, or --encoding UTF-16, --encoding windows-1252 and so on"));
    return g_utf8_make_valid(data, (gssize)size);
}

static void end_lines_plainly(char *text) {
    char *to = strchrnul(text, '\r');
    for (const char *from = to; *from; from++) {
        if (*from != '\r' || from[1] != '\n')
            *to++ = *from == '\r' ? '\n' : *from;
    }
    *to = '\0';
}

/* The ASCII twin of a full-width sign such as ； or （, which no Java has outside literals and comments; else 0. Quotes
 * are left alone, since what stands between them would have been changed too. */
static char plain_punctuation(gunichar c) {
    char plain = (char)(c > 0xFF00 && c < 0xFF5F ? c - 0xFF00 + ' ' : 0);
    return (char)(g_ascii_ispunct(plain) && !strchr("\"'$_", plain) ? plain : 0);
}

/* Returns the end of what it wrote, which is never longer than the token. In a literal, only the indentation of a
 * text block changes. */
static char *write_plainly(char *to, Token token) {
    bool indenting = false;
    for (const char *at = token.start, *next; at < token.end; at = next) {
        next = g_utf8_next_char(at);
        gunichar c = g_utf8_get_char(at);
        bool is_space = g_unichar_type(c) == G_UNICODE_SPACE_SEPARATOR;
        bool is_invisible = c == 0x200B || c == 0xFEFF;
        indenting = c == '\n' || (indenting && (is_space || c == '\t'));
        if (is_space && (token.kind != TOKEN_LITERAL || indenting))
            *to++ = ' ';
        else if (token.kind == TOKEN_WORD && plain_punctuation(c))
            *to++ = plain_punctuation(c);
        else if (!is_invisible || token.kind == TOKEN_LITERAL)
            to = mempcpy(to, at, (size_t)(next - at));
    }
    return to;
}

static char *clean(char *text) {
    end_lines_plainly(text);
    if (g_str_has_prefix(text, "#!"))
        text[0] = text[1] = '/';
    if (g_str_is_ascii(text))
        return g_strdup(text);
    char *cleaned = g_malloc(strlen(text) + 1);
    char *to = cleaned;
    for (const char *from = text; *from;) {
        Token token = token_at(from);
        to = write_plainly(mempcpy(to, from, (size_t)(token.start - from)), token);
        from = token.end;
    }
    *to = '\0';
    return cleaned;
}

/* What it declares. */

static void find_declarations(JavaSource *source) {
    int depth = 0;
    bool is_public = false;
    for (Token token = token_after((Token){.end = source->text}); token.kind != TOKEN_END; token = token_after(token)) {
        depth += token_is(token, "{") - token_is(token, "}");
        if (token.kind != TOKEN_WORD)
            continue;
        if (depth == 0 && !source->package && token_is(token, "package")) {
            token = token_after(token);
            source->package = token_take_name(&token);
        } else if (depth == 0 && token_is(token, "public")) {
            is_public = true;
        } else if (token_begins_type(token)) {
            token = token_after(token);
            char *name = g_strndup(token.start, (size_t)(token.end - token.start));
            g_ptr_array_add(depth == 0 ? source->types : source->nested_types, name);
            if (is_public && !source->public_type)
                source->public_type = name;
        } else if (token_is(token, "void") && token_is(token_after(token), "main")) {
            source->has_main = true;
            source->compact |= depth == 0;
        }
    }
    if (!source->package)
        source->package = g_strdup("");
    if (source->compact) {
        source->public_type = NULL;
        g_ptr_array_extend_and_steal(source->nested_types, source->types);
        source->types = g_ptr_array_new_with_free_func(g_free);
    }
}

JavaSource *java_source_new(const char *path, GBytes *bytes, const char *encoding) {
    JavaSource *source = g_new0(JavaSource, 1);
    source->path = g_strdup(path);
    g_autofree char *decoded = decode(source, bytes, encoding);
    source->text = clean(decoded + (g_str_has_prefix(decoded, BOM) ? strlen(BOM) : 0));
    source->types = g_ptr_array_new_with_free_func(g_free);
    source->nested_types = g_ptr_array_new_with_free_func(g_free);
    find_declarations(source);
    return source;
}

void java_source_free(JavaSource *source) {
    g_free(source->path);
    g_free(source->text);
    g_free(source->wrapped_text);
    g_free(source->flaw);
    g_free(source->package);
    g_ptr_array_unref(source->types);
    g_ptr_array_unref(source->nested_types);
    g_free(source);
}

bool java_source_declares(const JavaSource *source, const char *type) {
    return g_ptr_array_find_with_equal_func(source->types, type, g_str_equal, NULL);
}

int java_source_get_line(const JavaSource *source, const char *position) {
    return line_of(source->text, position);
}

char *java_source_stem(const JavaSource *source) {
    g_autofree char *name = g_path_get_basename(source->path);
    *strchrnul(name, '.') = '\0';
    return charset_convert_path(name);
}

GPtrArray *java_source_comment_flags(const JavaSource *source) {
    /* A flag may touch Chinese text or a colon on either side, and a sentence's full stop is not a part of it. */
    static const char flag[] = "(?<![A-Za-z0-9-])-(X[A-Za-z]|verbose|D[a-z][A-Za-z0-9.]*=|(ea|server|client)(?![a-z]))"
                               "([A-Za-z0-9_:+=/.-]*[A-Za-z0-9])?(\\*(?!/))?";
    g_autoptr(GRegex) pattern = g_regex_new(flag, G_REGEX_RAW, 0, NULL);
    GPtrArray *flags = g_ptr_array_new_with_free_func(g_free);
    for (Token token = token_at(source->text); token.kind != TOKEN_END; token = token_at(token.end)) {
        if (token.kind != TOKEN_COMMENT)
            continue;
        g_autoptr(GMatchInfo) match = NULL;
        g_regex_match_full(pattern, token.start, token.end - token.start, 0, 0, &match, NULL);
        for (; g_match_info_matches(match); g_match_info_next(match, NULL))
            g_ptr_array_add(flags, g_match_info_fetch(match, 0));
    }
    return flags;
}
