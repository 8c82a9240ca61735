#include "lesson/question.h"

#include <string.h>

#define STEADY_ROWS 5
#define CHOICE_GAP 3

Question *question_create(const char *text) {
    Question *question = g_new(Question, 1);
    *question = (Question){.text = g_strdup(text), .right = NO_CHOICE};
    return question;
}

void question_destroy(Question *question) {
    for (int i = 0; i < question->count; i++) {
        g_free(question->choices[i].label);
        g_free(question->choices[i].why);
    }
    g_free(question->text);
    g_free(question);
}

static void add_paragraphs(Lines *lines, const Line *lead, Style style, const char *text, int width) {
    g_auto(GStrv) paragraphs = g_strsplit(text, "\n", -1);
    for (int i = 0; i == 0 || (paragraphs[0] && paragraphs[i]); i++) {
        const char *paragraph = paragraphs[i] ? paragraphs[i] : "";
        Line line = {0};
        if (i == 0 && lead)
            line_append(&line, lead);
        line_add_marked(&line, style, STYLE_KEY, paragraph);
        lines_wrap(lines, &line, width, g_str_has_prefix(paragraph, "- ") && width > 8 ? 2 : 0);
    }
}

void prose_add(Lines *lines, const Line *lead, const char *text, int width) {
    add_paragraphs(lines, lead, STYLE_PLAIN, text, width);
}

void prose_pad(Lines *lines) {
    while (display_area().height >= 24 && lines->count < STEADY_ROWS)
        lines_add(lines);
}

static Line choice_line(const Question *question, int index, int cursor) {
    Line line = line_of(STYLE_FOCUS, index == cursor ? "▸" : " ");
    line_format(&line, STYLE_KEY, "%c) ", 'a' + index);
    line_add_marked(&line, STYLE_PLAIN, STYLE_PLAIN, question->choices[index].label);
    if (index == cursor)
        line_restyle(&line, 1, STYLE_SELECTED);
    return line;
}

void question_show(const Question *question, int cursor, Lines *lines, int width) {
    Line lead = line_of(STYLE_WARNING | STYLE_BOLD, _("Predict: "));
    add_paragraphs(lines, &lead, STYLE_PLAIN | STYLE_BOLD, question->text, width);
    Line row = {0};
    for (int i = 0; i < question->count; i++) {
        Line choice = choice_line(question, i, cursor);
        line_pad(&row, i ? row.width + CHOICE_GAP : 0);
        line_append(&row, &choice);
    }
    if (lines->count + question->count > STEADY_ROWS && row.width <= width) {
        *lines_add(lines) = row;
        return;
    }
    for (int i = 0; i < question->count; i++) {
        Line choice = choice_line(question, i, cursor);
        lines_wrap(lines, &choice, width, width > 16 ? 4 : 0);
    }
}

void question_show_verdict(const Question *question, int chosen, const char *more, Lines *lines, int width) {
    Line lead = {0};
    if (chosen != NO_CHOICE && chosen != question->right) {
        const char *why = question->choices[chosen].why;
        Line wrong = line_of(STYLE_ERROR, _("✗ Not quite. "));
        prose_add(lines, &wrong, why ? why : "", width);
    }
    const char *label = question->choices[question->right].label;
    line_add_marked(&lead, STYLE_GOOD, STYLE_GOOD,
                    text_format(chosen == question->right ? _("✓ Right: %s. ") : _("Answer: %s. "), label));
    prose_add(lines, &lead, more, width);
}

bool key_is_forward(Key key) {
    return key_is(key, "Right") || key_is(key, "PageDown") || key_is(key, "Space") || key_is(key, "Enter");
}

bool key_is_backward(Key key) {
    return key_is(key, "Left") || key_is(key, "PageUp");
}

QuestionKey question_key(const Question *question, Key key, int *cursor) {
    int letter = strlen(key.name) == 1 ? g_ascii_tolower(key.name[0]) - 'a' : -1;
    if (letter >= 0 && letter < question->count) {
        *cursor = letter;
        return QUESTION_CLOSES;
    }
    /* The key that went on until now must not skip the question by habit, so it only moves the cursor. */
    if (key_is(key, "Down") || key_is(key, "Right") || (key_is(key, "Enter") && *cursor == NO_CHOICE))
        *cursor = (*cursor + 1) % question->count;
    else if (key_is(key, "Up"))
        *cursor = (MAX(*cursor, 0) + question->count - 1) % question->count;
    else if (!key_is_forward(key))
        return QUESTION_IGNORES;
    else if (!key_is(key, "Enter"))
        *cursor = NO_CHOICE;
    else
        return QUESTION_CLOSES;
    return *cursor == NO_CHOICE ? QUESTION_CLOSES : QUESTION_STAYS_OPEN;
}

const char *question_hints(const Question *question) {
    return text_format(_("`a`-`%c` answer  `↑↓` `Enter` choose  `Space` show me  `←` back"), 'a' + question->count - 1);
}
