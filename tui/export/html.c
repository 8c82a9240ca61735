/* One page that needs nothing else. page.css and page.js are its style and its player; the screens follow as JSON, in
 * which a string is a fragment of SVG that later screens refer to by its number. */
#include <jansson.h>
#include <stdlib.h>

#include "base/translate.h"
#include "export/svg.h"
#include "export/writer.h"

static const char page_style[] = {
#embed "page.css" suffix(, 0)
};
static const char page_script[] = {
#embed "page.js" suffix(, 0)
};

typedef struct Page {
    Sink sink;
    GHashTable *pieces; /* to their numbers, from 1 */
} Page;

/* Nothing in it can end the script element that it stands in. */
static void write_json(Page *page, json_t *value) {
    g_autofree char *text = json_dumps(value, JSON_COMPACT | JSON_ENCODE_ANY);
    g_autoptr(GString) safe = g_string_new(text);
    g_string_replace(safe, "</", "<\\/", 0);
    g_string_replace(safe, "<!", "\\u003c!", 0);
    fprintf(page->sink.out, ",\n%s", safe->str);
    json_decref(value);
}

/* Takes the string. */
static json_t *number_of(Page *page, char *fragment) {
    guint number = GPOINTER_TO_UINT(g_hash_table_lookup(page->pieces, fragment));
    if (number) {
        g_free(fragment);
    } else {
        write_json(page, json_string(fragment));
        number = g_hash_table_size(page->pieces) + 1;
        g_hash_table_insert(page->pieces, fragment, GUINT_TO_POINTER(number)); // NOLINT(performance-no-int-to-ptr)
    }
    return json_integer(number - 1);
}

static void write_controls(FILE *out) {
    fprintf(out,
            "<div id=\"controls\">\n<button id=\"back\">← %s</button>\n"
            "<button id=\"play\" data-play=\"%s\" data-pause=\"%s\"></button>\n<button id=\"step\">%s →</button>\n"
            "<input id=\"slider\" type=\"range\" min=\"0\" value=\"0\" aria-label=\"%s\">\n"
            "<output id=\"count\"></output>\n</div>\n<p id=\"caption\" aria-live=\"polite\"></p>\n"
            "<nav id=\"chapters\" aria-label=\"%s\"></nav>\n<p id=\"keys\">%s</p>\n",
            C_("page", "Back"), C_("page", "Play"), C_("page", "Pause"), C_("page", "Step"), C_("page", "Position"),
            C_("page", "Chapters"), _("← → step · Space plays · Home and End · [ ] chapters"));
}

static void write_head(Page *page, const ScreenSnapshot *snapshot) {
    FILE *out = page->sink.out;
    g_autofree char *title = g_markup_escape_text(page->sink.title, -1);
    g_autofree char *attributes = svg_attributes(snapshot);
    fprintf(out,
            "<!DOCTYPE html>\n<html lang=\"%s\" style=\"--paper:#%06x;--shape:%d/%d;color-scheme:%s\">\n"
            "<meta charset=\"utf-8\">\n<meta name=\"viewport\" content=\"width=device-width,initial-scale=1\">\n"
            "<meta http-equiv=\"Content-Security-Policy\" "
            "content=\"default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'\">\n"
            "<title>%s</title>\n<style>\n%s</style>\n<main>\n"
            "<header><h1>%s</h1><select id=\"lessons\" aria-label=\"%s\"></select></header>\n"
            "<noscript>%s</noscript>\n<svg id=\"screen\" %s><g id=\"shapes\"></g>",
            translate_language() == LANGUAGE_CHINESE ? "zh-CN" : "en", snapshot->paper, snapshot->columns + 2,
            2 * (snapshot->rows + 1), (snapshot->paper & 0xff) < 0x80 ? "dark" : "light", title, page_style, title,
            C_("page", "Lesson"), _("This page needs JavaScript."), attributes);
    for (int y = 0; y < snapshot->rows; y++)
        fprintf(out, "<text y=\"%d\"></text>", SVG_BASELINE + y * SVG_ROW);
    fputs("</svg>\n", out);
    write_controls(out);
    fputs("</main>\n<script id=\"data\" type=\"application/json\">[{\"format\":1}", out);
}

static void add(Sink *sink, const ScreenSnapshot *snapshot) {
    Page *page = (Page *)sink;
    if (sink->count == 0) {
        page->pieces = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
        write_head(page, snapshot);
    }
    json_t *shapes = number_of(page, svg_shapes(snapshot));
    json_t *rows = json_array();
    for (int y = 0; y < snapshot->rows; y++)
        json_array_append_new(rows, number_of(page, svg_row(snapshot, y)));
    write_json(page, json_pack("{sososiss*ss*ss*}", "shapes", shapes, "rows", rows, "time", snapshot->milliseconds,
                               "lesson", snapshot->lesson, "chapter", snapshot->chapter, "caption", snapshot->caption));
}

static void finish(Sink *sink) {
    fprintf(sink->out, "]</script>\n<script>\n%s</script>\n</html>\n", page_script);
    g_hash_table_unref(((Page *)sink)->pieces);
}

const Writer html_writer = {sizeof(Page), add, finish};
