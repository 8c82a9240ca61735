#include "program/fragment.h"

#include "base/translate.h"
#include "program/java_tokens.h"

/* These comments enclose each insertion, so that it can be removed from javac's messages. */
#define INSERTION_START "/*jvmscope<*/"
#define INSERTION_END "/*>jvmscope*/"

/* The default imports of jshell, and two more packages that fragments often use. */
#define DEFAULT_IMPORTS                                                                                                \
    "import java.io.*; import java.math.*; import java.net.*; import java.nio.file.*; import java.time.*; "            \
    "import java.util.*; import java.util.concurrent.*; import java.util.concurrent.atomic.*; "                        \
    "import java.util.function.*; import java.util.prefs.*; import java.util.regex.*; import java.util.stream.*; "

/* ---- Splitting the text into top-level items ---- */

typedef enum ItemKind { ITEM_HEADER, ITEM_TYPE, ITEM_METHOD, ITEM_VARIABLE, ITEM_STATEMENT } ItemKind;

typedef struct Item {
    ItemKind kind;
    const char *start, *end;
    bool is_member; /* it cannot be inside a method: it is one, or it has a modifier such as public */
    bool is_static;
} Item;

static bool is_one_of(Token token, const char *const *words) {
    while (*words && !token_is(token, *words))
        words++;
    return *words;
}

/* If `token` is `opener`, returns the token after the matching `closer`; else `token`. */
static Token skip_brackets(Token token, const char *opener, const char *closer) {
    for (int depth = 0; token.kind != TOKEN_END && (depth > 0 || token_is(token, opener));) {
        depth += token_is(token, opener) - token_is(token, closer);
        token = token_after(token);
    }
    return token;
}

/* Returns the token after the annotations and modifiers at `token`, and records them in `item`. */
static Token skip_modifiers(Token token, Item *item) {
    static const char *const member_modifiers[] = {"public", "protected", "private",   "static", "native",
                                                   "sealed", "volatile",  "transient", nullptr};
    static const char *const other_modifiers[] = {"final", "abstract", "strictfp", "synchronized", nullptr};
    for (;;) {
        if (token_is(token, "@") && !token_is(token_after(token), "interface")) {
            token = token_after(token);
            g_free(token_take_name(&token));
            token = skip_brackets(token, "(", ")");
        } else if (g_str_has_prefix(token.start, "non-sealed")) {
            token = token_after(token_after(token));
        } else if (is_one_of(token, member_modifiers) || is_one_of(token, other_modifiers) || token_is(token, "@")) {
            item->is_member |= !is_one_of(token, other_modifiers);
            item->is_static |= token_is(token, "static");
            token = token_after(token);
        } else {
            return token;
        }
    }
}

/* A method or a variable begins with a type and a name. `token` follows the modifiers. */
static ItemKind classify_item(Token token) {
    /* A `var` declaration cannot be a field, so it counts as a statement. */
    static const char *const statement_keywords[] = {"assert", "break",  "continue", "do",  "else",
                                                     "new",    "return", "throw",    "var", nullptr};
    if (token_is(token, "package") || token_is(token, "import"))
        return ITEM_HEADER;
    if (token_begins_type(token))
        return ITEM_TYPE;
    token = skip_brackets(token, "<", ">");
    if (token.kind != TOKEN_WORD || is_one_of(token, statement_keywords))
        return ITEM_STATEMENT;
    g_free(token_take_name(&token));
    token = skip_brackets(skip_brackets(token, "<", ">"), "[", "]");
    if (token.kind != TOKEN_WORD)
        return ITEM_STATEMENT;
    return token_is(token_after(token), "(") ? ITEM_METHOD : ITEM_VARIABLE;
}

/* Returns the last token of the item. A statement with `else` or `catch` becomes several items, which is harmless. */
static Token find_item_end(Token token, ItemKind kind) {
    for (int depth = 0;; token = token_after(token)) {
        if (token.kind == TOKEN_SYMBOL)
            depth += (strchr("([{", *token.start) != nullptr) - (strchr(")]}", *token.start) != nullptr);
        bool is_terminator = token_is(token, ";") || (token_is(token, "}") && kind != ITEM_VARIABLE);
        if ((depth <= 0 && is_terminator) || token_after(token).kind == TOKEN_END)
            return token;
    }
}

static GArray *split_items(const char *text) {
    GArray *items = g_array_new(false, false, sizeof(Item));
    for (Token token = token_after((Token){.end = text}); token.kind != TOKEN_END; token = token_after(token)) {
        if (token_is(token, ";")) {
            if (items->len > 0)
                g_array_index(items, Item, items->len - 1).end = token.end;
            continue;
        }
        Item item = {.start = token.start};
        Token first = skip_modifiers(token, &item);
        /* A static initializer is placed as a method is. */
        item.kind = item.is_static && token_is(first, "{") ? ITEM_METHOD : classify_item(first);
        item.is_member |= item.kind == ITEM_METHOD;
        token = find_item_end(token, item.kind);
        item.end = token.end;
        g_array_append_val(items, item);
    }
    return items;
}

/* ---- Wrapping ---- */

/* The items that form the body of main, as inclusive indexes. Both are -1 if there are none. */
typedef struct Body {
    int first, last;
} Body;

