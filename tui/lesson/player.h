/* Playing a lesson, stop by stop, on a terminal or on a headless screen.
 *
 * The script runs only as far as it has been asked to. Each stop that it reaches is kept with its position, its screen
 * and its text, so going back, and rejoining after a look around, is a jump. Where the run has been replaced or given
 * another future since, the lesson is played again from its start.
 *
 * To play one with no terminal:
 *
 *     LessonPlayer *player = player_open(lesson, options, &error);
 *     for (int i = 0; i < lesson->stop_count && player_go(player, i); i++)
 *         window_draw(player->session); ...
 */
#pragma once

#include "commands/expression/expression.h"
#include "debugger/view_state.h"
#include "lesson/compiled.h"
#include "lesson/question.h"

/* Texts are in the current language, with their values filled in. */
typedef struct Stop {
    int line;           /* of the script */
    char *text;         /* the caption; NULL at a question, and where the Done and Next lines are shown */
    char *section;      /* that begins here, or NULL */
    Question *question; /* that is open here, or NULL. The next stop shows its answer */
    double seconds;     /* from `pause`; 0 if the script leaves that to the reader */
    bool is_zoomed;     /* by `show`, and so for this stop only */
    bool hides_next;    /* the Next line would answer the question that follows */
    GPtrArray *covered; /* the panels that would answer it, or NULL */
    uint64_t position_index, history_number;
    ViewState view_state;
} Stop;

typedef struct LessonPlayer LessonPlayer;

struct LessonPlayer {
    const Lesson *lesson;
    Session *session;
    int current;     /* the index of the stop that is shown, or was last; -1 before the first */
    char *failure;   /* why the script could not go on from there: "FILE:LINE: ..."; or NULL */
    bool presenting; /* captions are hidden */
    bool checking;   /* also fail where a stop does not fit the screen */
    bool browsing;   /* the learner has taken the cursor, so Enter is meant for what is under it */
    bool returns_to_menu;
    int8_t *choices; /* the learner's, by stop */
    int cursor;      /* in the open question */
    /* Optional. Called when the learner has come to another stop. */
    void (*arrived)(LessonPlayer *player);
    bool is_unsaved; /* the learner has been told that progress is not kept */

    /* The state of the script, which stands after the last stop in `stops`. */
    Options options;
    Language language; /* of the stops */
    Compiled compiled;
    GPtrArray *stops;
    guint next;
    const Statement *running; /* or NULL */
    Stop *draft;              /* the stop that the running statements belong to */
    ExpressionValue *values[LESSON_MAX_CHOICES];
    const Statement *choice_statements[LESSON_MAX_CHOICES];
    bool pointing;
    GArray *breakpoints; /* the script's, which the learner's do not disturb */
    Narrator narrator;
};

/* Makes a session for the lesson's program, with `given` laid over the lesson's flags. The display must be open, and
 * the lesson must outlive the player. NULL on failure, and then `error` must be freed. */
LessonPlayer *player_open(const Lesson *lesson, const Options *given, Error *error);
void player_close(LessonPlayer *player);

/* The player of the lesson that is being taken in `session`, or NULL. */
LessonPlayer *player_from_session(const Session *session);

/* Goes to a stop, from 0 to lesson->stop_count - 1. If the script fails on the way, it stands where that happened. */
bool player_go(LessonPlayer *player, int index);

/* NULL if the script has not come to it. */
const Stop *player_get_stop(const LessonPlayer *player, int index);

/* Whether the session stands where the current stop does. */
bool player_is_on_path(const LessonPlayer *player);

/* ---- For the files of the player itself ---- */

/* What the player says, and what keys do to it. */
Narrator narration_create(LessonPlayer *player);

/* Fails if a stop's text, or what it points at, cannot be seen. */
bool narration_check(LessonPlayer *player);

/* Whether presenter mode skips the current stop, which differs from the previous one only in its narration. */
bool narration_skips_stop(const LessonPlayer *player);

/* What a key that goes on or back does; `direction` is 1 or -1, or 0 to rejoin the path. */
void narration_advance(LessonPlayer *player, int direction);
