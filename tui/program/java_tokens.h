/* The tokens of Java: only as much of JLS 3 as it takes to tell names from comments and literals. */
#pragma once

#include <stdbool.h>

typedef enum TokenKind { TOKEN_END, TOKEN_WORD, TOKEN_LITERAL, TOKEN_COMMENT, TOKEN_SYMBOL } TokenKind;

typedef struct Token {
    TokenKind kind;
    const char *start, *end;
} Token;

/* The first token at or after `text`, which is UTF-8. */
Token token_at(const char *text);

/* The token after this one, comments aside. */
Token token_after(Token token);
bool token_is(Token token, const char *text);

/* The dotted name that begins at *token, which moves on to the token after it. */
char *token_take_name(Token *token);

/* Whether `token` is the keyword that begins the declaration of a class, an interface, an enum or a record. */
bool token_begins_type(Token token);

/* Whether the whole of `text` is one identifier. */
bool token_is_identifier(const char *text);
