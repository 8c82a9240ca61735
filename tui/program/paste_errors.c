#include "program/paste_errors.h"

#include "base/translate.h"
#include "base/util.h"
#include "program/java_tokens.h"

/* The number that `line` begins with, or -1. A number before a comma is an element of an array initializer. */
static int64_t parse_line_number(const char *line) {
    line += strspn(line, " \t");
    char *end = nullptr;
    int64_t number = g_ascii_isdigit(*line) ? g_ascii_strtoll(line, &end, 10) : -1;
    return number < 0 || number > INT_MAX || *end == ',' ? -1 : number;
}

/* Whether a line within one of `error_index`, and the next line that is not blank, begin with consecutive numbers. */
static bool has_line_numbers(char **lines, int line_count, int error_index) {
    for (int i = MAX(error_index - 1, 0); i <= error_index + 1 && i < line_count; i++) {
        int next = i + 1;
        while (next < line_count && !lines[next][strspn(lines[next], " \t")])
            next++;
        int64_t number = parse_line_number(lines[i]);
        int64_t difference = number >= 0 && next < line_count ? parse_line_number(lines[next]) - number : 0;
        /* Some listings count their blank lines without numbering them. */
        if (difference == 1 || difference == next - i)
            return true;
    }
    return false;
}

/* Returns the first of the UTF-8 `characters` that `line` has outside its literals and comments, or nullptr. */
static char *find_character(const char *line, const char *characters) {
    for (Token token = token_at(line); token.kind != TOKEN_END; token = token_after(token)) {
        for (const char *at = token.start; token.kind == TOKEN_WORD && at < token.end; at = g_utf8_next_char(at))
            if (g_utf8_strchr(characters, -1, g_utf8_get_char(at)))
                return g_utf8_substring(at, 0, 1);
    }
    return nullptr;
}

char *paste_explain_error(const char *text, int error_line) {
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    int line_count = (int)g_strv_length(lines);
    if (error_line < 1 || error_line > line_count)
        return nullptr;
    if (has_line_numbers(lines, line_count, error_line - 1))
        return g_strdup(_("The source has line numbers, which were copied with the code. Remove them."));
    const char *line = g_strchug(lines[error_line - 1]);
    if (g_str_has_prefix(line, "```"))
        return g_strdup(_("The source has a Markdown code fence. Remove the lines that begin with three backticks."));
    if (g_str_has_prefix(line, "jshell>"))
        return g_strdup(_("The source has jshell's prompts. Remove them, and jshell's output."));
    g_autofree char *character = find_character(line, "“”„‘’＂＇–—−");
    if (character)
        return g_strdup_printf(_("The source has typeset quotes or dashes, such as %s. Replace these curly quotes and "
                                 "long dashes with plain \", ' and -."),
                               character);
    return nullptr;
}
