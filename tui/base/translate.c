#include "base/translate.h"

#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

/* The catalogue as msgfmt writes it, in this machine's byte order and sorted by message. ccache does not see that an
 * embedded file has changed, hence ccache:disable */
alignas(uint32_t) static const char chinese_catalogue[] = {
#embed CHINESE_CATALOGUE
};

typedef struct CatalogueHeader {
    uint32_t magic, revision, count, messages, translations;
} CatalogueHeader;

typedef struct CatalogueString {
    uint32_t length, offset;
} CatalogueString;

static Language current = LANGUAGE_ENGLISH;

void translate_set_language(Language language) {
    current = language;
}

Language translate_language(void) {
    return current;
}

static bool is_set(const char *variable) {
    return getenv(variable) && *getenv(variable);
}

const char *translate_locale_name(const char *category) {
    return is_set("LC_ALL")   ? getenv("LC_ALL")
           : is_set(category) ? getenv(category)
           : is_set("LANG")   ? getenv("LANG")
                              : "";
}

/* As in gettext, LANGUAGE is a list in order of preference, which counts only outside the C locale. */
static const char *get_environment_language(void) {
    const char *locale = translate_locale_name("LC_MESSAGES");
    if (!is_set("LANGUAGE") || !*locale || strcmp(locale, "C") == 0 || strcmp(locale, "POSIX") == 0)
        return locale;
    for (const char *entry = getenv("LANGUAGE"); *entry; entry += strspn(entry, ":")) {
        if (strncmp(entry, "zh", 2) == 0 || strncmp(entry, "en", 2) == 0)
            return entry;
        entry += strcspn(entry, ":");
    }
    return "en";
}

void translate_choose(const char *name) {
    current = strncmp(name ? name : get_environment_language(), "zh", 2) == 0 ? LANGUAGE_CHINESE : LANGUAGE_ENGLISH;
}

static int compare(const void *key, const void *string) {
    return strcmp(key, chinese_catalogue + ((const CatalogueString *)string)->offset);
}

const char *translate_in(const char *key, const char *message) {
    if (current == LANGUAGE_ENGLISH || !*key)
        return message;
    const CatalogueHeader *header = (const CatalogueHeader *)chinese_catalogue;
    const CatalogueString *messages = (const CatalogueString *)(chinese_catalogue + header->messages);
    const CatalogueString *translations = (const CatalogueString *)(chinese_catalogue + header->translations);
    const CatalogueString *found = bsearch(key, messages, header->count, sizeof *messages, compare);
    return found ? chinese_catalogue + translations[found - messages].offset : message;
}

const char *translate(const char *message) {
    return translate_in(message, message);
}

const char *translate_count(const char *one, const char *many, uint64_t count) {
    return translate_in(one, count == 1 ? one : many);
}