/* The body has every statement, and the variables next to them. A variable before a member becomes a field. */
static Body find_body(const Item *items, int item_count) {
    Body body = {-1, -1};
    int run_start = -1; /* the first variable or statement since the last member */
    for (int i = 0; i < item_count; i++) {
        if (items[i].is_member) {
            run_start = -1;
        } else if (items[i].kind == ITEM_VARIABLE || items[i].kind == ITEM_STATEMENT) {
            run_start = run_start < 0 ? i : run_start;
            if (body.first < 0 && items[i].kind == ITEM_STATEMENT)
                body.first = run_start;
            body.last = i;
        }
    }
    if (body.first < 0)
        body.first = run_start;
    return body.first < 0 ? (Body){-1, -1} : body;
}

static bool uses_identifier(const char *text, const char *identifier) {
    Token token = token_at(text);
    while (token.kind != TOKEN_END && !token_is(token, identifier))
        token = token_after(token);
    return token.kind != TOKEN_END;
}

/* The wrapper must not hide a class that the fragment uses, as it would in Scanner.java. */
static char *choose_class_name(const JavaSource *source, const char *stem) {
    if (g_regex_match_simple("^[\\pL_][\\pL\\p{Nd}_]*$", stem, 0, 0) && !uses_identifier(source->text, stem))
        return g_strdup(stem);
    GString *name = g_string_new("Main");
    while (uses_identifier(source->text, name->str))
        g_string_append_c(name, '_');
    return g_string_free(name, false);
}

typedef struct Writer {
    GString *output;
    const char *position; /* the source text before this has been copied */
} Writer;

static void insert_text(Writer *writer, const char *position, const char *text) {
    g_string_append_len(writer->output, writer->position, position - writer->position);
    g_string_append_printf(writer->output, INSERTION_START "%s" INSERTION_END, text);
    writer->position = position;
}

static char *write_wrapped_text(const char *text, const Item *items, int item_count, Body body,
                                const char *class_header) {
    Writer writer = {g_string_new(""), text};
    int first_index = 0;
    while (items[first_index].kind == ITEM_HEADER)
        first_index++;
    insert_text(&writer, items[first_index].start, class_header);
    for (int i = first_index; i < item_count; i++) {
        /* main is static, so what it uses must be. Without a body, methods and fields stay as they were written. */
        bool needs_static = body.first < 0 ? items[i].kind == ITEM_TYPE : i < body.first || i > body.last;
        if (needs_static && !items[i].is_static)
            insert_text(&writer, items[i].start, "static ");
        if (i == body.first)
            insert_text(&writer, items[i].start, "public static void main(java.lang.String[] args) throws Throwable {");
        if (i == body.last)
            insert_text(&writer, items[i].end, "}");
    }
    insert_text(&writer, items[item_count - 1].end, "}");
    return g_string_free(g_string_append(writer.output, writer.position), false);
}

static bool check_body(JavaSource *source, const Item *items, Body body) {
    for (int i = MAX(body.first, 0); i <= body.last; i++) {
        if (!items[i].is_member && items[i].kind != ITEM_HEADER)
            continue;
        source->flaw_line = java_source_get_line(source, items[i].start);
        source->flaw = g_strdup_printf(
            _("this declaration is between statements, which are compiled as the body of one main method. Move it "
              "above line %d."),
            java_source_get_line(source, items[body.first].start));
        return false;
    }
    return true;
}

void fragment_wrap(JavaSource *source, bool allows_compact_source) {
    /* Text outside a class that has a main method is a mistake, such as a misplaced brace, for javac to report. */
    if (source->flaw || (source->has_main && !source->compact))
        return;
    g_autoptr(GArray) item_array = split_items(source->text);
    const Item *items = (const Item *)item_array->data;
    int item_count = (int)item_array->len;
    bool is_fragment = false;
    for (int i = 0; i < item_count; i++)
        is_fragment |= items[i].kind != ITEM_HEADER && items[i].kind != ITEM_TYPE;
    if (!is_fragment || (source->compact && allows_compact_source))
        return;
    Body body = source->compact ? (Body){-1, -1} : find_body(items, item_count);
    if (!check_body(source, items, body))
        return;
    g_autofree char *stem = java_source_stem(source);
    char *name = choose_class_name(source, stem);
    /* JUnit 4 requires a public class, and javac requires that class to have the file's name. */
    bool is_public = g_str_equal(name, stem) || !token_is_identifier(stem);
    g_autofree char *class_header = g_strdup_printf(DEFAULT_IMPORTS "%sclass %s {", is_public ? "public " : "", name);
    source->wrapped_text = write_wrapped_text(source->text, items, item_count, body, class_header);
    g_ptr_array_extend_and_steal(source->nested_types, source->types);
    source->types = g_ptr_array_new_with_free_func(g_free);
    g_ptr_array_add(source->types, name);
    source->public_type = is_public ? name : nullptr;
}

/* ---- javac's messages ---- */

/* javac counts columns in UTF-16 code units. */
static size_t count_columns(const char *start, const char *end) {
    glong column_count = 0;
    g_free(g_utf8_to_utf16(start, end - start, nullptr, &column_count, nullptr));
    return (size_t)column_count;
}

void fragment_unwrap_line(char *line, char *caret_line) {
    for (char *start, *end; (start = strstr(line, INSERTION_START)) && (end = strstr(start, INSERTION_END));) {
        end += strlen(INSERTION_END);
        size_t column = count_columns(line, start), caret_column = caret_line ? strspn(caret_line, " ") : 0;
        if (caret_column > column) {
            size_t shift = MIN(caret_column - column, count_columns(start, end));
            memmove(caret_line, caret_line + shift, strlen(caret_line + shift) + 1);
        }
        memmove(start, end, strlen(end) + 1);
    }
}
