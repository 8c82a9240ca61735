#include "screen/startup.h"

#include <glib.h>
#include <stdlib.h>
#include <string.h>

#include "base/charset.h"
#include "base/report.h"
#include "base/translate.h"
#include "program/tool.h"
#include "screen/display.h"

/* A terminal whose locale names another encoding would show UTF-8's lines as rubbish. */
static bool needs_ascii(const Options *options, bool headless) {
    const char *encoding = strchr(translate_locale_name("LC_CTYPE"), '.');
    bool names_other_encoding = encoding && g_ascii_strncasecmp(encoding, ".utf", strlen(".utf")) != 0;
    bool is_converted = charset_get_raw_stdout() != stdout; /* also for a name with no suffix, such as en_US */
    return options->ascii || (!headless && (names_other_encoding || is_converted));
}

bool startup_open_display(const Options *options, bool headless) {
    translate_choose(options->language);
    const char *no_color = headless ? NULL : getenv("NO_COLOR");
    Appearance appearance = {no_color && *no_color ? THEME_NONE : THEME_DARK, needs_ascii(options, headless)};
    const char *failure = NULL;
    if (options->theme && !theme_parse(options->theme, &appearance.theme))
        failure = text_format(_("\"%s\" is not one of: %s."), options->theme, THEME_NAMES);
    display_set_appearance(appearance);
    if (!failure)
        failure = headless ? display_open_headless(options->columns, options->rows) : display_open_terminal();
    if (failure)
        report_message(EXIT_CANNOT_START, "%s", failure);
    /* On the screen Ctrl-C is a key, and no signal reaches a compiler. */
    tool_set_interrupter(keyboard_has_interrupt);
    return !failure;
}
