/* The interface in English and Simplified Chinese.
 *
 * Messages are English in the source, marked as gettext marks them. The files in zh/ are compiled into the program, so
 * no locale has to be installed. A message holds no PRIu64 or the like: pass text_number(n) for a %s. */
#pragma once

#include <stdint.h>

typedef enum Language { LANGUAGE_ENGLISH, LANGUAGE_CHINESE } Language;

void translate_set_language(Language language);
Language translate_language(void);

/* Sets it by a name such as zh; or, given NULL, as the environment asks. */
void translate_choose(const char *name);

/* The locale that the environment names for a category such as "LC_CTYPE", whether or not it is installed; or "". */
const char *translate_locale_name(const char *category);

/* The message in the current language. */
__attribute__((format_arg(1))) const char *translate(const char *message);
__attribute__((format_arg(2))) const char *translate_in(const char *key, const char *message);
__attribute__((format_arg(1), format_arg(2))) const char *translate_count(const char *one, const char *many,
                                                                          uint64_t count);

#define _(message) translate(message)
/* Marks a message in a table; `_` translates it where it is used. */
#define N_(message) message
/* For a short word that has several translations: msgctxt in the .po file. */
#define C_(context, message) translate_in(context "\004" message, message)
/* msgid and msgid_plural in the .po file, where Chinese has only msgstr[0]. */
#define P_(one, many, count) translate_count(one, many, count)
