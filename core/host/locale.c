#include "host/locale.h"

#include <string.h>

#include "host/io_state.h"

#define ASCII "ANSI_X3.4-1968"

void locale_initialize(Host *host) {
    HostLocale *result = &host->io->locale;
    *result = (HostLocale){"C.UTF-8", "C.UTF-8", "UTF-8"};
    if (host->options->fixed_directory)
        return;
    /* As for setlocale, one category whose locale is not installed leaves them all at C. */
    if (!os_get_locale(result))
        *result = (HostLocale){"C", "C", ASCII};
}

const HostLocale *locale_get(const Host *host) {
    return &host->io->locale;
}

const char *locale_get_content_charset(const Host *host) {
    return host->options->write_output ? host->io->locale.charset : "UTF-8";
}

const char *locale_get_name_charset(const Host *host) {
    const char *charset = host->io->locale.charset;
    return host->options->write_output || strcmp(charset, ASCII) != 0 ? charset : "UTF-8";
}

char *locale_convert_text(Host *host, const char *text, const char *from, const char *to, const char *replacement) {
    constexpr size_t MAX_EXPANSION = 4;
    size_t output_size = MAX_EXPANSION * strlen(text);
    char *output = host_scratch(host, output_size + 1);
    if (!os_convert_text(text, from, to, replacement, output, output_size))
        host_fail(host, "the C library cannot convert text from %s to %s", from, to);
    return output;
}
