#include "lesson/lesson.h"

#include <string.h>

#include "base/data.h"
#include "debugger/arguments.h"
#include "debugger/command.h"
#include "debugger/script.h"
#include "lesson/allowed_commands.h"
#include "lesson/script_text.h"
#include "program/files.h"

#define LONGEST_PAUSE 3600
#define LONGEST_TEXT 10000

static const char *const language_codes[LANGUAGE_COUNT] = {"en", "zh"};
static const char *const prose_commands[] = {"say", "ask", "choice", "why", "section", NULL};

typedef struct Parser {
    Lesson *lesson;
    Error *error;
    int line;
    int indent; /* of the last line that was not a continuation or a translation */
    bool has_format;
    Phrase *phrase; /* that a translation would belong to, or NULL */
    char **text;    /* that an indented line would continue, or NULL */
    int question;   /* the line of the `ask` that has no `answer` yet, or 0 */
    int choices;    /* of that question */
    bool answered;  /* and the answer is yet to be shown */
} Parser;

bool lesson_fail_at(const Lesson *lesson, int line, const char *message, Error *error) {
    error->file = g_strdup(lesson->path);
    error->line = line;
    return error_set(error, "%s:%d: %s", lesson->path, line, message);
}

PRINTF_LIKE(2) static bool fail(Parser *parser, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const char *message = text_vformat(format, arguments);
    va_end(arguments);
    return lesson_fail_at(parser->lesson, parser->line, message, parser->error);
}

const char *lesson_format_command_line(const Lesson *lesson) {
    return text_format("%s %s", phrase_text(&lesson->flags), phrase_text(&lesson->program));
}

const char *phrase_text(const Phrase *phrase) {
    const char *own = phrase->in[translate_language()];
    return own ? own : phrase->plain ? phrase->plain : "";
}

static void phrase_clear(Phrase *phrase) {
    g_free(phrase->plain);
    for (int i = 0; i < LANGUAGE_COUNT; i++)
        g_free(phrase->in[i]);
}

bool statement_is(const Statement *statement, const char *command) {
    return statement && g_str_equal(statement->command, command);
}

bool lesson_read_seconds(const char *text, double *seconds) {
    char *end = NULL;
    *seconds = g_ascii_strtod(text, &end);
    return !*text || (!*end && *seconds > 0 && *seconds <= LONGEST_PAUSE);
}

/* ---- Text ---- */

static void begin_phrase(Parser *parser, Phrase *phrase, const char *text, bool is_prose) {
    phrase->plain = g_strdup(text);
    parser->phrase = is_prose ? phrase : NULL;
    parser->text = is_prose ? &phrase->plain : NULL;
}

/* The length of a colon here, which a Chinese keyboard types wide; or 0. */
static size_t colon_at(const char *text) {
    return *text == ':' ? 1 : g_str_has_prefix(text, "：") ? strlen("：") : 0;
}

/* LANGUAGE_COUNT if the line does not begin with the code of one. */
static int language_of(const char *line) {
    int language = 0;
    while (language < LANGUAGE_COUNT && g_ascii_strncasecmp(line, language_codes[language], 2) != 0)
        language++;
    return language;
}

/* Another language's code counts too, so that it is refused rather than shown; "GC:" and "PC:" are prose. */
static bool is_translation(const char *line) {
    return ((g_ascii_islower(line[0]) && g_ascii_islower(line[1])) || language_of(line) < LANGUAGE_COUNT) &&
           colon_at(script_text_skip_spaces(line + 2));
}

static bool read_translation(Parser *parser, const char *line) {
    int language = language_of(line);
    const char *colon = script_text_skip_spaces(line + 2);
    if (language == LANGUAGE_COUNT)
        return fail(parser, _("\"%.2s\" is not a language of jvmscope's: they are en and zh."), line);
    if (!parser->phrase)
        return fail(parser, "%s", _("The line before this one has no text to translate."));
    parser->text = &parser->phrase->in[language];
    if (*parser->text)
        return fail(parser, _("This text has been given in %s already."), language_codes[language]);
    *parser->text = g_strdup(script_text_skip_spaces(colon + colon_at(colon)));
    parser->lesson->is_translated = true;
    return true;
}

