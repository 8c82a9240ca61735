#include "export/meter.h"

#include <glib.h>
#include <stdio.h>
#include <unistd.h>

#include "base/line.h"
#include "base/translate.h"

#define ERASE_LINE "\r\033[K"

static int64_t next_time;
static bool is_on_terminal;

void meter_show(const char *what, int64_t done, int64_t total) {
    int64_t now = g_get_monotonic_time();
    if (!next_time)
        next_time = now + G_TIME_SPAN_SECOND;
    if (now < next_time)
        return;
    is_on_terminal = isatty(STDERR_FILENO);
    next_time = now + (is_on_terminal ? 100 : 5000) * G_TIME_SPAN_MILLISECOND;
    Line line = line_of(STYLE_PLAIN, what);
    line_cut(&line, 40);
    const char *text =
        text_format(_("Recording %s: %d%%"), line_text(&line), (int)MIN(100 * done / MAX(total, 1), 100));
    fprintf(stderr, is_on_terminal ? ERASE_LINE "%s" : "%s\n", text);
}

void meter_clear(void) {
    if (is_on_terminal)
        fputs(ERASE_LINE, stderr);
    is_on_terminal = false;
}
