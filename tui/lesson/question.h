/* A question with a few choices, as lessons and the quiz ask it: how it looks, and what its keys do. */
#pragma once

#include "lesson/lesson.h"
#include "screen/display.h"

#define NO_CHOICE (-1)

typedef struct Choice {
    char *label;
    char *why; /* it is wrong; or NULL */
} Choice;

typedef struct Question {
    char *text;
    Choice choices[LESSON_MAX_CHOICES];
    int count;
    int right; /* NO_CHOICE until the VM has given the answer */
} Question;

Question *question_create(const char *text);
void question_destroy(Question *question);

/* Adds our own prose, or a lesson's, in which `code` stands out and each newline starts a paragraph. */
void prose_add(Lines *lines, const Line *lead, const char *text, int width);

/* Adds empty lines, so that the panels stay still while short and long texts follow each other. */
void prose_pad(Lines *lines);

void question_show(const Question *question, int cursor, Lines *lines, int width);

/* Says whether the choice, which may be none, was right, and if not why. `more` follows. */
void question_show_verdict(const Question *question, int chosen, const char *more, Lines *lines, int width);

typedef enum QuestionKey {
    QUESTION_IGNORES,
    QUESTION_STAYS_OPEN,
    QUESTION_CLOSES, /* the cursor is the choice; it is NO_CHOICE if the learner only wants to see the answer */
} QuestionKey;

QuestionKey question_key(const Question *question, Key key, int *cursor);

/* In the form of View.hints. */
const char *question_hints(const Question *question);

/* Whether the key means "go on", or "go back", on a keyboard or a clicker. */
bool key_is_forward(Key key);
bool key_is_backward(Key key);
