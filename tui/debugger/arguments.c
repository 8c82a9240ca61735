#include "debugger/arguments.h"

#include <string.h>

#include "base/translate.h"

const char *argument_take(const char **text) {
    size_t size = strcspn(*text, " \t");
    const char *word = text_format("%.*s", (int)size, *text);
    *text += size + strspn(*text + size, " \t");
    return word;
}

const char *argument_strip_comment(const char *arguments) {
    for (const char *at = strchr(arguments, '#'); at; at = strchr(at + 1, '#'))
        if ((at == arguments || g_ascii_isspace(at[-1])) && !g_ascii_isdigit(at[1]))
            return g_strchomp(text_format("%.*s", (int)(at - arguments), arguments));
    return arguments;
}

bool argument_parse_number(Notice *notice, const char *text, uint64_t *number) {
    guint64 read = *number;
    if (*text && !g_ascii_string_to_unsigned(text, 10, 0, INT64_MAX / 2, &read, NULL))
        return notice_fail(notice, _("A whole number is needed here, not \"%s\"."), text);
    *number = read;
    return true;
}

int argument_parse_choice(Notice *notice, const char *word, const char *choices) {
    g_auto(GStrv) each = g_strsplit(choices, "|", -1);
    for (int i = 0; each[i]; i++)
        if (strcmp(each[i], word) == 0)
            return i;
    g_autofree char *list = g_strjoinv(", ", each);
    if (*word)
        notice_fail(notice, _("\"%s\" is not one of: %s."), word, list);
    else
        notice_fail(notice, _("Say which: %s."), list);
    return -1;
}

bool argument_parse_switch(Notice *notice, const char *arguments, bool *setting) {
    int choice = *arguments ? argument_parse_choice(notice, arguments, "off|on") : !*setting;
    if (choice >= 0)
        *setting = choice;
    return choice >= 0;
}
