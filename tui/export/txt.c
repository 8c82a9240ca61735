/* Plain text, with no spaces at the ends of lines. */
#include "export/writer.h"

static void add(Sink *sink, const ScreenSnapshot *snapshot) {
    for (int y = 0; y < snapshot->rows; y++) {
        g_autoptr(GString) row = g_string_new(NULL);
        for (int x = 0; x < snapshot->columns; x++)
            g_string_append(row, screen_snapshot_tile(snapshot, x, y)->cell.text);
        fprintf(sink->out, "%s\n", g_strchomp(row->str));
    }
}

const Writer txt_writer = {sizeof(Sink), add, NULL};
