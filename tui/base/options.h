/* What the user asked for, on the command line, after `restart` or in a lesson's head.
 *
 * Parsing touches nothing outside the struct. It may be done again and again on the same struct, and the later word
 * wins. Every string in it is a copy, and lasts until the last Options that shares it is freed. */
#pragma once

#include "jvmscope/vm.h"

typedef enum ClockChoice { CLOCK_UNSET, CLOCK_REAL, CLOCK_VIRTUAL } ClockChoice;

/* A string that was not given is NULL. */
typedef struct Options {
    /* The JVM's flags, and the program's arguments. program_prepare fills in where the JDK and the classes are. */
    VmOptions vm;
    const char *program; /* a file, a directory or a class name; with -jar it is the jar */
    const char *subject; /* the script or the lesson, for the subcommands that take one */
    const char *jdk;
    const char *encoding;
    bool model_given;
    ClockChoice clock; /* vm.real_clock follows it; only `run` has a different default */

    const char *language; /* "en" or "zh" */
    const char *theme;
    bool ascii;
    int columns, rows;
    uint64_t limit; /* VM_NEVER for none */
    bool library;

    const char *output;
    const char *at, *from, *to; /* positions */
    const char *view, *panel;
    uint64_t pace; /* milliseconds, or 0 */
    bool list, present, quiz, screens, java_command;
    uint64_t stop; /* of a lesson, from 1; or 0 */
    bool course;
    const char *new_lesson;
    bool help, version;
    const char *manual;

    /* A flag that the option table lacks is refused, unless it is collected for jvm_flags_check_unknown. */
    bool collects_unknown_flags;
    bool ignores_unrecognized_flags; /* -XX:+IgnoreUnrecognizedVMOptions */
    Strings unknown_flags;

    Strings argument_files; /* the paths of the files of options that were read */
    Strings given; /* every option so far, without the program: parse these again to lay them over other options */
    Strings notes; /* from the last parse: a line for each flag that was ignored or changed */
    void *memory;
} Options;

#define OPTIONS_MAX_COUNT 1000

void options_init(Options *options);
void options_free(Options *options);

/* The copy can be parsed into without changing the original. Each must be freed. */
Options options_copy(const Options *options);

/* Takes `[OPTIONS] [PROGRAM [ARGS]]`. With no PROGRAM among `arguments`, the earlier one and its arguments stay.
 * On failure the options are as they were. */
bool options_parse(Options *options, Strings arguments, VmError *error);

/* The same for one line of text, which is split and unquoted as a shell would, with nothing expanded. */
bool options_parse_line(Options *options, const char *line, VmError *error);

/* Sets `error` to say that `argument` is unknown, with the nearest option if there is one, and returns false. */
bool options_refuse_unknown(const char *argument, VmError *error);

/* Adds to `notes` that `flag` has no effect. */
void options_note_ignored(Options *options, const char *flag, const char *reason);

/* The last value that was given to the system property `name`, or NULL. */
const char *options_get_property(const Options *options, const char *name);

#define OPTIONS_FIXED_USER "student"

/* Gives the program the same clock, user and directory on every run and machine. A -D that was given still wins. */
void options_make_repeatable(Options *options);

/* Has a block from g_malloc last as long as the options, and returns it. */
void *options_own(Options *options, void *block);

/* A formatted string that lasts as long as the options. */
const char *options_intern(Options *options, const char *format, ...) __attribute__((format(printf, 2, 3)));

/* Adds a string from options_intern to one of the options' lists. */
void options_append(Options *options, Strings *list, const char *item);
