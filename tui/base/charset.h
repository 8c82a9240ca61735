/* Text is UTF-8 inside the front end. This converts it on the way out, where the locale has another charset. */
#pragma once

#include <stdio.h>

/* Replaces stdout and stderr with converting streams, if the locale is installed and its charset is neither UTF-8 nor
 * plain ASCII. A character that the charset lacks becomes a question mark. */
void charset_convert_standard_streams(void);

/* False also if the locale of any category is not installed, which leaves a JVM in the C locale. */
bool charset_is_locale_utf8(void);

/* Returns a UTF-8 copy of `text`, a command-line argument; an exact copy if it is invalid in the
 * locale's charset. */
char *charset_convert_from_locale(const char *text);

/* Returns `path` in UTF-8. It is converted only if it is not valid UTF-8, since a file can have a UTF-8 name in any
 * locale. */
char *charset_convert_path(const char *path);

/* Standard output with no conversion: for formats that are always UTF-8, and for ncurses, which converts by itself. */
FILE *charset_get_raw_stdout(void);

/* Selects LC_CTYPE for ncurses on the user's terminal: the user's locale if its charset needs conversion, else UTF-8.
 */
void charset_select_terminal_locale(void);