/* ---- The head ---- */

static bool read_format(Parser *parser, const char *word, const char *rest) {
    guint64 format = 0;
    rest = argument_strip_comment(script_text_normalize_code(rest));
    if (!g_str_equal(word, "format") || !g_ascii_string_to_unsigned(rest, 10, 1, INT32_MAX, &format, NULL))
        return fail(parser, _("A lesson begins with the line \"format %d\", not with \"%s\"."), LESSON_FORMAT,
                    g_strchomp(text_format("%s %s", word, rest)));
    if (format != LESSON_FORMAT)
        return fail(parser, _("This lesson is in format %s, and this jvmscope reads format %d. It needs a newer one."),
                    rest, LESSON_FORMAT);
    return parser->has_format = true;
}

static Phrase *head_phrase(Lesson *lesson, const char *word) {
    const struct {
        const char *name;
        Phrase *phrase;
    } head[] = {{"title", &lesson->title},
                {"chapter", &lesson->chapter},
                {"number", &lesson->number},
                {"program", &lesson->program},
                {"flags", &lesson->flags},
                {"unlike-java", &lesson->unlike_java},
                {"recorded-on", &lesson->recorded_on}};
    for (size_t i = 0; i < G_N_ELEMENTS(head); i++)
        if (g_str_equal(word, head[i].name))
            return head[i].phrase;
    return NULL;
}

static bool read_head(Parser *parser, Phrase *phrase, const char *word, const char *rest) {
    Lesson *lesson = parser->lesson;
    if (phrase->plain || lesson->statements->len > 0)
        return fail(parser, _("%s belongs in the head, once, before the first command."), word);
    if (phrase == &lesson->flags)
        lesson->flags_line = parser->line;
    if (phrase == &lesson->program)
        lesson->program_line = parser->line;
    bool is_prose = phrase == &lesson->title || phrase == &lesson->chapter;
    begin_phrase(parser, phrase, is_prose ? rest : argument_strip_comment(rest), is_prose);
    if (phrase == &lesson->flags || phrase == &lesson->unlike_java)
        parser->text = &phrase->plain;
    return true;
}

/* ---- Statements ---- */

static Statement *add_statement(Parser *parser, const char *command, const char *text, bool makes_stop) {
    GArray *statements = parser->lesson->statements;
    g_array_append_val(statements, ((Statement){parser->line, g_strdup(command), .makes_stop = makes_stop}));
    Statement *statement = &g_array_index(statements, Statement, statements->len - 1);
    begin_phrase(parser, &statement->text, text, g_strv_contains(prose_commands, command));
    parser->lesson->stop_count += makes_stop;
    return statement;
}

static const Statement *last_statement(const Parser *parser) {
    return lesson_statement(parser->lesson, parser->lesson->statements->len - 1);
}

static bool is_in_question(const Statement *statement) {
    return statement_is(statement, "ask") || statement_is(statement, "choice") || statement_is(statement, "why");
}

/* VALUE, or VALUE: WORDS */
static bool read_choice(Parser *parser, const char *rest) {
    if (!is_in_question(last_statement(parser)))
        return fail(parser, "%s", _("A choice must follow its ask, or another choice."));
    if (++parser->choices > LESSON_MAX_CHOICES)
        return fail(parser, _("A question has %d choices at most."), LESSON_MAX_CHOICES);
    const char *code = script_text_normalize_code(rest);
    const char *end = code;
    for (char quote = 0; *end && (quote || *end != ':'); end++) {
        if (*end == '\\' && end[1])
            end++;
        else if (quote ? *end == quote : *end == '"' || *end == '\'')
            quote = quote ? 0 : *end;
    }
    /* The two spellings have the same number of characters, and the words keep their own. */
    const char *prose = g_utf8_offset_to_pointer(rest, g_utf8_pointer_to_offset(code, end) + (*end != 0));
    add_statement(parser, "choice", script_text_skip_spaces(prose), false)->value =
        g_strchomp(g_strndup(code, (size_t)(end - code)));
    return true;
}

