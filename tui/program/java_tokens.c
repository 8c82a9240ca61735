#include "program/java_tokens.h"

#include <glib.h>

static bool in_word(char c) {
    return g_ascii_isalnum(c) || c == '_' || c == '$' || (c & 0x80);
}

static const char *end_of_literal(const char *start) {
    bool block = strncmp(start, "\"\"\"", 3) == 0;
    size_t quotes = block ? 3 : 1;
    const char *at = start + quotes;
    for (; *at && (block || *at != '\n'); at++) {
        if (*at == *start && strncmp(at, start, quotes) == 0)
            return at + quotes;
        if (*at == '\\' && at[1])
            at++;
    }
    return at;
}

Token token_at(const char *text) {
    while (g_ascii_isspace(*text))
        text++;
    if (*text == '\0')
        return (Token){TOKEN_END, text, text};
    if (*text == '"' || *text == '\'')
        return (Token){TOKEN_LITERAL, text, end_of_literal(text)};
    if (text[0] == '/' && text[1] == '/')
        return (Token){TOKEN_COMMENT, text, strchrnul(text, '\n')};
    if (text[0] == '/' && text[1] == '*') {
        const char *close = strstr(text + 2, "*/");
        return (Token){TOKEN_COMMENT, text, close ? close + 2 : text + strlen(text)};
    }
    const char *end = text;
    while (in_word(*end))
        end++;
    return end > text ? (Token){TOKEN_WORD, text, end} : (Token){TOKEN_SYMBOL, text, text + 1};
}

Token token_after(Token token) {
    do
        token = token_at(token.end);
    while (token.kind == TOKEN_COMMENT);
    return token;
}

bool token_is(Token token, const char *text) {
    size_t length = (size_t)(token.end - token.start);
    return *token.start == *text && strncmp(token.start, text, length) == 0 && text[length] == '\0';
}

char *token_take_name(Token *token) {
    GString *name = g_string_new("");
    while (token->kind == TOKEN_WORD) {
        g_string_append_len(name, token->start, token->end - token->start);
        *token = token_after(*token);
        if (!token_is(*token, ".") || token_after(*token).kind != TOKEN_WORD)
            break;
        g_string_append_c(name, '.');
        *token = token_after(*token);
    }
    return g_string_free(name, false);
}

bool token_begins_type(Token token) {
    if (token_is(token, "class") || token_is(token, "interface") || token_is(token, "enum"))
        return token_after(token).kind == TOKEN_WORD && !token_is(token_after(token), "instanceof");
    if (!token_is(token, "record"))
        return false;
    Token header = token_after(token_after(token));
    return token_is(header, "(") || token_is(header, "<");
}

bool token_is_identifier(const char *text) {
    Token token = token_at(text);
    return token.kind == TOKEN_WORD && token.start == text && *token.end == '\0' && !g_ascii_isdigit(*text);
}
