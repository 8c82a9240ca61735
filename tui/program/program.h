/* Turning what the user named into classes that a VM can start on, and finding their sources again.
 *
 * Nothing here prints or exits, and nothing is written beside the user's files. */
#pragma once

#include "base/options.h"
#include "program/jdk.h"

typedef struct Program Program;

/* Why a program cannot be started. A part that does not apply is NULL or 0. */
typedef struct Error {
    char *message; /* one line or many, with no newline at the end; it may quote the user's text */
    char *file;    /* where the first compile error is, for an editor */
    int line;
    char **entries;      /* where there is no main: the values of --entry that would do, ending in NULL */
    bool is_interrupted; /* the user would not wait for the compiler */
} Error;

/* Finds the JDK, and compiles if it must. NULL on failure, and then `error` must be freed. The options need not
 * outlive the program. */
Program *program_prepare(const Options *options, Error *error);
void program_free(Program *program);
void error_free(Error *error);

/* Sets the message, and returns false. */
bool error_set(Error *error, const char *format, ...) __attribute__((format(printf, 2, 3)));

/* For vm_create. The caller may set what depends on its use of the VM: input, write_output, history, object_ids and so
 * on. The program must outlive the VM. */
VmOptions *program_vm_options(Program *program);

/* What was compiled here, or NULL; and the class path that the user gave, which may be empty. */
const struct SourceSet *program_source_set(const Program *program);
const char *program_libraries(const Program *program);

/* Whether JUnit runs the program. JUnit's classes then do not count as the user's code. */
bool program_runs_tests(const Program *program);

typedef struct SourceText {
    const char *path; /* the user's file; NULL for one from a jar or the JDK's src.zip */
    const char *text; /* UTF-8, with no BOM, and a plain newline at each line's end; as it was when compiled */
} SourceText;

/* The source of a class of the user's or the JDK's, or NULL if there is none. It lasts as long as the program.
 * `class_name` is like java/util/Map$Entry or java.util.Map$Entry; `source_file` is its SourceFile attribute, or NULL.
 */
const SourceText *program_source(Program *program, const char *class_name, const char *source_file);

/* JVM flags that a comment in the main source names and that are not in force, as a line for options_parse_line, or
 * NULL. They are for the user to accept; they are never applied here. */
const char *program_comment_flags(Program *program);
