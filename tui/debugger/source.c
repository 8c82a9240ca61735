#include "debugger/source.h"

#include <string.h>

static const char *const keywords[] = {
    "abstract",  "assert",  "boolean", "break",  "byte",       "case",         "catch",      "char",   "class",
    "continue",  "default", "do",      "double", "else",       "enum",         "extends",    "false",  "final",
    "finally",   "float",   "for",     "if",     "implements", "import",       "instanceof", "int",    "interface",
    "long",      "native",  "new",     "null",   "package",    "private",      "protected",  "public", "record",
    "return",    "short",   "static",  "super",  "switch",     "synchronized", "this",       "throw",  "throws",
    "transient", "true",    "try",     "var",    "void",       "volatile",     "while",      "yield",  NULL};

static bool is_word(char c) {
    return g_ascii_isalnum(c) || c == '_' || c == '$' || (uint8_t)c >= 0x80;
}

static const char *skip_quoted(const char *text) {
    const char *at = text + 1;
    while (*at && *at != *text)
        at += at[0] == '\\' && at[1] ? 2 : 1;
    return *at ? at + 1 : at;
}

/* Returns the end of the token at `text`. `closer` is what ends the block comment or text block that is open, or NULL.
 */
static const char *scan(const char *text, const char **closer, Style *style) {
    const char *at = text;
    if (!*closer && (g_str_has_prefix(text, "/*") || g_str_has_prefix(text, "\"\"\""))) {
        *closer = *text == '/' ? "*/" : "\"\"\"";
        at += strlen(*closer);
    }
    if (*closer) {
        *style = **closer == '*' ? STYLE_COMMENT : STYLE_STRING;
        const char *found = strstr(at, *closer);
        const char *end = found ? found + strlen(*closer) : at + strlen(at);
        *closer = found ? NULL : *closer;
        return end;
    }
    *style = *text == '"' || *text == '\'' ? STYLE_STRING : g_str_has_prefix(text, "//") ? STYLE_COMMENT : STYLE_PLAIN;
    if (*style != STYLE_PLAIN)
        return *style == STYLE_STRING ? skip_quoted(text) : text + strlen(text);
    while (is_word(*at))
        at++;
    *style = g_ascii_isdigit(*text) ? STYLE_NUMBER : STYLE_PLAIN;
    return at > text ? at : at + 1;
}

void source_add_line(Line *line, const Source *source, int number) {
    const char *closer = source->closers[number - 1];
    for (const char *text = source->lines[number - 1]; *text;) {
        Style style;
        const char *end = scan(text, &closer, &style);
        bool is_member = text > source->lines[number - 1] && text[-1] == '.';
        if (style == STYLE_PLAIN && g_ascii_islower(*text) && !is_member &&
            g_strv_contains(keywords, text_format("%.*s", (int)(end - text), text)))
            style = STYLE_KEYWORD;
        line_add_bytes(line, style, text, (size_t)(end - text));
        text = end;
    }
}

static Source *split(const SourceText *file) {
    Source *source = g_new(Source, 1);
    source->path = file->path;
    source->lines = g_strsplit(file->text, "\n", -1);
    source->count = (int)g_strv_length(source->lines) - g_str_has_suffix(file->text, "\n");
    source->closers = g_new(const char *, source->count);
    const char *closer = NULL;
    for (int i = 0; i < source->count; i++) {
        source->closers[i] = closer;
        Style style;
        for (const char *text = source->lines[i]; *text;)
            text = scan(text, &closer, &style);
    }
    return source;
}

static void source_free(void *data) {
    Source *source = data;
    if (!source)
        return;
    g_strfreev(source->lines);
    g_free(source->closers);
    g_free(source);
}

GHashTable *sources_create(void) {
    return g_hash_table_new_full(g_str_hash, g_str_equal, g_free, source_free);
}

const Source *source_named(const Run *run, const char *class_name, const char *source_file) {
    void *source = NULL;
    if (!g_hash_table_lookup_extended(run->sources, class_name, NULL, &source)) {
        const SourceText *file = program_source(run->program, class_name, source_file);
        source = file ? split(file) : NULL;
        g_hash_table_insert(run->sources, g_strdup(class_name), source);
    }
    return source;
}

const Source *source_of(const Run *run, const Class *type) {
    ClassView view = inspect_class(run->vm, type);
    return view.file.size > 0 && !view.is_hidden ? source_named(run, view.name, view.source_file) : NULL;
}