static bool read_walk(Parser *parser, const char *rest) {
    guint64 count = 1;
    if (*rest && !g_ascii_string_to_unsigned(rest, 10, 1, LESSON_MAX_STOPS, &count, NULL))
        return fail(parser, _("A whole number is needed here, not \"%s\"."), rest);
    for (guint64 i = 0; i < count; i++) {
        add_statement(parser, "step", "", false);
        add_statement(parser, "pause", "", true);
    }
    return true;
}

static bool check_context(Parser *parser, const char *word, bool makes_stop) {
    if (g_str_equal(word, "why") && !statement_is(last_statement(parser), "choice"))
        return fail(parser, "%s", _("A why must follow the choice that it explains."));
    if (parser->question && (makes_stop || g_str_equal(word, "walk")))
        return fail(parser, _("The question at line %d needs its answer before the next stop."), parser->question);
    if (parser->answered && g_str_equal(word, "ask"))
        return fail(parser, "%s", _("The last answer needs a say or a pause before the next question."));
    parser->answered &= !makes_stop && !g_str_equal(word, "walk");
    if (g_str_equal(word, "answer")) {
        if (!parser->question || parser->choices < 2)
            return fail(parser, "%s", _("An answer must follow an ask that has two choices or more."));
        parser->question = 0;
        parser->answered = true;
    } else if (g_str_equal(word, "ask")) {
        parser->question = parser->line;
        parser->choices = 0;
    }
    return true;
}

static bool read_statement(Parser *parser, const char *word, const char *rest) {
    const Statement *last = last_statement(parser);
    const Command *command = command_find(word);
    double seconds = 0;
    if (!command)
        return fail(parser, "%s", command_format_unknown(word));
    if (!lesson_allows_command(command))
        return fail(parser, _("%s is for whoever takes a lesson, and cannot be in its script."), word);
    if (!command->takes_text)
        rest = argument_strip_comment(script_text_normalize_code(rest));
    if (!*rest && g_str_equal(word, "choice"))
        return fail(parser, "%s", _("The expression ends too soon."));
    bool is_pause = g_str_equal(word, "pause");
    if (is_pause && !lesson_read_seconds(rest, &seconds))
        return fail(parser, _("A pause lasts from more than 0 to %d seconds, not \"%s\"."), LONGEST_PAUSE, rest);
    /* Right after a stop, a pause only says how long that lasts. */
    bool makes_stop = is_pause ? !(*rest && last && (last->makes_stop || is_in_question(last)))
                               : g_str_equal(word, "say") || g_str_equal(word, "ask");
    if (!check_context(parser, word, makes_stop))
        return false;
    if (g_str_equal(word, "choice"))
        return read_choice(parser, rest);
    if (g_str_equal(word, "walk"))
        return read_walk(parser, rest);
    add_statement(parser, word, rest, makes_stop);
    return true;
}

/* A # that is followed by a digit or a value is an object ID, where the line could continue some text. */
static bool is_comment(const char *line, bool may_continue) {
    return g_str_has_prefix(line, "＃") ||
           (*line == '#' && !(may_continue && (g_ascii_isdigit(line[1]) || line[1] == '{')));
}

static const char *take_word(const char **text) {
    const char *start = *text;
    while (**text && !g_unichar_isspace(g_utf8_get_char(*text)))
        *text = g_utf8_next_char(*text);
    g_autofree char *word = g_ascii_strdown(start, *text - start);
    *text = script_text_skip_spaces(*text);
    return script_text_normalize_code(word);
}

static bool read_line(Parser *parser, const char *line) {
    if (!g_utf8_validate(line, -1, NULL))
        return fail(parser, "%s", _("This line is not UTF-8. Save the file as UTF-8."));
    int indent = (int)g_utf8_pointer_to_offset(line, script_text_skip_spaces(line));
    bool continues = indent > parser->indent && parser->text;
    const char *rest = script_text_trim(line);
    if (!*rest || is_comment(rest, continues))
        return true;
    if (strlen(rest) + (continues ? strlen(*parser->text) : 0) > LONGEST_TEXT)
        return fail(parser, _("A text or a command has %s bytes at most."), text_number(LONGEST_TEXT));
    if (parser->has_format && is_translation(rest))
        return read_translation(parser, rest);
    if (continues) {
        *parser->text = script_text_join(*parser->text, rest);
        return true;
    }
    parser->indent = indent;
    const char *word = take_word(&rest);
    if (!parser->has_format)
        return read_format(parser, word, rest);
    Phrase *head = head_phrase(parser->lesson, word);
    if (!(head ? read_head(parser, head, word, rest) : read_statement(parser, word, rest)))
        return false;
    return parser->lesson->stop_count <= LESSON_MAX_STOPS ||
           fail(parser, _("A lesson has %s stops at most."), text_number(LESSON_MAX_STOPS));
}

