/* Scripts: files of commands, one on each line. */
#pragma once

typedef struct Session Session;

/* The lines of a script's text, without a BOM or line ends; line N is item N-1. Free with g_strfreev. */
char **script_split(const char *text);

/* Runs lines until one fails or quits. Returns 0, or the number of the line that failed. */
int script_run(Session *session, char **lines);
