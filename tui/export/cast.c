/* asciicast v2: a line of JSON for each change of the screen, and a marker for each chapter. */
#include <jansson.h>

#include "export/writer.h"

typedef struct Cast {
    Sink sink;
    ScreenSnapshot last;
    int64_t time; /* in milliseconds */
} Cast;

static void write_json(Cast *cast, json_t *value) {
    json_dumpf(value, cast->sink.out, JSON_REAL_PRECISION(12));
    fputc('\n', cast->sink.out);
    json_decref(value);
}

static void write_event(Cast *cast, const char *kind, const char *text) {
    write_json(cast, json_pack("[fss]", (double)cast->time / 1000, kind, text));
}

static void add_look(GString *out, Look look) {
    g_string_append_printf(out, "\033[0%s%s%s", look.bold ? ";1" : "", look.underline ? ";4" : "",
                           look.reverse ? ";7" : "");
    if (look.foreground != COLOR_DEFAULT)
        g_string_append_printf(out, ";38;5;%d", look.foreground);
    if (look.background != COLOR_DEFAULT)
        g_string_append_printf(out, ";48;5;%d", look.background);
    g_string_append_c(out, 'm');
}

/* Each run names its column, so a player that disagrees about the width of a character does not shift the rest. */
static void add_row(GString *out, const ScreenSnapshot *snapshot, int y) {
    for (int x = 0; x < snapshot->columns;) {
        g_string_append_printf(out, "\033[%d;%dH", y + 1, x + 1);
        add_look(out, screen_snapshot_tile(snapshot, x, y)->cell.look);
        for (int end = screen_snapshot_run_end(snapshot, x, y); x < end; x++)
            g_string_append(out, screen_snapshot_tile(snapshot, x, y)->cell.text);
    }
}

static void add(Sink *sink, const ScreenSnapshot *snapshot) {
    Cast *cast = (Cast *)sink;
    g_autoptr(GString) out = g_string_new(NULL);
    if (sink->count == 0) {
        write_json(cast, json_pack("{sisisisss{ss}}", "version", 2, "width", snapshot->columns, "height",
                                   snapshot->rows, "title", sink->title, "env", "TERM", "xterm-256color"));
        g_string_append(out, "\033[?25l\033[2J");
    }
    for (int y = 0; y < snapshot->rows; y++)
        if (!screen_snapshot_is_unchanged(&cast->last, snapshot, 0, y, snapshot->columns))
            add_row(out, snapshot, y);
    write_event(cast, "o", out->str);
    if (snapshot->lesson)
        write_event(cast, "m", snapshot->lesson);
    if (snapshot->chapter)
        write_event(cast, "m", snapshot->chapter);
    cast->time += snapshot->milliseconds;
    screen_snapshot_copy(&cast->last, snapshot);
}

/* The last event also makes a player wait on the last screen. */
static void finish(Sink *sink) {
    Cast *cast = (Cast *)sink;
    write_event(cast, "o", text_format("\033[0m\033[%d;1H\033[?25h", cast->last.rows));
    screen_snapshot_free(&cast->last);
}

const Writer cast_writer = {sizeof(Cast), add, finish};
