#include "screen/status_line.h"

#include <glib.h>

#include "base/translate.h"
#include "screen/display.h"

Line status_line_format_hints(const char *hints, int width) {
    g_auto(GStrv) each = g_strsplit(hints, "  ", -1);
    Line line = {0};
    Line last = {0};
    line_add_marked(&last, STYLE_QUIET, STYLE_KEY, *each ? each[g_strv_length(each) - 1] : "");
    for (int i = 0; each[i] && each[i + 1]; i++) {
        Line hint = {0};
        line_add_marked(&hint, STYLE_QUIET, STYLE_KEY, text_format("%s  ", each[i]));
        if (line.width + hint.width + last.width > width)
            break;
        line_append(&line, &hint);
    }
    line_append(&line, &last);
    return line;
}

static void cover_bottom_line(Line *line) {
    Rect area = display_area();
    line_fit(line, area.width - 2);
    display_line(1, area.height - 1, area.width - 2, line);
}

void status_line_draw(const char *text) {
    Line line = line_of(STYLE_WARNING, text);
    cover_bottom_line(&line);
}

void status_line_draw_progress(uint64_t steps, double fraction) {
    Line line = {0};
    line_format(&line, STYLE_WARNING, _("Running: step %s"), text_number(steps));
    if (fraction >= 0)
        line_format(&line, STYLE_WARNING, " (%d%%)", (int)(100 * fraction));
    line_format(&line, STYLE_QUIET, "  %s", _("Any key stops it."));
    cover_bottom_line(&line);
}