static bool check_whole(Parser *parser) {
    const Lesson *lesson = parser->lesson;
    parser->line = MAX(parser->question, 1);
    if (!parser->has_format)
        return fail(parser, "%s", _("The script is empty."));
    if (parser->question)
        return fail(parser, "%s", _("This question has no answer."));
    if (!*phrase_text(&lesson->title) || !*phrase_text(&lesson->program))
        return fail(parser, "%s", _("The head needs a title line and a program line."));
    /* What comes after the last stop is run, and its outcome shown, like the rest. */
    const Statement *last = last_statement(parser);
    parser->line = last ? last->line : 1;
    if (!last || !(last->makes_stop || statement_is(last, "pause")))
        add_statement(parser, "pause", "", true);
    return true;
}

static void clear_statement(void *item) {
    Statement *statement = item;
    g_free(statement->command);
    g_free(statement->value);
    phrase_clear(&statement->text);
}

static bool is_bundled(const char *directory) {
    g_autofree char *course_directory = data_get_path("lessons");
    g_autofree char *parent = g_path_get_dirname(directory);
    return g_str_equal(parent, course_directory);
}

Lesson *lesson_parse(const char *path, const char *text, Error *error) {
    g_autoptr(Lesson) lesson = g_new0(Lesson, 1);
    g_autofree char *directory = g_path_get_dirname(path);
    lesson->path = g_strdup(path);
    lesson->directory = g_canonicalize_filename(directory, NULL);
    lesson->name = g_path_get_basename(lesson->directory);
    lesson->is_bundled = is_bundled(lesson->directory);
    lesson->statements = g_array_new(false, true, sizeof(Statement));
    g_array_set_clear_func(lesson->statements, clear_statement);

    *error = (Error){0};
    Parser parser = {.lesson = lesson, .error = error};
    g_auto(GStrv) lines = script_split(text);
    size_t mark = text_mark();
    bool done = true;
    while (done && lines[parser.line])
        done = read_line(&parser, lines[parser.line++]);
    done = done && check_whole(&parser);
    text_release(mark);
    return done ? g_steal_pointer(&lesson) : NULL;
}

static int line_of_zero(Bytes bytes) {
    int line = 1;
    for (size_t i = 0; i < bytes.size && bytes.data[i]; i++)
        line += bytes.data[i] == '\n';
    return line;
}

Lesson *lesson_read(const char *directory, Error *error) {
    g_autofree char *path = g_build_filename(directory, LESSON_FILE, NULL);
    VmError vm_error;
    g_autoptr(GBytes) bytes = whole_file_read(path, &vm_error);
    g_autofree char *text = bytes ? script_text_decode(bytes_of(bytes).data, bytes_of(bytes).size) : NULL;
    *error = (Error){0};
    if (!bytes)
        error_set(error, "%s", vm_error.message);
    else if (!text)
        error_set(error, _("%s:%d: This line holds a zero byte, so it is not text. Save the file as UTF-8."), path,
                  line_of_zero(bytes_of(bytes)));
    return error->message ? NULL : lesson_parse(path, text, error);
}

void lesson_free(Lesson *lesson) {
    Phrase *phrases[] = {&lesson->title, &lesson->chapter,     &lesson->number,     &lesson->program,
                         &lesson->flags, &lesson->unlike_java, &lesson->recorded_on};
    for (size_t i = 0; i < G_N_ELEMENTS(phrases); i++)
        phrase_clear(phrases[i]);
    g_array_unref(lesson->statements);
    g_free(lesson->name);
    g_free(lesson->directory);
    g_free(lesson->path);
    g_free(lesson);
}
