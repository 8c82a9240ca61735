/* os.h: the locale and its charsets. */
#include <errno.h>
#include <iconv.h>
#include <langinfo.h>
#include <locale.h>
#include <stdio.h>
#include <string.h>

#include "host/os.h"

bool os_get_locale(HostLocale *host_locale) {
    locale_t locale = newlocale(LC_ALL_MASK, "", nullptr);
    if (!locale)
        return false;
    snprintf(host_locale->display_name, sizeof host_locale->display_name, "%s",
             nl_langinfo_l(_NL_LOCALE_NAME(LC_MESSAGES), locale));
    snprintf(host_locale->format_name, sizeof host_locale->format_name, "%s",
             nl_langinfo_l(_NL_LOCALE_NAME(LC_CTYPE), locale));
    snprintf(host_locale->charset, sizeof host_locale->charset, "%s", nl_langinfo_l(CODESET, locale));
    freelocale(locale);
    return true;
}

bool os_convert_text(const char *text, const char *from, const char *to, const char *replacement, char *output,
                     size_t output_size) {
    iconv_t converter = iconv_open(to, from);
    if ((intptr_t)converter == -1)
        return false;
    char *input = (char *)text;
    size_t input_size = strlen(text);
    while (iconv(converter, &input, &input_size, &output, &output_size) == (size_t)-1 && errno != E2BIG &&
           output_size >= strlen(replacement)) {
        output = mempcpy(output, replacement, strlen(replacement));
        output_size -= strlen(replacement);
        do {
            input++;
            input_size--;
        } while (strcmp(from, "UTF-8") == 0 && (*input & 0xc0) == 0x80);
    }
    iconv_close(converter);
    return true;
}
