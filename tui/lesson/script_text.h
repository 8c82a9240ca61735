/* Lesson scripts as people really type and save them. */
#pragma once

#include <glib.h>

/* The text of a file in UTF-8, or in UTF-16 with a BOM; NULL if it holds a zero, and so is neither. Free with g_free.
 */
char *script_text_decode(const void *bytes, size_t size);

/* Past the spaces at the start, of whatever kind. The text is valid UTF-8, here and below. */
const char *script_text_skip_spaces(const char *text);

/* Without spaces at either end, in scratch memory. */
char *script_text_trim(const char *text);

/* Code in which the wide punctuation and curly quotes of a Chinese keyboard or a word processor are made ASCII. What
 * stands between quotes is left as it is. In scratch memory. */
char *script_text_normalize_code(const char *code);

/* The same for only the parts of prose that are in braces. */
char *script_text_normalize_prose(const char *prose);

/* Joins a line of prose to the one before it, and frees that. */
char *script_text_join(char *text, const char *more);
