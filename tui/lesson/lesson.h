/* A lesson's script, read into a head and a list of statements. docs/manual/writing-lessons.md describes the format.
 *
 * Reading finds every mistake that can be found without running the program, and names its line. */
#pragma once

#include <glib.h>

#include "base/translate.h"
#include "program/program.h"

#define LESSON_FORMAT 1
#define LESSON_FILE "lesson.txt"
#define LESSON_MAX_STOPS 100000
#define LESSON_MAX_CHOICES 6

enum { LANGUAGE_COUNT = LANGUAGE_CHINESE + 1 };

/* One text in several languages. */
typedef struct Phrase {
    char *plain; /* for every language that has no text of its own */
    char *in[LANGUAGE_COUNT];
} Phrase;

/* In the current language; empty if there is none. */
const char *phrase_text(const Phrase *phrase);

typedef struct Statement {
    int line;
    char *command;
    char *value; /* of a choice; else NULL */
    Phrase text; /* the rest of the line */
    bool makes_stop;
} Statement;

typedef struct Lesson {
    char *name;      /* of its directory */
    char *directory; /* absolute */
    char *path;      /* of its script, as messages name it */
    Phrase title, chapter, number, program, flags, unlike_java, recorded_on;
    int program_line, flags_line;
    GArray *statements; /* of Statement */
    int stop_count;
    bool is_translated;
    bool is_bundled;   /* installed with jvmscope, and so trusted */
    bool is_in_course; /* and so in the menu */
} Lesson;

/* Reads the script of the lesson in this directory. NULL on failure, and then `error` must be freed. */
Lesson *lesson_read(const char *directory, Error *error);

/* The same from text; `path` is where it is said to lie. */
Lesson *lesson_parse(const char *path, const char *text, Error *error);

/* Sets `error` to "FILE:LINE: message", and returns false. */
bool lesson_fail_at(const Lesson *lesson, int line, const char *message, Error *error);

/* The `flags` and `program` lines of the head as one command line, in scratch memory. */
const char *lesson_format_command_line(const Lesson *lesson);

void lesson_free(Lesson *lesson);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Lesson, lesson_free)

static inline const Statement *lesson_statement(const Lesson *lesson, guint index) {
    return index < lesson->statements->len ? &g_array_index(lesson->statements, Statement, index) : NULL;
}

bool statement_is(const Statement *statement, const char *command);

/* Reads the argument of `pause`: nothing, which gives 0, or seconds. */
bool lesson_read_seconds(const char *text, double *seconds);
